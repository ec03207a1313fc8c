"""What players do and are told: actions, their conditions and notation, and events."""

"""What a host site calls, and what it hears."""

"""How a game is described: its options, table, actions, conditions and events."""

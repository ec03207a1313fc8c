"""Finding games, bots and frontends."""

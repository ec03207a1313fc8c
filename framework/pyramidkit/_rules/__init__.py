"""A game as its author describes it, and what is derived from that to judge a match."""

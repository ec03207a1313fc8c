"""Keeps a game or a bot that hangs, spins or exits from harming any table but its own."""

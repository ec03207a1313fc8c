"""Served tables: matches with seats, tokens and a clock. Nothing here speaks HTTP."""

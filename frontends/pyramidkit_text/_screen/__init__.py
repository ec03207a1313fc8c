"""The live screen, on prompt_toolkit."""

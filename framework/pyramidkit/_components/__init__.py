"""The parts that games are built from. Each has behavior, a picture and a description."""

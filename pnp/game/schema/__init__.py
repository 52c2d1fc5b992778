"""The shape of game.yaml, one module for each section."""

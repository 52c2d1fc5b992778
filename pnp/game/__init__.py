"""Loads a game's folder into a frozen model, and gives each audience its view."""

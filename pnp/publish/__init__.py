"""Turns a view of a game into jobs for the press, and their results into files."""

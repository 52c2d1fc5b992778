"""Reads files into rows, every cell with its position."""

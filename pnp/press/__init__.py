"""Typesetting, fitting, imposition and PDF finishing. Knows no game."""

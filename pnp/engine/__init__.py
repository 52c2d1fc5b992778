"""Formulas, dice, decks, mechanics and hands. Takes plain values and does no I/O."""

"""Hands of cards that have values and exclusive symbols: what is legal, what is best, and who wins a combat."""

from pnp.engine.hands.rules import Card, HandRules, Limit, Situation

__all__ = ["Card", "HandRules", "Limit", "Situation"]

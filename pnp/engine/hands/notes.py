"""A card's special rules as sentences. Cards print these, and refusals quote them."""

import re
from collections.abc import Iterable

from pnp.engine.hands.rules import Card, HandRules, Limit

BLANK = re.compile(r"\{(\w*)\}")
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def number(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else str(count)


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def fill(sentence: str, **words: str) -> str:
    """`{times}` gives the words as they are, and `{Times}` with a capital."""

    def word(match: re.Match[str]) -> str:
        text = words.get(match[1].lower(), match[0])
        return text[:1].upper() + text[1:] if match[1][:1].isupper() else text

    return BLANK.sub(word, sentence)


def stake_words(rules: HandRules, kinds: Iterable[str], joint: str = "and") -> str:
    return listed((rules.stakes.get(kind, kind) for kind in kinds), joint)


def condition_notes(rules: HandRules, card: Card) -> dict[str, str]:
    """The sentence for each condition that the card has, by the name of its field."""
    say = rules.wording
    times = {1: "once", 2: "twice"}.get(card.per_day or 0, f"{number(card.per_day or 0)} times")
    sentences = {
        "only": fill(say.only, circumstance=listed(rules.circumstances.get(each, each) for each in card.only)),
        "only_with": fill(say.only_with, who=listed(card.only_with, "or")),
        "only_for": fill(say.only_for, stake=stake_words(rules, card.only_for, "or")),
        "per_day": fill(say.per_day, times=times, count=number(card.per_day or 0)),
        "forces": fill(say.forces, stake=stake_words(rules, card.forces)),
    }
    return {name: sentence for name, sentence in sentences.items() if getattr(card, name)}


def notes(rules: HandRules, card: Card) -> list[str]:
    """Every special rule of the card, in the order printed."""
    found = [_limit_note(rules, limit, card.need(limit.name)) for limit in rules.limits if card.need(limit.name)]
    found += condition_notes(rules, card).values()
    if rules.senses and card.sensed_by:
        found.append(fill(rules.wording.sensed_by, sense=listed(card.sensed_by, "or")))
    return found


def _limit_note(rules: HandRules, limit: Limit, need: int) -> str:
    say = rules.wording
    usual = say.limit if need != limit.each or need == 1 else say.limit_both if need == 2 else say.limit_all
    return fill(limit.notes.get(need, usual), count=number(need), limit=limit.name)

"""Whether cards make a legal hand, and if not, why."""

from collections.abc import Sequence
from itertools import combinations

from pnp.engine.hands.holding import Holding
from pnp.engine.hands.notes import condition_notes, counted, listed, number
from pnp.engine.hands.rules import Card, HandRules, Situation


def total(cards: Sequence[Card]) -> int:
    return sum(card.value for card in cards)


def unmet(card: Card, situation: Situation) -> list[str]:
    """The card's conditions that do not hold, by the names of their fields."""
    holders = [card.holder] if card.holder else situation.side
    holds = {
        "only": any(all((who, each) in situation.circumstances for each in card.only) for who in holders),
        "only_with": any(who in situation.side + situation.others for who in card.only_with),
        "only_for": bool(situation.stakes) and situation.stakes <= set(card.only_for),
        "per_day": situation.used.get(card.key, 0) < (card.per_day or 0),
        "forces": set(card.forces) <= situation.stakes,
    }
    return [name for name, held in holds.items() if getattr(card, name) and not held]


def playable(card: Card, situation: Situation) -> bool:
    return (not card.holder or card.holder in situation.side) and not unmet(card, situation)


def refusals(rules: HandRules, cards: Sequence[Card], situation: Situation) -> list[str]:
    """Every reason that the cards are no legal hand, each as a clause. None means that it is legal."""
    reasons = []
    if len(cards) < rules.fewest:
        reasons.append(f"a hand holds at least {counted(rules.fewest, 'card')}")
    if rules.most is not None and len(cards) > rules.most:
        reasons.append(f"a hand holds at most {counted(rules.most, 'card')}")
    for first, second in combinations(cards, 2):
        if first.key == second.key:
            reasons.append(f"{first.title} is played twice")
        elif shared := [symbol for symbol in first.symbols if symbol in second.symbols]:
            reasons.append(f"{first.title} and {second.title} both bear {listed(shared)}")
    strangers = [card for card in cards if card.holder and card.holder not in situation.side]
    reasons += [f"{card.title} belongs to {card.holder}" for card in strangers]
    for card in cards:
        sentences = condition_notes(rules, card)
        reasons += [f"{card.title} says “{sentences[name].rstrip('.')}”" for name in unmet(card, situation)]
    if not strangers:
        reasons += _overloads(rules, cards, situation)
    return list(dict.fromkeys(reasons))


def _overloads(rules: HandRules, cards: Sequence[Card], situation: Situation) -> list[str]:
    side = situation.side
    reasons = []
    for limit in rules.limits:
        heavy = [card for card in cards if card.need(limit.name)]
        if Holding((limit,), side).fits(heavy):
            continue
        need, have = sum(card.need(limit.name) for card in heavy), limit.each * len(side)
        who = f"{side[0] or 'a player'} has" if len(side) == 1 else f"{number(len(side))} allies have"
        titles = listed(card.title for card in heavy)
        if need > have:
            verb = "needs" if len(heavy) == 1 else "need"
            reasons.append(f"{titles} {verb} {number(need)} {limit.name}, and {who} {number(have)}")
        else:
            reasons.append(f"{titles} cannot be shared out so that each fits one player’s {limit.name}")
    if not reasons and not Holding(rules.limits, side).fits(cards):
        titles = listed(card.title for card in cards if card.needs)
        reasons.append(f"{titles} cannot be shared out so that each is held by one player")
    return reasons

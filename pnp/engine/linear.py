"""Exact arithmetic for the solver."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm

from pnp.engine.limits import Budget, cost


def weighted(pairs: Sequence[tuple[Fraction, int]], divisor: int = 1) -> Fraction:
    """The sum of each value times its weight, over the divisor. It is reduced once, not after each addition."""
    if len(pairs) == 1 and pairs[0][1] == divisor:
        return pairs[0][0]
    ratios = [(value.as_integer_ratio(), weight) for value, weight in pairs]
    scale = lcm(*{ratio[1] for ratio, _ in ratios})
    return Fraction(sum([weight * top * (scale // bottom) for (top, bottom), weight in ratios]), scale * divisor)


class Cycle:
    """The equations x = constant + links · x for states that can lead back to one another.

    Eliminating one state at a time divides out the rounds that change nothing, and longer cycles too.
    """

    def __init__(self, links: Mapping[int, Mapping[int, Fraction]], budget: Budget) -> None:
        self.budget = budget
        self.rows = {state: dict(row) for state, row in links.items()}
        self.moves: list[tuple[int, Fraction, list[tuple[int, Fraction]]]] = []
        users: dict[int, dict[int, None]] = {state: {} for state in links}
        for state, row in links.items():
            for target in row:
                users[target][state] = None
        # States with few ways in and out go first, which keeps the rows short.
        for state in sorted(links, key=lambda state: len(links[state]) * len(users[state])):
            row = self.rows[state]
            scale = 1 / (1 - row.pop(state)) if state in row else Fraction(1)
            for target in row:
                users[target].pop(state)
                if scale != 1:
                    row[target] *= scale
            shares = [(user, self.rows[user].pop(state)) for user in users[state] if user != state]
            for user, share in shares:
                budget.spend(len(row) * (12 + 4 * cost(share.denominator)))
                other = self.rows[user]
                for target, chance in row.items():
                    other[target] = other[target] + share * chance if target in other else share * chance
                    users[target][user] = None
            self.moves.append((state, scale, shares))

    def solve(self, constants: Mapping[int, Fraction]) -> dict[int, Fraction]:
        values = dict(constants)
        for state, scale, shares in self.moves:
            value = values[state] = values[state] * scale if scale != 1 else values[state]
            self.budget.spend((len(shares) + len(self.rows[state])) * (12 + 2 * cost(value.denominator)))
            for user, share in shares:
                values[user] += share * value
        for state, _, _ in reversed(self.moves):
            for target, chance in self.rows[state].items():
                values[state] += chance * values[target]
        return values

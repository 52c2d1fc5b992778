"""Exact arithmetic for the solver."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from heapq import heappop, heappush
from math import gcd, lcm
from operator import mul

from pnp.engine.limits import Budget, cost

_SMALL = 12


def weighted(pairs: Sequence[tuple[Fraction, int]], divisor: int = 1) -> Fraction:
    """The sum of each value times its weight, over the divisor. It is reduced once, not after each addition."""
    if len(pairs) == 1 and pairs[0][1] == divisor:
        return pairs[0][0]
    total, scale = 0, 1
    for value, weight in pairs:
        top, bottom = value.as_integer_ratio()
        times, rest = divmod(scale, bottom)
        if rest:
            common = gcd(bottom, rest)
            times, grown = scale // common, bottom // common
            total, scale = total * grown, scale * grown
        total += weight * top * times
    return Fraction(total, scale * divisor)


def _least_first(states: Iterable[int], links: Callable[[int], int]) -> Iterator[int]:
    """States with few ways in and out go first, which keeps the rows short. `links` changes as each one goes."""
    waiting = sorted((links(state), state) for state in states)
    while waiting:
        before, state = heappop(waiting)
        if waiting and (now := links(state)) > before:
            heappush(waiting, (now, state))
        else:
            yield state


class Cycle:
    """The equations x = constant + links · x for states, numbered from 0, that can lead back to one another.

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
        for state in _least_first(links, lambda state: len(self.rows[state]) * len(users[state])):
            row = self.rows[state]
            scale = 1 / (1 - row.pop(state)) if state in row else Fraction(1)
            for target in row:
                users[target].pop(state)
                if scale != 1:
                    row[target] *= scale
            shares = [(user, self.rows[user].pop(state)) for user in users[state] if user != state]
            for user, share in shares:
                budget.spend(len(row) * (20 + share.denominator.bit_length() // 16 + 4 * cost(share.denominator)))
                other = self.rows[user]
                for target, chance in row.items():
                    other[target] = other[target] + share * chance if target in other else share * chance
                    users[target][user] = None
            self.moves.append((state, scale, shares))

    @cached_property
    def _inverse(self) -> list[tuple[list[int], int]]:
        """For each state, the weight of each constant in its value, and their divisor."""
        states = range(len(self.rows))
        columns = [self._substituted([Fraction(state == unit) for state in states]) for unit in states]
        scales = [lcm(*(column[state].denominator for column in columns)) for state in states]
        return [([int(column[state] * scales[state]) for column in columns], scales[state]) for state in states]

    def solve(self, constants: Sequence[Fraction]) -> list[Fraction]:
        if len(constants) > _SMALL:
            return self._substituted(constants)
        # A race has hundreds of small cycles of one shape, so it pays to invert that shape once.
        scale = lcm(*(each.denominator for each in constants))
        tops = [each.numerator * (scale // each.denominator) for each in constants]
        self.budget.spend(len(constants) * (12 + 2 * cost(scale)))
        return [Fraction(sum(map(mul, weights, tops)), scale * divisor) for weights, divisor in self._inverse]

    def _substituted(self, constants: Sequence[Fraction]) -> list[Fraction]:
        values = list(constants)
        for state, scale, shares in self.moves:
            value = values[state] = values[state] * scale if scale != 1 else values[state]
            self.budget.spend((len(shares) + len(self.rows[state])) * (12 + 2 * cost(value.denominator)))
            for user, share in shares:
                values[user] += share * value
        for state, _, _ in reversed(self.moves):
            for target, chance in self.rows[state].items():
                values[state] += chance * values[target]
        return values

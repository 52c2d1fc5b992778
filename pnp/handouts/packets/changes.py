"""What differs between two releases: for each reader, and piece by piece."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pnp.handouts.packets.record import RecordedPiece, Release
from pnp.render.cell_text import to_plain

T = TypeVar("T")
Key = tuple[str, str]
# A player's name, or None for the GM.
Holder = str | None
# A feature that more than this many share says nothing of which is which.
_MOST_ALIKE = 50
_REDRAWN = "old "


@dataclass(frozen=True)
class Swap:
    """What one reader must do, by each piece's key."""

    take_out: Counter[Key]
    put_in: Counter[Key]

    def __bool__(self) -> bool:
        return bool(self.take_out or self.put_in)


@dataclass(frozen=True)
class PieceChange:
    """One piece. `values` are (field, old, new), and the holders are those before and after."""

    old: RecordedPiece | None
    new: RecordedPiece | None
    values: tuple[tuple[str, str, str], ...]
    old_holders: Mapping[Holder, int]
    new_holders: Mapping[Holder, int]

    @property
    def ways(self) -> list[str]:
        if self.old is None or self.new is None:
            return ["removed" if self.old else "new"]
        moved = self.old_holders.keys() != self.new_holders.keys()
        # A piece that has been sealed goes by its outside, though its name is the same.
        renamed = self.old.title != self.new.title and self.old.digest != _REDRAWN + self.new.digest
        words = {
            "renamed": renamed,
            "changed": self.old.digest != self.new.digest and (not renamed or len(self.values) > 1),
            "moved": moved,
            "recounted": not moved and self.old_holders != self.new_holders,
        }
        return [word for word, holds in words.items() if holds]


@dataclass(frozen=True)
class Changes:
    """`renamed` maps players' old names to their new ones, which all the rest uses. `figures` are (what, old, new)."""

    renamed: Mapping[str, str]
    joined: Sequence[str]
    left: Sequence[str]
    swaps: Mapping[Holder, Swap]
    pieces: Sequence[PieceChange]
    params: Sequence[tuple[str, str, str]]
    odds: Sequence[tuple[str, str, str]]

    def __bool__(self) -> bool:
        return any((self.renamed, self.joined, self.left, self.swaps, self.pieces, self.params, self.odds))


def with_redrawn_apart(old: Release, new: Release) -> Release:
    """`old`, with another digest for each piece that has kept its stamp but is now drawn, cut or folded differently."""
    redrawn = {digest for digest, drawn in old.drawn.items() if not new.drawn.get(digest, drawn).startswith(drawn)}
    forms = old.forms or _forms_guessed(old, new)
    reshaped = {product for product, form in forms.items() if new.forms.get(product, form) != form}
    pieces = (
        entry.model_copy(update={"digest": _REDRAWN + entry.digest})
        if entry.digest in redrawn or entry.product in reshaped
        else entry
        for entry in old.pieces
    )
    return old.model_copy(update={"pieces": tuple(pieces), "forms": forms})


def _forms_guessed(old: Release, new: Release) -> dict[str, dict[str, str]]:
    """For a record that has none. An unedited piece that went by another of its cells has been sealed or opened."""
    now, forms = {entry.key: entry for entry in new.pieces}, {}
    for was in old.pieces:
        if (entry := now.get(was.key)) and was.title != entry.title and was.fields == entry.fields:
            form = new.forms.get(was.product, {})
            cells = {" ".join(to_plain(text).split()) for text in was.fields.values()}
            if was.title in cells and form.get("fold") == "sealed":
                forms[was.product] = {key: value for key, value in form.items() if key not in ("fold", "outside")}
            elif form and {was.title, entry.title} <= cells:
                forms[was.product] = form | {"fold": "sealed"}
    return forms


def compare(old: Release, new: Release) -> Changes:
    renamed = _renamed_players(old, new)
    before = {entry.key: holders(old, entry, renamed) for entry in old.pieces}
    after = {entry.key: holders(new, entry, {}) for entry in new.pieces}
    had, has = _by_holder(before), _by_holder(after)
    swaps = {
        who: Swap(had.get(who, Counter()) - has.get(who, Counter()), has.get(who, Counter()) - had.get(who, Counter()))
        for who in (*new.players, None)
    }
    known = {renamed.get(name, name) for name in old.players}
    pieces = []
    for was, now in _paired(old.pieces, new.pieces):
        values = _differences(was.fields, now.fields) if was and now and was.digest != now.digest else []
        if was and now and was.product in old.forms:
            values += _differences(old.forms[was.product], new.forms.get(was.product, {}))
        change = PieceChange(was, now, tuple(values), before[was.key] if was else {}, after[now.key] if now else {})
        # That a new player gets the rules too is no news about the rules.
        if change.ways and not (was == now and now and now.everyone):
            pieces.append(change)
    return Changes(
        renamed,
        [name for name in new.players if name not in known],
        sorted(known - set(new.players)),
        {who: swap for who, swap in swaps.items() if swap},
        sorted(pieces, key=lambda change: [(each.product, each.title) for each in (change.new, change.old) if each]),
        _differences(old.params, new.params),
        _differences(_flat(old.odds, renamed), _flat(new.odds, {})),
    )


def holders(release: Release, entry: RecordedPiece, renamed: Mapping[str, str]) -> dict[Holder, int]:
    counts = Counter(dict.fromkeys(release.players if entry.everyone else (), entry.everyone)) + Counter(entry.players)
    found: dict[Holder, int] = {renamed.get(name, name): count for name, count in counts.items()}
    return found | ({None: entry.gm} if entry.gm else {})


def _by_holder(pieces: Mapping[Key, Mapping[Holder, int]]) -> dict[Holder, Counter[Key]]:
    found: dict[Holder, Counter[Key]] = {}
    for key, counts in pieces.items():
        for who, count in counts.items():
            found.setdefault(who, Counter())[key] = count
    return found


def _differences(old: Mapping[str, str], new: Mapping[str, str]) -> list[tuple[str, str, str]]:
    return [(key, old.get(key, ""), new.get(key, "")) for key in {**new, **old} if old.get(key) != new.get(key)]


def _flat(odds: Mapping[str, Mapping[str, str]], renamed: Mapping[str, str]) -> dict[str, str]:
    return {f"{name}: {renamed.get(key, key)}": value for name, each in odds.items() for key, value in each.items()}


def _renamed_players(old: Release, new: Release) -> dict[str, str]:
    """A name that has gone is taken for one that has come, if they hold much the same things."""

    def features(release: Release, names: set[str]) -> dict[str, set[Hashable]]:
        found: dict[str, set[Hashable]] = {name: set() for name in sorted(names)}
        for entry in release.pieces:
            for name in names & entry.players.keys():
                found[name] |= {(entry.product, column, text) for column, text in entry.fields.items() if text != name}
        return found

    gone, come = features(old, {*old.players} - {*new.players}), features(new, {*new.players} - {*old.players})
    return dict(_alike(gone, come, 0.6))


def _paired(
    old: Sequence[RecordedPiece], new: Sequence[RecordedPiece]
) -> list[tuple[RecordedPiece | None, RecordedPiece | None]]:
    """The same piece, before and after: unchanged, or else of the same id, or else much like it."""
    gone, come = {entry.key: entry for entry in old}, {entry.key: entry for entry in new}
    pairs: list[tuple[RecordedPiece | None, RecordedPiece | None]] = []

    def pair(features: Callable[[RecordedPiece], Iterable[Hashable]], least: float) -> None:
        def described(side: Mapping[Key, RecordedPiece]) -> dict[Key, set[Hashable]]:
            return {key: {(entry.product, each) for each in features(entry)} for key, entry in side.items()}

        pairs.extend((gone.pop(was), come.pop(now)) for was, now in _alike(described(gone), described(come), least))

    pair(lambda entry: [entry.digest], 1)
    pair(lambda entry: [(entry.id, *entry.players)], 1)
    pair(lambda entry: [entry.id], 1)
    pair(lambda entry: [*entry.fields.items(), (*entry.players, entry.everyone, entry.gm)], 0.5)
    return [*pairs, *((entry, None) for entry in gone.values()), *((None, entry) for entry in come.values())]


def _alike(old: Mapping[T, set[Hashable]], new: Mapping[T, set[Hashable]], least: float) -> list[tuple[T, T]]:
    """Pairs that share at least that part of their features, the likest first."""
    having: dict[Hashable, list[T]] = {}
    for name, features in new.items():
        for feature in features:
            having.setdefault(feature, []).append(name)
    order = {name: number for number, name in enumerate(new)}
    scored = []
    for was, features in old.items():
        others = {now for each in features if len(found := having.get(each, ())) <= _MOST_ALIKE for now in found}
        for now in sorted(others, key=order.__getitem__):
            scored.append((len(features & new[now]) / max(len(features), len(new[now])), was, now))
    pairs: dict[T, T] = {}
    taken: set[T] = set()
    for score, was, now in sorted(scored, key=lambda each: -each[0]):
        if score >= least and was not in pairs and now not in taken:
            pairs[was] = now
            taken.add(now)
    return list(pairs.items())

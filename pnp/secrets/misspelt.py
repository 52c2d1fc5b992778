"""Slips of spelling in one row, which make a new column or group and so change who reads what."""

from pnp.game.model import Game
from pnp.game.tables.links import groups_in, named_in
from pnp.game.view import allowed, hidden_columns
from pnp.problems import Report, nearest
from pnp.tables.model import folded, identifier

_ALIKE_COLUMNS, _ALIKE_GROUPS = 0.75, 0.8
# Team A is no slip for Team B.
_SHORTEST_WORD = 4
_MOST_GROUPS = 200


def check_spelling(game: Game, report: Report) -> None:
    for name in game.tables:
        _check_columns(game, name, report)
        if game.spec.tables[name].groups:
            _check_groups(game, name, report)


def _check_columns(game: Game, name: str, report: Report) -> None:
    """In YAML and Markdown each row types its own keys. Two that are alike, and never in one row, are likely one."""
    table, spec, hidden = game.tables[name], game.spec.tables[name], hidden_columns(game, name)
    owner = table.roles.get("owner") if spec.owner else None
    guarded = {identifier(each): each for each in table.columns if each in hidden.secret | hidden.gm or each == owner}
    for column in (each for each in table.columns if guarded and identifier(each) not in guarded):
        rows = [row for row in table.rows if row.cells.get(column)]
        for meant in map(guarded.get, nearest(identifier(column), guarded, cutoff=_ALIKE_COLUMNS) if rows else ()):
            if any(row.cells.get(meant or "") for row in rows) or folded(f"{name}.{column}") in allowed(game):
                continue
            result = "it gives the row to nobody" if meant == owner else "it is not hidden"
            report.warning(
                f'"{column}" looks like a slip for "{meant}", and as it is spelt {result}',
                rows[0].at(column),
                f'write "{meant}"; or if it is another column, list `{name}.{column}` under `allow:` in packets',
            )


def _check_groups(game: Game, name: str, report: Report) -> None:
    cast, spec = game.tables[name], game.spec.tables[name]
    groups = groups_in(cast, spec)
    owners = {
        folded(each)
        for key, table in game.tables.items()
        if game.spec.tables[key].owner == name
        for row in table.rows
        for each in named_in(row.cells.get(table.roles.get("owner", ""), ""), cast)
    }
    # The best attested spelling comes first.
    keys = sorted(groups, key=lambda key: (key not in owners, -len(groups[key][1])))[:_MOST_GROUPS]
    for at, key in enumerate(keys):
        typed, members = groups[key]
        if key in owners or members[1:]:
            continue
        if meant := next((each for each in keys[:at] if _is_slip(key, each)), None):
            tell, group = report.warning if meant in owners else report.note, groups[meant][0]
            tell(
                f'nobody else is in the group "{typed}", and its one member gets nothing that is for "{group}"',
                members[0].at(cast.column(spec.groups or "")),
                f'did you mean "{group}"?',
            )


def _is_slip(typed: str, meant: str) -> bool:
    ours, theirs = typed.removeprefix("the ").split(), meant.removeprefix("the ").split()
    if len(ours) != len(theirs):
        return "".join(ours) == "".join(theirs)
    return all(
        a == b or (a[0] == b[0] and a.isalpha() and len(a) >= _SHORTEST_WORD and nearest(a, [b], cutoff=_ALIKE_GROUPS))
        for a, b in zip(ours, theirs, strict=True)
    )

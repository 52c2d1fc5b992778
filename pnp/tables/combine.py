"""Several tables as one."""

from collections.abc import Sequence
from dataclasses import replace

from pnp.tables.limits import check_shape
from pnp.tables.model import Role, Row, Table
from pnp.tables.values import folded


def combine(tables: Sequence[Table]) -> Table:
    """All the rows in order. Columns with one role, or with one header, become one column."""
    if len(tables) == 1:
        return tables[0]
    roles: dict[Role, str] = {}
    names: dict[str, str] = {}
    mappings: list[dict[str, str]] = []
    for table in tables:
        mapping = {column: roles[role] for role, column in table.roles.items() if role in roles}
        # A column that another's new name would overwrite keeps both under their own names.
        mapping = {old: new for old, new in mapping.items() if table.column(new) in (None, old)}
        for column in table.columns:
            mapping[column] = mapping.get(column) or names.setdefault(folded(column), column)
        roles = {role: mapping[column] for role, column in table.roles.items()} | roles
        mappings.append(mapping)
    check_shape(sum(len(table.rows) for table in tables), len(names), tables[0].position)
    blank = dict.fromkeys(names.values(), "")
    rows = [
        Row({**blank, **(moved := row.renamed(mapping)).cells}, row.position, moved.positions)
        for table, mapping in zip(tables, mappings, strict=True)
        for row in table.rows
    ]
    assumed = {key: ", ".join(dict.fromkeys(t.assumed.get(key, "") for t in tables)) for key in tables[0].assumed}
    return replace(tables[0], columns=tuple(blank), rows=tuple(rows), roles=roles, assumed=assumed)

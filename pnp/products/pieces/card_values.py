"""What the card templates know as `card` and `back`."""

from collections.abc import Mapping
from dataclasses import dataclass

from markupsafe import Markup


@dataclass(frozen=True)
class Field:
    """`shape` is `stat` for a number, `short`, `long`, or `group` for one that holds `parts`."""

    column: str
    label: str
    shape: str
    html: Markup
    parts: tuple["Field", ...] = ()


@dataclass(frozen=True)
class Symbol:
    key: Markup
    name: str
    icon: Markup


@dataclass(frozen=True)
class CardValues:
    """What templates know as `card`. Text is HTML, and blank where the row has none."""

    title: Markup
    value: Markup
    type: Markup
    text: Markup
    flavor: Markup
    revelation: Markup
    owner: Markup
    id: Markup
    symbols: tuple[Symbol, ...]
    notes: tuple[Markup, ...]
    fields: tuple[Field, ...]
    labels: Mapping[str, str]
    art: str
    art_style: str
    icon: Markup
    initial: str
    color: str
    window: int = 0
    text_size: int = 0
    centred: bool = False
    flush_title: bool = False
    flush_type: bool = False
    light_border: bool = False


@dataclass(frozen=True)
class Back:
    """What templates know as `back`: a picture's address, or text for the middle, or neither.

    `color` and `icon` are those of the card's type, and blank unless the product has `type_backs`.
    """

    art: str
    text: Markup
    color: str = ""
    icon: str = ""
    art_style: str = ""

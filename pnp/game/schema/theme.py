"""The `theme` section."""

from typing import Literal

from pnp.game.schema.base import Section

Frame = Literal["classic", "gothic", "circuit", "storybook", "deco", "banner", "plain"]
Pattern = Literal["lattice", "rays", "hexes", "dots", "rings", "stripes", "plain"]


class ColorsSpec(Section):
    ink: str | None = None
    """Body text."""
    muted: str | None = None
    """Labels and flavour text."""
    accent: str | None = None
    """Headings, and cards that have no colour of their own."""
    paper: str | None = None
    """The panel behind a card's text."""
    tint: str | None = None
    """Boxes and table stripes."""
    dark: str | None = None
    """Card borders, backs and title bands."""
    light: str | None = None
    """Text on the dark, accent and palette colours."""
    trim: str | None = None
    """Ornament and fine lines."""


class FontsSpec(Section):
    title: str | None = None
    """Titles and headings."""
    text: str | None = None
    """Running text."""
    label: str | None = None
    """Labels, tables and figures."""


class ThemeSpec(Section):
    base: str = "classic"
    """The bundled theme to start from."""
    colors: ColorsSpec | None = None
    """Colours, as `"#8a1c1c"` in quotes or as names."""
    palette: tuple[str, ...] | None = None
    """Colours that the types of card take in turn."""
    fonts: FontsSpec | None = None
    """Families that are bundled, installed, or in the game's `fonts` folder."""
    capitals: bool | None = None
    """Set the headings of pages and sheets in capitals."""
    frame: Frame | None = None
    """The ornament of cards and title bands."""
    back: Pattern | None = None
    """The pattern on card backs."""
    icon: str | None = None
    """The game's emblem, on backs, covers and title bands."""

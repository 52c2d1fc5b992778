"""What the editor's page may ask for."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from pnp.products.designs.literals import MAX_MM
from pnp.products.designs.load import MAX_BYTES

# The key by which a product names the design of one of its sides.
Side = Annotated[str, Field(pattern=r"^([a-z]+_)?design$")]
Text = Annotated[str, Field(max_length=MAX_BYTES)]
Name = Annotated[str, Field(pattern=r"^\w[\w -]{0,59}$")]
Mm = Annotated[float, Field(ge=-MAX_MM, le=MAX_MM)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class MoveBox(_Strict):
    """`by` is added to the left, top, width and height, in mm on the piece. A stacked box needs its present `size`."""

    do: Literal["move"]
    box: str
    by: tuple[Mm, Mm, Mm, Mm]
    size: tuple[Mm, Mm] = (0, 0)


class Turn(_Strict):
    do: Literal["turn"]
    box: str
    by: Mm


class Set(_Strict):
    """Each value is as it was typed in a field, and a blank one takes its key out."""

    do: Literal["set"]
    box: str
    values: dict[str, str | list[str]]


class Add(_Strict):
    """`box` is the name to give it, if that is free."""

    do: Literal["add"]
    box: str
    values: dict[str, str | list[str]]


class Order(_Strict):
    """With no box to be drawn `before`, it comes last."""

    do: Literal["order"]
    box: str
    before: str


class Rename(_Strict):
    do: Literal["rename"]
    box: str
    name: str


class Whole(_Strict):
    do: Literal["duplicate", "delete"]
    box: str


class Rewrite(_Strict):
    do: Literal["rewrite"]
    text: Text


Edit = Annotated[MoveBox | Turn | Set | Add | Order | Rename | Whole | Rewrite, Field(discriminator="do")]


class DraftRequest(_Strict):
    """One side of a product, with unsaved `texts` by file, and the designs `chosen` in place of the product's own."""

    product: str
    side: Side = "design"
    row: int = Field(0, ge=0)
    texts: dict[str, Text] = {}
    chosen: dict[Side, Name] = {}
    edits: list[Edit] = Field([], max_length=2000)
    box: str = ""
    file: str = ""
    """The design that the `edits` are for, or the picture to draw."""
    was: Text = ""
    """For a merge: the text on which the `edits` were first made."""


class SavedFile(_Strict):
    """`base` is the digest of the file that was edited, and is blank if there was none."""

    text: Text
    base: str


class SavedKey(_Strict):
    name: Name
    was: str


class Save(_Strict):
    product: str
    files: dict[str, SavedFile] = Field(max_length=100)
    keys: dict[Side, SavedKey] = {}

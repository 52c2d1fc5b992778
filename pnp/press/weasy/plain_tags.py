"""Leaving out the tags that tell a screen reader nothing. They are most of a PDF's objects, and slow every join."""

from typing import Any

_EMPTY_OF_MEANING = ("/Span", "/NonStruct")
_BARE = {"Type", "S", "K", "Pg", "P"}


def prune_tags(document: object, pdf: Any) -> None:
    """A finisher for WeasyPrint. What such a tag held goes to the nearest one that stays."""
    if "StructTreeRoot" not in pdf.catalog:
        return
    root, moved = _at(pdf, pdf.catalog["StructTreeRoot"]), dict[bytes, bytes]()
    _kept(pdf, root["K"], root, root.reference, moved)
    parents = _at(pdf, root["ParentTree"])["Nums"]
    parents[1::2] = [
        type(each)([moved.get(tag, tag) for tag in each]) if isinstance(each, list) else moved.get(each, each)
        for each in parents[1::2]
    ]


def _kept(pdf: Any, kids: list[Any], holder: Any, address: bytes, moved: dict[bytes, bytes]) -> list[Any]:
    """What `holder`, which is at `address`, holds in place of `kids`. `moved` gathers where each lost tag went."""
    found = []
    for kid in kids:
        if isinstance(kid, int):
            found.append(kid)
        elif "K" not in (tag := _at(pdf, kid)):
            # It points to a link or a field, and need not be an object of its own.
            tag.free = "f"
            found.append(tag)
        elif "Pg" in holder and tag["S"] in _EMPTY_OF_MEANING and tag.keys() == _BARE:
            tag.free, moved[kid] = "f", address
            found += _kept(pdf, tag["K"], holder, address, moved)
        else:
            tag["P"], tag["K"][:] = address, _kept(pdf, tag["K"], tag, kid, moved)
            if tag["S"] == "/Div" and tag.keys() == _BARE and all(isinstance(each, bytes) for each in tag["K"]):
                # It only groups other tags, for the sake of the layout.
                tag.free = "f"
                for each in tag["K"]:
                    _at(pdf, each)["P"] = address
                found += tag["K"]
            else:
                found.append(kid)
    return found


def _at(pdf: Any, reference: bytes) -> Any:
    return pdf.objects[int(reference.partition(b" ")[0])]

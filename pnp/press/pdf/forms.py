"""Fillable PDFs. Every field carries its own appearance, so that it looks the same in each viewer and in print."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any
from xml.etree.ElementTree import Element

import pikepdf
from pikepdf import Array, Dictionary, Name
from weasyprint.document import Document

from pnp.press.jobs import MIN_TEXT_PT, Fault, Spot
from pnp.press.pdf import form_font
from pnp.press.pdf.tags import parents_of
from pnp.press.weasy.inputs import Input, inputs_on, lift
from pnp.press.weasy.typeset import Typesetter

_PT_PER_PX = 0.75
_FONT = "/Typed"
_PRINTS, _READ_ONLY, _MULTILINE, _RADIO, _COMBO = 4, 1, 1 << 12, 1 << 15, 1 << 17
_ALIGNMENT = {"center": 1, "right": 2, "end": 2}
# Of a polygon that a checkbox draws in place of a tick, in shares of its width and height.
_CORNER = re.compile(r"(\d+\.\d+),(\d+\.\d+)")


def write(typesetter: Typesetter, document: Document, **options: Any) -> tuple[bytes, list[Fault]]:
    """The PDF, with a field for each input, and a fault for each value that cannot be made to fit its field."""
    found = [inputs_on(page) for page in document.pages]
    # Text that runs on to another page cannot be one field, and stays as print.
    parts = Counter(entry.element for entries in found for entry in entries)
    found = [[entry for entry in entries if parts[entry.element] == 1] for entries in found]
    faults = []
    for page, entries in zip(document.pages, found, strict=True):
        page.forms = {None: []}
        for entry in entries:
            lift(entry)
            if entry.scale < 1 and entry.font_size * _PT_PER_PX * entry.scale < MIN_TEXT_PT:
                message = f'the text of the field "{_name(entry.element)}" does not fit, even at {MIN_TEXT_PT:g} pt'
                hint = "make the field larger, or use <div data-input=…>, which grows with its text"
                faults.append(Fault("error", message, hint, text=_value(entry), at=(Spot(entry.element),)))
    data = typesetter.write(document, **options)
    if not any(found):
        return data, faults
    with pikepdf.open(io.BytesIO(data)) as pdf:
        form = _Form(pdf)
        for sheet, entries in zip(pdf.pages, found, strict=True):
            for entry in entries:
                form.add(sheet, entry)
        target = io.BytesIO()
        pdf.save(target, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return target.getvalue(), faults


class _Form:
    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self.pdf = pdf
        self.names: set[str] = set()
        self.groups: dict[str, pikepdf.Object] = {}
        self.appearances: dict[tuple[bytes, float, float], pikepdf.Object] = {}
        self.tags = parents_of(pdf)
        resources = Dictionary(Font=Dictionary({_FONT: form_font.embed(pdf)}))
        pdf.Root.AcroForm = pdf.make_indirect(Dictionary(Fields=[], DR=resources, DA=f"{_FONT} 10 Tf 0 g"))

    def add(self, page: pikepdf.Page, entry: Input) -> None:
        left, top, right, bottom = (round(edge * _PT_PER_PX, 2) for edge in entry.area)
        height = float(page.trimbox[3]) + float(page.trimbox[1])
        widget = self.pdf.make_indirect(Dictionary(Type=Name.Annot, Subtype=Name.Widget, F=_PRINTS, P=page.obj))
        widget.Rect = Array([left, round(height - bottom, 2), right, round(height - top, 2)])
        size = (round(right - left, 2), round(bottom - top, 2))
        if entry.kind == "radio":
            self._radio(widget, entry, size)
        else:
            self._register(widget, entry.element)
            if entry.kind == "checkbox":
                self._checkbox(widget, entry, size)
            else:
                self._text(widget, entry, size, page)
        if "/Annots" not in page.obj:
            page.obj.Annots = Array()
        page.obj.Annots.append(widget)
        if entry.tag_key is not None:
            widget.StructParent = entry.tag_key
            self.tags[entry.tag_key].K[0].Obj = widget
            # The tab key then goes through the fields in reading order.
            page.obj.Tabs = Name.S

    def _register(self, field: pikepdf.Object, element: Element) -> None:
        # Fields of one name share one value, and a dot would make a field the child of another.
        name = base = _name(element).replace(".", "_")
        number = 1
        while name in self.names:
            name = f"{base} {(number := number + 1)}"
        self.names.add(name)
        field.T, field.TU = name, element.get("title") or _name(element)
        field.Ff = _READ_ONLY if {"readonly", "disabled"} & element.attrib.keys() else 0
        self.pdf.Root.AcroForm.Fields.append(field)

    def _text(self, widget: pikepdf.Object, entry: Input, size: tuple[float, float], page: pikepdf.Page) -> None:
        points = min(entry.font_size * entry.scale * _PT_PER_PX, size[1] / 1.15)
        widget.FT, widget.V, widget.Q = Name.Tx, _value(entry), _ALIGNMENT.get(entry.align, 0)
        widget.DA = f"{_FONT} {points:.1f} Tf {_numbers(entry.colour)} rg"
        if entry.kind == "lines":
            widget.Ff = int(widget.Ff) | _MULTILINE
        elif entry.kind == "select":
            widget.FT, widget.Ff = Name.Ch, int(widget.Ff) | _COMBO
            widget.Opt = Array([_words(option) for option in entry.element.iter("option")])
        if "data-ruled" in entry.element.attrib:
            # A viewer spaces typed lines in its own way, so it is asked to cover the rules once there is typing.
            widget.MK = Dictionary(BG=list(entry.ground))
        if not entry.drawing:
            widget.AP = Dictionary(N=self._appearance(b"/Tx BMC EMC", size))
            return
        from_page = _numbers((_PT_PER_PX, 0, 0, -_PT_PER_PX, -entry.area[0] * _PT_PER_PX, entry.area[3] * _PT_PER_PX))
        content = b"\n".join([f"/Tx BMC q {from_page} cm".encode(), *entry.drawing, b"Q EMC"])
        shared = {
            key: value for key, value in page.obj.Resources.items() if key in ("/Font", "/ExtGState", "/ColorSpace")
        }
        widget.AP = Dictionary(N=self._drawing(content, size, Dictionary(shared)))

    def _checkbox(self, widget: pikepdf.Object, entry: Input, size: tuple[float, float]) -> None:
        points = [(0.22, 0.5), (0.42, 0.27), (0.79, 0.76)]
        start, *rest = (_numbers((x * size[0], y * size[1])) for x, y in points)
        tick = f"{_numbers(entry.colour)} RG {min(size) * 0.14:.2f} w 1 J 1 j {start} m {' l '.join(rest)} l S"
        mark, off = entry.element.get("data-mark", ""), ""
        if mark == "dot":
            tick = _dot(entry, size, 1)
        elif corners := _CORNER.findall(mark):
            start, *rest = (_numbers((float(x) * size[0], (1 - float(y)) * size[1])) for x, y in corners)
            path = " ".join((f"{start} m", *(f"{each} l" for each in rest), "f"))
            tick = f"{_numbers(entry.colour)} rg {path}"
            if "data-printed" in entry.element.attrib:
                tick, off = "", f"1 g {path}"
        widget.FT = Name.Btn
        widget.V = widget.AS = Name.Yes if "checked" in entry.element.attrib else Name.Off
        yes, no = (self._appearance(each.encode(), size) for each in (tick, off))
        widget.AP = Dictionary(N=Dictionary(Yes=yes, Off=no))

    def _radio(self, widget: pikepdf.Object, entry: Input, size: tuple[float, float]) -> None:
        if (name := _name(entry.element)) not in self.groups:
            self.groups[name] = self.pdf.make_indirect(Dictionary(FT=Name.Btn, V=Name.Off, Kids=[], Opt=[]))
            self._register(self.groups[name], entry.element)
            self.groups[name].Ff = int(self.groups[name].Ff) | _RADIO
        group = self.groups[name]
        state = f"/{len(group.Kids)}"
        group.Opt.append(entry.element.get("value", state[1:]))
        group.Kids.append(widget)
        widget.Parent, widget.AS = group, Name.Off
        if "checked" in entry.element.attrib and Name.Off == group.V:
            group.V = widget.AS = Name(state)
        dot = _dot(entry, size, 0.6)
        states = {state: self._appearance(dot.encode(), size), "/Off": self._appearance(b"", size)}
        widget.AP = Dictionary(N=Dictionary(states))

    def _appearance(self, content: bytes, size: tuple[float, float]) -> pikepdf.Object:
        # A viewer redraws a text field in its own stream, so only those of buttons can be shared.
        if content.startswith(b"/Tx"):
            return self._drawing(content, size, Dictionary())
        if (content, *size) not in self.appearances:
            self.appearances[content, *size] = self._drawing(content, size, Dictionary())
        return self.appearances[content, *size]

    def _drawing(self, content: bytes, size: Sequence[float], resources: pikepdf.Object) -> pikepdf.Object:
        return self.pdf.make_stream(
            content, Type=Name.XObject, Subtype=Name.Form, BBox=[0, 0, *size], Resources=resources
        )


def _dot(entry: Input, size: tuple[float, float], share: float) -> str:
    x, y = size[0] / 2, size[1] / 2
    return f"{_numbers(entry.colour)} RG {min(size) * share:.2f} w 1 J {x:g} {y:g} m {x + 0.01:g} {y:g} l S"


def _name(element: Element) -> str:
    return element.get("data-input") or element.get("name") or element.get("id") or "field"


def _value(entry: Input) -> str:
    element = entry.element
    if element.tag == "input":
        return element.get("value", "")
    if element.tag == "select":
        options = list(element.iter("option"))
        return next((_words(each) for each in options if "selected" in each.attrib), "")
    return "".join(element.itertext()) if element.tag == "textarea" else _words(element)


def _words(element: Element) -> str:
    def spoken(each: Element) -> str:
        inner = "".join(spoken(child) + (child.tail or "") for child in each)
        return "\0" if each.tag == "br" else (each.text or "") + inner

    return "\n".join(" ".join(line.split()) for line in spoken(element).split("\0"))


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.3f}".rstrip("0").rstrip(".") for value in values)

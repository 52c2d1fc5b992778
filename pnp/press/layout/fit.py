"""Making a card's text fit: leave out what is optional, shrink, break long words, and last carry it over."""

import copy
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from pnp.press.jobs import MIN_TEXT_PT, Fault
from pnp.press.weasy.boxes import PX_PER_PT, Holder, Survey, spots

# Text that needs several cards anyway is set larger than the least that is allowed.
CONTINUED_PT = 7.0
_PATIENT_PASSES = 5


@dataclass
class Fitting:
    """One card on its way to fitting. `card` is changed in place, and then has to be laid out again."""

    card: Element
    may_continue: bool
    part: int = 1
    passes: int = 0
    rest: "Fitting | None" = None
    faults: list[Fault] = field(default_factory=list)
    _sizes: dict[Element, float] = field(default_factory=dict)
    _scales: dict[Element, float] = field(default_factory=dict)
    _breaking: set[Element] = field(default_factory=set)
    _flowing: bool = False

    def parts(self) -> Iterator["Fitting"]:
        """This card and those that continue it."""
        part: Fitting | None = self
        while part is not None:
            yield part
            part = part.rest

    @property
    def breaks_words(self) -> bool:
        return bool(self._breaking)

    def adjust(self, survey: Survey) -> bool:
        """Act on what the last layout showed. False when there is nothing more to try."""
        self.passes += 1
        for element, size in survey.font_sizes.items():
            self._sizes.setdefault(element, size / PX_PER_PT)
        crowded = [holder for holder in survey.holders if holder.first_outside]
        # Text that spills from an inner box spills from the outer ones too; mend the innermost first.
        inner = [a for a in crowded if not any(b is not a and b.element in a.element.iter() for b in crowded)]
        if sum(_drop_optional(holder.element) for holder in inner):
            return True
        if self._flowing:
            # Small boxes may yet spill into the body, so it is not cut until they are settled.
            inner = [holder for holder in inner if "data-spill" in holder.element.attrib] or inner
        stuck = [holder for holder in inner if not self._relieve(holder)]
        if len(stuck) < len(inner):
            self._restyle()
            return True
        self.faults = [self._fault(holder) for holder in stuck]
        return False

    def _relieve(self, holder: Holder) -> bool:
        element = holder.element
        scale, floor = self._scales.get(element, 1.0), MIN_TEXT_PT / self._largest(element)
        if holder.too_wide > 1 and element not in self._breaking:
            wanted = scale * 0.985 / holder.too_wide
            if wanted < floor or self._flowing:
                self._breaking.add(element)
                self._scales[element] = min(scale, max(floor, 0.85))
            else:
                self._scales[element] = wanted if self.passes < _PATIENT_PASSES else max(floor, wanted * 0.9)
            return True
        flows = self.may_continue and holder.too_tall > 1 and self._is_flow(element)
        if flows and self._flowing:
            return self._carry_over(holder)
        wanted = scale * min(0.96, 1 / math.sqrt(max(holder.too_tall, holder.too_wide)))
        if flows and (scale <= floor or wanted * self._usual(element) < MIN_TEXT_PT * 0.85):
            self._flowing = True
            self.card.set("class", f"{self.card.get('class')} flowing")
            self._scales[element] = min(1.0, CONTINUED_PT / self._usual(element))
            return True
        if scale <= floor:
            return self._spill(element)
        all_at_least = wanted * self._usual(element) < MIN_TEXT_PT or self.passes > 2 * _PATIENT_PASSES
        self._scales[element] = floor if all_at_least else wanted
        return True

    def _spill(self, element: Element) -> bool:
        """Move the text of a `data-spill` box to the top of the body, and leave its first words as a pointer."""
        body = self.card.find(".//*[@data-continue]")
        if body is None or element.attrib.pop("data-spill", None) is None:
            return False
        moved = Element("p", {"class": "spilled", "data-field": element.get("data-field", "")})
        words = " ".join("".join(element.itertext()).split())
        moved.text, moved[:] = element.text, list(element)
        element.text, element[:] = words[: min(len(words) // 6, 16)] + "…", []
        self._sizes[moved] = self._usual(body)
        body.insert(0, moved)
        self._scales[element] = 1.0
        return True

    def _is_flow(self, element: Element) -> bool:
        marked = self.card.find(".//*[@data-continue]")
        return marked is None or marked is element

    def _largest(self, element: Element) -> float:
        return max(self._sizes.get(each, MIN_TEXT_PT) for each in element.iter())

    def _usual(self, element: Element) -> float:
        """The size that most of the text has."""
        letters: dict[float, int] = {}
        for each in element.iter():
            size = self._sizes.get(each, MIN_TEXT_PT)
            letters[size] = letters.get(size, 0) + len(each.text or "") + sum(len(child.tail or "") for child in each)
        return max(letters, key=letters.__getitem__) or MIN_TEXT_PT

    def _restyle(self) -> None:
        # Each element is given its own size, so that small print stops at the limit while the rest goes on shrinking.
        def visit(element: Element, scale: float, breaking: bool) -> None:
            scale, breaking = min(scale, self._scales.get(element, 1.0)), breaking or element in self._breaking
            if (scale < 1 or breaking or element in self._scales) and (base := self._sizes.get(element)):
                tenths = math.floor(10 * max(base * scale, min(base, MIN_TEXT_PT)) + 1e-6)
                own = [name for name in element.get("class", "").split() if not name.startswith("pnp-")]
                element.set("class", " ".join([*own, f"pnp-size-{tenths}", *(["pnp-break"] if breaking else [])]))
            for child in element:
                visit(child, scale, breaking)

        visit(self.card, 1.0, False)

    def _carry_over(self, holder: Holder) -> bool:
        count = holder.letters_that_fit()
        if self.rest is not None:
            # The first cut left too much, perhaps because a mark was added: cut again from the whole text.
            count = min(count, _letters(holder.element) - 1)
        if count <= 0 or count >= _letters(holder.element):
            return False
        twin = copy.deepcopy(self.card)
        twins = dict(zip(self.card.iter(), twin.iter(), strict=True))
        _cut(holder.element, count, keep_start=True)
        _cut(twins[holder.element], count, keep_start=False)
        if self.rest is not None:
            later = self.rest.card.find(".//*[@data-flowing]")
            assert later is not None
            later.text, later[:] = twins[holder.element].text, [*twins[holder.element], *_wrapped(later)]
            return True
        twins[holder.element].set("data-flowing", "")
        twins[holder.element].attrib.pop("data-middle", None)
        classes = self.card.get("class", "").split()
        self.card.set("class", " ".join([*classes, "continues"]))
        twin.set("class", " ".join(dict.fromkeys([*classes, "continued"])))
        for mark in twin.iterfind(".//*[@data-part]"):
            mark.text = str(self.part + 1)
        self.rest = Fitting(
            twin,
            may_continue=True,
            part=self.part + 1,
            _sizes={twins[each]: size for each, size in self._sizes.items() if each in twins},
            _scales={twins[each]: scale for each, scale in self._scales.items() if each in twins},
            _breaking={twins[each] for each in self._breaking if each in twins},
            _flowing=True,
        )
        return True

    def _fault(self, holder: Holder) -> Fault:
        text = holder.first_outside
        assert text is not None
        if holder.too_tall > 1:
            over = max(1, round(100 * (1 - 1 / holder.too_tall)))
            hint = f"cut about {over}% of it, or use a larger card"
            hint += "" if self.may_continue else ", or set `overflow: continue` on the product"
        else:
            hint = "shorten it, or give it a wider box"
        message = f"does not fit, even at {MIN_TEXT_PT:g} pt"
        return Fault("error", message, hint, text.field, text.text.strip(), kind="fit", at=spots(text.element))


def fitting_css(cards: Iterable[Element]) -> str:
    """Rules for the classes that fitting gave these cards. Unlike inline styles, they are computed once for all."""
    names = {name for card in cards for each in card.iter() for name in each.get("class", "").split()}
    sizes = sorted(name.removeprefix("pnp-size-") for name in names if re.fullmatch("pnp-size-[0-9]+", name))
    rules = "".join(f".pnp-size-{tenths} {{ font-size: {int(tenths) / 10}pt !important }}" for tenths in sizes)
    return rules + ".pnp-break { overflow-wrap: anywhere !important; white-space: normal !important }"


def _drop_optional(element: Element) -> int:
    """Empty each `data-optional` element, such as a keyword's reminder, and count them."""
    optional = element.findall(".//*[@data-optional]")
    for each in optional:
        each.text, each[:] = "", []
        del each.attrib["data-optional"]
    return len(optional)


def _letters(element: Element) -> int:
    return len("".join("".join(element.itertext()).split()))


def _wrapped(element: Element) -> list[Element]:
    """The content of `element` as elements only."""
    if not element.text:
        return list(element)
    lead = Element("span")
    lead.text = element.text
    return [lead, *element]


def _cut(root: Element, count: int, keep_start: bool) -> None:
    """Keep the first `count` characters of `root`, not counting spaces, or all but those."""
    passed = 0

    def trimmed(text: str | None) -> str:
        nonlocal passed
        text, split = text or "", 0
        while split < len(text) and passed < count:
            passed += not text[split].isspace()
            split += 1
        passed += len("".join(text[split:].split()))
        return text[:split] if keep_start else text[split:]

    def visit(element: Element) -> None:
        element.text = trimmed(element.text)
        kept = []
        for child in element:
            before = passed
            visit(child)
            # A line break that falls exactly on the cut stays with the start, where it does no harm.
            in_start = before < count or (passed == count and child.tag == "br")
            keep = in_start if keep_start else passed > count or not in_start
            child.tail = trimmed(child.tail)
            if keep:
                kept.append(child)
            elif kept:
                kept[-1].tail = (kept[-1].tail or "") + child.tail
            else:
                element.text += child.tail
        element[:] = kept

    visit(root)

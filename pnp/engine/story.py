"""A play told as a person would tell it, in the designer's sentences where there are any."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from pnp.engine.compiler import Line
from pnp.engine.dice import Face
from pnp.engine.expressions import Known, Slot
from pnp.engine.mechanic import Wording
from pnp.engine.operators import as_number, spoken, truth
from pnp.engine.play import Play
from pnp.engine.rolls import addends
from pnp.engine.syntax import Comparison, Literal, Name, Node, is_operation, names_in
from pnp.engine.terms import Counted, Redone, Term, is_cards, is_pool
from pnp.engine.wording import fill, listed, pick, printed
from pnp.engine.working import Round, Showing, Style

_HOLDS = {">=": "at least", ">": "more than", "<=": "at most", "<": "less than"}
_FAILS = {">=": "less than", ">": "no more than", "<=": "more than", "<": "at least"}
_ORDERS = tuple((sign,) for sign in _HOLDS)
_VERBS = {"keep": "keeping", "drop": "dropping", "add": "adding", "subtract": "subtracting"}
_NO_ARTICLE = ("my", "your", "their", "our", "the", "mine", "yours", "theirs", "ours")
_VIEWS = ("dice", "working", "numbers")
# A default clause that starts with one of these joins its neighbours: "That makes the margin 3 and the rating 14."
_MAKES, _BRINGS = "That makes ", "That brings "
_SAYS_NOTHING = ("roll", "rolls", "dice", "pool", "card", "cards", "hand")


class Story:
    """One round of a play. The first round also tells any rolls that set up the start values."""

    def __init__(
        self, play: Play, number: int, style: Style, who: str, whom: str = "", say: Mapping[str, Wording] | None = None
    ) -> None:
        self.play, self.number, self.style = play, number, style
        self.mechanic, self.compiled = play.question.mechanic, play.compiled
        self.round = Round(play.rounds[number - 1], style)
        self.say = {**self.mechanic.say, **(say or {})}
        self.people = {"who": who, "whom": whom or "the other side", "round": number}
        self.who = style.text(who)
        self.lines = {line.name: line for line in (*self.compiled.start, *self.compiled.steps)}
        # In order, so that the dice of an input are shown where they are first read.
        self.showings = {line: self.round.showings(line) for line in self.compiled.lines}

    def values(self, names: Mapping[str, Term] | None = None) -> dict[str, Any]:
        return {name: self.round.value(term) for name, term in (names or self.compiled.names).items()}

    def label(self, name: str) -> str:
        return self.style.text(self.mechanic.labels.get(name, name.replace("_", " ")))

    def the(self, name: str) -> str:
        """A step as a noun. A letter, or a name such as `my_roll`, takes no article."""
        label = self.label(name)
        label = label.lower() if label[1:].islower() else label
        return label if len(label) < 3 or label.split()[0] in _NO_ARTICLE else f"the {label}"

    def view(self, line: Line, view: str) -> str:
        if view != "dice":
            return self.round.working(line, faces=view == "working")
        return " ".join(each.faces for each in self._fresh(line) or self.showings[line][:1])

    def own(self, wording: Wording | None, line: Line | None = None, opening: bool = False) -> str | None:
        """The designer's sentence, with its blanks filled. None where there is none that applies."""
        if wording is None:
            return None
        terms = dict(self.compiled.names)
        if line or opening:
            # A carried value is told as it stood at that point of the round.
            terms |= line.before if line else self.compiled.steps[0].before if self.compiled.steps else {}
            terms |= {line.name: line.term} if line and line.name in self.lines else {}
        value = self.round.value(line.term) if line else ""
        names = {**self.people, "value": value, "outcome": self.play.ending.outcome, **self.values(terms)}

        def drawn(blank: str) -> str | None:
            step, _, view = blank.rpartition(".")
            about = self.lines.get(step) if step else line if blank not in terms else None
            return self.view(about, view) if about and view in _VIEWS else None

        sentence = pick(wording, value, names)
        return sentence and fill(sentence, names, drawn, self.style.text)

    def told(self) -> str:
        sentences, designers = [], []
        for line in (*(self.compiled.start if self.number == 1 else ()), *self.compiled.steps):
            updated = line is not self.lines[line.name]
            own = None if updated else self.own(self.say.get(line.name), line)
            sentences.append(self._step(line) if own is None else own)
            designers.append(own)
        sentences += [self._roll(line) for line in self._outcomes_tried() if self._fresh(line)]
        if self.number == len(self.play.rounds) and self.compiled.outcomes:
            line = self._outcomes_tried()[-1]
            own = self.own(self.say.get(line.name), line)
            sentences.append(self._outcome(line) if own is None else own)
            designers.append(own)
        if not any(sentences) and not self.compiled.outcomes and not self.say:
            return f"The result is {self.style.text(printed(self.play.ending.value))}."
        return " ".join(_joined([sentence for sentence in sentences if sentence], designers))

    def _outcomes_tried(self) -> Sequence[Line]:
        lines = self.compiled.outcomes
        return next((lines[: n + 1] for n, line in enumerate(lines) if self.round.value(line.term)), lines)

    def _fresh(self, line: Line) -> list[Showing]:
        return [each for each in self.showings[line] if each.fresh and each.faces]

    def _step(self, line: Line) -> str:
        value = self.round.value(line.term)
        if line.choice:
            return self._choice(line, value) if len(self.round.slots[line.choice.real]) > 1 else ""
        if self._fresh(line):
            return self._roll(line)
        if not line.written or isinstance(line.term.value, Known) or isinstance(value, bool) or is_pool(line.term):
            return ""
        read = [name for name in names_in(line.written.tree) if not isinstance(line.before.get(name), Known)]
        numbers = self.view(line, "numbers")
        if line.name in line.before:
            changed = self.round.value(line.before[line.name]) != value and read != [line.name]
            return f"{_BRINGS}{self.the(line.name)} to {self.style.text(printed(value))}" if changed else ""
        # A step that passes on what the last one gave, or that comes to nothing, is not worth a sentence.
        taken = line.written.tree
        while is_operation(taken, "if", "()"):
            taken = self.round.reached(taken, line.written)[-1]
        if isinstance(taken, Name) or (isinstance(taken, Literal) and not truth(value)):
            return ""
        return f"{_MAKES}{self.the(line.name)} {numbers or 'nothing'}"

    def _choice(self, line: Line, value: Any) -> str:
        if isinstance(value, Face) or (not truth(value) and as_number(value) is None):
            return ""
        if spoken(value).lower() in ("yes", "true"):
            return f"{self.who} chooses to {self.label(line.name)}."
        return f"For {self.the(line.name)}, {self.who} chooses {self.style.text(printed(value))}."

    def _roll(self, line: Line) -> str:
        fresh, numbers = self._fresh(line), self.view(line, "numbers")
        last = self.round.plain(fresh[-1].term)
        if isinstance(last, Redone) and len(fresh) == 1:
            changed = next(each for each in self.round.dice(last) if each.earlier)
            return f"{self.who} rerolls a die, {self.round.die(changed)}: {numbers}."
        action, value = self._action(line), self.round.value(line.term)
        counts = isinstance(last, Counted) and len(fresh) == 1 and self.round.reading(last).success
        successes = self.round.value(last) if counts else None
        if counts:
            action += f": {successes or 'no'} {'success' if successes == 1 else 'successes'}"
        if self._is_carried(line):
            before, now = printed(self.round.value(line.before[line.name])), printed(value)
            change = f"stays at {now}" if before == now else f"goes from {before} to {now}"
            return f"{action}, so {self.the(line.name)} {change}."
        if comparison := self._comparison(line):
            sums, verdict = comparison
            return f"{action}{f': {sums}' if '=' in sums else ''}, which is {verdict}."
        alone = numbers == printed(value) and (counts or len(fresh) == len(self.round.dice(last)) == 1)
        if alone or is_cards(line.term) or (is_pool(line.term) and not self._is_read(line)):
            return f"{action}."
        return f"{action}{', and' if counts else ':'} {numbers}."

    def _action(self, line: Line) -> str:
        """Only a round's first roll is known to be made by `who`. A later one may be an opponent's."""
        fresh, faces = self._fresh(line), self.view(line, "dice")
        rolling = [each for each in self.compiled.steps if self._fresh(each)]
        verb = "draw" if all(is_cards(each.term) for each in fresh) else "roll"
        extras = [*self._keeping(fresh), *self._adding(line)]
        has_name = line in self.compiled.steps and line.name not in _SAYS_NOTHING
        if has_name and line is not rolling[0]:
            doing = listed([f"{_VERBS[word]} {rest}" for word, rest in extras])
            return f"The {verb} for {self.the(line.name)} is {faces}" + (f", {doing}" if doing else "")
        named = line in self.compiled.start or (has_name and len(rolling) > 1 and not self._is_carried(line))
        opening = f"{verb}s {faces}" + (f" for {self.the(line.name)}" if named else "")
        return f"{self.who} {listed([opening, *(f'{word}s {rest}' for word, rest in extras)])}"

    def _is_carried(self, line: Line) -> bool:
        return line.name in line.before and line is self.lines.get(line.name)

    def _comparison(self, line: Line) -> tuple[str, str] | None:
        """For a formula such as `2d6 >= 7`: the left side's arithmetic, and how it compares."""
        written = line.written
        if not written or not isinstance(written.tree, Comparison) or written.tree.signs not in _ORDERS:
            return None
        left, right = (self.round.sum_of(each, written) for each in written.tree.operands)
        return left, f"{(_HOLDS if self.round.value(line.term) else _FAILS)[written.tree.signs[0]]} {right}"

    def _is_read(self, line: Line) -> bool:
        return isinstance(line.term.value, Slot) and line.term.value.place in self.compiled.program.wanted

    def _keeping(self, fresh: list[Showing]) -> Iterator[tuple[str, str]]:
        modifiers = [each for each in self.round.reading(fresh[0].term).modifiers if each.kind != "cs" and each.value]
        dice = self.round.dice(fresh[0].term)
        if len(fresh) == 1 and len(modifiers) == 1 and any(each.dropped for each in dice):
            kind, _, count = modifiers[0]
            end = "highest" if kind[1] == "h" else "lowest"
            yield "keep" if kind[0] == "k" else "drop", f"the {end}" + (f" {count}" if count > 1 else "")

    def _adding(self, line: Line) -> Iterator[tuple[str, str]]:
        assert line.written
        for node in addends(line.written.tree):
            term = line.written.terms.get(node)
            is_named = isinstance(node, Name) or is_operation(node, ".")
            if isinstance(term, Known) and (amount := as_number(term.value)):
                reason = f" for {self.label(node.text.rpartition('.')[2]).lower()}" if is_named else ""
                yield "add" if amount > 0 else "subtract", f"{printed(abs(amount))}{reason}"

    def _outcome(self, line: Line) -> str:
        result = self.style.strong(self.style.text(self.mechanic.labels.get(line.name, line.name)))
        tried = self._outcomes_tried()
        reasons = [self._threshold(each, each is line) for each in tried[-2:][::-1] if each.written]
        if reasons and reasons[0] and not self.mechanic.repeats:
            floor_first = sorted(filter(None, reasons), key=lambda each: not each.startswith(("at least", "more")))
            return f"That is {' but '.join(floor_first)}: {result}."
        trees = [line.written.tree] if line.written else [each.written.tree for each in tried if each.written]
        values = self.values()
        read = [name for tree in trees for name in names_in(tree) if name in self.lines]
        facts = [
            f"{self.the(name)} at {printed(values[name])}"
            for name in dict.fromkeys(read)
            if as_number(values[name]) is not None and not isinstance(values[name], bool) and self._has_total(name)
        ]
        return f"With {listed(facts)}, the result is {result}." if 0 < len(facts) <= 2 else f"The result is {result}."

    def _has_total(self, name: str) -> bool:
        return not is_pool(self.lines[name].term) or self._is_read(self.lines[name])

    def _threshold(self, line: Line, holds: bool) -> str:
        """Words such as "at least 7", for a condition that compares the last step with a number."""
        assert line.written
        tree: Node = line.written.tree
        if not (isinstance(tree, Comparison) and tree.signs in _ORDERS):
            return ""
        bound = line.written.terms.get(tree.operands[1])
        if (
            not self.compiled.steps
            or tree.operands[0].text != self.compiled.steps[-1].name
            or not isinstance(bound, Known)
        ):
            return ""
        if not self._step(self.compiled.steps[-1]):
            return ""
        return f"{(_HOLDS if holds else _FAILS)[tree.signs[0]]} {printed(bound.value)}"


def _joined(sentences: list[str], own: Sequence[str | None]) -> Iterator[str]:
    def opening(sentence: str) -> str:
        return next((each for each in (_MAKES, _BRINGS) if sentence.startswith(each) and sentence not in own), "")

    for start, run in groupby(sentences, opening):
        if start:
            yield f"{start}{listed([clause.removeprefix(start) for clause in run])}."
        else:
            yield from run

"""A Jinja environment for templates from strangers: plain data only, and a limit on time and size."""

import dataclasses
import functools
import marshal
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from types import CodeType
from typing import Any, cast

from jinja2 import StrictUndefined, Template, Undefined, UndefinedError, nodes, pass_context, pass_eval_context
from jinja2.environment import TemplateModule
from jinja2.filters import make_attrgetter
from jinja2.nodes import EvalContext
from jinja2.runtime import BlockReference, Context, LoopContext, Macro, TemplateReference, markup_join, str_join
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Cycler, Joiner, Namespace, missing
from markupsafe import Markup

from pnp.engine.params import Param, printed_blank
from pnp.game.casting import FORMS, word_for
from pnp.game.view import Withheld
from pnp.problems import Position, Problem, nearest, suggest
from pnp.render import cell_text, template_words
from pnp.render.compiling import MeteringGenerator
from pnp.render.helpers.context import MechanicName, Record, Records, Store
from pnp.render.helpers.texts import (
    CellText,
    Joined,
    JoinedTranslation,
    TranslatedText,
    calculate,
    check_sum,
    is_sum_on_text,
    paired,
)
from pnp.render.limits import (
    MAX_WIDTH,
    bounded,
    check_arguments,
    count_written,
    metered,
    printed_size,
    within_limit,
)
from pnp.render.run import RUN, Runaway
from pnp.render.traced import Quoted, Traced, typed_at
from pnp.words import Translated, dice_name, original

# A mapping under this key is asked for functions that a template was not given. No template can spell it.
MORE_NAMES = "more names"
_PLAIN = (str, int, float, Fraction, list, tuple, dict, set, frozenset, range)
_JINJAS_OWN = (LoopContext, Macro, Namespace, Cycler, TemplateModule, TemplateReference, BlockReference)
# What these make of a cell is still a cell's text.
_DICE = re.compile(r"[\d ()+*-]*d[\d%F][\w ()+*<>=!%-]*")
_RESPELL = frozenset({"upper", "lower", "title", "capitalize", "trim", "strip", "truncate", "string"})


class Absent(UndefinedError):
    """A name that is not there. `hint` is None for one that stands alone, which the caller can better explain."""

    def __init__(self, message: str | None, name: str = "", hint: str | None = None) -> None:
        super().__init__(message)
        self.name, self.hint = name, hint


class SharedState(BaseException):
    """Templates that are apart have imported a counter, or the like, which all pages share. Nothing may swallow it."""


class _Undefined(StrictUndefined):
    """A name that stands alone may be a helper that is handed to a macro. `_helpers` are then those of its page."""

    __slots__ = ("_helpers",)

    def __init__(
        self, hint: str | None = None, obj: Any = missing, name: str | None = None, exc: Any = UndefinedError
    ) -> None:
        if exc is UndefinedError and hint is None and obj is missing:
            exc = functools.partial(Absent, name=name or "")
        super().__init__(hint, obj, name, exc)
        self._helpers: Mapping[str, Any] | None = None

    def _helper(self, context: Context) -> object:
        """The helper of this name, or else itself."""
        if self._undefined_hint is not None or self._undefined_obj is not missing:
            return self
        helpers = context.parent.get(MORE_NAMES, {}) if self._helpers is None else self._helpers
        return helpers.get(self._undefined_name or "", self)


@pass_context
def _printed(context: Context, value: object) -> Any:
    if isinstance(value, Param) and not value:
        RUN.get().failed(printed_blank(value))
    return CellText(dice_name(value)) if isinstance(value, Param) and _DICE.fullmatch(value) else value


@pass_eval_context
def _concatenated(context: EvalContext, parts: list[object]) -> str:
    """`~`, outside a page."""
    bounded(parts)
    text = (markup_join if context.autoescape else str_join)(parts)
    is_translated = type(text) is str and any(isinstance(part, Translated) for part in parts)
    return TranslatedText.of(text, str_join(map(original, parts))) if is_translated else text


class Deferred:
    """A value that is made only if a template names it."""

    def __init__(self, make: Callable[[], object]) -> None:
        self._make = make

    @functools.cached_property
    def value(self) -> object:
        return self._make()


class _Context(Context):
    def resolve_or_missing(self, key: str) -> Any:
        value = super().resolve_or_missing(key)
        if isinstance(value, Deferred):
            return value.value
        if value is missing and key in cast(Sandbox, self.environment).called:
            return self.parent.get(MORE_NAMES, {}).get(key, missing)
        return value


class _Template(Template):
    def make_module(
        self, vars: dict[str, Any] | None = None, shared: bool = False, locals: Mapping[str, Any] | None = None
    ) -> TemplateModule:
        """One that is imported without context is made once, for every page."""
        context = self.new_context(vars, shared, locals)
        module = TemplateModule(self, context)
        is_changeable = any(isinstance(each, Namespace | Cycler | Joiner) for each in context.vars.values())
        if is_changeable and not shared and cast(Sandbox, self.environment).is_apart:
            raise SharedState
        return module


class Sandbox(ImmutableSandboxedEnvironment):
    context_class = _Context
    template_class = _Template
    is_apart = False
    code_generator_class = MeteringGenerator
    intercepted_binops = frozenset({"*", "**", "+", "%", "-", "/", "//"})

    def __init__(self, store: Store | None = None, **options: object) -> None:
        super().__init__(undefined=_Undefined, optimized=False, auto_reload=False, **options)
        self.store = store
        self.called: set[str] = set()
        self.compiled: dict[str, tuple[bytes, set[str]]] = {}
        # Both give different pages from one build to the next.
        del self.globals["lipsum"], self.filters["random"]
        self.globals |= template_words.GLOBALS
        self.filters["css_text"] = template_words.css_text
        self.filters["join"] = _joining(self.filters["join"])
        self.filters = {name: _limited(name, function) for name, function in self.filters.items()}
        self.filters |= {"_printed": _printed, "_concatenated": _concatenated}
        self.filters |= {"_metered": metered, "_bounded": pass_context(lambda context, value: bounded(value))}

    def compile(self, source: str, name: str | None = None, filename: str | None = None) -> CodeType:  # type: ignore[override]
        """Compiled once for all builds. Notes which names the template calls, or gives another name."""
        key = f"template {(name, filename, self.trim_blocks, source)!r}"
        found = self.compiled.get(key) or (self.store.get(key) if self.store else None)
        if found is None:
            tree = self.parse(source, name, filename)
            uses: Iterable[nodes.Call | nodes.Assign] = tree.find_all((nodes.Call, nodes.Assign))
            called = {each.node.name for each in uses if isinstance(each.node, nodes.Name)}
            found = (marshal.dumps(super().compile(tree, name, filename)), called)
            if self.store:
                self.store.put(key, found)
        self.compiled[key] = found
        self.called.update(found[1])
        code: CodeType = marshal.loads(found[0])
        return code

    def guarded(self, produce: Callable[[], str]) -> str:
        run = RUN.get()
        try:
            text = produce()
        except RecursionError:
            raise Runaway("it calls itself without end") from None
        except Exception as failure:
            run.failed(failure)
            return ""
        count_written(run, len(text))
        return text

    def traced(self, text: str, line: int, is_typed: bool) -> Traced:
        if isinstance(text, Quoted):
            return text
        found = typed_at(text if is_typed else "", RUN.get().page or Position(), line - 1)
        return found if is_typed else Traced.of(text, found.places * (text.count("\n") + 1))

    def getattr(self, obj: object, attribute: str) -> Any:
        if attribute in getattr(type(obj), "__dataclass_fields__", ()) and attribute[0] != "_":
            return getattr(obj, attribute)
        # Data before methods, so that a column may be called `items` or `values`.
        if isinstance(obj, Mapping):
            if isinstance(obj, Record) and isinstance(obj.row.cells.get(obj.table.column(attribute) or ""), Withheld):
                _warn_of_withheld(obj.table_name, attribute)
            try:
                return obj[attribute]
            except KeyError:
                if attribute in ("items", "keys", "values", "get"):
                    return getattr(obj, attribute)
                if isinstance(obj, Record) and (word := word_for(obj.table, obj.row, attribute)) is not None:
                    return CellText(word) if isinstance(word, str) else word
                return _not_there(attribute, obj)
        if isinstance(obj, Records) and (attribute != "name" or _has_column(obj, "name")):
            return self.getitem(obj, attribute)
        if type(obj) is list and _has_column(obj, attribute):
            return [row[attribute] for row in obj]
        return super().getattr(obj, attribute)

    def getitem(self, obj: object, argument: object) -> Any:
        if not (isinstance(argument, Translated) and type(obj) is dict and str(argument) in obj):
            argument = original(argument)
        if isinstance(obj, Records) and isinstance(argument, str):
            titles = {str(record): record for record in reversed(obj)}
            titles |= {original(each.table.text(each.row, "title")): each for each in reversed(obj)}
            if argument in titles:
                return titles[argument]
            if _has_column(obj, argument):
                return [row[argument] for row in obj]
            columns = list(obj[0]) if obj else []
            what = "column" if nearest(argument, columns) and not nearest(argument, titles) else "row"
            message = f'{obj.name} has no {what} "{argument}" that this reader may see'
            return _absent(argument, message, suggest(argument, columns if what == "column" else titles))
        if isinstance(obj, Mapping) and isinstance(argument, str | int):
            # Keys from YAML are text, even where they look like numbers.
            return (
                obj[argument] if isinstance(argument, int) and argument in [*obj] else self.getattr(obj, str(argument))
            )
        return super().getitem(obj, argument)

    def is_safe_attribute(self, obj: object, attr: str, value: object) -> bool:
        if isinstance(obj, Record | type) or not super().is_safe_attribute(obj, attr, value):
            return False
        return isinstance(obj, _PLAIN + _JINJAS_OWN) or (dataclasses.is_dataclass(obj) and not callable(value))

    def call(self, context: Context, obj: Any, /, *args: Any, **kwargs: Any) -> Any:
        RUN.get().step()
        if isinstance(obj, _Undefined):
            obj = obj._helper(context)
        elif isinstance(obj, Macro):
            args = tuple(_handed_on(each, context) for each in args)
            kwargs = {key: _handed_on(each, context) for key, each in kwargs.items()}
        elif isinstance(obj, Records | MechanicName):
            # A table may share its name with a helper: only the helper can be called.
            obj = context.parent.get(MORE_NAMES, {}).get(obj.name) or self.globals.get(obj.name, obj)
        method = getattr(obj, "__wrapped__", obj)
        if isinstance(owner := getattr(method, "__self__", None), str | bytes | int):
            check_arguments(method.__name__, (owner, *args, *kwargs.values()))
            result = _still_a_cell(owner, method.__name__, bounded(super().call(context, obj, *args, **kwargs)))
            if isinstance(owner, Translated) and method.__name__ not in ("format", "format_map", "join"):
                same = getattr(original(owner), method.__name__)
                return paired(result, bounded(super().call(context, same, *map(original, args), **kwargs)))
            return result
        return super().call(context, obj, *args, **kwargs)

    def call_binop(self, context: Context, operator: str, left: object, right: object) -> Any:
        check_sum(operator, left, right)
        if operator != "**" and is_sum_on_text(left, right):
            return bounded(calculate(self.binop_table[operator], left, right))
        if operator == "%" and isinstance(left, str):
            check_arguments("format", (left, *(right if isinstance(right, tuple) else (right,))))
        elif operator == "**" and isinstance(right, int) and abs(right) * printed_size(left) > MAX_WIDTH:
            raise Runaway("it makes a number that is too large")
        elif operator == "*":
            for many, times in ((left, right), (right, left)):
                if isinstance(many, str | bytes | list | tuple) and isinstance(times, int):
                    within_limit(printed_size(many) * times)
                elif isinstance(many, int | Fraction) and printed_size(many) > MAX_WIDTH:
                    raise Runaway("it makes a number that is too large")
        result = super().call_binop(context, operator, left, right)
        if operator == "+" and type(result) is str:
            result = _joined(result, [left, right], "")
        return result if isinstance(result, int | float) else bounded(result)


def _handed_on(value: object, context: Context) -> object:
    """An imported macro has no helpers of its own, so a name takes its page's along."""
    if not isinstance(value, _Undefined) or value._helpers is not None:
        return value
    made = _Undefined(value._undefined_hint, value._undefined_obj, value._undefined_name, value._undefined_exception)
    made._helpers = context.parent.get(MORE_NAMES)
    return made


def _warn_of_withheld(table: str, column: str) -> None:
    message = f'this asks for the "{column}" of other rows of {table}, which its reader may not see, and gets blanks'
    hint = 'for a group\'s members, use members("NAME"); for words that only some may read, use only_for()'
    RUN.get().remark([Problem("warning", message, hint=hint)])


def _not_there(name: str, where: Mapping[str, object]) -> Undefined:
    what = f"{where.table_name} has no column" if isinstance(where, Record) else "there is no"
    seen = " that this reader may see" if isinstance(where, Record) else " here"
    columns, casting = [*map(str, where)], (*FORMS, "called", "verb")
    is_casting = isinstance(where, Record) and not nearest(name, columns) and nearest(name, casting)
    return _absent(name, f'{what} "{name}"{seen}', suggest(name, casting if is_casting else columns))


def _absent(name: str, message: str, hint: str) -> Undefined:
    return _Undefined(message, exc=functools.partial(Absent, name=name, hint=hint))


def _has_column(rows: Sequence[object], name: str) -> bool:
    return bool(rows) and all(isinstance(row, Record) and name in row for row in rows)


def _limited(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def limited(*args: object, **kwargs: object) -> Any:
        RUN.get().step()
        check_arguments(name, (*args[hasattr(function, "jinja_pass_arg") :], *kwargs.values()))
        subject = args[hasattr(function, "jinja_pass_arg")]
        result = _still_a_cell(subject, name, bounded(function(*args, **kwargs)))
        if isinstance(subject, Translated) and name in (*_RESPELL, "replace") and not isinstance(result, Markup):
            return paired(result, function(*map(original, args), **kwargs))
        return result

    return limited


def _still_a_cell(subject: object, change: str, result: object) -> Any:
    return CellText(result) if change in _RESPELL and isinstance(subject, CellText) and type(result) is str else result


def _joining(join: Callable[..., str]) -> Callable[..., str]:
    @functools.wraps(join)
    def joining(context: EvalContext, value: Iterable[Any], d: str = "", attribute: Any = None) -> str:
        parts = list(value if attribute is None else map(make_attrgetter(context.environment, attribute), value))
        text = join(context, parts, d)
        return _joined(text, parts, str(d)) if type(text) is str else text

    return joining


def _joined(text: str, parts: list[object], between: str) -> str:
    if not any(isinstance(part, CellText | Record | Joined) for part in parts):
        return text
    joined = Joined(bounded(text))
    if any(isinstance(part, Translated) for part in parts):
        joined = JoinedTranslation.of(joined, between.join(str(original(part)) for part in parts))
    joined.markdown = bounded(between.join(map(_escaped, parts)))
    return joined


def _escaped(part: object) -> str:
    if isinstance(part, Joined):
        return part.markdown
    return cell_text.to_markdown(str(part)) if isinstance(part, CellText | Record) else str(part)

"""Loading WeasyPrint, which needs the Pango library from the system."""

import contextlib
import ctypes.util
import io
import os
import sys
import warnings
from collections.abc import Iterator, Mapping
from functools import partial
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast

from pnp.problems import error

_CONDA = "install Miniforge, and in pnp's folder run `conda env create -f environment.yml` and `conda activate pnp`"
_DEBIAN = "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
# What WeasyPrint takes from the two largest parts of fontTools. Only a variable font needs any of it.
_FONT_TOOLS = {"fontTools.subset": ("Options", "Subsetter"), "fontTools.varLib.instancer": ("instantiateVariableFont",)}


def load_weasyprint() -> None:
    """Import WeasyPrint, or say how to install what it lacks."""
    prefix, find_library = Path(sys.base_prefix), ctypes.util.find_library
    os.environ.update(search_path(sys.platform, prefix, os.environ))
    if sys.platform == "linux" and "weasyprint" not in sys.modules and not any(prefix.glob("lib/libpango-1.0*")):
        # The system's own names come late in WeasyPrint's lists, and Python runs a compiler to look for each other.
        ctypes.util.find_library = lambda name: None
    try:
        # A failed import prints a banner to stdout, which is for results.
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(), _font_tools_put_off():
            # The bundled fonts are enough, so a system with none is no cause for alarm.
            warnings.filterwarnings("ignore", "No fonts configured")
            import weasyprint  # noqa: F401
    except OSError:
        raise error("making PDFs needs the Pango library, which is not installed", hint=install_hint()) from None
    finally:
        ctypes.util.find_library = find_library


@contextlib.contextmanager
def _font_tools_put_off() -> Iterator[None]:
    """They are over a quarter of the time that importing WeasyPrint takes, so each is imported when it is called."""

    def call(module: str, name: str, *arguments: object, **options: object) -> object:
        return getattr(import_module(module), name)(*arguments, **options)

    later = [] if "weasyprint" in sys.modules else [module for module in _FONT_TOOLS if module not in sys.modules]
    for module in later:
        stand_in = SimpleNamespace(**{name: partial(call, module, name) for name in _FONT_TOOLS[module]})
        sys.modules[module] = cast(Any, stand_in)
    try:
        yield
    finally:
        for module in later:
            del sys.modules[module]


def search_path(platform: str, prefix: Path, variables: Mapping[str, str]) -> dict[str, str]:
    """The variables that lead WeasyPrint to Pango: first in conda's environment at `prefix`, active or not.

    On Linux, conda's Python looks in its own environment unasked.
    """
    if platform == "darwin":
        # Homebrew's libraries are not on the search path of a Python from elsewhere.
        name, own = "DYLD_FALLBACK_LIBRARY_PATH", prefix / "lib"
        folders = (variables.get(name) or "/opt/homebrew/lib:/usr/local/lib:/usr/lib").split(":")
        return {name: ":".join(dict.fromkeys([str(own)] * any(own.glob("libpango-1.0*")) + folders))}
    if platform == "win32" and any((own := prefix / "Library" / "bin").glob("pango-1.0*")):
        # This one folder alone: its libraries cannot be mixed with those of MSYS2 or GTK.
        return {"WEASYPRINT_DLL_DIRECTORIES": str(own)}
    return {}


def install_hint(platform: str = sys.platform) -> str:
    if platform == "darwin":
        return f"{_CONDA}, or run: brew install pango"
    if platform == "win32":
        return _CONDA
    for marker, command in (("fedora", "sudo dnf install pango"), ("arch", "sudo pacman -S pango")):
        if Path(f"/etc/{marker}-release").exists():
            return f"run: {command}"
    return f"run: {_DEBIAN}"

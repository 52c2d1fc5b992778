"""Reading colours as `#rrggbb`, and making them readable."""

import re

from pnp.press.colors import contrast, mix
from pnp.problems import PnpError, error, nearest, suggest

__all__ = ["AA", "contrast", "misspelt", "mix", "parse", "readable"]

AA = 4.5


def parse(text: str) -> str:
    """`#8a1c1c`, `8a1c1c`, `#c33` or a CSS colour name."""
    typed = text.strip().lower()
    if match := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", typed):
        return "#" + (match[1] or "".join(digit * 2 for digit in match[2]))
    if not typed:
        raise error("a colour is empty", hint='put it in quotes, as in "#8a1c1c": in YAML, a bare # starts a comment')
    from PIL.ImageColor import colormap, getrgb

    if typed.replace(" ", "") not in colormap:
        hint = suggest(typed, colormap) if nearest(typed, colormap) else 'use a name, or a code like "#8a1c1c"'
        raise error(f'"{text}" is not a colour', hint=hint)
    return "#{:02x}{:02x}{:02x}".format(*getrgb(typed.replace(" ", "")))


def misspelt(text: str) -> str:
    """A hint for what is nearly a colour, or ""."""
    try:
        parse(text)
    except PnpError:
        from PIL.ImageColor import colormap

        if text.startswith("#"):
            return 'a code has six digits, from 0 to 9 and a to f, as in "#8a1c1c"'
        if close := nearest(text.replace(" ", ""), colormap, cutoff=0.8):
            return f'did you mean "{close[0]}"?'
    return ""


def readable(colour: str, against: str) -> str:
    """`colour`, made just dark or light enough to meet WCAG AA beside `against`."""
    extreme = max("#000000", "#ffffff", key=lambda end: contrast(end, against))
    steps = (mix(colour, extreme, step / 25) for step in range(26))
    return next((each for each in steps if contrast(each, against) >= AA), extreme)

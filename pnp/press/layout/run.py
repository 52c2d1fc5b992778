"""The one entrance to the press, for this process or a worker."""

import re
from collections.abc import Sequence
from html import unescape
from typing import cast

from pnp.press.jobs import CardJob, DocumentJob, Fault, Job, Laid, Spot
from pnp.press.layout.pango import load_weasyprint
from pnp.press.layout.time_limit import Overdue, time_limit
from pnp.press.scenes import SceneJob
from pnp.problems import PnpError, error

# Breaking one word over many lines takes time that grows as the cube of its length.
MAX_WORD = 1_000
# Processor time for one batch: this, and a second more for so many characters of HTML.
SECONDS, _CHARACTERS_A_SECOND = 90, 500
_MARKUP = re.compile(r"<style\b.*?(?:</style>|\Z)|<[^<>]*>", re.S | re.I)
# Thai, Chinese and the other scripts from U+0E00 on may break without spaces.
_WORD = re.compile("[!-\u0dff]+")


def lay_out(batch: Sequence[Job]) -> list[Laid]:
    refusals = [_endless_word(job) for job in batch]
    sound = [job for job, refusal in zip(batch, refusals, strict=True) if refusal is None]
    laid = iter(_in_time(sound) if sound else ())
    return [refusal or next(laid) for refusal in refusals]


def _endless_word(job: Job) -> Laid | None:
    word = max(_WORD.findall(_text_of(job)), key=len, default="")
    if len(word) <= MAX_WORD:
        return None
    load_weasyprint()
    from pnp.press.layout.locate import located, own_text
    from pnp.press.weasy.pages import letters_in
    from pnp.press.weasy.typeset import Typesetter

    # Only now is the text parsed, to measure the words of each element.
    root = Typesetter(job.style).parse(job.html).etree_element
    words = ((element, found) for element in root.iter() for found in _WORD.finditer(" ".join(own_text(element))))
    at = tuple(Spot(each, letters_in(w.string[: w.start()])) for each, w in words if len(w[0]) >= len(word))
    message = f'"{word[:20]}…" is over the limit of {MAX_WORD:,} letters in a word'
    hint = "add spaces; if it is a pasted picture, save that as a file"
    return Laid(tuple(located([Fault("error", message, hint, text=word[:20], at=at)], root)))


def _in_time(batch: Sequence[Job]) -> list[Laid]:
    load_weasyprint()
    seconds = SECONDS + sum(len(job.html) for job in batch) // _CHARACTERS_A_SECOND
    try:
        with time_limit(seconds):
            return _laid_out(batch)
    except Overdue:
        hint = "look in the game's templates, styles and SVGs for very deep nesting, or an enormous size"
        raise error(f"laying out {_named(batch)} passed the limit of {seconds:,} seconds", hint=hint) from None
    except (PnpError, OSError, MemoryError):
        raise
    except Exception as failure:  # WeasyPrint meets CSS that it cannot do with any kind of exception.
        hint = "take out what was last added to the game's styles, templates or SVGs; if it has none, pnp is at fault"
        cause = f"{type(failure).__name__}: {failure}"[:200]
        raise error(f"{_named(batch)} could not be laid out ({cause})", hint=hint) from failure


def _named(batch: Sequence[Job]) -> str:
    start = " ".join(_text_of(batch[0]).split()[:8])
    return f'the {"cards from" if len(batch) > 1 and isinstance(batch[0], CardJob) else "text"} "{start[:50]}"'


def _text_of(job: Job) -> str:
    return unescape(_MARKUP.sub(" ", job.html))


def _laid_out(batch: Sequence[Job]) -> list[Laid]:
    if isinstance(batch[0], SceneJob):
        from pnp.press.scene import faces

        return faces.lay_out(cast(Sequence[SceneJob], batch))
    if isinstance(batch[0], CardJob):
        from pnp.press.layout import cards

        return cards.lay_out(cast(Sequence[CardJob], batch))
    from pnp.press.layout import documents

    return documents.lay_out(cast(Sequence[DocumentJob], batch))

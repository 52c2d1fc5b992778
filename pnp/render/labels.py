"""The label by which the GM's copy says whom a passage is for."""

import re

from pnp.words import tr


def label_for(names: str) -> str:
    return tr("Only for {names}", names=names)


def label_pattern() -> str:
    return re.escape(label_for("\0")).replace("\0", r"[^\n\[\]*]{1,500}?")


def plainly_labelled(text: str) -> str:
    """Without the Markdown round each label, for where that would print as it is typed."""
    if "[" not in text:
        return text
    return re.sub(rf"\\?\[(?:\*\*)?({label_pattern()}):(?:\*\*)? (.*?)\\?\]", r"[\1: \2]", text)

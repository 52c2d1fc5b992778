"""The GM's copy of a passage that stands where Markdown is not read: in an address, a caption, code or a table's rule.

`only_for` cannot know where it stands, and stamps digest what it wrote. So its label is put right here.
"""

import re
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from pnp.render.labels import label_pattern, plainly_labelled

# In an included file, the start of the label has been taken for the address and quoted.
_LABELLED = r"[^\s()<>]*?(?:\\\[\*\*|%5B%2A%2A)(?:[^\n()]|\([^\n()]*\)){0,2000}?\\\][^\s()<>\\]*"
_ADDRESS = re.compile(rf"(\]\(|^ {{0,3}}\[[^\]^]+\]:[ \t]+)((?>{_LABELLED})+)(?=[)\s]|\Z)", re.M)
_BOXED = r"(\]\([^()\n]*)\n\n> \*\*({})\*\*\n>\n((?:>.*\n)+)\n"
# A whole table whose rule has no closing bar was taken for some rows of one, and each line was labelled.
_RULE = r"(?m)^([ >]*\|)( \\\[\*\*.*?\*\*\\\])(.*\n\1)\2(?=[ \t:]*--[ \t|:-]*$)"
# Stands for a line of a box, until the link that it was in is whole.
_LINE = "\ufdd4"


def may_have_labels(markdown: str) -> bool:
    return "\\]" in markdown or re.search(r"\]\([^()\n]*\n\n> ", markdown) is not None


def with_whole_links(markdown: str) -> str:
    """A label's spaces would end an address, and a box would cut a link in two. No line changes its number."""

    def in_line(found: re.Match[str]) -> str:
        words = " ".join(line[1:].strip() for line in found[3].splitlines())
        return f"{found[1]}\\[**{found[2]}:** {words}\\]" + _LINE * found[0].count("\n")

    def padded(line: re.Match[str]) -> str:
        return line[0].replace(_LINE, "") + "<!--" + "\nx" * line[0].count(_LINE) + "-->"

    count = 1
    while count:
        markdown, count = re.subn(_BOXED.format(label_pattern()), in_line, markdown)
    if _LINE in markdown:
        markdown = re.sub(f"(?m)^.*{_LINE}.*", padded, markdown)
    return _ADDRESS.sub(r"\1<\2>", re.sub(_RULE, r"\1\2\3", markdown))


def show_labels(root: Element) -> None:
    """An address that differs by reader leads nowhere for the GM, so it is printed, with who gets which part."""
    for element in root.iter():
        for key in {"title", "alt"} & element.attrib.keys():
            element.set(key, plainly_labelled(element.attrib[key]))
        if element.tag == "code" and element.text:
            element.text = plainly_labelled(element.text)
        typed = unquote(element.get("href") or element.get("src") or "")
        if (address := plainly_labelled(typed)) != typed:
            words = " ".join(filter(None, map(element.get, ("alt", "title")))) if element.tag == "img" else element.text
            element.tag, element.attrib, element.text = "span", {}, words
            element.tail = f" ({address}){element.tail or ''}"

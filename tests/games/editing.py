"""Changing a copy of a bundled game, and reading what comes of it."""

import shutil

from tests.support import pnp


def edited_copy(game, tmp_path, *edits):
    """Each edit is a file, some text in it, and what to put in that text's place."""
    folder = shutil.copytree(game, tmp_path / game.name)
    for file, old, new in edits:
        text = (folder / file).read_text("utf-8")
        assert old in text
        (folder / file).write_text(text.replace(old, new, 1), "utf-8")
    return folder


def line_of(folder, file, text):
    content = (folder / file).read_text("utf-8")
    return content[: content.index(text)].count("\n") + 1


def refusal(folder, tmp_path):
    result = pnp("build", folder, "--only", "srd", "-o", tmp_path / "out")
    assert result.exit_code == 1
    return result.stderr


def srd_page(built, name):
    (page,) = built.folder.glob(f"srd/docs/**/*{name}.md")
    return page.read_text("utf-8")


def srd_text(built):
    return " ".join(" ".join(path.read_text("utf-8").split()) for path in sorted(built.folder.glob("srd/docs/**/*.md")))

"""Follows docs/tutorial.md as a reader would: saves its files, makes its edits and runs its commands."""

import re
import shlex

from tests.support import ROOT, pdf_text, pnp, write_files

STEP = re.compile(
    r"as `(?P<file>storm/\S+)`:\n\n```\w+\n(?P<text>(?s:.*?))```"
    r"|```sh\n(?P<commands>(?s:.*?))```"
    r"|Change `(?P<old>.+?)` to `(?P<new>.+?)` in `(?P<edited>\S+?)`"
    r"|\n\| `(?P<made>[^`]+)`"
)


def test_the_tutorial_works(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = 0
    for step in STEP.finditer((ROOT / "docs" / "tutorial.md").read_text("utf-8")):
        if step["file"]:
            write_files(tmp_path, {step["file"]: step["text"]})
        elif step["edited"]:
            text = (tmp_path / step["edited"]).read_text()
            assert step["old"] in text
            (tmp_path / step["edited"]).write_text(text.replace(step["old"], step["new"]))
        elif step["made"]:
            assert (tmp_path / "output" / "storm" / step["made"]).exists()
        for line in (step["commands"] or "").splitlines():
            result, fails_at = pnp(*shlex.split(line, comments=True)[1:]), line.partition("# fails, at ")[2]
            assert result.exit_code == bool(fails_at) and "warning" not in result.stderr, result.stderr
            assert not fails_at or f"{fails_at}: error" in result.stderr
            ran += 1
    out = tmp_path / "output" / "storm"
    assert ran == 9 and pdf_text(tmp_path / "output" / "cards" / "cards-letter.pdf").count("Coil of Rope") == 2
    # Two dice reach 9 on 10 of the 36 rolls.
    assert "27.8% of climbs" in pdf_text(out / "rules-letter.pdf")
    maren = pdf_text(out / "secret" / "packets" / "maren-letter.pdf")
    assert "Forged Logbook" in maren and "Whistle" not in maren and "grain ship" not in maren
    assert [path.name for path in (out / "secret" / "reprints").iterdir()] == ["maren-letter.pdf"]

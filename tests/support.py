"""Making games, running the command, and reading its PDFs back."""

import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import pypdfium2
import pytest
from click.testing import CliRunner
from PIL import ImageStat

from pnp.cli.main import main

ROOT = Path(__file__).resolve().parent.parent
NIGHT_FERRY = ROOT / "tests" / "fixtures" / "night-ferry"


def write_files(folder, files):
    """Write `{name: text or bytes}` into a folder, and return the folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return folder


def link(path, target):
    """Make a symbolic link, or skip the test."""
    try:
        path.symlink_to(target, target_is_directory=target.is_dir())
    except OSError:
        if sys.platform != "win32":
            raise
        pytest.skip("Windows lets only administrators and Developer Mode make links")


def pnp(*arguments):
    """Run the command in this process. Gives `exit_code`, `stdout` and `stderr`; a traceback fails the test."""
    return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)


def problems_of(source, *options):
    """What `pnp check` finds, as the dictionaries of its JSON."""
    return json.loads(pnp("check", source, "--format", "json", *options).stdout)["problems"]


@dataclass(frozen=True)
class Built:
    folder: Path
    files: list
    stdout: str
    stderr: str

    def entries(self, **wanted):
        return [entry for entry in self.files if all(entry.get(key) == value for key, value in wanted.items())]

    def entry(self, **wanted):
        (entry,) = self.entries(**wanted)
        return entry

    def path(self, **wanted):
        return self.folder / self.entry(**wanted)["path"]

    def text(self, **wanted):
        return pdf_text(self.path(**wanted))


def build(source, output, *options):
    """Build successfully, and read the manifest."""
    result = pnp("build", source, "-o", output, "--jobs", "1", *options)
    assert result.exit_code == 0, result.stderr
    source = Path(source)
    folder = output / (source.stem if source.is_file() else source.name)
    files = json.loads((folder / "manifest.json").read_text("utf-8"))["files"]
    return Built(folder, files, result.stdout, result.stderr)


def page_texts(pdf):
    """Each page's text, with runs of white space as one space."""
    document = pypdfium2.PdfDocument(pdf.read_bytes() if isinstance(pdf, Path) else pdf)
    return [re.sub(r"\s+", " ", page.get_textpage().get_text_range().replace("\ufffe", "-")) for page in document]


def pdf_text(pdf):
    return " ".join(page_texts(pdf))


def page_images(pdf, dpi=60):
    document = pypdfium2.PdfDocument(pdf.read_bytes() if isinstance(pdf, Path) else pdf)
    document.init_forms()
    return [page.render(scale=dpi / 72).to_pil().convert("RGB") for page in document]


def ink_coverage(pdf):
    """How dark the pages are on average, from 0 for blank paper to 1 for solid black."""
    darkness = [1 - ImageStat.Stat(image.convert("L")).mean[0] / 255 for image in page_images(pdf, 50)]
    return sum(darkness) / len(darkness)


def check_listings(guide, game):
    """Each listing follows the name of its file in the game's folder, and `...` stands for lines left out."""
    listings = re.findall(r"^`([\w/.-]+)`\n\n```\w+\n(.*?)```", guide, re.S | re.M)
    assert len(listings) == len(re.findall(r"^```\w", guide, re.M)) > 0
    for file, listing in listings:
        pattern = ".*".join(map(re.escape, listing.split("...\n")))
        assert re.search(pattern, (game / file).read_text("utf-8"), re.S), listing

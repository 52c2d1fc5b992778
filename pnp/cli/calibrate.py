"""`pnp calibrate`"""

from pathlib import Path

import click

from pnp.cli.options import parsed_by
from pnp.game.languages import spelt
from pnp.press.impose.grid import Flip
from pnp.press.sizes import PAPERS
from pnp.problems import PnpError, error


@click.command("calibrate")
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default="output",
    metavar="DIR",
    show_default=True,
    help="Where the sheets go.",
)
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="letter",
    show_default=True,
    help="The paper that you print cards on.",
)
@click.option(
    "--flip",
    type=click.Choice(["long", "short"], case_sensitive=False),
    default="long",
    show_default=True,
    help="The edge that your printer turns the sheet on.",
)
@click.option("--language", metavar="TAG", callback=parsed_by(spelt), help="The language of its words, such as de.")
def command(output: Path, paper: str, flip: Flip, language: str | None) -> None:
    """Make a sheet that measures your printer's --back-offset.

    There is one for portrait pages and one for landscape. Print the one that is turned like your sheets of cards.
    """
    from pnp.press.impose.calibration import calibration_sheet, can_word
    from pnp.press.impose.titles import Titles
    from pnp.press.jobs import Style
    from pnp.press.layout.run import lay_out
    from pnp.words import Language, current, speaking

    with speaking(spoken := Language(language or "en")):
        titles = Titles(Style(".", (), language=spoken.tag), lay_out)
        try:
            is_worded = can_word(titles) and not current().is_english
        except PnpError:
            # Without Pango there is still a sheet.
            titles, is_worded = Titles(), False
        if spoken.base != "en" and not is_worded:
            click.echo(f'note: the sheet cannot be worded in "{language}", so it is in English', err=True)
    for suffix, page in (("", PAPERS[paper]), ("-landscape", PAPERS[paper].turned)):
        path = output / f"calibration-{paper}{suffix}.pdf"
        try:
            output.mkdir(parents=True, exist_ok=True)
            with speaking(spoken):
                path.write_bytes(calibration_sheet(page, flip, titles))
        except OSError as failure:
            hint = "close any program that has it open, or choose another folder with -o"
            raise error(f'cannot write "{path}": {failure.strerror}', hint=hint) from None
        click.echo(path)
    click.echo(f"Print one at actual size, double-sided, flip on {flip} edge. The sheet says how to read it.", err=True)

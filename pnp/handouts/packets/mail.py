"""An e-mail with a player's packet attached, for the GM to open and send."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pnp.game.roster import Seat
from pnp.handouts.packets.settings import is_two_sided, keeps_secrets, settings_of
from pnp.problems import Report
from pnp.products.names import placed, slug
from pnp.products.plan import FileTask, Output
from pnp.products.players import Player
from pnp.render.cell_text import to_plain
from pnp.render.edition import Edition
from pnp.tasks import Results, Task
from pnp.words import later, original, sentences, tr

_BOTH_SIDES = later("To print it, use both sides of the paper, flip on the long edge, at actual size.")
_ONE_SIDE = later("To print it, use one side of the paper, at actual size.")


@dataclass(frozen=True)
class MailDraft(Task[Sequence[Output]]):
    """It has no sender and no date: the mail program adds those."""

    cost = 0

    packet: FileTask
    path: str
    to: tuple[str, str]
    subject: str
    text: str
    attachment: str

    def run(self, results: Results, report: Report) -> Sequence[Output]:
        from email import policy
        from email.headerregistry import Address
        from email.message import EmailMessage

        [packet], message = results[self.packet], EmailMessage(policy=policy.SMTP)
        message["To"] = Address(self.to[0], addr_spec=self.to[1])
        message["Subject"] = self.subject
        # Outlook and others then open it ready to send.
        message["X-Unsent"] = "1"
        message.set_content(self.text, cte="quoted-printable")
        message.add_attachment(packet.data, maintype="application", subtype="pdf", filename=self.attachment)
        # Neither encoding above can produce "=_", and a boundary that was drawn by lot would make equal builds differ.
        message.set_boundary("=_packet")
        return [replace(packet, path=self.path, data=message.as_bytes(), paper=None, pages=None, cards=None)]


def draft(edition: Edition, player: Player, seat: Seat, packet: FileTask) -> MailDraft:
    game = edition.whole
    title = " ".join(game.title.split())
    role = "" if player.disguised else tr("You are playing {character}.", character=player.called)
    paragraphs = [
        tr("Hello {name},", name=seat.player),
        sentences([tr("Here is your packet for {title}.", title=title), role]),
        to_plain(settings_of(game).welcome),
        sentences(
            [
                tr("It is for your eyes only.") * keeps_secrets(edition),
                _BOTH_SIDES() if is_two_sided(game) else _ONE_SIDE(),
            ]
        ),
    ]
    return MailDraft(
        packet,
        path=placed(f"mail/{player.slug}.eml", player.listed_as),
        to=(seat.player, seat.email),
        subject=tr("Your packet for {title}", title=title),
        text="\n\n".join(filter(None, map(str.strip, paragraphs))) + "\n",
        attachment=f"{slug(original(game.title), 'game', ascii_only=True)}-packet.pdf",
    )

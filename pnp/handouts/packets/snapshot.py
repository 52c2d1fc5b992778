"""The game as it stands, in the form of a release."""

from collections import Counter
from dataclasses import dataclass

from pnp.engine.figures import percent, trimmed
from pnp.game.model import Game
from pnp.game.products import product_title
from pnp.handouts.packets.bundles import of_gm
from pnp.handouts.packets.languages import in_own_language
from pnp.handouts.packets.record import FORMAT, RecordedPiece, Release
from pnp.handouts.packets.settings import check_settings
from pnp.problems import Report, error
from pnp.products.for_stamps import for_stamps
from pnp.products.kind import kind_of
from pnp.products.plan import GameTask
from pnp.products.players import players
from pnp.products.share import Handout
from pnp.render.edition import Edition
from pnp.tasks import Results
from pnp.words import ENGLISH, original, speaking

_MOST_OUTCOMES = 12


@dataclass(frozen=True)
class TakeSnapshot(GameTask[Release]):
    stage = "planning"

    name: str

    def run(self, edition: Edition, results: Results) -> Release:
        check_settings(edition)
        release = snapshot(edition, self.name)
        if not release.pieces and not edition.report.failed:
            raise error("there is nothing to hand out", edition.whole.at("products"), "add a product that is printed")
        return release


def snapshot(edition: Edition, name: str) -> Release:
    """Sorted throughout, so that the order of the rows leaves no trace. pnp's own words are in English."""
    game, paper, cast = edition.whole, edition.papers[0], players(edition)
    items: dict[tuple[str, str], list[Handout]] = {}
    holders: dict[tuple[str, str], Counter[str | None]] = {}
    # By their original names, so that a better translation makes nobody a new player.
    shares = [(str(original(player.name)), in_own_language(edition, player, paper)) for player in cast]
    wholes = {(bundle.product, bundle.title) for _, bundles in shares for bundle in bundles}
    for holder, bundles in [*shares, (None, of_gm(edition, paper, leftovers=True))]:
        for bundle in bundles:
            for item in bundle.items:
                items.setdefault(key := (bundle.product, item.stamp.digest), []).append(item)
                holders.setdefault(key, Counter())[holder] += item.copies
    entries = []
    for (product, digest), counts in holders.items():
        item = min(items[product, digest], key=lambda each: (each.title, sorted(each.fields.items())))
        with for_stamps(edition):
            in_english = product_title(game, product)
        is_whole = item.title == product_title(game, product) or (product, item.title) in wholes
        title = in_english if is_whole else item.title
        held = dict(sorted((who, count) for who, count in counts.items() if who is not None))
        everyone = min(held.values()) if len(held) == len(cast) > 1 and len(set(held.values())) == 1 else 0
        entries.append(
            RecordedPiece(
                product=product, title=str(title), stamp=str(item.stamp), players={} if everyone else held,
                everyone=everyone, gm=counts[None], fields=dict(item.fields), digest=digest,
            )
        )  # fmt: skip
    forms = [(product, kind_of(game, product).form(game, product)) for product in sorted({key[0] for key in items})]
    with speaking(ENGLISH):
        odds = {**_chances(game), **_best_hands(game)}
    return Release(
        format=FORMAT,
        release=name,
        game=game.title,
        version=game.version,
        run=edition.roster.run,
        players=tuple(sorted(name for name, _ in shares)),
        params={key: _spelt(value) for key, value in sorted(game.params.items())},
        odds=odds,
        count=len(entries),
        pieces=tuple(sorted(entries, key=lambda entry: (entry.product, entry.title, entry.digest))),
        drawn={
            digest: drawn for (_, digest), same in sorted(items.items()) if (drawn := max(each.drawn for each in same))
        },
        forms={product: {key: value for key, value in form.items() if value} for product, form in forms if form},
    )


def _spelt(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_spelt(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(_spelt, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _chances(game: Game) -> dict[str, dict[str, str]]:
    """Each mechanic with its default inputs. One that is too large to solve has no odds to compare."""
    from pnp.game.odds import odds

    found = {}
    for name in sorted(game.mechanics):
        with Report().catching():
            result = odds(name, game)
            if result.mean is not None and len(result.outcomes) > _MOST_OUTCOMES:
                found[name] = {"mean": trimmed(result.mean)}
            else:
                found[name] = {_spelt(outcome): percent(chance, 2) for outcome, chance in result.outcomes.items()}
    return found


def _best_hands(game: Game) -> dict[str, dict[str, str]]:
    if game.hands is None or game.spec.hands is None:
        return {}
    from pnp.engine.hands import Card, Situation
    from pnp.engine.hands.search import best_hand
    from pnp.game.hands import held_cards

    found = {}
    for table in (name for name in game.spec.hands.cards if name in game.tables):
        held: dict[str, list[Card]] = {}
        with Report().catching():
            for card in held_cards(game, game.hands, table):
                held.setdefault(card.holder, []).append(card)
            hands = {who: best_hand(game.hands, held[who], Situation((who,))) for who in sorted(held) if who}
            if hands:
                found[f"best hand in {table}"] = {
                    who: str(hand.total) if hand else "none" for who, hand in hands.items()
                }
    return found

"""/claim and /place."""

from collections.abc import Iterator, Sequence

from bot.engine import Action, Claim, ClaimOffer, Game, Place, Placement, PlaceOffer, Refusal, check
from bot.engine.combat.campaign import half_of
from bot.engine.core.play import expect
from bot.engine.setup.in_turn import CANNOT_CLAIM, Claiming
from bot.engine.turn.placing import Placing, cannot_place, own_part, safe_placements
from bot.orders.parsing.phrases import FILLER, Part
from bot.orders.parsing.spellings import spelt
from bot.orders.ranking import borders_first, claims_first, offered
from bot.orders.verb import Namer, Question, Verb, amount_of, names_in, only_name
from languages import lazy, tr

_NEUTRAL_KEYWORDS = {"neutral": "neutral", "neutrals": "neutral", "for": FILLER}


def _build_claim(game: Game, player: str, parts: Sequence[Part]) -> Action:
    (offer,) = offered(game, player, ClaimOffer)
    if not offer.neutral and any(part.word == "neutral" for part in parts):
        raise Refusal(tr("This claim is your own, not the neutral side's."))
    return Claim(player, only_name(parts, game.words.territory))


def _likely_claims(game: Game, player: str) -> Iterator[Action]:
    for offer in offered(game, player, ClaimOffer):
        yield from (Claim(player, name) for name in claims_first(game, player, offer.territories))


CLAIM = Verb(
    "claim",
    lazy("Claim an empty territory during set-up"),
    lazy("Alaska"),
    Claim,
    _build_claim,
    lambda action, game, name: name(action.territory),
    _likely_claims,
    keywords=_NEUTRAL_KEYWORDS,
    check_moment=lambda game, player: expect(game, Claiming, player, CANNOT_CLAIM),
)


def _placing(game: Game, player: str) -> Placing:
    step = expect(game, Placing, player, cannot_place(game))
    step.check_open(game, player)
    return step


def _build_place(game: Game, player: str, parts: Sequence[Part]) -> Action:
    if any(part.word == "piece" for part in parts):
        piece = game.words.piece.singular
        raise Refusal(
            tr("This places {armies}, not a {piece}.", armies=game.words.army.plural, piece=piece)
        )
    if not names_in(parts):
        return _without_a_place(game, player, parts)
    return Place(player, placements_in(game, parts, _placing(game, player).to_place(player)))


def placements_in(
    game: Game, parts: Sequence[Part], in_hand: tuple[int, int]
) -> tuple[Placement, ...]:
    placements = []
    for group in _by_commas(parts) or _by_pairs(parts):
        amounts = [amount for part in group if (amount := amount_of(part)) is not None]
        if len(names_in(group)) != 1 or len(amounts) > 1:
            raise Refusal(
                tr(
                    "Give each {territory} one number, and each number one {territory}.",
                    territory=game.words.territory.singular,
                )
            )
        neutral = any(part.word == "neutral" for part in group)
        amount = amounts[0] if amounts else "all"
        half = half_of(in_hand[neutral])
        armies = amount if isinstance(amount, int) else half if amount == "half" else None
        placements.append(Placement(names_in(group)[0], armies, neutral))
    return tuple(placements)


def _without_a_place(game: Game, player: str, parts: Sequence[Part]) -> Action:
    offer = offered(game, player, PlaceOffer)[0]
    if any(part.word == "spread" for part in parts):
        return Place(player, safe_placements(game, player, offer))
    armies = next((part.number for part in parts if part.number is not None), offer.armies)
    places = borders_first(game, player, own_part(game, player, offer).territories)[:5]
    likely = [Place(player, (Placement(name, armies, offer.neutral),)) for name in places]
    check(game, likely[0])
    raise Question(tr("Where do they go?"), likely)


def _by_commas(parts: Sequence[Part]) -> list[list[Part]] | None:
    """Commas settle `Alaska, 3 Peru`, where they are there and make sense."""
    groups: list[list[Part]] = []
    for part in parts:
        if part.after_comma or not groups:
            groups.append([])
        groups[-1].append(part)
    return groups if all(len(names_in(group)) == 1 for group in groups) else None


def _by_pairs(parts: Sequence[Part]) -> list[list[Part]]:
    groups: list[list[Part]] = [[]]
    for part in parts:
        has_name = bool(names_in(groups[-1]))
        has_amount = any(amount_of(earlier) is not None for earlier in groups[-1])
        repeats = (part.name and has_name) or (amount_of(part) is not None and has_amount)
        if repeats or (part.word == "neutral" and has_name and part is not parts[-1]):
            groups.append([])
        groups[-1].append(part)
    return groups


def _likely_placements(game: Game, player: str) -> Iterator[Action]:
    for offer in offered(game, player, PlaceOffer):
        for territory in borders_first(game, player, offer.territories):
            yield Place(player, (Placement(territory, offer.armies, offer.neutral),))


def _write_place(action: Place, game: Game, name: Namer) -> str:
    neutral = f"{spelt('neutral')} "
    each = (
        f"{neutral if p.neutral else ''}{name(p.territory)} {p.armies or spelt('all')}"
        for p in action.placements
    )
    return ", ".join(each)


PLACE = Verb(
    "place",
    lazy("Place armies on your own territories"),
    lazy("Alaska 3, Peru 2, or just Alaska for all of them"),
    Place,
    _build_place,
    _write_place,
    _likely_placements,
    keywords={**_NEUTRAL_KEYWORDS, "put": FILLER, "spread": "spread"},
    check_moment=_placing,
)

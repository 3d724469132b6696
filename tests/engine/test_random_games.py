"""What holds at every move of every game, whatever is played."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from random import Random

import msgspec
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.engine import (
    NEUTRAL,
    UNKNOWN,
    Action,
    Event,
    Game,
    Refusal,
    SeededDice,
    apply,
    check,
    decode_game,
    encode_game,
    pending,
    preset_named,
    view,
)
from bot.engine.cards.sets import WILD
from bot.engine.combat.rolls import survivors
from bot.engine.core.codec import decode_actions, decode_events, decode_position, encode_position
from bot.engine.events import Fought, Placed
from bot.engine.modes.missions import Mission, MissionCards
from bot.engine.plans.handing_in import collecting
from bot.engine.plans.steps import TradeBest
from bot.engine.variants.middle_earth import CARDS
from bot.engine.variants.middle_earth.adventures.effects import BattalionsLost
from bot.engine.variants.middle_earth.adventures.hands import (
    AdventureDeck,
    AdventureDiscarded,
    AdventurePlayed,
)
from bot.engine.variants.middle_earth.leaders import leaders_of
from bot.engine.variants.zombies.state import ZOMBIES, BrokeOut, HordeFormed, HordeMarched, hordes
from tests.engine.positions import COLOURS, board_named, position, ring
from tests.engine.random_play import Move, action_for, junk_action, random_game, random_moves

MODES = [
    {"goal": goal, "teams": teams, "fog": fog, "turns": turns}
    for goal, teams, fog, turns in product(
        ("world", "60%", "missions", "capitals", "assassin"),
        ("off", "2", "3", "4"),
        ("off", "on"),
        ("in-turn", "together"),
    )
    if goal not in ("missions", "assassin") or teams == "off"
]
PLAYERS_FOR_TEAMS = {"2": (4, 6, 8), "3": (6,), "4": (8,)}
# Small boards bring eliminations and endings within a short game.
OTHER_BOARDS = [ring(7), ring(13), ring(9, one_way=True)]
# The dearer checks are made at one move in this many.
SAMPLED = 12


def examples(count: int) -> settings:
    return settings(
        max_examples=count,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


def drawn_game(rng: Random, name: str, fixed: dict[str, str]) -> Iterator[Move]:
    preset = preset_named(name)
    options = {option.name: rng.choice(list(option.values)) for option in preset.options} | fixed
    options["rounds"] = rng.choice([options["rounds"], "3"])
    players = rng.choice(PLAYERS_FOR_TEAMS.get(options.get("teams", ""), preset.players))
    players = max(players, 3) if options["goal"] == "assassin" else players
    board = rng.choice([None, None, *OTHER_BOARDS]) if preset.any_map else None
    together = options.get("turns") == "together"
    if board and (together or players > 6):
        board = ring(3 * players, one_way=board is OTHER_BOARDS[-1])
    # Set-up at the table takes a move for each army.
    moves = 300 if options.get("placement") == "in-turn" and options["setup"] != "auto" else 160
    # A plan is a whole turn.
    moves -= 120 * together
    interruptions = rng.choice([0.02, 0.1, 0.5])
    seed = rng.randrange(10**9)
    return random_game(
        name, players, options, seed, moves=moves, interruptions=interruptions, board=board
    )


def every_die_is_in_an_event(move: Move) -> None:
    """Low luck rolls its dice one by one, and tells only how many there were."""
    told = [throw for event in move.events for throw in event.throws()]
    told = [part for throw in told for part in ([None] * len(throw) if 0 in throw else [throw])]
    assert all(own in (None, throw) for own, throw in zip(told, move.thrown, strict=True))


def hold_everything(moves: Iterable[Move], rng: Random) -> None:
    for move in moves:
        game = move.game
        armies_are_accounted_for(move)
        cards_are_conserved(move)
        the_board_is_sound(game)
        every_die_is_in_an_event(move)
        assert bool(game.waiting_for) != bool(game.outcome), "someone can move until it is over"
        assert set(game.waiting_for) <= set(game.living) - set(game.lapsed)
        if game.outcome or not rng.randrange(SAMPLED):
            it_loads_equal(move)
            offers_and_the_fallback_are_legal(game, rng)
            junk_is_only_refused(game, rng)
            viewer = rng.choice([None, *game.players, *game.waiting_for * 3])
            secrets_make_no_difference(game, viewer, rng)
            a_view_can_be_shown(view(game, viewer))


@pytest.mark.parametrize("modes", MODES, ids=lambda modes: " ".join(modes.values()))
@examples(2)
@given(seed=st.integers(0, 10**9))
def test_random_classic_games_hold_together_in_every_combination_of_modes(modes, seed):
    rng = Random(f"{modes} {seed}")
    hold_everything(drawn_game(rng, "classic", modes), rng)


@pytest.mark.parametrize("name", ["zombies", "drunken", "middle-earth"])
@examples(24)
@given(seed=st.integers(0, 10**9))
def test_random_games_of_the_variants_hold_together(name, seed):
    rng = Random(seed)
    hold_everything(drawn_game(rng, name, {}), rng)


@examples(12)
@given(seed=st.integers(0, 10**9))
def test_random_play_holds_together_on_a_board_full_of_zombies(seed):
    # A short game from the start seldom has a Horde, a parting roll or an evacuation.
    rng = Random(seed)
    holdings: dict[str, dict[str, int]] = {}
    for territory in board_named("classic").names:
        owner = rng.choice([ZOMBIES, ZOMBIES, *COLOURS[:3], *COLOURS[:3]])
        holdings.setdefault(owner, {})[territory] = rng.choice([1, 2, 3, 5, 8, 20])
    hold_everything(random_moves(position("zombies", players=3, **holdings), seed, moves=120), rng)


def armies_added(event: Event) -> int:
    match event:
        case Placed():
            return event.armies
        case Fought():
            change = survivors(event.terms, 0, 0, event.attacker_lost, event.defender_lost)
            return sum(change) + event.terms.relief
        case BrokeOut():
            return int(event.owner in (None, ZOMBIES) and not event.on_horde)
        case HordeFormed():
            return -event.zombies
        case HordeMarched():
            return -event.destroyed
        case BattalionsLost():
            return -event.armies
    return 0


def armies_are_accounted_for(move: Move) -> None:
    # Set-up deals, and places in secret, so its totals have tests of their own.
    if move.before.round:
        change = sum(move.game.armies.values()) - sum(move.before.armies.values())
        assert change == sum(map(armies_added, move.events))


def adventure_cards(game: Game) -> list[str]:
    ledger = game.ledger(AdventureDeck)
    return [*ledger.deck, *(card for hand in ledger.hands.values() for card in hand)]


def cards_are_conserved(move: Move) -> None:
    game = move.game
    territories = game.board.territories
    printed = [name for name in territories if territories[name].card]
    everywhere = [*game.deck, *game.discards, *(c for hand in game.hands.values() for c in hand)]
    wilds = [] if game.options.get("wilds") == "off" else [WILD, WILD]
    has_cards = printed and game.options.get("sets") != "off"
    assert Counter(everywhere) == Counter([*printed, *wilds] if has_cards else [])

    if before := adventure_cards(move.before):
        spent = [e for e in move.events if isinstance(e, AdventurePlayed | AdventureDiscarded)]
        hands = move.before.ledger(AdventureDeck).hands
        lost = sum(len(hands.get(player, ())) for player in game.out)
        assert len(adventure_cards(game)) == len(before) - len(spent) - lost
        assert set(adventure_cards(game)) <= set(before)


def the_board_is_sound(game: Game) -> None:
    moving_into = getattr(game.decision, "target", None)
    bare = {name for name, armies in game.armies.items() if armies < 1}
    assert min(game.armies.values()) >= 0
    assert bare == {*game.territories_of(None), *hordes(game), moving_into} - {None}
    assert set(game.owners.values()) <= {*game.living, NEUTRAL, ZOMBIES, None}
    assert not game.round or set(game.living) <= set(game.owners.values())
    if game.ruleset.game == "middle-earth":
        assert all(sum(leaders_of(game, player).values()) <= 2 for player in game.living)
        assert not leaders_of(game, NEUTRAL)


def it_loads_equal(move: Move) -> None:
    assert decode_game(encode_game(move.game)) == move.game
    assert decode_position(encode_position(move.game), move.game.ruleset) == move.game
    assert list(decode_events(msgspec.json.encode(move.events))) == move.events
    assert decode_actions(msgspec.json.encode([move.action])) == (move.action,)


def offers_and_the_fallback_are_legal(game: Game, rng: Random) -> None:
    for player in game.waiting_for:
        seen = view(game, player)
        wanted = pending(seen, player)
        assert wanted and wanted.offers and wanted.prompt
        assert wanted.phase in ("claim", "reinforce", "attack", "occupy", "fortify", "plan")
        for offer in wanted.offers:
            check(game, action_for(seen, player, offer, rng))
        check(game, game.decision.fallback(game, player))
        check(game, seen.decision.fallback(seen, player))


def junk_is_only_refused(game: Game, rng: Random) -> None:
    saved = encode_position(game)
    for _ in range(12):
        action, dice = junk_action(game, rng), SeededDice("junk", 1)
        try:
            following, _ = apply(game, action, dice)
        except Refusal as refusal:
            assert str(refusal).endswith(".") and not dice.touched
        else:
            the_board_is_sound(following)
            assert decode_position(encode_position(following), game.ruleset) == following
    assert encode_position(game) == saved


def redealt(hands: dict[str, tuple[str, ...]], viewer: str | None, cards: Iterable[str]) -> dict:
    source = iter(cards)
    return {
        player: hand if player == viewer else tuple(next(source) for _ in hand)
        for player, hand in hands.items()
    }


def with_other_secrets(game: Game, viewer: str | None, rng: Random) -> Game:
    """The same game as far as the viewer can tell, with all that is hidden from them changed."""
    names = game.board.names
    game = replace(
        game,
        hands=redealt(game.hands, viewer, rng.choices(names, k=200)),
        deck=tuple(rng.choices(names, k=len(game.deck))),
        discards=tuple(rng.choices(names, k=len(game.discards))),
    )
    ledgers = []
    for ledger in game.ledgers:
        if isinstance(ledger, AdventureDeck):
            hands = redealt(ledger.hands, viewer, rng.choices(list(CARDS), k=60))
            deck = tuple(rng.choices(list(CARDS), k=len(ledger.deck)))
            ledger = replace(ledger, hands=hands, deck=deck)
        if isinstance(ledger, MissionCards) and not game.outcome:
            other = Mission(territories=99)
            ledger = MissionCards({p: m if p == viewer else other for p, m in ledger.held.items()})
        ledgers.append(ledger)

    owners, armies = dict(game.owners), dict(game.armies)
    if game.rules.hides_the_board(game):
        side = game.rules.allies(game, viewer) if viewer else ()
        own = [name for name in names if owners[name] in side]
        in_sight = {*own, *(near for name in own for near in game.board.neighbours[name])}
        rivals = [owner for owner in dict.fromkeys(owners.values()) if owner not in side]
        for name in (name for name in names if name not in in_sight):
            owners[name], armies[name] = rng.choice(rivals), rng.randint(1, 30)
    if step := collecting(game):
        other = {p: plan if p == viewer else (TradeBest(p),) for p, plan in step.plans.items()}
        game = replace(game, agenda=(replace(step, plans=other), *game.agenda[1:]))
    return replace(game, ledgers=tuple(ledgers), owners=owners, armies=armies)


def answer(game: Game, action: Action) -> str:
    try:
        check(game, action)
    except Refusal as refusal:
        return str(refusal)
    return "legal"


def secrets_make_no_difference(game: Game, viewer: str | None, rng: Random) -> None:
    other, seen = with_other_secrets(game, viewer, rng), view(game, viewer)
    assert view(other, viewer) == seen
    assert set(seen.deck) | set(seen.discards) <= {UNKNOWN}
    if viewer:
        for _ in range(12):
            action = junk_action(game, rng, viewer)
            assert answer(other, action) == answer(game, action)


def a_view_can_be_shown(seen: Game) -> None:
    """Whoever's view it is, the hooks that describe a game can be asked about any player."""
    rules, names = seen.rules, set(seen.board.names)
    sentences = [*rules.notes(seen)]
    assert {marker.territory for marker in rules.markers(seen)} <= names
    assert {threat.target for threat in rules.threats(seen)} <= names
    for player in seen.players:
        sentences += [*rules.secrets(seen, player), *rules.warnings(seen, player)]
        assert all(rules.labels(seen, player))
        assert set(rules.goals(seen, player)) <= names
        if wanted := pending(seen, player):
            sentences.append(wanted.prompt)
    assert all(sentence.endswith(".") and UNKNOWN not in sentence for sentence in sentences)

"""Rules A3 to A8: what a truce forbids, how it ends, and who knows of it."""

from random import Random

import pytest
from msgspec.structs import replace

from bot import ai
from bot.ai.expert.defence import guards
from bot.ai.expert.position import SearchContext
from bot.ai.truces import accepts_truce
from bot.engine import (
    Attack,
    AttackOffer,
    Campaign,
    Choice,
    EndTurn,
    Refusal,
    Resign,
    SeededDice,
    TimeOut,
    apply,
    decode_game,
    encode_game,
    view,
)
from bot.engine.core.pacts import Hostile
from bot.engine.core.play import is_legal
from bot.engine.events import Fought, Halted, PathEnded
from bot.engine.modes.truces.actions import ForgetTruces, GiveNotice, MakeTruce
from bot.engine.modes.truces.truce import (
    Honour,
    Truce,
    TruceBroken,
    TruceEnded,
    TruceLedger,
    kept_and_broken,
    truce_between,
    truces_in,
)
from bot.engine.plans.handing_in import HandIn, collecting, planned
from bot.engine.plans.preview import preview
from bot.engine.plans.rehearsal import rehearse
from bot.engine.plans.runner import run_plan
from bot.engine.plans.steps import Advance
from bot.engine.turn.timeouts import Vacate
from bot.engine.variants.middle_earth import PlayCard
from bot.features.plans.goals import goals
from bot.orders.breaches import consenting
from tests.engine.middle_earth import middle_earth
from tests.engine.positions import (
    BLUE,
    GREEN,
    PURPLE,
    RED,
    YELLOW,
    after,
    offers,
    played,
    position,
    refusal,
    set_up,
    started,
    wins,
)
from tests.engine.random_play import random_interruption

ON_PERU = Attack(RED, "Brazil", "Peru")


def neighbours(game="classic", players=3, **details):
    red, blue = {"Brazil": 12, "Alaska": 5}, {"Peru": 1, "Venezuela": 2, "Kamchatka": 2}
    return position(game, players=players, red=red, blue=blue, **details)


def at_peace(game=None, last_round=4, places=(), secret=False, between=(RED, BLUE)):
    return after(game or neighbours(), MakeTruce(*between, last_round, places, secret))


def idle(game, until):
    """Returns the game, and what happened until then."""
    happened = []
    while not until(game):
        skipping = TimeOut(game.waiting_for[0], counts=False)
        game, events = apply(game, skipping, SeededDice("idle", game.go.number))
        happened += events
    return game, happened


def causes(events):
    return [event.cause for event in events if isinstance(event, TruceEnded)]


def together(**holdings):
    game = set_up(started(players=3, turns="together"))
    arranged = position(players=3, **holdings)
    return replace(game, owners=arranged.owners, armies=arranged.armies)


@pytest.mark.parametrize("name", ["classic", "zombies", "drunken", "middle-earth"])
def test_a_truce_takes_the_attacks_on_the_partner_out_of_the_offers(name):
    game = set_up(started(name))
    game = replace(
        game, armies=dict.fromkeys(game.armies, 5) | dict.fromkeys(game.territories_of(None), 0)
    )
    player, partner, third = game.players
    while game.decision.phase != "attack":
        game = after(game, game.decision.fallback(game, player))
    peace = at_peace(game, between=(partner, player))

    def victims(game):
        return {game.owners[offer.target] for offer in offers(game, AttackOffer)}

    assert partner in victims(game) and victims(peace) == {third}
    assert decode_game(encode_game(peace)) == peace


@pytest.mark.parametrize("places", [("Peru",), ("South America",)])
def test_a_truce_in_named_places_leaves_the_rest_open(places):
    game = at_peace(places=places)

    assert "Peru is under your truce with <blue>, through round 4" in refusal(game, ON_PERU)
    assert is_legal(game, Attack(RED, "Alaska", "Kamchatka"))
    assert is_legal(game, Attack(RED, "Brazil", "Argentina"))
    assert is_legal(game, Attack(RED, "Brazil", "Venezuela")) == (places == ("Peru",))


def test_only_rivals_who_are_playing_can_agree_one_and_only_with_three_sides_left():
    teams = neighbours(players=6, options={"teams": "3"})

    assert "yourself" in refusal(teams, MakeTruce(RED, RED, 4))
    assert "your ally" in refusal(teams, MakeTruce(RED, GREEN, 4))
    assert "is out" in refusal(after(teams, Resign(BLUE)), MakeTruce(RED, BLUE, 4))
    assert "lapsed" in refusal(after(teams, Vacate(BLUE)), MakeTruce(RED, BLUE, 4))
    assert "three sides" in refusal(neighbours(players=2), MakeTruce(RED, BLUE, 4))
    two_teams = neighbours(players=4, options={"teams": "2"})
    assert "three sides" in refusal(two_teams, MakeTruce(RED, BLUE, 4))
    assert "no truces" in refusal(neighbours(options={"truces": "off"}), MakeTruce(RED, BLUE, 4))


def test_it_runs_through_the_end_of_its_last_round():
    game, _ = idle(at_peace(last_round=2), lambda g: (g.round, g.go.player) == (2, YELLOW))
    assert truces_in(game)

    game, happened = idle(game, lambda game: game.round == 3)
    assert not truces_in(game) and causes(happened) == ["time"]
    assert kept_and_broken(game, RED) == kept_and_broken(game, BLUE) == (1, 0)


def test_a_plan_for_after_its_end_is_not_held_back():
    game = after(at_peace(last_round=1), EndTurn(RED))
    assert truces_in(game)
    steps = (
        ai.choose(preview(view(game, RED), RED, ()).game, RED, "simple"),
        Advance(RED, ("Brazil", "Peru")),
    )

    assert preview(view(game, RED), RED, steps).sound == 2


@pytest.mark.parametrize(
    ("on_turn", "giver", "last_turn"),
    [
        (RED, RED, (1, BLUE)),
        (BLUE, RED, (2, BLUE)),
        (RED, BLUE, (2, RED)),
        (YELLOW, RED, (2, BLUE)),
    ],
)
def test_after_notice_the_other_has_one_whole_turn(on_turn, giver, last_turn):
    game = at_peace(neighbours(attacking=on_turn))
    game = after(game, GiveNotice(giver, BLUE if giver == RED else RED))

    game, _ = idle(game, lambda game: (game.round, game.go.player) == last_turn)
    assert truces_in(game)
    game, happened = idle(game, lambda game: game.go.player != last_turn[1])
    assert causes(happened) == ["time"] and kept_and_broken(game, giver) == (1, 0)


def test_after_notice_one_whole_round_is_played_together():
    game = after(at_peace(together()), GiveNotice(RED, BLUE))

    assert truces_in(idle(game, lambda game: game.round == 2)[0])
    assert not truces_in(idle(game, lambda game: game.round == 3)[0])


def test_notice_is_given_once_and_never_makes_a_truce_longer():
    noticed = after(at_peace(), GiveNotice(RED, BLUE))

    assert "already" in refusal(noticed, GiveNotice(BLUE, RED))
    assert "any sooner" in refusal(at_peace(last_round=1), GiveNotice(BLUE, RED))
    assert "no truce" in refusal(noticed, GiveNotice(RED, YELLOW))


@pytest.mark.parametrize(
    ("action", "players", "cause"),
    [
        (Resign(YELLOW), 3, "two sides"),
        (Resign(BLUE), 4, "out"),
        (Vacate(BLUE), 3, "lapsed"),
        (ForgetTruces(BLUE), 3, "seat"),
    ],
)
def test_it_also_ends_without_breaking_anybodys_word(action, players, cause):
    game, events = played(at_peace(neighbours(players=players)), action)

    assert causes(events) == [cause] and not truces_in(game)
    assert kept_and_broken(game, RED) == (1, 0)


def test_a_third_players_leaving_ends_nothing_while_three_sides_are_left():
    assert truces_in(
        after(
            at_peace(neighbours(players=4)),
            Resign(YELLOW),
        )
    )


def test_a_confirmed_breach_ends_it_for_all_to_see_and_goes_on_the_record():
    game = at_peace(neighbours(options={"fog": "on"}), secret=True)
    result = played(game, consenting(game, ON_PERU), rolls=wins(3, 1))

    (broken,) = result.of(TruceBroken)
    assert (broken.player, broken.victim, broken.audience) == (RED, BLUE, None)
    assert not truces_in(result.game)
    assert [kept_and_broken(result.game, p) for p in (RED, BLUE)] == [(0, 1), (0, 0)]


def test_a_binding_truce_cannot_be_broken_even_with_leave():
    with_leave = consenting(at_peace(), ON_PERU)
    game = at_peace(neighbours(options={"truces": "binding"}))

    assert "cannot be broken" in refusal(game, with_leave)


def test_leave_is_for_that_territory_under_that_truce_alone():
    game = at_peace()
    leave = consenting(game, ON_PERU).breaking

    assert not is_legal(game, Attack(RED, "Brazil", "Venezuela", breaking=leave))
    assert not is_legal(at_peace(game, last_round=6), replace(ON_PERU, breaking=leave))
    assert is_legal(after(game, GiveNotice(BLUE, RED)), replace(ON_PERU, breaking=leave))


def test_a_path_halts_where_it_would_break_one():
    path = Campaign(RED, ("Brazil", "Argentina", "Peru"), blitz=True)
    result = played(at_peace(), path, rolls=wins(3, 1))

    assert result.of(Halted) and result.game.owners["Peru"] == BLUE and truces_in(result.game)


@pytest.mark.parametrize("go_on", [False, True])
def test_a_planned_battle_that_would_break_one_is_called_off(go_on):
    steps = Advance(RED, ("Brazil", "Peru"), go_on=go_on), EndTurn(RED)
    run = run_plan(at_peace(), RED, steps, SeededDice("plan", 1))

    assert "under your truce" in str(run.setbacks[0] if go_on else run.stopped)
    assert run.actions == ([EndTurn(RED)] if go_on else []) and truces_in(run.game)
    assert preview(view(at_peace(), RED), RED, steps).sound == (2 if go_on else 0)


def test_a_target_that_the_partner_takes_first_in_a_round_is_spared():
    game = at_peace(
        together(red={"Brazil": 30}, blue={"Venezuela": 60}, yellow={"Peru": 1, "Japan": 1})
    )
    order = [p for p in game.players if p != YELLOW]
    first, second = ("Brazil", "Venezuela") if order[0] == RED else ("Venezuela", "Brazil")
    game = after(game, HandIn(YELLOW), HandIn(order[0], (Advance(order[0], (first, "Peru")),)))
    handing_in = HandIn(order[1], (Advance(order[1], (second, "Peru")),))
    game, events = apply(game, handing_in, SeededDice("round", 1))

    assert game.owners["Peru"] == order[0] and truces_in(game)
    assert "under your truce" in str([e for e in events if isinstance(e, PathEnded)][-1].reason)


@pytest.mark.parametrize("card", ["Rockfall", "Ladders and Rams", "The Unwatched Postern"])
def test_a_card_aimed_at_the_partner_counts_as_an_attack(card):
    own = "The Shire"
    theirs = middle_earth().board.neighbours[own][0]
    game = at_peace(middle_earth(players=3, adventures=[card], red={own: 5}, blue={theirs: 5}))
    playing = PlayCard(RED, card, theirs)

    assert "under your truce" in refusal(game, playing)
    assert playing not in [choice.action for choice in offers(game, Choice)]
    assert played(game, consenting(game, playing)).of(TruceBroken)


def test_what_zombies_do_breaks_no_truce():
    game = at_peace(neighbours("zombies", zombies={"Argentina": 9}, players=4))
    game, happened = idle(game, lambda game: game.round == 2)

    assert any(isinstance(e, Fought) and e.defender in (RED, BLUE) for e in happened)
    assert truces_in(game)


def test_a_secret_truce_is_known_to_its_two_sides_until_the_game_is_over():
    before = neighbours(players=6, options={"teams": "3"})
    game, (made,) = played(before, MakeTruce(RED, BLUE, 1, secret=True))

    assert set(made.audience) == {RED, GREEN, BLUE, PURPLE}
    assert truces_in(view(game, GREEN))
    assert all(view(game, viewer) == view(before, viewer) for viewer in (YELLOW, None))

    over, happened = idle(game, lambda game: game.round == 2)
    assert not any(e.is_seen_by(YELLOW) for e in happened if isinstance(e, TruceEnded))
    assert kept_and_broken(over, RED) == (0, 0) and view(over, YELLOW).ledgers == ()
    assert kept_and_broken(replace(over, outcome=("drawn",)), RED) == (1, 0)


def test_a_secret_truce_cannot_make_a_public_one_vanish():
    assert "Everybody knows" in refusal(at_peace(), MakeTruce(BLUE, RED, 6, secret=True))


KINDS = [
    ("classic", 4, {}),
    ("classic", 4, {"turns": "together", "fog": "on"}),
    ("classic", 6, {"teams": "3", "turns": "together", "truces": "binding"}),
    ("zombies", 4, {}),
    ("drunken", 4, {}),
    ("drunken", 4, {"turns": "together"}),
    ("middle-earth", 4, {}),
]


def random_dealing(game, rng):
    player, partner = rng.sample(game.living, 2)
    names = [*game.board.regions, *game.board.names]
    places = tuple(rng.sample(names, rng.choice([0, 0, 4])))
    truce = MakeTruce(player, partner, game.round + rng.randint(0, 3), places, rng.random() < 0.3)
    return rng.choices([truce, GiveNotice(player, partner), ForgetTruces(player)], [8, 2, 1])[0]


def heedless_plan(game, player, rng):
    """As if the player had no truce. Now and then they confirm the breaches that they can see."""
    seen = view(game, player)
    blind = replace(seen, ledgers=seen.ledgers_with(TruceLedger()))
    steps, _ = rehearse(blind, player, lambda now: ai.choose(now, player, "simple"))
    return tuple(consenting(seen, s) if rng.random() < 0.15 else s for s in steps)


@pytest.mark.parametrize(("name", "players", "options"), KINDS)
def test_no_truce_is_broken_without_that_players_own_confirmation(name, players, options):
    """Plans are written early, and truces, timeouts and other turns come before they are played."""
    spared = 0
    for seed in range(2):
        rng, game = Random(seed), set_up(started(name, players, seed=str(seed), **options))
        drafts, confirmed = {}, set()
        for move in range(110):
            if game.outcome:
                break
            before, dice, player = game, SeededDice(str(seed), move), rng.choice(game.waiting_for)
            kind = rng.choices(["deal", "other", "write", "goal", "play"], [8, 1, 4, 1, 5])[0]
            if kind in ("deal", "other"):
                action = (random_dealing if kind == "deal" else random_interruption)(game, rng)
                game, events = (
                    apply(game, action, dice) if action and is_legal(game, action) else (game, [])
                )
            elif kind == "write":
                writer = rng.choice([p for p in game.living if p not in game.lapsed])
                drafts[writer] = heedless_plan(game, writer, rng)
                for step in (s for s in drafts[writer] if isinstance(s, Hostile)):
                    keys = {p.key: t for t, p in game.rules.pacts(game, writer).items()}
                    for key in step.breaking:
                        truce = truce_between(game, writer, game.owners[keys[key]])
                        confirmed.add(
                            (writer, frozenset(truce.players), truce.last_round, truce.places)
                        )
                continue
            else:
                found = goals(view(game, player), player) if kind == "goal" else []
                steps = found[0].steps if found else drafts.pop(player, None)
                game, events, told = play_plan(
                    game, player, steps or heedless_plan(as_at_war(game), player, rng), dice
                )
                spared += "under your" in told
            check_breaches(before, events, confirmed)
    assert spared


def as_at_war(game):
    return replace(game, ledgers=game.ledgers_with(TruceLedger()))


def play_plan(game, player, steps, dice):
    """The game after it, what happened, and what its writers were told."""
    if collecting(game):
        try:
            game, events = apply(game, HandIn(player, planned(steps)), dice)
        except Refusal:
            game, events = apply(game, HandIn(player), dice)
        return game, events, "".join(str(e.reason) for e in events if isinstance(e, PathEnded))
    run = run_plan(game, player, steps, dice)
    game, events = run.game, run.events
    if run.stopped and player in game.waiting_for:
        game, rest = apply(game, TimeOut(player, counts=False), dice)
        events += rest
    return game, events, str(run.stopped or "")


def check_breaches(before, events, confirmed):
    standing = list(truces_in(before))
    for event in events:
        if isinstance(event, TruceBroken):
            truce = event.truce
            assert (
                event.player,
                frozenset(truce.players),
                truce.last_round,
                truce.places,
            ) in confirmed
        if isinstance(event, TruceBroken | TruceEnded):
            standing.remove(event.truce)
        elif isinstance(event, Fought):
            between = (t for t in standing if {*t.players} == {event.attacker, event.defender})
            assert not any(truce.covers(before, event.target) for truce in between)


@pytest.mark.parametrize("level", ai.LEVELS)
@pytest.mark.parametrize(("name", "players", "options"), [KINDS[n] for n in (0, 1, 4, 6)])
def test_computer_players_keep_their_word_even_to_everybody(name, players, options, level):
    game = set_up(started(name, players, **options))
    first, second, *others = game.players
    pairs = [(first, other) for other in (second, *others)] + [(second, others[0])]
    # In a pub crawl the first rounds bring too few drunks for a brawl.
    last = 5 if name == "drunken" else 2
    game = after(game, *(MakeTruce(*pair, last) for pair in pairs))

    happened, number = [], 0
    while game.round <= last and len(truces_in(game)) == len(pairs):
        player, number = game.waiting_for[0], number + 1
        action = ai.choose(view(game, player), player, level)
        game, events = apply(game, action, SeededDice("word", number))
        happened += events

    assert any(isinstance(event, Fought) for event in happened)
    assert not any(isinstance(event, TruceBroken | Halted) for event in happened)


def threatened(**details):
    """Blue has a stack at red's door, and is not ahead."""
    yellow = {"Japan": 30, "Siam": 1, "India": 1, "China": 1}
    return position(
        red={"Brazil": 6, "Ural": 3}, blue={"North Africa": 9}, yellow=yellow, **details
    )


def test_a_computer_accepts_a_truce_that_suits_it():
    game, usual = threatened(), Truce((BLUE, RED), 4)
    weak = replace(game, armies=game.armies | {"North Africa": 2})

    assert accepts_truce(game, RED, usual)
    assert not accepts_truce(weak, RED, usual)
    assert not accepts_truce(game, RED, replace(usual, last_round=11))
    assert not accepts_truce(game, RED, replace(usual, places=("Africa",)))


def test_a_computer_accepts_none_from_the_leader_or_after_a_betrayal():
    game, usual = threatened(), Truce((BLUE, RED), 4)
    leading = replace(game, armies=game.armies | {"North Africa": 50})
    traitor = threatened(ledgers=[TruceLedger(honour={BLUE: Honour(kept=5, broken=1)})])

    assert not accepts_truce(leading, RED, usual)
    assert not accepts_truce(traitor, RED, usual)


def test_the_expert_guards_a_border_at_peace_less_and_not_at_all_only_if_that_binds():
    def guard(game):
        context = SearchContext(view(game, RED), RED)
        start = context.position(game)
        wanted = guards(context, start.owners, start.armies, [0.0] * 4)
        return wanted.get(context.board.number["Brazil"], 0)

    def facing(**options):
        own = dict.fromkeys(("Brazil", "Peru", "Argentina", "Venezuela"), 2)
        return position(players=3, red=own, blue={"North Africa": 20}, options=options)

    assert guard(facing()) > guard(at_peace(facing())) > 0
    assert guard(at_peace(facing(truces="binding"))) == 0

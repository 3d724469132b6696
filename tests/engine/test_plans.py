"""Plans, as far as the engine holds their rules. tests/features/plans has the rest."""

from random import Random

import pytest

from bot.engine import (
    Attack,
    EndTurn,
    Fortify,
    Occupy,
    Place,
    Placement,
    Refusal,
    SeededDice,
    Terms,
    TimeOut,
    apply,
    blitz_odds,
    check,
    view,
)
from bot.engine.cards.sets import WILD
from bot.engine.combat.path_odds import along_path, chance_of
from bot.engine.core.play import is_legal
from bot.engine.plans.preview import preview
from bot.engine.plans.runner import run_plan
from bot.engine.plans.steps import Advance, Transfer
from bot.engine.plans.writing import MOST_STEPS, with_path_grown, with_step
from bot.features.plans import edits as plan_edits
from bot.features.plans.reading import read_plan
from tests.engine.middle_earth import middle_earth
from tests.engine.positions import (
    BLUE,
    RED,
    after,
    cards,
    held,
    loses,
    position,
    scripted,
    started,
    wins,
)
from tests.engine.random_play import random_action, random_game

ASIA = {"India": 1, "Middle East": 1, "China": 1, "Peru": 1}


def plan(game, text, player=RED, earlier=()):
    return read_plan(text, view(game, player), player, earlier).steps


def forecasts(game, text):
    return preview(view(game, RED), RED, plan(game, text)).forecasts


def run(game, steps, *rolls):
    dice = scripted(*rolls)
    done = run_plan(game, RED, plan(game, steps) if isinstance(steps, str) else steps, dice)
    assert not dice.rolls
    return done


def test_a_whole_turn_is_a_plan_and_a_path_is_fought_as_blitzes():
    hands = {RED: [*cards("infantry", 2), WILD]}
    game = position(
        starting=RED, red={"Siam": 3, "Brazil": 5, "Argentina": 1}, blue=ASIA, hands=hands
    )
    text = (
        "trade best; place Siam; attack Siam India Middle East move 4; fortify Brazil Argentina all"
    )
    done = run(game, text, *loses(3, 1), *wins(3, 1), *wins(3, 1))
    expected = {"Argentina": 5, "Brazil": 1, "Siam": 1, "India": 4, "Middle East": 4}
    assert (held(done.game, RED), done.left, done.stopped) == (expected, (), None)
    assert done.game.waiting_for == (BLUE,)


def test_a_floor_stops_a_path():
    game = position(red={"Siam": 5}, blue=ASIA)
    done = run(game, "attack Siam India keep 4; end", *loses(3, 1))
    assert (done.game.armies["Siam"], done.left) == (4, (EndTurn(RED),))


def test_a_games_own_orders_are_steps():
    game = position("zombies", red={"Peru": 4, "Brazil": 1}, zombies={"Argentina": 3})
    assert run_plan(game, RED, plan(game, "evacuate Peru Brazil"), SeededDice("", 0)).actions
    game = middle_earth(red={"Tower Hills": 3}, adventures=["Riders from Every Vale"])
    assert run(game, "play riders on tower hills").game.armies["Tower Hills"] > 3


@pytest.mark.parametrize(
    "text",
    [
        "place Siam; attack Siam India Middle East if 30%; end",
        "/PLACE siam then /attack Siam → India then Middle East IF 30 % and then end.",
        "place  siam all ;; attack from siam to india, middle east blitz if 30;\nend;",
        "place siam, attack siam, india, middle east 30%, end turn",
        "/place siam /attack siam india middle east if 30% /end",
        "Place Siam and attack Siam India Middle East if 30. End my turn.",
        "1. place siam\r\n2) blitz siam india middle east if 30%\r\n3. end\r\n4. end",
        "place siam then blitz siam india middle east if 30% then move in all then end the turn",
    ],
)
def test_a_plan_reads_the_same_however_it_is_typed(text):
    game = position(starting=RED, red={"Siam": 3}, blue=ASIA)
    path = Advance(RED, ("Siam", "India", "Middle East"), threshold=30)
    assert plan(game, text) == (Place(RED, (Placement("Siam"),)), path, EndTurn(RED))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("place Siam; attack Siam Peru", "Step 2, `attack Siam Peru`: Siam does not border Peru"),
        ("attack Siam India", "You have 3 armies to place"),
        ("place Siam 4", "too many"),
        ("place Siam 2; place Siam 2", "too many"),
        ("place Siam; attack Siam India; attack Siam China", "keep some back"),
        ("place Siam; attack Siam India; attack India Siam", "already yours"),
        ("place Siam; end; attack Siam India", "turn is over"),
        ("place Siam; attack Siam India if 130%", "0%` to `if 100%"),
        ("place Siam; attack Siam India if 62.5%", "whole number"),
        ("place Siam; attack Siam India 7", "1 to 3 dice"),
        ("trade best", "no set"),
        ("conquer Asia", "I see no way to take Asia"),
        (";", "no order"),
        ("end;" * 101, "up to 100 steps"),
        ("end " * 1001, "too long"),
    ],
)
def test_a_step_that_cannot_work_names_itself_and_the_cause(text, cause):
    with pytest.raises(Refusal) as refused:
        plan(position(starting=RED, red={"Siam": 3}, blue=ASIA), text)
    assert cause in str(refused.value)


def test_a_plan_holds_a_hundred_steps():
    game = position("drunken", red={"Toucans": 5, "Last Orders": 5})
    shuttle = (
        Transfer(RED, "Toucans", "Last Orders", 1),
        Transfer(RED, "Last Orders", "Toucans", 1),
    )
    with pytest.raises(Refusal, match="up to 100 steps"):
        with_step(game, RED, shuttle * (MOST_STEPS // 2), EndTurn(RED))


def test_a_step_is_checked_as_if_the_earlier_ones_had_succeeded_on_turn_or_off():
    text = "place Siam; attack Siam India move half; attack India China; fortify Siam China 1"
    for turn in ({"starting": RED}, {"attacking": BLUE}):
        game = position(red={"Siam": 9}, blue=ASIA, **turn)
        assert [forecast.fault for forecast in forecasts(game, text)] == [None] * 4


def test_under_fog_a_path_may_lead_out_of_sight_and_shows_no_odds():
    game = position(red={"Siam": 9}, blue=ASIA, options={"fog": "on"}, players=3)
    (near,), (far,) = (forecasts(game, f"attack Siam India{on}") for on in ("", " Middle East"))
    assert near.chance > 0.99
    assert (far.chance, far.fault, far.step.threshold) == (None, None, 50)


def test_placements_shrink_from_the_last_and_one_with_no_number_takes_what_is_left():
    rich = dict.fromkeys(("Brazil", "Peru", "Argentina", "Venezuela"), 1)
    game = position(starting=RED, red=rich | {"Siam": 1})
    steps = plan(game, "place Siam; place Brazil 2, Peru 2")
    assert held(run(game, steps).game, RED) == rich | {"Siam": 2, "Brazil": 3, "Peru": 3}
    poor = position(starting=RED, red={"Brazil": 1, "Peru": 1, "Siam": 1})
    assert held(run(poor, steps).game, RED) == {"Peru": 2, "Brazil": 3, "Siam": 1}


@pytest.mark.parametrize(("asked", "moved"), [("1", 3), ("99", 7), ("5", 5), ("half", 4)])
def test_a_move_in_goes_to_the_nearest_legal_number(asked, moved):
    game = position(red={"Siam": 8}, blue=ASIA)
    for text in (f"attack Siam India move {asked}", f"attack Siam India; occupy {asked}"):
        assert run(game, text, *wins(3, 1)).game.armies["India"] == moved


@pytest.mark.parametrize(
    ("asked", "moved"), [("99", 4), ("all", 4), ("leave 3", 2), ("leave 9", 1)]
)
def test_fortifying_goes_to_the_nearest_legal_number(asked, moved):
    game = position(red={"Peru": 5, "Brazil": 1})
    assert run(game, f"fortify Peru Brazil {asked}").actions == [
        Fortify(RED, "Peru", "Brazil", moved)
    ]


def test_a_battle_is_called_off_below_half_unless_the_path_names_another_threshold():
    written_in = position(red={"Siam": 6}, blue={"India": 1})
    played_in = position(red={"Siam": 6}, blue={"India": 6})
    assert 0.39 < blitz_odds(Terms(), 6, 6).win < 0.40
    done = run(played_in, steps := plan(written_in, "attack Siam India; end"))
    assert "called off: its chance was 39%" in str(done.stopped)
    assert (done.game, done.left) == (played_in, steps)
    assert "called off" in str(run(played_in, plan(written_in, "attack Siam India if 40%")).stopped)
    rolls = (*loses(3, 2), *loses(3, 2), *loses(1, 2))
    assert "held out" in str(
        run(played_in, plan(written_in, "attack Siam India if 39%"), *rolls).stopped
    )


def test_a_path_with_a_long_shot_in_it_gets_no_threshold():
    game = position(red={"Siam": 8}, blue={"India": 1, "China": 9, "Middle East": 1})
    texts = ("India Middle East", "India China", "India China if 50%")
    assert [plan(game, f"attack Siam {text}")[0].threshold for text in texts] == [50, 0, 50]


def test_a_path_that_grows_or_shrinks_by_taps_keeps_the_threshold_of_its_safe_part():
    game = position(red={"Siam": 8}, blue={"India": 1, "China": 9})
    safe = plan(game, "attack Siam India")
    grown = with_path_grown(game, RED, safe, Advance(RED, ("India", "China")))
    assert [step.threshold for step in grown] == [50, 0]
    assert plan_edits.remove(1, True, game, RED, plan(game, "attack Siam India China")) == safe


def test_a_stack_too_big_for_odds_is_not_called_off_against_a_few():
    game = position(red={"Siam": 2100}, blue=ASIA)
    assert run(game, "attack Siam India", *wins(3, 1)).game.owners["India"] == RED


def test_a_preview_stops_working_out_odds_before_they_take_long():
    path = ["India", "Middle East", "Egypt", "North Africa", "Brazil"]
    game = position(red={"Siam": 400}, blue=dict.fromkeys(path, 60))
    (forecast,) = forecasts(game, f"attack Siam, {', '.join(path)}")
    assert (forecast.chance, len(forecast.battles)) == (None, 2)


def test_a_new_step_goes_before_one_that_cannot_work():
    game = position(starting=RED, red={"Siam": 3}, blue=ASIA)
    whole = plan(game, "place Siam; attack Siam India; end")
    typed = "place Siam", {}, (), True, ()
    assert plan_edits.in_words(*typed, game, RED, whole[1:], has_aids=True).steps == whole


def test_an_end_after_a_move_that_ends_the_turn_is_left_out():
    game = position(red={"Peru": 5, "Brazil": 1})
    assert plan(game, "move Peru Brazil 2; end") == (Transfer(RED, "Peru", "Brazil", 2),)


def test_a_lost_battle_stops_the_plan_which_keeps_the_rest_and_never_ends_the_turn():
    game = position(red={"Siam": 3}, blue=ASIA)
    done = run(game, "attack Siam India; end", *loses(2, 1), *loses(1, 1))
    assert (str(done.stopped), done.left) == ("India held out against Siam.", (EndTurn(RED),))
    assert done.game.waiting_for == (RED,)


def test_a_forced_trade_stops_the_plan_with_the_rest_of_its_path():
    hands = {RED: cards("infantry", 3), BLUE: cards("cavalry", 3)}
    game = position(red={"Siam": 9}, blue={"India": 1}, players=3, hands=hands)
    done = run(game, "attack Siam India China; end", *wins(3, 1))
    assert "must trade" in str(done.stopped)
    assert done.left == (Advance(RED, ("India", "China"), threshold=50), EndTurn(RED))


def test_a_refused_step_stops_the_plan():
    steps = plan(position(red={"Siam": 5}, blue=ASIA), "attack Siam India; end")
    done = run(position(red={"Japan": 5}, blue={"Siam": 1}), steps)
    assert ("Siam is not yours" in str(done.stopped), done.left) == (True, steps)


def test_a_timeout_uses_the_drafts_placements_before_the_standing_orders():
    game = position(starting=RED, red={"Siam": 1, "Japan": 1}, blue={"Kamchatka": 9, "Peru": 1})
    drafted = (Placement("Peru", 1), Placement("Siam", 2))
    timed_out = after(game, TimeOut(RED, placements=drafted))
    assert held(timed_out, RED) == {"Japan": 2, "Siam": 3}
    assert timed_out.missed == {RED: 1}


@pytest.mark.parametrize("players", [2, 3])
def test_a_set_up_is_played_go_by_go_from_lists_skipping_what_is_taken(players):
    game = started(players=players, setup="claim", placement="in-turn")
    first, second, *_ = game.players
    texts = {first: "claim Siam, Australia; claim any; place Siam 5, Japan 2; place spread"}
    texts |= {second: "claim Siam Japan any; place Siam 5; place Japan"}
    plans = {p: plan(game, texts.get(p, "claim any; place spread"), p) for p in game.players}
    while not game.round:
        (player,) = game.waiting_for
        done = run_plan(game, player, plans[player], SeededDice("", 0))
        assert done.actions and not done.stopped
        game, plans[player] = done.game, done.left
    assert (game.owners["Siam"], game.owners["Japan"]) == (first, second)
    assert game.armies["Siam"] >= 6
    assert sum(armies > 1 for armies in held(game, second).values()) == 1


def test_a_list_that_runs_out_stops():
    game = started(setup="claim", placement="in-turn")
    first, second, _ = game.players
    steps = plan(game, "claim Siam", second)
    game = run_plan(game, first, plan(game, "claim Siam", first), scripted()).game
    assert "has been claimed" in str(run_plan(game, second, steps, scripted()).stopped)
    assert "35 armies left" in game.decision.prompt(game, second)


def test_a_missed_set_up_is_one_missed_turn():
    game = started(setup="claim", placement="in-turn")
    absent, timeouts = game.players[0], 0
    while not game.round:
        (player,) = game.waiting_for
        timeouts += player == absent
        move = TimeOut(player) if player == absent else game.decision.fallback(game, player)
        game, _ = apply(game, move, SeededDice("", 0))
    assert (timeouts, game.missed, game.lapsed) == (1, {absent: 1}, ())
    assert game.armies_of(absent) == 35


def test_the_odds_down_a_path():
    *_, last = along_path(12, [(Terms(), 3), (Terms(), 2), (Terms(), 2)])
    assert chance_of(last) == pytest.approx(0.775, abs=0.0005)


FIGHTS = {
    "a path": (
        position(red={"Siam": 9}, blue={"India": 3, "China": 2, "Peru": 1}),
        "Siam India China if 0%",
    ),
    "a threshold": (
        position(red={"Siam": 9}, blue={"India": 3, "China": 2, "Peru": 1}),
        "Siam India China if 80%",
    ),
    "a floor": (
        position(red={"Siam": 9}, blue={"India": 2, "China": 2, "Peru": 1}),
        "Siam India China 2 keep 4",
    ),
    "a fork": (
        position(red={"Siam": 11}, blue={"India": 3, "China": 2, "Peru": 1}),
        "Siam India move min; attack Siam China",
    ),
    "zombies": (
        position("zombies", red={"Siam": 12}, zombies={"India": 2, "China": 2}),
        "Siam India China",
    ),
    "drunks": (
        position(
            "drunken",
            red={"Toucans": 9},
            blue={"Last Orders": 2, "Neon Moose": 2, "The Rusty Anchor": 1},
        ),
        "Toucans, Last Orders, Neon Moose",
    ),
    "a leader": (
        middle_earth(
            red={"Tower Hills": 7},
            blue={"The Shire": 3, "Buckland": 3, "Nurn": 1},
            leaders={"Tower Hills": 1},
        ),
        "Tower Hills, The Shire, Buckland",
    ),
}


@pytest.mark.parametrize("case", FIGHTS)
def test_a_previews_odds_agree_with_the_engines_own_dice(case):
    game, text = FIGHTS[case]
    steps, trials = plan(game, f"attack {text}"), 1200
    foreseen = preview(view(game, RED), RED, steps)
    runs = [run_plan(game, RED, steps, SeededDice(case, number)) for number in range(trials)]
    left = [done.game.armies[steps[-1].path[-1]] for done in runs if not done.stopped]
    assert 0.1 < foreseen.chance < 0.95
    assert len(left) / trials == pytest.approx(foreseen.chance, abs=0.045)
    assert sum(left) / len(left) == pytest.approx(foreseen.forecasts[-1].armies_left, abs=0.3)


def random_plan(seen, player, rng):
    steps = ()
    for _ in range(8):
        foreseen = preview(seen, player, steps)
        if foreseen.ends_turn:
            break
        step = random_action(foreseen.game, player, rng)
        if hasattr(step, "blitz"):
            path = getattr(step, "path", None) or (step.origin, step.target)
            move, threshold = rng.choice(["all", "all", "min", 4]), rng.choice([None, 0, 70])
            step = Advance(player, path, move, keep=step.keep, threshold=threshold)
        elif isinstance(step, Fortify):
            step = Transfer(player, step.origin, step.target, step.armies)
        try:
            steps = with_step(seen, player, steps, step)
        except Refusal:
            continue
    return steps


def one_by_one(game, player, steps, dice):
    """What a player would do who gave the same orders by hand. None of the runner is used."""
    go = game.go.number

    def give(action):
        nonlocal game
        check(game, action)
        game, events = apply(game, action, dice)
        if game.go.number != go or game.outcome or any(hasattr(e, "reason") for e in events):
            raise Refusal("It is no longer for the plan to say.")

    try:
        for step in steps:
            if isinstance(step, Transfer):
                armies = max(min(step.amount, game.armies[step.origin] - 1), 1)
                give(Fortify(player, step.origin, step.target, armies))
            elif not isinstance(step, Advance):
                give(step)
            for origin, target in (
                zip(step.path, step.path[1:], strict=False) if isinstance(step, Advance) else ()
            ):
                attack = Attack(player, origin, target, blitz=True, keep=step.keep)
                check(game, attack)
                terms = game.rules.battle_terms(game, attack.battle(game))
                odds = blitz_odds(terms, game.armies[origin], game.armies[target], None, step.keep)
                if odds.win < step.threshold / 100:
                    return game
                give(attack)
                if game.owners[target] != player:
                    return game
                legal = [n for n in range(game.armies[origin]) if is_legal(game, Occupy(player, n))]
                wanted = {"all": 10**6, "min": 0, 4: 4}[
                    step.move if target == step.path[-1] else "all"
                ]
                if legal:
                    give(Occupy(player, min(legal, key=lambda n: abs(n - wanted))))
    except Refusal:
        pass
    return game


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("classic", {}),
        ("classic", {"fog": "on", "teams": "2", "fortify": "unlimited"}),
        ("zombies", {}),
        ("drunken", {}),
        ("middle-earth", {}),
    ],
)
@pytest.mark.slow_after_first_case
def test_running_a_plan_equals_giving_its_steps_one_by_one_with_the_same_dice(name, options):
    rng, battles = Random(1), 0
    for number, move in enumerate(list(random_game(name, 4, options, seed=2, moves=240))[::4]):
        game = move.before
        if game.round and game.go.player in game.waiting_for:
            player = game.go.player
            steps = random_plan(view(game, player), player, rng)
            done = run_plan(game, player, steps, SeededDice("same", number))
            assert done.game == one_by_one(game, player, steps, SeededDice("same", number)), steps
            battles += sum(isinstance(action, Attack) for action in done.actions)
            for other in game.living:
                preview(view(game, other), other, random_plan(view(game, other), other, rng)[:2])
    assert battles > 15

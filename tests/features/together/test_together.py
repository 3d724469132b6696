"""Rounds played together, as their players meet them."""

import asyncio
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image

from bot import ai
from bot.archive.importing import start_afresh
from bot.engine import Refusal, view
from bot.engine.events import Placed, PlansPlayed, Traded
from bot.engine.plans.handing_in import collecting
from bot.features.plans.planning import Planning
from bot.features.together.handing_in import hand_in
from bot.features.together.routes import Ready
from bot.games.registry import wordy_verbs
from tests.features.test_secrets import everything_in
from tests.offline import buttons, labels


async def start(club, *holdings, players=3, game="classic", rules=""):
    """The players in the first round's order."""
    await club.start(players, game, f"turns=together {rules}")
    if holdings:
        await club.arrange(*holdings)
    return await club.in_turn_order()


async def rounds_played(club):
    entries = await club.bot.tables.history(await club.table()).standing()
    return sum(isinstance(event, PlansPlayed) for entry in entries for event in entry.events)


async def test_a_round_is_a_ready_list_then_one_story_and_one_dm_each(club):
    first, second, third = await start(club, {"Alaska": 30, "Peru": 2}, {"Japan": 1})
    earlier = len(club.public())
    for verb, order in [
        ("place", "Alaska"),
        ("attack", "Alaska Kamchatka"),
        ("attack", "Peru Brazil if 90%"),
    ]:
        assert (await club.slash(first, verb, order)).ephemeral
    assert len(club.public()) == earlier
    assert "You are ready" in (await club.end(first)).content
    await club.end(second)
    (ready,) = club.public()[earlier:]
    assert f"**{third.name}**" in ready.content.splitlines()[0]
    assert "Kamchatka" not in ready.content
    assert not ready.attachments

    called = len(club.dms(first))
    await club.end(third)
    (story,) = club.public()[earlier:]
    assert "took Kamchatka" in story.content
    assert "**Round 2:** everyone plans" in story.content
    picture, battles = story.attachments
    assert picture.filename == "map.png"
    assert Image.open(BytesIO(await battles.read())).n_frames >= 2
    (dm,) = club.dms(first)[called:]
    assert "✅ Alaska → Kamchatka" in dm.content
    assert "❌ Peru → Brazil" in dm.content
    assert dm.attachments
    assert {"Ready", "Turn off DMs"} <= set(labels(dm))
    assert "You lost Kamchatka" in club.dms(third)[-1].content
    # The news stays in reach once they are ready again.
    await club.end(third)
    assert "You lost Kamchatka" in (await club.slash(third, "turn")).content


async def test_ready_is_taken_back_until_the_last_is_in(club):
    first, second, third = await start(club, {"Alaska": 30}, {"Japan": 1})
    await club.slash(first, "plan", "place Alaska; attack Alaska Kamchatka")
    ready = await club.end(first)
    await club.end(second)
    planner = await club.tap(first, ready, "Change my plan")
    await club.end(third)
    assert not await rounds_played(club)
    assert "Alaska → Kamchatka" in planner.content
    await club.restart()
    await club.tap(first, planner, "Ready")
    assert await rounds_played(club) == 1


async def test_two_who_are_ready_at_once_play_the_round_once(club):
    members = await start(club, players=2)
    planners = [await club.slash(member, "turn") for member in members]
    taps = [
        (member, planner, next(b["custom_id"] for b in buttons(planner) if b["label"] == "Ready"))
        for member, planner in zip(members, planners, strict=True)
    ]
    table = await club.table()
    callers = [club.caller(member) for member in members]
    tokens = [Ready.read(custom_id).token for *_, custom_id in taps]
    with club.env._bot_scope():
        tries = [
            hand_in(club.bot.parts[Planning], *each, sure=True)
            for each in zip(callers, tokens, strict=True)
        ]
        tries.append(hand_in(club.bot.parts[Planning], callers[1], tokens[1], sure=True))
        results = await asyncio.gather(*tries, return_exceptions=True)
    await club.env.settle()
    assert sum(isinstance(result, Refusal) for result in results) == 1
    assert await rounds_played(club) == 1
    assert (await club.game()).waiting_for == table.game.players
    assert len(club.said("has been played")) == 1


@pytest.mark.parametrize(
    ("game", "rules"),
    [("classic", "goal=missions"), ("classic", "teams=2 fog=on"), ("drunken", "")],
)
async def test_nothing_sent_to_a_player_depends_on_a_rivals_plan(club, game, rules):
    await start(club, players=4, game=game, rules=rules)
    await club.fast_forward(lambda game: game.round == 2)
    position = await club.game()
    viewer, rival = position.players[:2]
    member, plan = await club.member_of(viewer), ai.choose(view(position, rival), rival, "simple")
    assert len(plan.steps) > 1

    async def sent(handed_in):
        async with club.change() as change:
            change.go_back(start_of_round, position, None, by=None)
            change.table.seat(viewer).moves = 0
        async with club.change() as change:
            change.act(handed_in)
        commands = ("turn", "map", "status", "board", "cards", *["replay"] * ("fog" in rules))
        answers = [await everything_in(await club.slash(member, each)) for each in commands]
        answers += [await club.suggestions(member, verb.name) for verb in wordy_verbs()]
        answers.append(await everything_in(await club.slash(member, "plan", "place spread")))
        await club.slash(member, "plan", "clear")
        latest = await club.tap(member, await club.slash(member, "log"), "Turn by turn")
        return [*answers, await everything_in(latest), await everything_in(club.public()[-1])]

    start_of_round = (await club.table()).head
    assert await sent(plan) == await sent(replace(plan, steps=()))


async def test_a_draft_is_played_when_time_runs_out_and_only_the_late_are_reminded(club):
    first, second, third = await start(club, {"Alaska": 30}, {"Japan": 1}, rules="clock=24h")
    await club.slash(first, "plan", "place Alaska; attack Alaska Kamchatka")
    await club.end(second)
    await club.wait(hours=13)
    reminded = ["Half of your time" in club.dms(m)[-1].content for m in (first, second, third)]
    assert reminded == [True, False, True]
    await club.wait(hours=12)
    game = await club.game()
    assert game.owners["Kamchatka"] == game.players[0]
    assert game.missed == {game.players[2]: 1}
    assert "your plan was played as it stood" in club.dms(first)[-1].content


async def test_moderators_skip_and_roll_back_a_round(club):
    first, second, third = await start(club)
    await club.slash(club.ada, "riskmod save", name="before")
    await club.end(first)
    await club.confirm(club.ada, "riskmod skip")
    assert (await club.game()).round == 2
    await club.confirm(club.ada, "riskmod load", name="before")
    assert (await club.game()).round == 1
    assert not collecting(await club.game()).plans
    for member in (first, second, third):
        await club.end(member)
    assert await rounds_played(club) == 1


async def plan_by_buttons(club, member):
    """From the DM: a goal if there is one, or else the likeliest placement and attacks."""
    planner = await club.slash(member, "turn")
    for wanted in ("Trade", "Finish off", "Take", "+", "Blitz", "Blitz", "Blitz"):
        if any(label.startswith(wanted) for label in labels(planner)):
            planner = await club.tap(member, planner, wanted)
    if "Confirm" in labels(answer := await club.tap(member, planner, "Ready")):
        await club.tap(member, answer, "Confirm")


@pytest.mark.slow
async def test_six_play_to_the_end_by_buttons_with_restarts_and_one_silent_player(club):
    members = await start(club, players=6, rules="rounds=4 clock=24h")
    silent = members.pop()
    while not (game := await club.game()).outcome:
        for number, member in enumerate(members):
            if (await club.table()).colour_of(member.id) in game.waiting_for:
                await plan_by_buttons(club, member)
            if number == game.round:
                await club.restart()
        if (await club.game()).round == game.round and not (await club.game()).outcome:
            await club.wait(hours=25)
    assert await rounds_played(club) == len(club.said("has been played")) == 4
    assert game.lapsed == ((await club.table()).colour_of(silent.id),)
    assert len(club.said("(lost ")) == 4
    assert not club.said("waiting for")
    assert club.said("🏆")
    assert club.said("The whole war")[0].content.count("rating") == 6


async def test_a_pause_leaves_the_ready_as_they_are(club):
    first, *_ = await start(club)
    ready = await club.end(first)
    await club.slash(club.ada, "riskmod pause")
    assert "paused" in (await club.tap(first, ready, "Change my plan")).content
    assert len((await club.game()).waiting_for) == 2


@pytest.mark.parametrize("rules", ["", "fog=on"])
async def test_whoever_is_put_out_hears_how_it_happened(club, rules):
    first, second, third = await start(club, {"Alaska": 60}, {"Kamchatka": 1}, rules=rules)
    await club.slash(first, "plan", "place Alaska; attack Alaska Kamchatka")
    for member in (first, second, third):
        await club.end(member)
    farewell = club.dms(second)[-1]
    assert "You are out" in farewell.content
    assert "You lost Kamchatka" in farewell.content
    assert "Time runs out" not in farewell.content
    assert "Ready" not in labels(farewell)


async def test_the_planner_says_that_allies_see_the_plan(club):
    first, *_ = await start(club, players=4, rules="teams=2")
    assert "Only your team sees it" in (await club.slash(first, "turn")).content


async def test_a_game_that_comes_back_from_a_copy_has_no_plans(club):
    first, *_ = await start(club)
    await club.end(first)
    async with club.change() as change:
        start_afresh(change)
    assert not collecting(await club.game()).plans
    assert len((await club.game()).waiting_for) == 3


@pytest.mark.parametrize("turns", ["together", "in-turn"])
async def test_a_cards_bonus_and_the_armies_after_it_are_separate_steps(club, turns):
    await club.start(3, rules=f"turns={turns}")
    hand = ["Greenland", "Indonesia", "Western United States"]
    to_place = 3 * (turns == "in-turn")
    holdings = dict.fromkeys(hand, 1), {"Japan": 1}
    first, *others = await club.arrange(*holdings, hands=[hand], to_place=to_place)
    plan = f"trade {', '.join(hand)}; place Indonesia 2; place Greenland 6; place Indonesia 1"
    planner = await club.slash(first, "plan", plan)
    if turns == "together":
        for member in (first, *others):
            await club.end(member)
    else:
        await club.tap(first, planner, "Go")
    game = await club.game()
    (entry, *_) = [
        entry
        for entry in await club.bot.tables.history(await club.table()).standing()
        if any(isinstance(event, Traded) for event in entry.events)
    ]
    placed = [e for e in entry.events if isinstance(e, Placed) and e.player == game.players[0]]
    assert [(e.territory, e.armies) for e in placed] == [
        ("Indonesia", 2),
        ("Greenland", 6),
        ("Indonesia", 1),
    ]


@pytest.mark.parametrize("game", ["classic", "drunken"])
@pytest.mark.parametrize("slip", ["twice", "late"])
async def test_an_end_that_was_meant_for_the_round_before_hands_nothing_in(club, game, slip):
    await club.slash(club.ada, "risk new", game=game, rules="turns=together")
    await club.slash(club.ada, "risk computer", level="simple")
    await club.slash(club.ada, "risk start")
    await (club.end(club.ada) if slip == "twice" else club.wait(days=1, seconds=1))
    question = await club.slash(club.ada, "end")
    assert "round 2 is empty" in question.content
    assert await rounds_played(club) == 1

    await club.wait(days=1, seconds=1)
    assert "out of date" in (await club.tap(club.ada, question, "Confirm")).content
    assert await rounds_played(club) == 2


async def test_being_ready_with_no_attack_is_confirmed_first(club):
    first, *_ = await start(club, {"Alaska": 30}, {"Japan": 1})
    question = await club.tap(first, await club.slash(first, "plan", "place Alaska"), "Ready")
    assert "has no attack" in question.content
    assert len((await club.game()).waiting_for) == 3
    assert "You are ready" in (await club.tap(first, question, "Confirm")).content


@pytest.mark.parametrize("turns", ["together", "in-turn"])
@pytest.mark.parametrize("writer", [0, 1])
async def test_a_game_is_not_abandoned_over_somebody_who_has_written_a_plan(club, turns, writer):
    await club.start(2, rules=f"turns={turns} clock=5m")
    member = (await club.in_turn_order())[writer]
    colour = (await club.table()).colour_of(member.id)

    async def wait_until(condition):
        while not condition(await club.game()):
            await club.wait(minutes=5, seconds=1)

    await wait_until(lambda game: colour in game.waiting_for)
    await club.slash(member, "place", "spread")
    await club.end(member)
    await wait_until(
        lambda game: game.missed.get(colour) == 1 + (turns == "in-turn" and not writer)
    )
    await club.slash(member, "plan", "place spread")
    await wait_until(lambda game: game.lapsed)
    assert not (await club.game()).outcome


async def test_everybody_learns_how_their_paths_went_in_the_last_round(club):
    holdings = {"Alaska": 30}, {"Japan": 30}
    first, second, third = await start(club, *holdings, rules="rounds=1")
    await club.slash(first, "plan", "place Alaska; attack Alaska Alberta")
    await club.slash(second, "plan", "place Japan; attack Japan Mongolia")
    await club.end(first)
    await club.end(third)
    await club.wait(days=1)
    assert (await club.game()).outcome
    for member, news in [
        (first, "✅ Alaska → Alberta"),
        (second, "✅ Japan → Mongolia"),
        (third, "You lost Alberta"),
    ]:
        assert "wins" in club.dms(member)[-1].content
        assert news in club.dms(member)[-1].content
        assert news in (await club.slash(member, "turn")).content

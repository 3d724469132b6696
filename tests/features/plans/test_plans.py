"""Plans on the real bot: the planner, and the rules of plans that need a table."""

import json
import re
from random import Random
from unittest.mock import Mock

import pytest
from PIL import ImageChops

from bot.archive.document import export_game
from bot.archive.importing import checked_export
from bot.engine import PlaceOffer, view
from bot.orders.ranking import offered as offers_of
from bot.tables.clocks.durations import DAY
from tests.features.test_secrets import everything_in, with_the_unseen_changed
from tests.offline import labels, picture_of

SWEEP = ["India", "Middle East", "Egypt", "North Africa", "Brazil", "Argentina", "Peru"]
FAR = {"Kamchatka": 1, "Japan": 1}


async def plan_of(club, member):
    return (await club.table()).seat_of(member.id).plan


async def tap_through(club, member, panel, *choices):
    for label in choices:
        panel = await club.tap_more(member, panel, label)
    return panel


async def test_a_whole_turn_is_one_command_and_one_tap(club):
    await club.start(3)
    first, second, _ = await club.arrange({"Siam": 40, "China": 5}, FAR, to_place=3)
    before = await club.table()
    text = "place Siam; attack Siam India Middle East if 30%; fortify China India all"
    planner = await club.slash(first, "plan", text)

    assert planner.ephemeral
    assert "Siam → India → Middle East, if 30%: **>99%**, about 40 left" in planner.content
    assert ((await club.table()).head, await club.game()) == (before.head, before.game)
    plain = await picture_of(await club.slash(first, "map"))
    assert "Siam" in planner.attachments[0].description
    planner = await club.tap(first, planner, "More")
    drawn = await picture_of(planner)
    asia = (900, 200, 1500, 650)
    assert ImageChops.difference(drawn.convert("RGB"), plain.convert("RGB")).crop(asia).getbbox()

    done = await tap_through(club, first, planner, "Back", "Go")
    assert "took India and Middle East" in done.content
    assert club.said("took India and Middle East")
    assert await club.on_turn() is second
    assert not await plan_of(club, first)


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("classic", "map=africa"),
        ("classic", "map=usa fog=on turns=together"),
        ("zombies", ""),
        ("drunken", ""),
        ("middle-earth", ""),
    ],
)
@pytest.mark.slow_after_first_case
async def test_the_planners_example_can_be_typed_as_it_stands(club, game, rules):
    await club.start(3, game, rules)
    await club.fast_forward(lambda game: game.round == 2)
    member = await club.on_turn()
    example = re.search(r"`/plan (.+?)`", (await club.slash(member, "plan", "show")).content)[1]

    planner = await club.slash(member, "plan", example)

    assert len(await plan_of(club, member)) == len(example.split(",")) - ("together" in rules)
    assert "⚠️ As" not in planner.content


async def test_a_path_grows_by_one_tap_a_territory_and_shrinks_again(club):
    await club.start(3)
    first, *_ = await club.arrange({"Siam": 60}, FAR, to_place=3)
    planner = await tap_through(club, first, await club.slash(first, "turn"), "Plan", "+3 on Siam")
    for origin, target in zip(["Siam", *SWEEP], SWEEP[:4], strict=False):
        planner = await club.tap_more(first, planner, f"Blitz {origin} → {target}")
    assert "Place all (3) on Siam" in planner.content
    assert "`2` Blitz Siam → India → Middle East → Egypt → North Africa:" in planner.content

    planner = await club.tap(first, planner, "Undo")
    assert "Middle East → Egypt:" in planner.content
    planner = await club.choose(first, await club.tap_more(first, planner, "Steps"), "Half")
    assert "Egypt, move in half" in planner.content
    planner = await club.choose(first, await club.tap_more(first, planner, "Steps"), "1. Place")
    assert "would stop here: You cannot attack now" in planner.content
    assert "is empty" in (await tap_through(club, first, planner, "Clear")).content


async def test_a_goal_takes_three_taps_from_the_turns_dm(club):
    await club.start(2, rules="neutral=off")
    europe = ["Iceland", "Great Britain", "Scandinavia", "Ukraine"]
    europe += ["Northern Europe", "Western Europe", "Southern Europe"]
    first, _ = await club.arrange({"Ural": 30}, {"Siberia": 50, "Greenland": 50}, to_place=3)
    panel = (await first.user.click(club.dms(first)[0], label="Take my turn")).response
    for label in ("Take Europe", "Go"):
        (whole,) = [each for each in labels(panel) if each.startswith(label)]
        panel = (await first.user.click(panel, label=whole)).response
    game = await club.game()
    assert {game.owners[name] for name in europe} == {game.players[0]}


async def test_a_plan_outlives_a_restart_and_a_button_works_once_on_two_devices(club):
    await club.start(3)
    _, second, _ = await club.arrange({"Siam": 5}, {"Kamchatka": 9})
    phone = await club.tap(second, await club.slash(second, "turn"), "Plan")
    laptop = await club.slash(second, "plan", "show")
    await club.tap(second, phone, "+1 on Kamchatka")
    await club.restart()
    again = await club.tap(second, laptop, "+1 on Kamchatka")
    assert "out of date" in again.content
    assert "Place 1 on Kamchatka" in again.content


async def test_a_bad_step_is_named_and_leaves_the_plan_as_it_was(club):
    await club.start(3)
    first, *_ = await club.arrange({"Siam": 9}, FAR)
    await club.slash(first, "plan", "attack Siam India")
    was = await plan_of(club, first)
    for text in ("attack Siam China; attack China Peru", "add attack India @everyone", "Siam"):
        assert "Your plan is as it was" in (await club.slash(first, "plan", text)).content
        assert await plan_of(club, first) == was
    assert "End the turn" in (await club.slash(first, "plan", "ADD end")).content
    assert "is empty" in (await club.slash(first, "plan", "Clear")).content
    assert "not playing" in (await club.slash(club.fay, "plan", "end")).content


async def test_steps_can_be_typed_into_the_planner(club):
    await club.start(3)
    first, *_ = await club.arrange({"Siam": 9}, FAR)
    form = await first.click(await club.slash(first, "plan", "show"), label="Type steps")
    await first.submit_modal(form, {"order": "blitz siam india, end turn"})
    assert len(await plan_of(club, first)) == 2


async def test_completion_offers_the_next_step_and_each_is_taken(club):
    await club.start(3)
    first, *_ = await club.arrange({"Siam": 9}, FAR, to_place=3)
    offered = await club.suggestions(first, "plan", "place Siam; att")
    assert "place Siam; attack Siam to India" in offered
    assert "place Siam then attack Siam to India" in await club.suggestions(
        first, "plan", "place Siam then att"
    )
    assert "add place Siam" in await club.suggestions(first, "plan", "add ")
    for text in offered[:3] + (await club.suggestions(first, "plan"))[:2]:
        assert "⚠️" not in (await club.slash(first, "plan", text)).content


async def test_a_plan_reaches_nobody_else_and_no_log_before_it_is_played(club):
    await club.start(3)
    players = await club.arrange({"Siam": 5}, {"Kamchatka": 9}, {"Peru": 3})
    writer = next(member for member in players if member is not club.ada)
    origin, target = {0: ("Siam", "India"), 1: ("Kamchatka", "Yakutsk")}[players.index(writer)]

    async def seen_by_others():
        asked = [(m, c) for m in (club.ada, club.fay) for c in ("map", "status", "log", "board")]
        answers = [await everything_in(await club.slash(*each)) for each in asked]
        answers += [await everything_in(await club.slash(club.ada, "turn"))]
        answers += [(await club.slash(club.ada, "riskmod games")).content]
        answers += [
            json.loads(await export_game(club.bot.parts, club.channel.id))["table"]["seats"]
        ]
        return answers, [m.content for m in club.public()], (await club.table()).head

    before = await seen_by_others()
    placing = f"place {origin}; " * (writer is not players[0])
    await club.slash(writer, "plan", f"{placing}attack {origin} {target}")
    assert await plan_of(club, writer)
    assert await seen_by_others() == before


async def test_a_stopped_plan_says_why_keeps_the_rest_and_can_be_forced(club):
    await club.start(3)
    first, *_ = await club.arrange({"Siam": 9}, {"India": 1}, to_place=1)
    await club.slash(first, "plan", "place Siam; attack Siam India; end")
    await club.arrange({"Siam": 9}, {"India": 30}, to_place=1)
    panel = await club.tap(first, await club.slash(first, "turn"), "Go")
    assert "called off" in panel.content
    assert await club.on_turn() is first
    assert len(await plan_of(club, first)) == 2
    assert not club.said("called off")
    assert "Mend" in labels(panel) and "Go" not in labels(panel)
    panel = await tap_through(club, first, panel, "My plan", "Steps", "Fight step 1", "Go")
    assert "India held out" in panel.content
    assert await club.on_turn() is first


async def test_a_draft_is_offered_in_the_turns_dm_with_fresh_odds(club):
    await club.start(3)
    _, second, _ = await club.arrange({"Siam": 1}, {"Kamchatka": 3}, {"Japan": 1})
    text = "place Kamchatka; attack Kamchatka Japan if 0%"
    assert "Japan: **99%**" in (await club.slash(second, "plan", text)).content
    await club.arrange({"Siam": 1}, {"Kamchatka": 3}, {"Japan": 6})
    await club.pass_turn()
    dm = club.dms(second)[-1]
    assert "Kamchatka → Japan: **40%**" in dm.content
    assert (await club.game()).armies["Kamchatka"] == 3
    await second.user.click(dm, label="Go")
    assert (await club.game()).go.attacked


async def test_a_plan_is_played_as_the_turn_starts_and_its_writer_is_told(club):
    await club.start(3)
    _, second, third = await club.arrange({"Siam": 1}, {"Kamchatka": 30})
    planner = await club.slash(second, "plan", "place Kamchatka; attack Kamchatka Japan; end")
    assert (
        "as soon as your turn starts" in (await club.tap(second, planner, "Play it for me")).content
    )
    await club.wait(days=1)

    assert await club.on_turn() is third
    (dm,) = club.dms(second)
    assert "Your plan has been played" in dm.content
    assert "took Japan" in dm.content
    assert dm.attachments
    assert (await club.table()).colour_of(second.id) not in (await club.game()).missed
    checked_export(await export_game(club.bot.parts, club.channel.id))


@pytest.mark.parametrize(
    ("rest", "why"),
    [("; attack Kamchatka Japan if 100%", "called off"), ("", "does not end the turn")],
)
async def test_if_it_stops_its_writer_is_called_as_usual_with_a_whole_clock(club, rest, why):
    await club.start(3)
    _, second, _ = await club.arrange({"Siam": 1}, {"Kamchatka": 3})
    await club.tap(second, await club.slash(second, "plan", f"place Kamchatka{rest}"), "Play it")
    await club.wait(hours=3)
    await club.pass_turn()
    (dm,) = club.dms(second)
    assert all(words in dm.content for words in ("It's your turn", why, "placed 3 on Kamchatka"))
    assert await club.deadline() == club.now() + DAY


@pytest.mark.parametrize("rest", ["; end", ""])
async def test_its_writer_still_learns_what_happened_before_it(club, rest):
    await club.start(3, rules="fog=on")
    first, second, _ = await club.arrange({"Siam": 40}, {"Kamchatka": 30, "India": 1}, {"Japan": 1})
    await club.tap(second, await club.slash(second, "plan", f"place Kamchatka{rest}"), "Play it")
    await club.slash(first, "attack", "Siam India blitz move all")
    await club.slash(first, "end")
    (dm,) = club.dms(second)
    assert all(words in dm.content for words in ("You lost India", "Income", "on Kamchatka"))


async def test_a_plan_that_hits_a_fault_gives_its_writer_the_turn(club, monkeypatch, caplog):
    await club.start(3)
    _, second, _ = await club.arrange({"Siam": 1}, {"Kamchatka": 3})
    await club.tap(second, await club.slash(second, "plan", "place Kamchatka; end"), "Play it")
    monkeypatch.setattr(
        "bot.features.plans.drafts.run_plan", Mock(side_effect=KeyError("Kamchatka"))
    )
    await club.pass_turn()
    assert "A fault in the bot" in club.dms(second)[-1].content
    assert await club.deadline() == club.now() + DAY
    assert ["Kamchatka" in r.message for r in caplog.records if r.levelname == "ERROR"] == [False]
    caplog.clear()


async def test_a_plan_waits_out_a_pause_and_a_rewritten_one_waits_for_its_writer(club):
    await club.start(3)
    _, second, third = await club.arrange({"Siam": 1}, {"Kamchatka": 3}, {"Peru": 3})
    for member, where in ((second, "Kamchatka"), (third, "Peru")):
        await club.tap(member, await club.slash(member, "plan", f"place {where}; end"), "Play it")
    await club.slash(third, "plan", "place spread; end")
    await club.slash(club.ada, "riskmod pause")
    await club.confirm(club.ada, "riskmod skip")
    assert await club.on_turn() is second
    assert "Wait for me instead" in labels(await club.slash(second, "plan", "show"))
    await club.slash(club.ada, "riskmod resume")
    assert await club.on_turn() is third


async def test_a_list_is_played_when_time_runs_out_and_skips_what_is_taken(club):
    await club.start(3, "classic", "Tabletop")
    first, second, _ = await club.in_turn_order()
    await club.slash(first, "claim", "Indonesia")
    text = "claim Indonesia, Peru, any; place Indonesia 5, Peru"
    assert "⚠️" not in (await club.slash(second, "plan", text)).content
    await club.wait(days=1)
    game = await club.game()
    assert (game.owners["Peru"], game.missed) == (game.players[1], {})


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("classic", "Tabletop"),
        ("classic", "goal=capitals placement=in-turn"),
        ("classic", "placement=together"),
        ("middle-earth", "Tabletop"),
    ],
)
async def test_a_set_up_by_list_against_computers_takes_few_messages(club, game, rules):
    await club.slash(club.ada, "risk new", game=game, rules=rules)
    for _ in range(2):
        await club.slash(club.ada, "risk computer", level="simple")
    await club.slash(club.ada, "risk start")
    claims = "claim any; " * (None in (await club.game()).owners.values())
    before = len(club.public())
    await club.tap(club.ada, await club.slash(club.ada, "plan", f"{claims}place spread"), "Go")
    position, colour = await club.game(), (await club.table()).colour_of(club.ada.id)
    assert position.round or not offers_of(view(position, colour), colour, PlaceOffer)
    assert not (await club.table()).seat(colour).draft
    assert len(club.public()) - before <= 6


async def test_a_paused_game_plays_no_plan(club):
    await club.start(3)
    first, *_ = await club.arrange({"Siam": 9}, FAR)
    await club.slash(club.ada, "riskmod pause")
    refused = await club.tap(first, await club.slash(first, "plan", "attack Siam India"), "Go")
    assert "paused" in (club.last.followups or [refused])[0].content
    assert not (await club.game()).go.attacked


async def test_a_timeout_places_as_drafted_attacks_nothing_and_ends_the_plan(club):
    await club.start(3)
    first, *_ = await club.arrange({"Siam": 9, "Peru": 1}, FAR, to_place=3)
    await club.slash(first, "plan", "place Siam; place Peru 2; attack Siam India")
    await club.arrange({"Siam": 9}, FAR, to_place=3)
    await club.wait(days=1)
    log = json.loads(await export_game(club.bot.parts, club.channel.id))["log"]
    assert log[-1]["entry"]["actions"][0]["placements"] == [{"territory": "Siam", "armies": 3}]
    game = await club.game()
    assert (game.armies["Siam"], game.owners["India"]) == (12, game.players[-1])
    assert not await plan_of(club, first)


@pytest.mark.parametrize("how", ["replace", "rollback"])
async def test_a_plan_is_dropped_when_the_seat_changes_hands_or_the_game_goes_back(club, how):
    await club.start(3)
    first, *_ = await club.arrange({"Siam": 9}, FAR, to_place=3)
    await club.slash(first, "place", "Siam")
    await club.slash(first, "plan", "attack Siam India")
    options = {"player": first, "substitute": club.eve} if how == "replace" else {}
    await club.confirm(club.ada, f"riskmod {how}", **options)
    assert not any(seat.draft for seat in (await club.table()).seats)


@pytest.mark.parametrize("players", [2, 3])
async def test_a_tabletop_set_up_takes_each_player_one_visit(club, players):
    await club.start(players, "classic", "Tabletop")
    order = await club.in_turn_order()
    for member, region in zip(order, ("Australia", "Australia", "Africa"), strict=False):
        planner = await club.tap_more(member, await club.slash(member, "turn"), "Plan")
        planner = await club.choose(member, planner, f"All of {region}")
        planner = await tap_through(club, member, planner, "Claim anything", "Spread the rest")
        await club.tap(member, planner, "Go" if "Go" in labels(planner) else "Play it for me")
    table = await club.table()
    assert table.game.round == 1
    australia = table.game.board.regions["Australia"].territories
    assert {table.game.owners[name] for name in australia} >= set(table.game.players[:2])
    assert not any(seat.draft for seat in table.seats)
    assert max(len(club.dms(member)) for member in order) <= 2


@pytest.mark.parametrize(
    ("game", "rules"),
    [("classic", "teams=2 fog=on"), ("zombies", ""), ("drunken", ""), ("middle-earth", "")],
)
@pytest.mark.slow_after_first_case
async def test_any_taps_in_the_planner_on_turn_or_off_leave_a_plan_that_plays(club, game, rules):
    rng = Random(4)
    await club.start(4, game, rules)
    await club.fast_forward(lambda game: game.round == 3)
    leaving = ("Close", "Go", "Play it", "Type", "Clear", "Undo", "Wait", "Edit", "More")
    for member in (await club.in_turn_order())[:2]:
        planner = await club.slash(member, "plan", "show")
        for _ in range(9):
            staying = [label for label in labels(planner) if not label.startswith(leaving)]
            planner = await club.tap(member, planner, rng.choice(staying or ["Undo"]))
            assert "out of date" not in planner.content
        assert await plan_of(club, member)
    head = (await club.table()).head
    await club.tap(await club.on_turn(), await club.slash(await club.on_turn(), "turn"), "Go")
    assert (await club.table()).head > head
    assert json.loads(await export_game(club.bot.parts, club.channel.id))


@pytest.mark.parametrize("on_turn", [True, False])
async def test_under_fog_plans_previews_and_goals_show_nothing_of_the_unseen(club, on_turn):
    await club.start(4, rules="fog=on goal=missions")
    held = {"Central America": 20, "Brazil": 3}
    players = await club.arrange(*[FAR] * (not on_turn), held, {"Siam": 1}, {"Ural": 1}, to_place=3)
    member, game = players[not on_turn], await club.game()
    changed, hidden = with_the_unseen_changed(game, game.players[not on_turn], Random(0))
    assert "Congo" in hidden

    async def sent(position):
        async with club.change() as change:
            change.log("start", position)
        empty = await club.slash(member, "plan", "clear")
        answers = [await everything_in(empty)]
        answers.append(await everything_in(await club.tap(member, empty, "Take South America")))
        for path in ("Brazil, North Africa, Congo, South Africa", "Congo, Egypt", "Brazil, Congo"):
            text = f"place Brazil; attack {path}"
            answers.append(await everything_in(await club.slash(member, "plan", text)))
            answers.append(await club.suggestions(member, "plan", f"{text}; "))
            answers.append((await club.slash(member, "odds", path)).content)
        return [*answers, await everything_in(await club.slash(member, "turn"))]

    assert await sent(game) == await sent(changed)


async def test_odds_down_a_path_by_names_or_by_numbers(club):
    await club.start(3)
    await club.arrange({"Egypt": 12}, {"East Africa": 3, "Congo": 2, "South Africa": 2})
    for order in ("Egypt East Africa Congo South Africa", "12 3 2 2", "12, 3, 2, 2"):
        assert "**77.5%**" in (await club.slash(club.fay, "odds", order)).content
    assert (
        "does not border" in (await club.slash(club.fay, "odds", "Egypt East Africa Peru")).content
    )


@pytest.mark.parametrize("undone", ["an army", "the plan's own steps", "the turn's end"])
async def test_the_writers_own_undo_keeps_the_plan(club, undone):
    await club.start(3)
    first, *_ = await club.arrange({"Siam": 9, "Peru": 2}, FAR, to_place=3)
    text = "place Siam" if undone == "the plan's own steps" else "place Siam; attack Siam India"
    planner, plan = await club.slash(first, "plan", text), await plan_of(club, first)
    if undone == "an army":
        await club.slash(first, "place", "Peru 1")
    elif undone == "the turn's end":
        await club.pass_turn()
    else:
        await club.tap(first, planner, "Go")
    assert "Taken back" in (await club.slash(first, "undo")).content
    assert plan and await plan_of(club, first) == plan


async def test_undoing_a_turns_end_does_not_play_the_next_turns_plan_in_it(club):
    await club.start(3)
    first, *_ = await club.arrange({"Siam": 9}, FAR)
    await club.end(first)
    await club.tap(first, await club.slash(first, "plan", "place Siam; end"), "Play it for me")
    await club.slash(first, "undo")
    assert await club.on_turn() is first
    assert not (await club.table()).seat_of(first.id).plays_by_plan


async def test_the_goal_of_finishing_a_rival_off_names_the_player(club):
    await club.start(3)
    first, second, _ = await club.arrange({"Mongolia": 30}, FAR, to_place=3)

    panel = await club.slash(first, "turn")

    assert any(label.startswith(f"Finish off {second.name} ") for label in labels(panel))


@pytest.mark.parametrize(
    ("dice", "line"),
    [
        ("", "Blitz Egypt → East Africa: "),
        (" 3", "Blitz Egypt → East Africa, with 3 dice in every roll: "),
        (" 1", "Blitz Egypt → East Africa, with 1 die in every roll: "),
    ],
)
async def test_an_attack_that_goes_into_a_plan_says_that_it_is_a_blitz(club, dice, line):
    await club.start(3, rules="turns=together")
    first, *_ = await club.arrange({"Egypt": 9}, FAR)
    await club.slash(first, "place", "Egypt")

    assert line in (await club.slash(first, "attack", f"Egypt East Africa{dice}")).content

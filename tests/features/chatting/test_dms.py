"""Playing by writing to the bot."""

import asyncio
import json
from pathlib import Path
from random import Random

import pytest

from bot.engine.plans.handing_in import handed_in
from tests.offline import buttons, labels

HOME, FAR = {"Siam": 40, "China": 5}, {"Peru": 3}
TURN = "all on Siam, take India and Middle East, done"


async def begun(club, rules="", players=3):
    await club.start(players, rules=rules)
    return await club.arrange(HOME, FAR, to_place=0 if "together" in rules else 3)


async def plan_of(club, member):
    table = await club.table()
    return table.plan_of(table.colour_of(member.id))


async def tap(member, message, label):
    (button, *_) = [each for each in buttons(message) if each["label"].startswith(label)]
    return (await member.user.click(message, custom_id=button["custom_id"])).response


async def second_game(club, member):
    """Start one in another channel, and return the DM that it sends that member."""
    here, club.channel = club.channel, club.guild.create_text_channel("more")
    await club.slash(member, "risk new", game="drunken")
    await club.slash(member, "risk computer", level="simple")
    await club.slash(member, "risk start")
    await club.wait(minutes=1)
    club.channel = here
    return next(dm for dm in club.dms(member)[::-1] if "Drunken" in dm.content)


async def test_a_turn_is_two_replies(club):
    first, second, _ = await begun(club)
    before = await club.game()
    answer = await club.write(first, TURN)
    assert "Siam → India → Middle East: **>99%**" in answer.content
    assert answer.attachments and "Go" in labels(answer)
    assert await club.game() == before

    assert "took India and Middle East" in (await club.write(first, " GO! ")).content
    assert await club.on_turn() is second
    assert club.said("took India and Middle East")


async def test_off_turn_go_has_it_played_when_due_and_a_change_takes_that_back(club):
    first, second, _ = await begun(club)
    await club.write(second, "everything on peru. hit brazil")
    for _ in range(2):
        assert "as soon as your turn starts" in (await club.write(second, "go")).content
    assert "Play it for me" in labels(await club.write(second, "done"))
    assert len(await plan_of(club, second)) == 3
    await club.write(second, "go")
    await club.write(first, "put them on Siam and pass")
    await club.write(first, "go")
    assert any("Brazil" in each.content for each in club.said(f"**{second.name}**"))


async def test_ready_hands_a_plan_in_and_only_a_tap_takes_it_back(club):
    first, *_ = await begun(club, "turns=together")
    await club.write(first, TURN)
    assert "You are ready" in (await club.write(first, "ready")).content
    game = await club.game()
    for text in ("ready", "clear", "all on China"):
        answer = await club.write(first, text)
        assert await club.game() == game
    assert "Place all" in (await tap(first, answer, "Change my plan")).content
    assert not handed_in(await club.game())


async def test_two_readings_are_asked_about_and_go_does_not_play_the_old_plan_meanwhile(club):
    await club.start(3)
    first, *_ = await club.arrange({"Siam": 20, "China": 20}, FAR)
    await club.write(first, "take Indonesia")
    game, old = await club.game(), await plan_of(club, first)

    question = await club.write(first, "attack india")
    assert set(labels(question)) == {"Blitz Siam → India", "Blitz China → India"}
    await club.write(first, "odds Siam India")
    assert "got no answer" in (await club.write(first, "go")).content
    assert (await club.game(), await plan_of(club, first)) == (game, old)
    assert "lapsed" in (await tap(first, question, "Blitz China")).content

    await tap(first, await club.write(first, "attack india"), "Blitz China")
    assert [step.path for step in await plan_of(club, first)] == [("China", "India")]


async def test_a_question_is_forgotten_after_a_quarter_of_an_hour_and_never_stored(club):
    first, *_ = await begun(club)
    question = await club.write(first, "all on Siam, take India, zugzwang")
    assert "`zugzwang`" in question.content and "Blitz Siam → India" in question.content
    stored = Path(club.settings["RISKBOT_DATABASE"])
    assert not any(b"zugzwang" in f.read_bytes() for f in stored.parent.glob(f"{stored.name}*"))
    await club.wait(minutes=16)
    assert "lapsed" in (await tap(first, question, "That is my plan")).content
    assert "got no answer" in (await club.write(first, "go")).content


async def test_words_that_only_end_the_turn_add_to_the_plan_and_only_clear_drops_it(club):
    first, *_ = await begun(club)
    for ending in ("ok done", "I'm done", "end turn please", "oh and then end"):
        assert "Place all" in (await club.write(first, "all on Siam, take India")).content
        await club.write(first, ending)
        assert len(await plan_of(club, first)) == 3
    await club.write(first, "can I clear?")
    assert await plan_of(club, first)
    await club.write(first, "Clear my plan.")
    assert not await plan_of(club, first)


async def test_wait_holds_a_plan_that_would_be_played(club):
    _, second, _ = await begun(club)
    await club.write(second, "all on Peru, done")
    await club.write(second, "go")
    assert "Say `wait`" in (await club.write(second, "hmm not sure")).content
    assert "Play it for me" in labels(await club.write(second, "no, wait!"))


async def test_a_second_ready_confirms_a_plan_with_no_attack(club):
    first, *_ = await begun(club, "turns=together")
    await club.write(first, "all on Siam")
    assert "Confirm" in labels(await club.write(first, "ready"))
    assert "You are ready" in (await club.write(first, "ready")).content


async def test_choosing_the_game_for_go_plays_no_plan_that_has_changed_since(club):
    first, *_ = await begun(club)
    await second_game(club, first)
    await club.slash(first, "plan", "all on China")
    question, game = await club.write(first, "go"), await club.game()
    await club.slash(first, "plan", TURN)
    assert "has changed" in (await tap(first, question, "#1")).content
    assert await club.game() == game


async def test_a_misspelling_is_said_to_be_one(club):
    first, *_ = await begun(club)
    answer = await club.write(first, "all on Siam then take Indonesa")
    assert "I have read `Indonesa` as Indonesia." in answer.content


@pytest.mark.parametrize(
    "text",
    ["should I take India?", "don't attack India", "thanks!", "x " * 999, "@everyone"],
)
async def test_what_is_no_order_leaves_the_old_plan(club, text):
    first, *_ = await begun(club)
    await club.write(first, TURN)
    game, old = await club.game(), await plan_of(club, first)
    answer = await club.write(first, text)
    assert "as it was" in answer.content
    assert (await club.game(), await plan_of(club, first)) == (game, old)


async def test_requests_are_answered(club):
    first, *_ = await begun(club)
    assert (await club.write(first, "Map")).attachments
    for text, expected in {
        "show me my cards please": "Your cards",
        "odds Siam India": "to win",
        "what are the odds of 10 vs 6?": "80.8%",
        "status?": "income",
        "/help": "plain words",
        "plan": "is empty",
        "go": "no plan yet",
        "ok go": "say just `go`",
        "go?": "say just `go`",
    }.items():
        assert expected in (await club.write(first, text)).content, text


async def test_somebody_with_no_game_gets_one_line(club):
    for text in ("hello", "go", "help"):
        assert "/risk new" in (await club.write(club.fay, text)).content


async def test_with_several_games_a_reply_says_which_and_otherwise_it_asks(club):
    first, *_ = await begun(club)
    other = await second_game(club, first)
    assert "Drunken Risk" in (await club.write(first, "status", replying_to=other)).content

    question = await club.write(first, TURN)
    assert question.content.startswith("Which game?") and not await plan_of(club, first)
    planner = await tap(first, question, "#1")
    assert len(await plan_of(club, first)) == 3
    assert "took India" in (await club.write(first, "go", replying_to=planner)).content


async def test_order_commands_work_in_a_dm_by_the_same_rule(club):
    first, *_ = await begun(club)
    assert (await first.user.autocomplete("place", "order", "Si"))[0]["value"].startswith("Siam")
    assert "You placed 3" in (await first.user.slash("place", order="Siam")).response.content
    assert club.said("placed 3 on Siam")

    await second_game(club, first)
    question = (await first.user.slash("attack", order="Siam India blitz move all")).response
    assert not (await club.game()).go.attacked
    assert "You took India" in (await tap(first, question, "#1")).content


async def test_game_commands_work_in_a_teams_thread(club):
    first, *_ = await begun(club, "teams=2", players=4)
    table = await club.table()
    team = next(team for team in table.teams if table.colour_of(first.id) in team)
    thread = next(t for t in club.channel.threads if t.id == table.team_threads[team[0]])
    assert (await first.slash(thread, "map")).response.attachments
    placed = (await first.slash(thread, "place", order="Siam")).response
    assert placed.ephemeral and club.said("placed 3 on Siam")
    assert "End turn" in labels((await first.slash(thread, "turn")).response)


async def test_a_flood_is_refused_and_go_does_not_overtake_its_plan(club):
    first, *_ = await begun(club)
    game, backend, dm = await club.game(), club.env.backend, first.user.dm_channel
    with club.env.time_context():
        for text in (TURN, "go", *["map"] * 8):
            backend.create_message(dm.id, first.id, text)
    await asyncio.sleep(0)
    await club.wait(seconds=5)
    answers = [each.content for each in club.dms(first)]
    assert any("Slow down" in each for each in answers)
    assert any("still reading" in each for each in answers)
    assert await club.game() == game


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("classic", "turns=together"),
        ("classic", "Tabletop"),
        ("zombies", ""),
        ("drunken", ""),
        ("middle-earth", ""),
    ],
)
@pytest.mark.slow_after_first_case
async def test_no_text_but_go_or_ready_changes_a_game(club, game, rules):
    chance = Random(game + rules)
    await club.start(3, game, rules)
    lines = (Path(__file__).parents[1] / "plans/sentences.jsonl").read_text("utf-8").splitlines()
    words = " ".join(json.loads(line)["text"] for line in lines).split()
    near_misses = ["go?", "ok go", "go go", "not ready", "/end", "undo", "resign", "yes", "done"]
    members, plans = await club.in_turn_order(), 0
    # One has let a plan go already, since changing that is the likeliest way to move an army.
    await club.write(members[1], "claim any, spread" if "Table" in rules else "spread, done")
    await club.write(members[1], "go")
    before = await club.table()
    for _ in range(16):
        member = chance.choice(members[:2])
        seen, colour = before.game, before.colour_of(member.id)
        own = chance.choice(seen.territories_of(colour) or seen.board.names)
        target = chance.choice(seen.board.neighbours[own])
        text = chance.choice(
            [
                *[
                    f"all on {own}",
                    f"all on {own}, take {target} from {own}, done",
                    f"claim {own}",
                    f"{own} pls",
                ],
                *["spread", chance.choice(near_misses), chance.choice(near_misses)],
                " ".join(chance.sample(words, 4)),
            ]
        )
        plans += "`1`" in (await club.write(member, text)).content
        after = await club.table()
        assert (after.head, after.game) == (before.head, before.game), text
    assert plans

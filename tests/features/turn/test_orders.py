import asyncio
import re

import discord
import pytest

from bot.engine import Refusal
from bot.features.turn.playing import Playing
from bot.games.registry import verbs
from bot.tables.table import Caller
from bot.ui.formatting import with_names
from bot.ui.narration import narrate
from tests.offline import labels, picture_of


async def test_attack_alaska_kamchatka_3_works_exactly_as_typed(club):
    await club.start(2)
    first, _ = await club.arrange({"Alaska": 9}, {"Kamchatka": 5})

    reply = await club.slash(first, "attack", "Alaska Kamchatka 3")

    game = await club.game()
    lost = 9 - game.armies["Alaska"], 5 - game.armies["Kamchatka"]
    assert sum(lost) == 2
    assert not reply.ephemeral
    assert re.search(r"Alaska → Kamchatka: `\d \d \d` against `\d \d`", reply.content)
    assert f"Lost {lost[0]}, killed {lost[1]}." in reply.content
    assert "You may attack" not in reply.content
    assert (await picture_of(reply)).width == 1600
    assert "End turn" in labels(reply)


@pytest.mark.parametrize(
    ("command", "order", "cause"),
    [
        ("attack", "Alaska Peru", "Alaska does not border Peru"),
        ("attack", "Alaska Kamchatka 0", "1 to 3 dice"),
        ("attack", "x" * 6000, "too long"),
        ("attack", "@everyone **hi**", "mention"),
        ("place", "Alaska 3", "cannot place"),
        ("fortify", "Alaska Alberta -1", "At least one"),
        ("evacuate", "Alaska Alberta", "has no zombies"),
    ],
    ids=range(7),
)
async def test_a_bad_order_is_refused_privately_and_changes_nothing(club, command, order, cause):
    await club.start(2)
    first, _ = await club.arrange({"Alaska": 9, "Alberta": 1})
    before = await club.table()

    reply = await club.slash(first, command, order)

    assert reply.ephemeral
    assert cause in reply.content
    assert "You could try `/attack" in reply.content
    assert len(reply.content) < 400
    assert await club.table() == before


async def test_orders_out_of_turn_or_out_of_place_are_refused(club):
    assert "no game in this channel" in (await club.slash(club.ada, "end")).content
    await club.slash(club.ada, "risk new")
    assert "has not started" in (await club.slash(club.ada, "map")).content
    await club.slash(club.bob, "risk join")
    await club.slash(club.ada, "risk start")
    first, second = await club.in_turn_order()
    assert f"waiting for 🔺 **{first.name}**" in (await club.slash(second, "end")).content.replace(
        "🔷", "🔺"
    )
    assert "not playing" in (await club.slash(club.fay, "attack", "Alaska Kamchatka")).content


async def test_a_misspelling_is_asked_about_and_the_answer_is_one_tap(club):
    await club.start(2)
    first, _ = await club.arrange({"Alaska": 9}, {"Kamchatka": 5})
    question = await club.slash(first, "attack", "Alaska Kamchatca 2")
    assert question.ephemeral
    assert not (await club.game()).go.attacked

    await club.tap(first, question, "Alaska to Kamchatka 2")

    assert re.search(r"Kamchatka: `\d \d` against", club.last.response.content)
    assert club.said("in Kamchatka (lost")


async def test_two_orders_at_once_are_applied_one_after_the_other(club):
    await club.start(2)
    first, _ = await club.arrange({"Alaska": 1, "Peru": 1}, to_place=5)
    caller = Caller(first.id, first.name, first.name, club.channel.id, club.guild.id)

    with club.env.time_context():
        orders = [
            club.bot.parts[Playing].order(caller, verbs()["place"], text)
            for text in ("Alaska 3", "Peru 3", "Peru 2")
        ]
        outcomes = await asyncio.gather(*orders, return_exceptions=True)

    assert [isinstance(outcome, Refusal) for outcome in outcomes] == [False, True, False]
    game = await club.game()
    assert (game.armies["Alaska"], game.armies["Peru"]) == (4, 3)


async def test_an_unexpected_error_is_logged_and_told_and_changes_nothing(club, monkeypatch):
    await club.start(2)
    first, _ = await club.arrange({"Alaska": 9})
    before = await club.table()

    async def broken(*arguments):
        raise RuntimeError("secret detail")

    monkeypatch.setattr("db.entries.add", broken)
    reply = await club.slash(first, "attack", "Alaska Kamchatka")

    club.expected_errors = 1
    assert reply.ephemeral
    assert "The game is as it was" in reply.content
    assert "secret detail" not in reply.content
    assert await club.table() == before


async def test_a_move_whose_reply_is_lost_still_reaches_the_channel(club):
    await club.start(2)
    first, _ = await club.arrange({"Alaska": 1}, to_place=3)
    club.env.inject_error("PATCH", "/webhooks/*", status=503)
    await first.slash(club.channel, "place", order="Alaska")
    assert not club.said("placed 3 on Alaska")
    await club.wait(minutes=2)
    assert len(club.said("placed 3 on Alaska")) == 1


async def test_games_in_two_channels_and_a_thread_keep_apart(club):
    await club.start(2)
    first_channel, before = club.channel, await club.game()
    thread = await club.bot.get_channel(first_channel.id).create_thread(
        name="side", type=discord.ChannelType.public_thread
    )
    for channel in (club.guild.create_text_channel("other"), *first_channel.threads):
        club.channel = channel
        await club.env.settle()
        await club.start(2, "drunken")
        await club.play_a_move()
    assert club.channel.id == thread.id
    club.channel = first_channel
    assert await club.game() == before


async def test_a_players_name_stays_text(club):
    user = club.env.create_user("mallory", global_name="@everyone **[x](https://a.example)** {by}")
    lobby = await club.slash(club.ada, "risk new")
    await club.slash(club.guild.add_member(user), "risk join")
    for text in (lobby.content, (await club.slash(club.ada, "risk start")).content):
        assert "@everyone" not in text
        assert "https://" not in text
        assert r"\*\*\[x\]" in text


async def test_starting_armies_placed_together_stay_hidden_until_all_are_placed(club):
    await club.start(2, rules="setup=deal")
    table = await club.table()
    own = table.game.territories_of(table.colour_of(club.ada.id))[0]
    neutral = table.game.territories_of("neutral")[0]
    told = len(club.public())

    assert (await club.slash(club.ada, "place", f"{own} 5")).ephemeral
    assert len(club.public()) == told
    assert f"{own} 6" in (await club.slash(club.ada, "board")).content
    assert f"{own} 1" in (await club.slash(club.bob, "board")).content
    assert (
        "for the neutral side"
        in (await club.slash(club.bob, "place", f"neutral {neutral} 2")).content
    )
    await club.slash(club.ada, "undo")
    assert f"{own} 1" in (await club.slash(club.ada, "board")).content

    while not (await club.game()).round:
        await club.play_a_move()
    game = await club.game()
    assert [game.armies_of(side) for side in (*game.players, "neutral")] == [40, 40, 40]


async def test_undo_takes_back_a_placement_and_a_move_in_but_never_dice(club):
    await club.start(2)
    first, second = await club.arrange({"Alaska": 30}, to_place=3)
    before = await club.game()
    await club.slash(first, "place", "Alaska 3")
    assert "nothing to undo" in (await club.slash(second, "undo")).content
    assert "Taken back" in (await club.slash(first, "undo")).content
    assert await club.game() == before

    await club.slash(first, "place", "Alaska")
    await club.slash(first, "attack", "Alaska Kamchatka blitz")
    conquered = await club.game()
    await club.slash(first, "occupy", "all")
    await club.slash(first, "undo")
    assert await club.game() == conquered
    assert "cannot be undone" in (await club.slash(first, "undo")).content

    await club.slash(first, "occupy", "min")
    await club.slash(first, "end")
    assert "Your new card" in club.last.followups[0].content
    assert club.last.followups[0].ephemeral
    assert "cannot be undone" in (await club.slash(first, "undo")).content


async def test_ending_without_attacking_and_resigning_each_ask_once(club):
    await club.start(3)
    first, second, third = await club.arrange({"Alaska": 5}, {"Peru": 1})
    question = await club.slash(first, "end")
    assert question.ephemeral
    assert await club.on_turn() is first
    await club.tap(first, question, "Confirm")
    assert await club.on_turn() is second

    question = await club.slash(third, "resign")
    assert not (await club.game()).out
    await club.tap(third, question, "Confirm")
    assert club.said("leaves the game")
    assert await club.on_turn() is second


async def test_a_player_who_holds_a_set_is_reminded_in_private(club):
    await club.start(2)
    first, _ = await club.arrange({"Alaska": 1}, to_place=3, hands=[["Peru", "Japan", "India"]])
    reply = await club.slash(first, "place", "Alaska 1")
    (reminder,) = club.last.followups
    assert reminder.ephemeral
    assert "You hold a set worth 4" in reminder.content
    assert "trade" not in reply.content.casefold() + " ".join(labels(reply)).casefold()
    assert (await club.suggestions(first, "trade"))[0] == "best"


async def test_the_commands_that_show_things_answer_privately(club):
    await club.start(2)
    first, second = await club.arrange({"Alaska": 11}, {"Kamchatka": 10}, hands=[["Peru", "*"]])
    shown = {
        ("odds", "alaska kam"): "56.8%",
        ("odds", "11 vs 10"): "56.8%",
        ("odds", "5000 5000"): "up to 2,000",
        ("odds", "Alaska Peru"): "does not border",
        ("zoom", "europe"): "**Europe** is worth 5",
        ("zoom", "t17"): "Northern Europe",
        ("zoom", "17"): "`t17` Northern Europe",
        ("zoom", "43"): "numbered 1 to 42",
        ("cards", None): "`1` Peru (cavalry), `2` Wild",
        ("status", None): "1 territory, 11 armies, 2 cards, income 3",
        ("board", None): "Alaska 11",
        ("log", None): "Turn order",
        ("map", None): "You may attack",
        ("replay", None): "so far",
        ("risk rules", None): "house decision",
        ("risk help", None): "`/attack Alaska to ",
    }
    for (command, order), expected in shown.items():
        reply = await club.slash(first, command, order)
        texts = [reply.content, *(followup.content for followup in club.last.followups)]
        assert reply.ephemeral
        assert any(expected in text for text in texts), (command, texts)
    assert "Peru" not in (await club.slash(second, "cards")).content


async def test_the_log_pages_back_to_the_start_without_losing_a_line(club):
    await club.start(3)
    await club.fast_forward(lambda game: game.round == 3)
    page = await club.slash(club.fay, "log")
    lines = page.content.splitlines()
    while "Older" in labels(page):
        page = await club.tap(club.fay, page, "Older")
        lines = page.content.splitlines() + lines
    table = await club.table()
    entries = await club.bot.tables.history(table).standing()
    assert len(lines) > 50
    assert lines == [with_names(table, line) for line in narrate(table, entries, None)]

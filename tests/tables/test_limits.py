"""What one member can cost the bot has limits, which real play does not reach."""

import pytest

from bot import ai
from bot.engine import Resign, SeededDice, apply, view
from bot.features.lobby import limits as opening_limits
from bot.tables import saving
from bot.tables.saving import MOST_CHANGES_A_DAY
from tests.offline import labels


async def duel_in_a_thread(club, host):
    """Returns the reply to `/risk new`."""
    parent, reply = club.channel, await club.slash(host, "risk new", thread=True, rules="players=2")
    if "Open the lobby" in labels(reply):
        club.channel = parent.threads[-1]
        await club.slash(club.cy, "risk join")
    club.channel = parent
    return reply


async def test_a_member_is_in_only_so_many_games_that_they_open_more(club, monkeypatch):
    monkeypatch.setattr(opening_limits, "MOST_GAMES", 4)
    await club.grant_as_invited(attach_files=False)
    for _ in range(4):
        await duel_in_a_thread(club, club.bob)
    assert "in 4 games" in (await duel_in_a_thread(club, club.bob)).content
    for command in "risk new", "risk practise":
        assert "in 4 games" in (await club.slash(club.bob, command)).content
    assert len(club.channel.threads) == 4
    assert "Open the lobby" in labels(await duel_in_a_thread(club, club.dee))


@pytest.mark.slow
async def test_opening_and_cancelling_lobbies_has_a_daily_limit_but_not_for_moderators(club):
    await club.grant_as_invited(attach_files=False)
    for member, is_limited in (club.bob, True), (club.ada, False):
        for _ in range(opening_limits.MOST_OPENED_A_DAY):
            await club.slash(member, "risk new")
            await club.slash(member, "risk leave")
            await club.wait(seconds=10)
        assert ("30 games a day" in (await club.slash(member, "risk new")).content) == is_limited
    await club.slash(club.ada, "risk leave")
    await club.wait(days=1)
    assert "Join" in labels(await club.slash(club.bob, "risk new"))


async def test_a_setting_that_changes_nothing_adds_nothing_to_the_log(club):
    await club.start(2)
    await club.slash(club.bob, "risk settings", defence=1)
    head = (await club.table()).head
    await club.slash(club.bob, "risk settings", defence=1)
    assert (await club.table()).head == head


async def test_changes_back_and_forth_are_refused_past_the_limit_and_play_goes_on(club):
    await club.start(2, rules="clock=off")
    member, head = await club.on_turn(), (await club.table()).head
    for number in range(MOST_CHANGES_A_DAY + 1):
        reply = await club.slash(member, "risk settings", defence=1 + number % 2)
        await club.wait(seconds=2)
    assert "which is the limit" in reply.content
    assert (await club.table()).head == head + MOST_CHANGES_A_DAY
    await club.pass_turn()
    await club.wait(days=1)
    assert "limit" not in (await club.slash(member, "risk settings", defence=1)).content


@pytest.mark.parametrize("way_out", ["plan", "resign"])
async def test_a_player_at_the_limit_of_moves_is_not_stuck(club, monkeypatch, way_out):
    monkeypatch.setattr(saving, "MOST_MOVES_A_DAY", 2)
    await club.start(3)
    first, *_ = await club.arrange({"Alaska": 3}, {"Peru": 1}, to_place=5)
    for _ in range(3):
        reply = await club.slash(first, "place", "Alaska 1")
    assert "which is the limit" in reply.content and (await club.game()).armies["Alaska"] == 5
    if way_out == "plan":
        await club.tap(first, await club.slash(first, "plan", "place Alaska; end"), "Go")
    else:
        await club.confirm(first, "resign")
    assert await club.on_turn() is not first


async def test_experts_stop_thinking_hard_once_the_last_person_has_left(club):
    await club.slash(club.bob, "risk new", rules="rounds=2")
    for _ in range(3):
        await club.slash(club.bob, "risk computer", level="expert")
    await club.slash(club.bob, "risk start")
    await club.confirm(club.bob, "resign")

    table = await club.table()
    history = club.bot.tables.history(table)
    log = await history.standing()
    left = next(e.number for e in log if any(isinstance(a, Resign) for a in e.actions))
    goes = [entry for entry in log if entry.number > left and entry.actions]
    assert table.status == "finished" and len(goes) >= 3
    for entry in goes:
        game = await history.position(entry.follows)
        dice = SeededDice(table.seeds[-1].secret, entry.number)
        for action in entry.actions:
            assert action == ai.choose(view(game, entry.seat), entry.seat, "strong")
            game, _ = apply(game, action, dice)


async def test_a_holiday_in_every_game_counts_in_each(club, monkeypatch):
    monkeypatch.setattr(saving, "MOST_CHANGES_A_DAY", 1)
    await club.start(2)
    for length in "1 hour", "2 hours":
        reply = await club.slash(club.bob, "risk holiday", length=length, everywhere=True)
    assert "which is the limit" in reply.content

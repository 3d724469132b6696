"""The channel has one message a turn, which says what a friend would say."""

import re
import unicodedata

import pytest
from msgspec.structs import replace

from bot.engine.variants.zombies.state import ZOMBIES
from bot.features.history.pictures import chart_series, turn_starts
from tests.offline import labels

PATH = ("Kamchatka", "Japan", "Mongolia", "China")


def since(club, earlier):
    return [message for message in club.public() if message.id not in {m.id for m in earlier}]


async def test_a_typed_turn_with_four_conquests_leaves_one_short_message(club):
    await club.start(3)
    first, second, third = await club.arrange({"Alaska": 40}, {"Peru": 1}, to_place=3)
    await club.pass_turn(), await club.pass_turn(), await club.pass_turn()
    earlier = club.public()
    await club.slash(first, "place", "Alaska")
    for origin, target in zip(("Alaska", *PATH), PATH, strict=False):
        reply = await club.slash(first, "attack", f"{origin} {target} blitz")
        assert reply.content.count("🎲") == 1
        assert f"🎲 {origin} → {target}: " in reply.content
        assert "▶️" in reply.content
        assert [message.id for message in since(club, earlier)] == [reply.id]
        await club.slash(first, "occupy", "all")
    await club.slash(first, "end")
    (turn,) = since(club, earlier)
    assert len(turn.content) < 250
    assert "took Kamchatka, Japan, Mongolia and China from" in turn.content
    assert [turn.content.count(member.name) for member in (first, second)] == [1, 1]
    assert "is next, with 3 armies" in turn.content
    assert not [hint for hint in ("▶️", "🎲", "<t:", "`/", "</") if hint in turn.content]
    assert turn.attachments
    assert (await club.slash(third, "log")).content.count(" against ") == 4


async def tap_a_turn(club):
    member, go = await club.on_turn(), (await club.game()).go.number
    panel = await club.slash(member, "turn")
    while (await club.game()).go.number == go:
        attacked = (await club.game()).go.attacked
        wanted = ("Confirm", "+", "Move in all", "All", *["Blitz"] * (not attacked), "End turn")
        label = next(w for w in wanted if any(each.startswith(w) for each in labels(panel)))
        panel = await club.tap(member, panel, label)


async def test_a_round_of_five_by_buttons_leaves_five_messages_that_are_never_edited_again(club):
    await club.start(5)
    earlier, left = club.public(), []
    for _ in range(5):
        await tap_a_turn(club)
        left.append(club.public()[-1])
        await club.wait(hours=3)
    now = since(club, earlier)
    assert [(m.id, m.content) for m in now] == [(m.id, m.content) for m in left]
    assert all(len(message.attachments) == 1 for message in now)
    assert all("is next" in message.content for message in now)


async def test_a_live_message_too_old_to_edit_is_replaced_with_its_story(club):
    await club.start(3)
    first, *_ = await club.arrange({"Alaska": 40}, {"Peru": 1})
    old = await club.slash(first, "attack", "Alaska Kamchatka blitz move all")
    await club.wait(hours=2)
    await club.restart()
    await club.tap(first, await club.slash(first, "turn"), "End turn")
    (turn,) = club.said("took Kamchatka")
    assert turn.id != old.id
    assert "is next" in turn.content


async def test_a_continent_won_and_one_broken_are_told_once(club):
    await club.start(3)
    australia = dict.fromkeys(("Indonesia", "New Guinea", "Western Australia"), 20)
    first, *_ = await club.arrange(australia, {"Peru": 1})
    await club.slash(first, "attack", "New Guinea, Eastern Australia blitz move all")
    await club.slash(first, "attack", "Indonesia Siam blitz move all")
    await club.slash(first, "end")
    await club.pass_turn()
    (turn,) = club.said("Australia (+2)")
    assert re.search(rf"Australia \(\+2\) now belongs to . \*\*{first.name}", turn.content)
    assert "Asia is broken" in turn.content


async def test_a_capital_taken_is_news_and_a_rival_one_short_is_warned_of(club):
    await club.start(3, rules="goal=capitals")
    await club.fast_forward(lambda game: game.round == 1)
    game = await club.game()
    own, near, far = [marker.territory for marker in game.rules.markers(game)]
    origin = next(name for name in game.board.neighbours[near] if name != far)
    first, second, _ = await club.arrange({own: 1, origin: 40}, {far: 1})
    reply = await club.slash(first, "attack", f"{origin}, {near} blitz move all")
    assert f"{near}, a capital, has passed from" in reply.content
    assert f"Only the capital {far} keeps" in reply.content
    await club.slash(first, "end")
    assert f"Only the capital {far} keeps" in club.dms(second)[-1].content
    assert f"you: {far}" in club.dms(second)[-1].content


async def test_continents_won_in_one_turn_share_a_line(club):
    await club.start(3)
    held = ("Indonesia", "New Guinea", "Western Australia", "Peru", "Brazil", "Venezuela")
    first, *_ = await club.arrange(dict.fromkeys(held, 20), {"Japan": 1})
    await club.slash(first, "attack", "New Guinea, Eastern Australia blitz move all")
    reply = await club.slash(first, "attack", "Peru Argentina blitz move all")
    assert "South America (+2) and Australia (+2) now belong to" in reply.content


@pytest.mark.parametrize("goal", ["capitals", "missions", "70%"])
@pytest.mark.slow_after_first_case
async def test_a_finished_game_no_longer_says_how_to_win(club, goal):
    await club.start(3, rules=f"goal={goal}")
    advice = (await club.game()).rules.notes(await club.game())[0][:20]
    await club.fast_forward(lambda game: game.outcome, "strong")
    (ending,) = club.said("The game is over")
    assert advice not in ending.content


async def test_every_turn_of_the_last_round_says_so_and_the_channel_hears_once(club):
    await club.start(2, rules="rounds=2")
    first, second = await club.in_turn_order()
    assert "Round 1 of 2" in (await club.slash(first, "turn")).content
    for _ in range(3):
        await club.pass_turn()
    assert all("Round 2 is the last" in club.dms(m)[-1].content for m in (first, second))
    assert 1 <= len(club.said("Round 2 is the last. Then")) <= 2


async def test_a_mission_shows_its_progress_to_its_owner_alone(club):
    await club.start(3, rules="goal=missions")
    for member in club.members[:3]:
        for command in ("turn", "status", "cards"):
            assert "🎯" in (await club.slash(member, command)).content
    assert "🎯" not in (await club.slash(club.fay, "status")).content
    assert not club.said("🎯")


async def test_undo_says_what_it_took_back_until_the_next_order(club):
    await club.start(3)
    first, *_ = await club.arrange({"Alaska": 4, "Peru": 1}, {"Japan": 1}, to_place=3)
    await club.slash(first, "place", "Alaska 2")
    undone = await club.slash(first, "undo")
    assert "Taken back:" in undone.content
    assert undone.content.count("placed 2 on Alaska") == 1
    assert "Alaska" not in (await club.slash(first, "place", "Peru 1")).content.split("▶️")[0]
    panel = await club.tap(first, await club.slash(first, "turn"), "Undo")
    assert "Taken back: You placed 1 on Peru." in panel.content


async def test_the_fingerprint_is_short_in_the_channel_and_whole_in_the_status(club):
    start = await club.start(2)
    status = await club.slash(club.bob, "status")
    assert "sealed" not in status.content
    whole = (await club.tap(club.bob, status, "Dice seal")).content.split("sealed as `")[1][:64]
    assert f"`{whole[:12]}…`" in start.content
    assert int(whole, 16)


async def test_plain_text_has_no_emoji_in_dms_or_private_answers(club):
    await club.start(2, "zombies")
    first, second = await club.in_turn_order()
    await club.choose(second, await club.slash(second, "risk settings"), "Plain")
    await club.pass_turn()

    def emoji_in(message):
        return [c for c in message.content if unicodedata.category(c) == "So" or c in "\ufe0f→"]

    answers = [await club.slash(second, command) for command in ("turn", "status", "log", "board")]
    assert not [found for each in (club.dms(second)[-1], *answers) for found in emoji_in(each)]
    assert f"**{first.name}**" in answers[1].content
    assert emoji_in(await club.slash(first, "status"))
    await club.slash(second, "risk settings", plain=False)
    assert emoji_in(await club.slash(second, "status"))


async def test_the_board_by_continent_has_front_lines_and_numbers(club):
    await club.start(3, rules="fog=on")
    first, *_ = await club.arrange({"Alaska": 4, "Alberta": 2}, {"Kamchatka": 7})
    listing = (await club.slash(first, "board", by="continent")).content
    assert "**North America** (+5)" in listing
    assert "`t1` Alaska 4" in listing
    assert "Front: Alaska faces Kamchatka 7 and Northwest Territory 1." in listing
    assert "Peru 1" not in listing


async def with_zombies(club, own, zombies):
    await club.start(3, "zombies")
    members = await club.arrange(own, {"Peru": 1})
    async with club.change() as change:
        game = change.table.game
        owners = game.owners | dict.fromkeys(zombies, ZOMBIES)
        change.log("start", replace(game, owners=owners, armies=game.armies | zombies))
    return members


async def test_the_forecast_has_whole_chains_and_warns_of_a_horde(club):
    own = {"Siam": 2, "India": 3, "Middle East": 4}
    first, *_ = await with_zombies(club, own, {"Indonesia": 9, "Iceland": 20})
    forecast = (await club.slash(first, "map")).content
    assert "9 zombies in Indonesia → Siam → India → Middle East" in forecast
    assert "Iceland become a Horde" in forecast
    assert forecast.count("The outbreak comes first, and may change this.") == 1
    assert "your Siam, India and Middle East" in (await club.slash(first, "turn")).content


async def test_a_move_that_would_draw_a_stack_says_so(club):
    own = {"Siam": 1, "India": 9, "New Guinea": 3}
    first, *_ = await with_zombies(club, own, {"Indonesia": 9})
    warning = "That draws 9 zombies in Indonesia towards Siam."
    assert warning in (await club.slash(first, "plan", "fortify India Siam 8")).content
    await club.slash(first, "plan", "clear")
    await club.slash(first, "fortify", "India Siam 8")
    assert warning in club.last.followups[-1].content


async def test_an_evacuation_is_no_loss_in_the_next_briefing(club):
    first, *_ = await with_zombies(club, {"Siam": 2, "India": 3, "Japan": 1}, {"Indonesia": 1})
    await club.slash(first, "evacuate", "Siam India")
    await club.pass_turn(), await club.pass_turn()
    assert "Zombie Hordes, round 2" in club.dms(first)[-1].content
    assert "Siam" not in club.dms(first)[-1].content


async def test_a_first_briefing_has_the_losses_of_the_first_round(club):
    await club.start(2, rules="setup=deal placement=together")
    await club.fast_forward(lambda game: game.round == 1)
    _, second = (await club.game()).players
    held = set((await club.game()).territories_of(second))
    await club.fast_forward(lambda game: game.go.player == second)
    lost = held - set((await club.game()).territories_of(second))
    briefing = club.dms(await club.member_of(second))[-1].content
    assert lost
    assert all(name in briefing.split("You lost")[1] for name in lost)


async def test_the_ending_ranks_everyone_with_scores_and_ratings(club):
    await club.start(3, rules="rounds=2")
    holdings = {"Alaska": 40}, {"Peru": 1, "Japan": 1, "Siam": 1}
    first, second, third = await club.arrange(*holdings)
    await club.slash(first, "attack", "Alaska Kamchatka blitz move all")
    for _ in range(6):
        await club.pass_turn()
    (ending,) = club.said("The whole war")
    order = ending.content.splitlines()[1:4]
    for line, member, held in zip(order, (third, second, first), (37, 3, 2), strict=True):
        assert f"**{member.name}**: {held} territor" in line
    rating = order[0].split("rating ")[1]
    assert f"(+{int(rating.split()[0]) - 1000})" in rating
    assert rating.split()[0] in (await club.slash(third, "risk stats")).content
    table = await club.table()
    entries = await (history := club.bot.tables.history(table)).standing()
    series = chart_series(table, entries, await history.positions(turn_starts(entries)))
    assert [len(each.armies_by_round) for each in series] == [2, 2, 2]

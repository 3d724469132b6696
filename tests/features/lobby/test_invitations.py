"""Invitations hold their seats, and a private table is for those who have one."""

from bot.engine.turn.timeouts import Vacate
from tests.offline import labels


async def invite_by_menu(club, lobby, *members):
    route = f"invite|{(await club.table()).id}"
    return (await club.ada.select(lobby, list(members), custom_id=route)).response


async def test_a_stranger_cannot_take_a_held_seat_until_it_is_free_again(club):
    lobby = await club.slash(club.ada, "risk new", rules="players=4")
    await club.slash(club.ada, "risk invite", player=club.bob, second=club.cy, third=club.dee)
    invitation = club.said("invites you")[-1]
    assert "held for invited" in (await club.slash(club.eve, "risk join")).content
    assert "invites you to Classic Risk" in (await club.slash(club.bob, "risk games")).content

    await club.tap(club.bob, invitation, "Decline")
    assert "**bob** has declined" in club.dms(club.ada)[-1].content
    await club.slash(club.eve, "risk join")
    assert "held for invited" in (await club.slash(club.fay, "risk join")).content

    await club.choose(club.ada, lobby, "Withdraw the invitation to cy")
    assert (await club.table()).free_seats == 1
    await club.slash(club.fay, "risk join")
    await club.tap(club.dee, invitation, "Accept")
    assert (await club.table()).status == "playing"
    assert club.dms(club.dee)


async def test_a_hold_ends_after_two_days_that_the_bot_was_up_and_the_invitee_hears_of_the_start(
    club,
):
    await club.slash(club.ada, "risk new", rules="players=2")
    await club.slash(club.ada, "risk invite", player=club.bob)
    await club.wait(days=1)
    await club.restart(down_for=2 * 86400)
    await club.wait(hours=23)
    assert "held for invited" in (await club.slash(club.eve, "risk join")).content

    await club.wait(hours=2)
    assert not club.said("seats are held")
    await club.slash(club.eve, "risk join")
    assert club.said(f"<@{club.bob.id}> The game that you were invited to has started")
    assert not club.dms(club.bob)


async def test_a_host_fills_a_private_table_from_its_menus(club):
    lobby = await club.slash(club.ada, "risk new", rules="players=3")
    lobby = await club.choose(club.ada, await club.choose(club.ada, lobby, "Private"), "yes")
    assert (
        "invited **bob** and **cy**"
        in (await invite_by_menu(club, lobby, club.bob, club.cy)).content
    )
    for member in club.bob, club.cy:
        await club.tap(member, club.said("invites you")[-1], "Accept")

    assert (await club.table()).status == "playing"


async def test_a_private_game_is_in_no_list_and_gives_no_seat_to_a_stranger(club):
    await club.slash(club.ada, "riskmod settings", hub=club.channel)
    lobby = await club.slash(club.ada, "risk new", rules="private=on", name="Ours")
    await invite_by_menu(club, lobby, club.bob, club.cy)

    async def is_shut():
        await club.wait(minutes=1)
        lists = [
            await club.slash(club.eve, f"risk {each}") for each in ("open", "results", "games")
        ]
        assert "Ours" not in str([each.content for each in (*lists, *club.said("Risk on this"))])
        return "private" in (await club.slash(club.eve, "risk join")).content

    assert await is_shut()
    assert "private" in (await club.choose(club.eve, lobby, "🟩")).content
    await club.slash(club.bob, "risk join")
    await club.slash(club.ada, "risk computer")
    await club.slash(club.ada, "risk start")
    async with club.change() as change:
        change.act(Vacate(change.table.colour_of(club.bob.id)), "table")
    assert await is_shut()
    assert "needs a player" not in (await club.slash(club.eve, "risk find")).content

    await club.slash(club.ada, "risk invite", player=club.dee)
    assert labels(club.said("take over a seat")[-1]) == ["Accept"]
    await club.tap(club.dee, club.said("take over a seat")[-1], "Accept")
    assert (await club.table()).seat_of(club.dee.id)
    for member in club.dee, club.ada:
        await club.confirm(member, "resign")
    await is_shut()


async def test_no_more_seats_are_held_than_there_are(club):
    await club.slash(club.ada, "risk new", rules="players=2")
    await club.slash(club.ada, "risk invite", player=club.bob)
    await club.slash(club.ada, "risk invite", player=club.cy, second=club.dee)
    await club.tap(club.dee, club.said("invites you")[-1], "Decline")

    assert "free again" not in club.dms(club.ada)[-1].content
    assert "No seat is held for **cy**" in club.said("Invited")[0].content
    assert "held for invited" in (await club.slash(club.cy, "risk join")).content


async def test_a_private_game_asks_its_friends_again_and_keeps_its_rematch_to_them(club):
    await club.slash(club.ada, "risk new", rules="private=on")
    await club.slash(club.ada, "risk invite", player=club.bob, second=club.cy, third=club.dee)
    for member in club.bob, club.cy:
        await club.slash(member, "risk join")
    await club.slash(club.ada, "risk start")
    async with club.change() as change:
        change.act(Vacate(change.table.colour_of(club.bob.id)), "table")
    await club.slash(club.ada, "risk invite", player=club.dee)
    assert club.said("invites you to take over a seat")

    await club.confirm(club.ada, "riskmod reset")
    ending = next(each for each in club.public() if "Rematch" in labels(each))
    assert "was private" in (await club.tap(club.eve, ending, "Rematch")).content
    await club.confirm(club.ada, "risk forget")
    await club.slash(club.ada, "riskmod restore")
    assert (await club.table()).host

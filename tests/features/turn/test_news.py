"""A briefing misses nothing, and repeats nothing."""

from msgspec.structs import replace

from bot.engine import SetOrders, StandingOrders
from bot.engine.modes.missions import Mission, MissionCards
from bot.features.turn.briefing import MOST_ENTRIES_TOLD

HOLDINGS = {"Siam": 60}, {"Japan": 1, "India": 1, "Middle East": 1, "Egypt": 1}, {"Peru": 9}


async def test_the_dm_after_a_half_played_plan_has_the_later_losses_and_the_new_income(club):
    await club.start(3, rules="clock=5m")
    first, second, _ = await club.arrange(*HOLDINGS)
    await club.tap(second, await club.slash(second, "plan", "place Japan"), "Play it for me")
    await club.slash(first, "attack", "Siam India blitz move all")
    await club.end(first)
    assert "You lost India" in club.dms(second)[-1].content
    await club.wait(minutes=5)
    await club.pass_turn()
    await club.slash(first, "place", "India")
    await club.slash(first, "attack", "India Middle East blitz move all")
    await club.end(first)

    dm = club.dms(second)[-1].content
    assert "You lost Middle East" in dm and "You lost India" not in dm
    assert dm.count("Income") == 1 and "for 2 territories" in dm
    panel = (await club.tap(second, await club.slash(second, "turn"), "What happened")).content
    assert "You lost India and Middle East" in panel and "for 2 territories" in panel


async def test_somebody_without_dms_finds_what_happened_before_their_plan_on_the_panel(club):
    await club.start(3)
    first, second, _ = await club.arrange(*HOLDINGS)
    await club.slash(second, "risk settings", reminders="ping")
    await club.tap(second, await club.slash(second, "plan", "place Japan; end"), "Play it for me")
    await club.slash(first, "attack", "Siam India blitz move all")
    await club.end(first)
    assert "You lost India" in (await club.slash(second, "turn")).content


async def test_whoever_is_beaten_by_the_winning_move_is_told_what_they_lost(club):
    await club.start(2, rules="neutral=off")
    everything = dict.fromkeys((await club.game()).owners, 1) | {"Siam": 60}
    first, second = await club.arrange(everything, {"India": 1})
    await club.slash(first, "attack", "Siam India blitz move all")
    assert "You lost India" in club.dms(second)[-1].content


async def test_a_resignation_is_no_conquest_and_its_change_to_a_mission_is_told(club):
    await club.start(3, rules="goal=missions")
    game = await club.game()
    _, hunter, victim = game.players
    held = game.ledger(MissionCards).held | {hunter: Mission(victim=victim)}
    ledgers = game.ledgers_with(replace(game.ledger(MissionCards), held=held))
    first, second, third = await club.arrange(*HOLDINGS[:2], ledgers=ledgers)
    await club.confirm(third, "resign")
    await club.end(first)
    dm = club.dms(second)[-1].content
    assert "leaves the game" in dm and "took" not in dm
    assert "your mission is now to hold 24 territories" in dm
    assert not club.said("your mission")
    assert "your mission" not in (await club.slash(first, "log")).content


async def test_land_that_its_taker_left_to_the_neutral_side_was_lost_to_the_taker(club):
    await club.start(3)
    first, second, _ = await club.arrange(*HOLDINGS)
    await club.slash(first, "attack", "Siam India blitz move all")
    await club.confirm(first, "resign")
    dm = club.dms(second)[-1].content
    assert f"**{first.name}**." in dm and "Neutral" not in dm


async def test_a_timeout_says_that_it_used_the_plans_placements(club):
    await club.start(3, rules="clock=5m")
    first, *_ = await club.arrange(*HOLDINGS, to_place=3)
    await club.slash(first, "plan", "place Siam; attack Siam India")
    await club.wait(minutes=5)
    assert club.said("their plan's placements were made")
    assert "your plan's placements were made" in (await club.slash(first, "turn")).content


async def test_a_very_long_absence_still_tells_every_loss(club):
    await club.start(3)
    first, second, _ = await club.arrange({"Alaska": 60}, {"Kamchatka": 1, "Japan": 1, "Peru": 1})
    await club.slash(first, "attack", "Alaska Kamchatka blitz")
    await club.play_a_move()
    async with club.change() as change:
        colour = change.table.colour_of(first.id)
        for number in range(MOST_ENTRIES_TOLD):
            change.act(SetOrders(colour, StandingOrders(1 + number % 2)), "orders")
    await club.slash(first, "attack", "Kamchatka Japan blitz")

    panel = (await club.slash(second, "turn")).content
    assert "You lost Kamchatka and Japan to" in panel and "You lost 2 armies" in panel


async def test_the_last_dm_offers_nobody_a_seat_in_a_game_that_is_over(club):
    await club.start(2, rules="clock=5m")
    first, second = await club.in_turn_order()
    for _ in range(3):
        await club.pass_turn()
        await club.wait(minutes=5, seconds=1)
    await club.slash(first, "risk win")
    await club.wait(minutes=5, seconds=1)
    await club.slash(first, "risk win")
    assert "wins" in (last := club.dms(second)[-1].content) and "risk join" not in last


async def test_a_checkpoint_brings_back_losses_that_no_dm_has_told(club):
    await club.start(3)
    first, second, _ = await club.arrange(*HOLDINGS)
    await club.slash(club.ada, "riskmod save", name="before")
    await club.slash(first, "attack", "Siam India blitz move all")
    await club.slash(club.ada, "riskmod save", name="after")
    await club.confirm(club.ada, "riskmod load", name="before")
    await club.end(first)
    assert "India" not in club.dms(second)[-1].content.partition("-#")[0]

    await club.confirm(club.ada, "riskmod load", name="after")
    await club.end(first)
    assert "You lost India" in club.dms(second)[-1].content

"""The planner's Suggest button, on the real bot."""

from tests.offline import labels

NEARLY = {"Brazil": 9, "Peru": 1, "Argentina": 1}
OTHERS = {"Venezuela": 1, "Siberia": 30}, {"Japan": 30}


async def test_a_suggestion_fills_the_planner_says_why_and_can_be_played(club):
    await club.start(3, rules="rated=off")
    first, *_ = await club.arrange(NEARLY, *OTHERS, to_place=3)
    before = await club.game()

    planner = await club.tap(first, await club.slash(first, "plan", "show"), "Suggest")

    assert planner.ephemeral
    assert "💡 The expert's plan completes South America (+2 a turn)" in planner.content
    assert "Brazil → " in planner.content
    assert "Suggest" not in labels(planner)
    assert await club.game() == before
    await club.tap(first, planner, "Go")
    assert (await club.game()).armies != before.armies


async def test_a_suggestion_can_be_handed_in_for_a_round_played_together(club):
    await club.start(3, rules="rated=off turns=together")
    first = await club.on_turn()

    planner = await club.tap(first, await club.slash(first, "plan", "show"), "Suggest")
    await club.tap(first, planner, "Ready")

    table = await club.table()
    assert table.game.decision.plans[table.seat_of(first.id).colour]


async def test_a_rated_game_has_no_suggestions_even_from_an_old_button(club):
    await club.start(3, rules="rated=off")
    first, *_ = await club.arrange(NEARLY, *OTHERS, to_place=3)
    old = await club.slash(first, "plan", "show")
    async with club.change() as change:
        change.table.options |= {"rated": "on"}

    assert "Suggest" not in labels(await club.slash(first, "plan", "show"))
    assert "advises only in unrated games" in (await club.tap(first, old, "Suggest")).content
    assert not (await club.table()).seat_of(first.id).plan

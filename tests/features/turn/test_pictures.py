"""Close views, the whole map and the regions, as a player goes between them."""

from io import BytesIO
from random import Random

from PIL import Image

from maps.catalogue import built_in
from maps.loading import encode_map
from renderer.primitives.colours import GOLD
from tests.features.test_secrets import everything_in, with_the_unseen_changed
from tests.offline import labels, picture_of
from tests.renderer.pictures import colours_in

HOME = {"Alaska": 20, "Alberta": 1, "Northwest Territory": 6}


def shown(message):
    (attachment,) = message.attachments
    return attachment.filename.removesuffix(".png"), attachment.description


async def gold_in(message):
    return colours_in((await picture_of(message)).convert("RGB"))[GOLD]


async def test_the_picture_follows_a_turn_from_placing_to_fortifying(club):
    await club.start(2)
    first, second = await club.arrange(HOME, to_place=3)
    panel = await club.slash(first, "turn")
    assert shown(panel)[1].startswith(f"Close view of Alaska ({first.name}, 20). It borders")
    assert f"Kamchatka ({second.name}, 1)" in shown(panel)[1]

    panel = await club.choose(first, panel, "Alberta")
    assert shown(panel)[1].startswith("Close view of Alberta")
    panel = await club.tap(first, panel, "Back")
    panel = await club.tap(first, panel, "+3 on Alaska")
    panel = await club.tap(first, panel, "Blitz Alaska → Kamchatka")
    assert shown(panel)[1].startswith(f"Close view of Kamchatka ({first.name}")
    assert "Changed hands: Kamchatka." in shown(panel)[1]

    panel = await club.tap(first, await club.tap(first, panel, "Fortify…"), "From Northwest")
    target = panel.content.split("**")[1].partition(" (")[0]
    assert shown(panel)[1].startswith(f"Close view of {target}")
    assert shown(await club.tap(first, panel, "All"))[0] == "map"


async def test_one_tap_changes_the_picture_and_keeps_the_text_and_the_moves(club):
    await club.start(2)
    first, _ = await club.arrange(HOME, to_place=3)
    panel = await club.tap(first, await club.slash(first, "turn"), "+3 on Alaska")
    switches, unmarked = {"Whole map", "Continents", "Close view"}, await club.slash(first, "map")

    panel = await club.tap(first, panel, "More")
    assert shown(panel)[0] == "map"
    assert await gold_in(panel) > await gold_in(unmarked) + 2000
    panel = await club.choose(first, panel, "Alaska (23) → Kam")
    text, moves = panel.content, set(labels(panel)) - switches
    for label, name in {"Whole": "map", "Continents": "regions", "Close": "close-view"}.items():
        panel = await club.tap(first, panel, label)
        assert shown(panel)[0] == name
        assert (panel.content, set(labels(panel)) - switches) == (text, moves)


async def test_the_planner_follows_a_path_and_has_the_whole_map_too(club):
    await club.start(2)
    _, second = await club.arrange({"Peru": 1, "Kamchatka": 1, "Japan": 1}, HOME)
    planner = await club.slash(second, "plan", "place Alaska; attack Alaska Kamchatka")
    assert shown(planner)[1].startswith("Close view of Kamchatka")
    text, planner = planner.content, await club.tap(second, planner, "More")
    assert (shown(planner)[0], planner.content) == ("map", text)
    planner = await club.tap_more(
        second, await club.tap(second, planner, "Back"), "Blitz Kamchatka → Japan"
    )
    assert shown(planner)[1].startswith("Close view of Japan")


async def test_anybody_gets_the_continents_from_the_channels_map_in_private(club):
    started = await club.start(2)
    first, _ = await club.arrange(dict.fromkeys(("Peru", "Brazil", "Argentina", "Venezuela"), 2))
    told = len(club.public())

    regions = await club.tap(club.fay, started, "Continents")

    assert regions.ephemeral and len(club.public()) == told
    assert f"South America +2, entrances 2, {first.name} holds all." in shown(regions)[1]
    assert shown(await club.tap(club.fay, regions, "Whole map"))[0] == "map"


async def test_a_board_that_reads_well_whole_and_has_no_regions_needs_no_picture_buttons(club):
    started = await club.start(2, "drunken")
    member = await club.on_turn()
    panel = await club.tap(member, await club.slash(member, "turn"), "More")
    assert shown(panel)[0] == "map"
    assert not {"Whole map", "Continents", "Close view"} & {*labels(panel), *labels(started)}


async def test_under_fog_no_picture_changes_with_what_its_viewer_cannot_see(club):
    await club.start(5, rules="fog=on")
    await club.fast_forward(lambda game: game.round == 2 and game.decision.phase == "attack")
    game, member = await club.game(), await club.on_turn()
    changed, hidden = with_the_unseen_changed(game, game.waiting_for[0], Random(1))

    async def sent(position):
        async with club.change() as change:
            change.log("start", position)
        panel = await club.slash(member, "turn")
        assert shown(panel)[0] == "close-view"
        answers = [await everything_in(panel)]
        for viewer in (member, club.fay):
            regions = await club.tap(viewer, await club.slash(viewer, "map"), "Continents")
            assert "under fog" in shown(regions)[1]
            answers.append(await everything_in(regions))
        return answers

    assert len(hidden) > 3
    assert await sent(game) == await sent(changed)


async def test_a_moderator_is_shown_the_map_that_they_add(club):
    file = "own.json", encode_map(built_in("africa"))

    reply = await club.slash(club.ada, "riskmod map add", name="own", file=file)

    assert reply.ephemeral
    assert [each.filename for each in reply.attachments] == ["map.png", "regions.png"]
    assert max(Image.open(BytesIO(await reply.attachments[0].read())).size) == 1600
    assert "The Horn +2, entrances 2" in reply.attachments[1].description

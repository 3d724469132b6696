"""Each turn names who played it, whoever has the seat now."""

import pytest

from bot.archive.document import export_game
from tests.offline import picture_of


async def hand_over_after_a_conquest(club, rules=""):
    """The first player takes Kamchatka from the second, and eve takes their seat in mid-turn."""
    await club.start(3, rules=rules)
    first, second, _ = await club.arrange({"Alaska": 40}, {"Kamchatka": 1, "Peru": 1})
    await club.slash(first, "attack", "Alaska Kamchatka blitz move all")
    await club.confirm(club.ada, "riskmod replace", player=first, substitute=club.eve)
    await club.slash(club.eve, "attack", "Kamchatka Japan blitz move all")
    return first, second


def line_on(message, words):
    (line,) = [line for line in message.content.splitlines() if words in line]
    return line


async def test_the_live_message_the_log_and_the_next_briefing_name_who_played(club):
    first, second = await hand_over_after_a_conquest(club)
    live, log = club.public()[-1], await club.slash(club.cy, "log")
    assert f"**{first.name}**" in line_on(live, "took Kamchatka")
    assert "**eve**" in line_on(live, "took Japan")
    assert f"**{first.name}** attacks" in line_on(log, "Takes Kamchatka")
    assert "**eve** attacks" in line_on(log, "Takes Japan")

    await club.end(club.eve)
    briefing = club.dms(second)[-1]
    assert f"**{first.name}**" in line_on(briefing, "You lost Kamchatka")
    assert "**eve** took Japan" in briefing.content
    for name, own, other in (first.name, "Takes Kamchatka", "Japan"), ("eve", "Japan", "Alaska"):
        narrowed = (await club.slash(club.cy, "log", player=name)).content
        assert own in narrowed and other not in narrowed


@pytest.mark.parametrize("rules", ["", "fog=on", "turns=together"])
async def test_the_past_names_who_played_in_its_words_and_on_its_map(club, rules):
    await club.start(3, rules=rules)
    first, *_ = await club.in_turn_order()
    await club.fast_forward(lambda game: game.round == 3)
    before = await club.slash(first, "log", round=1)
    await club.confirm(club.ada, "riskmod replace", player=first, substitute=club.eve)
    after = await club.slash(club.eve, "log", round=1)
    assert f"**{first.name}**" in after.content
    assert "eve" not in after.content and "You " not in after.content.replace("Your ", "")
    assert (await picture_of(after)).tobytes() == (await picture_of(before)).tobytes()


async def test_a_substitute_is_not_told_of_what_they_never_had(club):
    _, second = await hand_over_after_a_conquest(club)
    await club.confirm(club.ada, "riskmod replace", player=second, substitute=club.fay)
    assert "You lost" not in (await club.slash(club.fay, "turn")).content


async def test_an_earlier_holder_can_be_forgotten(club):
    first, _ = await hand_over_after_a_conquest(club)
    await club.confirm(club.ada, "riskmod reset")
    await club.confirm(first, "risk forget")
    assert "**Former player** attacks" in (await club.slash(club.eve, "log")).content
    export = (await export_game(club.bot.parts, club.channel.id)).decode()
    assert str(first.id) not in export and f'"{first.name}"' not in export

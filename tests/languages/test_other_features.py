"""Everybody keeps their own language, whatever else happens to the game."""

import pytest

from languages import language_for, lazy, speaking
from tests.offline import labels

CODES = "de", "es", "pt-BR", "de", "es"
BUTTONS = "Take my turn", "Write my plan", "Open the game"


def worded(code, *messages):
    with speaking(language_for(code)):
        return {str(lazy(message)) for message in messages}


@pytest.mark.parametrize("rules", ["fog=on teams=2", "fog=on turns=together"])
async def test_languages_outlast_timeouts_and_moderators(club, rules):
    codes = dict(zip(club.members, CODES, strict=False))
    await club.slash(club.ada, "riskmod settings", language="fr")
    for member, code in codes.items():
        await club.slash(member, "risk settings", language=code, reminders="dm")
    await club.start(4, rules=rules)
    _, bob, cy, _, substitute = codes

    async def moderate(command, **options):
        answer = await club.slash(club.ada, f"riskmod {command}", **options)
        for confirm in worded("de", "Confirm") & set(labels(answer)):
            await club.tap(club.ada, answer, confirm)

    await club.wait(hours=25)
    await moderate("rollback")
    await moderate("replace", player=bob, substitute=substitute)
    await moderate("reset")
    await moderate("restore")
    await moderate("kick", player=cy)
    for _ in range(3):
        await club.wait(hours=25)

    table = await club.table()
    assert table.seat_of(substitute.id) and len(table.game.out) == 1
    for code, messages in (("fr", club.public()), *((c, club.dms(m)) for m, c in codes.items())):
        shown = {label for message in messages for label in labels(message)}
        spoken = {c for c in ("en", "fr", *CODES) if shown & worded(c, *BUTTONS)}
        assert spoken == {code}


@pytest.mark.parametrize("rules", ["fog=on teams=2", "fog=on turns=together"])
async def test_an_english_no_leaves_a_portuguese_readers_plan_as_it_was(club, rules):
    await club.start(4, rules=rules)
    lands = {"Brazil": 20}, {"North Africa": 1}, {"Japan": 1}, {"Siam": 1}
    first, *_ = await club.arrange(*lands, **({} if "together" in rules else {"to_place": 3}))
    await club.slash(first, "risk settings", language="pt-BR")

    assert "Colocar 3 no Brasil" in (await club.write(first, "3 no Brasil")).content
    refusal = await club.write(first, "3 brazil, no north africa")
    assert "`no`" in refusal.content and "continua como estava" in refusal.content

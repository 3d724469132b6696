"""Who reads which language, through the real bot."""

import json
from importlib.resources import files

import pytest
from msgspec.structs import replace
from simcord import interactions

from bot.archive.document import export_game
from bot.archive.errors import ExportError
from bot.archive.importing import checked_export
from bot.engine import Outcome, Refusal, expect
from bot.engine.combat.attack import Occupying
from bot.engine.core.codec import decode_game, encode_game
from bot.games.common_story import format_outcome
from bot.tables.preferences import People
from db import people
from languages import (
    add_catalogues,
    available_languages,
    language_for,
    lazy,
    listed,
    local_names,
    speaking,
    tr,
)
from languages.catalogue import Language
from scripts.mixing.pseudo_language import pseudo_language
from tests.engine.positions import position
from tests.offline import labels


def in_(code, message, **arguments):
    with speaking(language_for(code)):
        text = str(lazy(message, **arguments))
    assert text != str(lazy(message, **arguments)) or code == "en"
    return text


@pytest.fixture
def locales(monkeypatch):
    """By user id, the language of their Discord."""
    chosen, usual = {}, interactions.base_payload

    def payload(*arguments, **options):
        record, made = usual(*arguments, **options)
        user = int(made.get("member", made)["user"]["id"])
        return record, made | {"locale": chosen.get(user, "en-US")}

    monkeypatch.setattr(interactions, "base_payload", payload)
    return chosen


async def test_two_players_each_read_their_own_and_the_channel_a_third(club, locales):
    locales |= {club.ada.id: "es-419", club.bob.id: "de"}
    await club.slash(club.ada, "riskmod settings", language="Français")
    await club.slash(club.bob, "risk settings", language="pt_br")
    codes = {club.ada: "es", club.bob: "pt-BR"}

    opening = await club.start(2)

    assert in_("fr", "Take my turn") in labels(opening)
    for member in await club.in_turn_order():
        code, dm = codes[member], club.dms(member)[-1]
        assert in_(code, "It's your turn") in dm.content
        assert in_(code, "Take my turn") in labels(dm)
        assert in_(code, "More…") in labels(await club.slash(member, "turn"))
        refusal = await club.slash(member, "attack", "Alaska Kamchatka")
        assert in_(code, "You cannot attack now.") in refusal.content
        placed = await club.slash(member, "place", (await club.suggestions(member, "place"))[0])
        assert not placed.ephemeral and in_("fr", "End turn") in labels(placed)
        await club.tap(member, await club.slash(member, "end"), in_(code, "Confirm"))

    await club.slash(club.bob, "risk settings", language="auto")
    assert in_("de", "Nothing was done. To play your plan, say just `go`.") in (
        (await club.write(club.bob, "lets go")).content
    )


async def test_a_channel_has_discords_language_for_its_server_until_it_is_given_another(club):
    club.env.backend.edit_guild(club.guild.id, {"preferred_locale": "de"})
    await club.env.settle()
    assert in_("de", "Join") in labels(await club.slash(club.ada, "risk new"))

    refusal = await club.slash(club.ada, "riskmod settings", language="Klingon")
    assert refusal.ephemeral and "`pt-BR` or `auto`" in refusal.content
    await club.slash(club.ada, "riskmod settings", language="en")
    assert (await club.slash(club.bob, "risk join")).content.startswith("**bob** joined.")


async def test_why_a_plan_stopped_is_told_in_its_writers_language_whoever_set_it_off(club):
    await club.start(2)
    first, second = await club.arrange({"Alaska": 3}, {"Peru": 1})
    await club.slash(first, "risk settings", language="fr")
    await club.slash(second, "risk settings", language="de")
    plan = await club.slash(second, "plan", "alles auf Peru")
    await club.tap(second, plan, in_("de", "Play it for me"))
    async with club.change() as change:
        game = change.table.game
        game.owners["Peru"] = game.players[0]
        change.log("start", game)

    await club.tap(first, await club.slash(first, "end"), in_("fr", "Confirm"))

    shown = (await club.slash(second, "plan", "show")).content
    message = "{territory} is not yours. Choose one of your own {territories}."
    with speaking(language_for("de")):
        stopped = tr(message, territory="Peru", territories=game.words.territory.plural)
    assert stopped in shown.splitlines()[0] and "yours" not in shown


async def test_an_ending_is_stored_as_a_code_and_an_old_one_is_shown_as_it_was(club):
    await club.slash(club.ada, "riskmod settings", language="es")
    await club.start(2)
    await club.confirm(club.bob, "resign")

    reason = json.loads(encode_game(await club.game()))["outcome"]["reason"]

    assert reason == {"type": "Phrase", "message": "reason.last-left"}
    assert club.said(in_("es", "no rival is left"))
    assert "no rival is left" in (await club.slash(club.ada, "log")).content
    with speaking(language_for("es")):
        assert "by a coin toss" in format_outcome(Outcome(("red",), "by a coin toss"))


@pytest.mark.parametrize("code", ["de", "es", "fr", "pt-BR"])
async def test_a_name_stays_text_even_if_it_is_a_place_or_an_argument(club, code):
    names = "Brazil", "{player} *@everyone"
    club.members[1:3] = [club.guild.add_member(club.env.create_user(name)) for name in names]
    await club.slash(club.ada, "riskmod settings", language=code)
    await club.slash(club.ada, "risk settings", language=code)

    opening = (await club.start(3)).content + (await club.slash(club.ada, "status")).content

    assert "**Brazil**" in opening and "**{player} \\*@\u200beveryone**" in opening
    assert "Brazil" in labels(await club.slash(club.ada, "truce", "show"))


async def test_the_log_is_narrowed_to_a_territory_in_any_language(club):
    await club.start(2)
    first, _ = await club.arrange({"Alaska": 30, "Peru": 30})
    await club.slash(first, "attack", "Alaska Kamchatka blitz move all")
    await club.slash(first, "attack", "Peru Brazil blitz move all")
    await club.slash(first, "risk settings", language="de")

    log = (await club.slash(first, "log", territory="Brasilien")).content

    assert "Brasilien" in log and "Kamtschatka" not in log


async def test_commands_are_described_in_each_language_and_synced_when_that_changes(
    club, monkeypatch
):
    def syncs():
        requests = club.quirks.requests
        return [body for method, path, _, body in requests if (method, path[-9:]) == sync]

    sync = "PUT", "/commands"
    await club.restart()
    assert not syncs()
    german = Language("de", files("languages") / "catalogues" / "de.mo")
    monkeypatch.setitem(available_languages(), "de", german)
    usual = german.translated
    german.translated = lambda text, *others: "Die Karte" if text == about else usual(text, *others)
    about = "The map, as you can see it"
    await club.restart()

    (commands,) = syncs()
    command = next(each for each in commands if each["name"] == "map")
    described = command["description_localizations"]
    assert described["de"] == "Die Karte" and not command.get("name_localizations")
    assert described["es-ES"] == described["es-419"] == in_("es", about)
    for part in parts_of(commands):
        translations = part["description_localizations"]
        assert {"de", "fr", "pt-BR"} < translations.keys(), part["name"]
        assert max(map(len, translations.values())) <= 100, part["name"]
        assert translations["de"] != part["description"], part["name"]


def parts_of(commands):
    return [part for each in commands for part in (each, *parts_of(each.get("options", ())))]


def test_another_package_can_bring_a_catalogue(tmp_path):
    (tmp_path / "de.po").write_text('msgid "{player} flies."\nmsgstr "{player} fliegt."\n')
    add_catalogues(tmp_path)
    assert in_("de", "{player} flies.", player="<red>") == "<red> fliegt."


async def test_the_pseudo_language_notices_text_that_bypasses_it(club, monkeypatch):
    monkeypatch.setattr("bot.features.learning.words.HOW_TO_PLAY", "Roll dice.")
    with pseudo_language() as bypassed:
        await club.tap(club.ada, await club.slash(club.ada, "risk help"), "How to play")
    assert bypassed.keys() == {"Roll", "dice"}


def test_worded_text_can_be_stored_as_any_string_can():
    game = position(red={"Peru": 1})
    game = replace(game, outcome=Outcome(("red",), listed([game.words.army(3), "a coin"])))
    assert decode_game(encode_game(game)).outcome.reason == "3 armies and a coin"


def test_a_wrong_moment_is_refused_in_one_language():
    game = position(red={"Peru": 1})
    for doing, start in (("fly", "You cannot fly now. "), (tr("Join"), "Beitreten ")):
        with speaking(language_for("de")), pytest.raises(Refusal, match=f"^{start}"):
            expect(game, Occupying, "red", doing)


def test_nested_phrases_take_no_longer_than_their_size():
    phrase = lazy("")
    for _ in range(40):
        phrase = lazy("".join(f"{{inner:{form}}}" for form in range(1, 20)), inner=phrase)
    assert str(phrase) == ""


def test_spanish_has_its_other_and_before_an_i():
    with speaking(language_for("es")):
        assert local_names(["China", "India"]) == "China e India"
        assert local_names(["India", "China"]) == "India y China"


async def test_an_export_whose_ending_cannot_be_worded_is_refused(club):
    await club.start(2)
    await club.confirm(club.bob, "resign")
    export = json.loads(await export_game(club.bot.parts, club.channel.id))
    for game in (export["table"]["game"], export["log"][-1]["position"]):
        game["outcome"]["reason"] = {"type": "Duration", "seconds": 1e300}
    with pytest.raises(ExportError):
        checked_export(json.dumps(export).encode())


async def test_somebody_is_forgotten_with_their_language(club, locales):
    locales[club.bob.id] = "de"
    await club.start(2)
    await club.slash(club.bob, "risk settings", reminders="neither")
    for command in ("risk forget", "resign"):
        await club.tap(club.bob, await club.slash(club.bob, command), in_("de", "Confirm"))
    assert not await people.preferences(club.bot.parts[People].database.reads, [club.bob.id])


async def test_damaged_settings_do_not_leave_a_command_unanswered(club):
    async with club.bot.parts[People].database.transaction() as queries:
        await people.set_preferences(queries, club.ada.id, b'{"reminders":"pigeon"}')
    assert (await club.slash(club.ada, "risk forget")).content

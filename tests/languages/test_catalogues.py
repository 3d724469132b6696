"""Each catalogue is whole and fits Discord, and the checks notice one that is not."""

import ast
from functools import cache

import pytest

from bot.engine import preset_named
from bot.features.learning.words import rules_page
from bot.orders.parsing.spellings import TYPED
from bot.ui.formatting import length
from languages import available_languages, language_for, speaking
from scripts.catalogues import catalogue_of, updated
from scripts.compile_catalogues import CATALOGUES
from scripts.translating.checks import faults_in
from scripts.translating.extraction import GAMES, ROOT, entries

CODES = sorted(file.stem for file in CATALOGUES.glob("*.po"))
wanted = cache(entries)


def test_every_catalogue_has_been_compiled():
    assert list(available_languages()) == ["en", *CODES]
    assert {"de", "es", "fr", "pt-BR"} <= {*CODES}


@pytest.mark.parametrize("code", CODES)
def test_a_catalogue_has_no_faults(code):
    catalogue = catalogue_of(code)
    assert list(faults_in(catalogue, wanted())) == [], "run python -m scripts.catalogues"
    assert "Glossary" in catalogue.header_comment
    with speaking(language_for(code)):
        assert all(length(rules_page(preset_named(game))) <= 1900 for game in GAMES)


def test_the_checks_name_what_is_wrong():
    catalogue = catalogue_of("de")
    catalogue.delete("Rematch")
    catalogue.add("No code says this.", "Das sagt niemand.")
    catalogue["Confirm"].string = "Bestätigen " * 8
    catalogue["Resign"].flags.add("fuzzy")
    catalogue["{player} is next."].string = "{spieler} ist dran."
    catalogue["{player} is ready."].string = "{player:vokativ} ist bereit."
    catalogue["`/risk start` starts it."].string = "`/risk beginn` startet es."
    catalogue.get("Peru", "name").string = "Brasilien"

    faults = "\n".join(faults_in(catalogue, wanted()))

    for fault in (
        *("'Rematch' is missing", "'No code says this.' is stale", "longer than 80"),
        *("'Resign' is not translated", "has other arguments", "unknown form of player"),
        *("does not keep its commands", "Brazil and Peru have the same name"),
    ):
        assert fault in faults


def test_a_new_language_starts_as_a_catalogue_of_every_message():
    faults = list(faults_in(updated(catalogue_of("it"), wanted()), wanted()))
    assert sum(fault.endswith("is not translated") for fault in faults) == len(wanted())


def test_every_word_that_the_bot_writes_in_an_order_is_translated():
    sources = (file.read_text("utf-8") for file in (ROOT / "bot").rglob("*.py"))
    written = {
        word.value
        for source in sources
        if "spelt(" in source
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "").endswith("spelt")
        for word in call.args
        if isinstance(word, ast.Constant)
    }
    assert len(written) > 20
    assert {(word, TYPED) for word in written} <= wanted().keys()

"""Truces through the bot: offering, answering, breaking, and what everybody is shown."""

import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from bot.archive.document import export_game
from bot.archive.importing import checked_export
from bot.archive.verifying import verify_export
from bot.engine import Refusal
from bot.engine.modes.truces.actions import MakeTruce
from bot.engine.modes.truces.truce import truces_in
from bot.features.truces.reading import Request, read_request
from bot.tables import Seat, Table
from bot.ui.scenes import scene_of
from maps.catalogue import built_in
from tests.engine.positions import BLUE, RED, YELLOW, after, position
from tests.features.seats.test_seats import tap_in_dm
from tests.features.test_secrets import everything_in
from tests.offline import labels, menus

SOUTH = {"Brazil": 30, "Argentina": 2, "Alaska": 5}, {"Peru": 1, "Venezuela": 3, "Kamchatka": 2}


async def seated(club, rules="", players=3, **details):
    await club.start(players, rules=rules)
    return await club.arrange(*SOUTH, **details)


async def agree(club, maker, partner, terms=""):
    await club.slash(maker, "truce", f"{partner.name} {terms}")
    return await tap_in_dm(partner, club.dms(partner)[-1], "Accept")


async def truces(club):
    return truces_in(await club.game())


async def next_round(club, rounds=1):
    target = (await club.game()).round + rounds
    while (await club.game()).round < target:
        await club.confirm(club.ada, "riskmod skip")


def table_of(*names):
    colours = RED, BLUE, YELLOW
    seats = [
        Seat(c, name, f"user_{c}", 100 + n)
        for n, (c, name) in enumerate(zip(colours, names, strict=True))
    ]
    game = position(players=3, round=2)
    details = {"guild": 1, "channel": 2, "game_name": "classic", "map_key": "classic", "host": 100}
    return Table(**details, options={}, seats=seats, game=game)


@pytest.mark.parametrize(
    ("typed", "terms"),
    [
        ("Blue", {}),
        ("  BOB! ", {}),
        ("<@101> 3 rounds", {}),
        ("@user_blue", {}),
        ("truce with Blue for 3 rounds", {}),
        ("Truce with bob for the next three rounds?", {}),
        ("offer Bob a truce until the end of round 5 please", {}),
        ("blue 5", {"last_round": 7}),
        ("blue for a round", {"last_round": 3}),
        ("blue this round", {"last_round": 2}),
        (
            "Blue Brazil North Africa until round 6",
            {"last_round": 6, "places": ("Brazil", "North Africa")},
        ),
        ("over south america, NWT with bob", {"places": ("South America", "Northwest Territory")}),
        ("Blue secret", {"secret": True}),
        (
            "secret truce with blue:  you take\nAsia: ok?",
            {"secret": True, "line": "you take Asia: ok?"},
        ),
        ("blue “not Red, ever”", {"line": "not Red, ever"}),
        ("hey can I get a truce with bob till r5 'stay out'", {"line": "stay out"}),
        ("Do I have a truce with bob?", {"deed": "show", "partner": "", "last_round": 0}),
        ("notice Blue", {"deed": "notice", "last_round": 0}),
        ("give notice to bob", {"deed": "notice", "last_round": 0}),
        ("cancel my offer to blue", {"deed": "withdraw", "last_round": 0}),
    ],
)
def test_an_offer_is_read_as_people_type_it(typed, terms):
    request = read_request(table_of("Ada", "Bob", "Cy"), RED, typed)

    assert request == Request(**{"partner": BLUE, "last_round": 5} | terms)


@pytest.mark.parametrize(
    "name", ["Player 2", "🐸", "Dr: Who", "Peru", 'The "Boss"', "Expert Heron"]
)
def test_any_name_is_a_name(name):
    request = read_request(table_of("Ada", name, "Cy"), RED, f"{name} 4 rounds")

    assert request == Request(None, BLUE, 6)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Zed 3 rounds", "no player called `zed`"),
        ("<@999>", "not playing"),
        ("3 rounds", "With whom"),
        ("Blue Atlantis", "`atlantis` is not a place"),
        ("Blue Brazzil", "may be Brazil"),
        ("Blue north", "could be"),
        ("Blue and Yellow", "one rival at a time"),
        ("Blue 3 days", "`days`"),
        ("Blue 3 rounds until round 9", "just once"),
        ("Blue 0 rounds", "`1 round` or more"),
        ("no truce with Blue", "Nothing was offered"),
        ("Blue: secret", "sets no terms"),
        ("Blue: 5 rounds", "sets no terms"),
        ("Blue from round 3", "starts when it is accepted"),
        ("break my truce with Blue", "`break`"),
        ("Blue: " + "x" * 201, "Keep it to 200"),
        ("Blue " * 200, "too long"),
    ],
)
def test_what_is_not_understood_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_request(table_of("Ada", "Bob", "Cy"), RED, typed)


def test_a_name_that_is_also_another_players_colour_is_asked_about():
    with pytest.raises(Refusal, match=r"could be <blue>.* or <yellow>"):
        read_request(table_of("Ada", "Bob", "Blue"), RED, "blue")


async def test_scenario_36_the_game_remembers_a_truce_and_says_when_it_ends(club):
    first, second, third = await seated(club)
    panel = await club.tap_more(first, await club.slash(first, "turn"), "Truce…")
    await club.tap(first, panel, second.name)
    assert "0 kept, 0 broken" in club.dms(second)[-1].content
    assert "offers a public truce" in (await club.slash(second, "turn")).content
    assert "truce" not in (await club.slash(third, "turn")).content

    await club.tap(second, await club.slash(second, "turn"), "Accept")
    assert "agreed a truce on the whole board, through round 4" in club.public()[-1].content
    assert "It is agreed" in club.dms(first)[-1].content
    assert "through round 4" in (await club.slash(third, "status")).content
    panel = await club.slash(first, "turn")
    moves = [*labels(panel), *(o["label"] for menu in menus(panel) for o in menu["options"])]
    moves += await club.suggestions(first, "attack")
    assert moves and not [m for m in moves if "Peru" in m or "South America" in m]

    await next_round(club, 3)
    assert "is about to end: it holds through round 4" in club.dms(first)[-1].content
    await next_round(club)
    assert "has run its course" in club.dms(first)[-1].content
    assert "Truces: 1 kept, 0 broken" in (await club.slash(second, "risk stats")).content


async def test_a_betrayal_is_confirmed_and_leads_the_news(club):
    first, second, third = await seated(club, to_place=3)
    await agree(club, first, second)
    await club.slash(first, "place", "Brazil")

    question = await club.slash(first, "attack", "Brazil North Africa Egypt blitz")
    assert not question.ephemeral
    question = await club.slash(first, "attack", "Alaska Kamchatka 1")
    assert question.ephemeral and "breaks your truce" in question.content and await truces(club)
    await club.tap(first, question, "Confirm")

    assert club.public()[-1].content.startswith("🗡️ **Betrayal!**")
    assert "Betrayal!" in club.dms(second)[-1].content
    await club.end(first)
    assert club.dms(second)[-1].content.splitlines()[1].endswith("broke a truce with you.")
    assert "0 kept, 1 broken" in (await club.slash(third, "risk stats", player=first)).content
    await club.slash(first, "truce", third.name)
    assert "0 kept, 1 broken" in club.dms(third)[-1].content


async def test_a_confirmation_does_not_outlive_its_truce_or_its_moment(club):
    first, second, _ = await seated(club)
    await agree(club, first, second)
    question = await club.slash(first, "attack", "Brazil Peru")
    await agree(club, second, first, "5 rounds")

    question = await club.tap(first, question, "Confirm")
    assert "breaks your truce" in question.content
    await club.slash(first, "attack", "Alaska Alberta 1")
    assert "out of date" in (await club.tap(first, question, "Confirm")).content
    assert await truces(club)


async def test_an_order_typed_into_the_form_is_asked_about_too(club):
    first, second, _ = await seated(club)
    await agree(club, first, second)
    more = await club.tap(first, await club.slash(first, "turn"), "More…")
    form = await first.click(more, label="Type an order")
    answer = await first.submit_modal(form, {"order": "attack Brazil Peru blitz"})

    assert "breaks your truce" in answer.response.content and await truces(club)


@pytest.mark.parametrize("rules", ["", "turns=together"])
async def test_a_plan_breaks_a_truce_only_once_that_has_been_confirmed(club, rules):
    first, second, third = await seated(club, rules, to_place=0 if rules else 3)
    await club.slash(first, "plan", "all on Brazil, take Peru")
    await agree(club, first, second)
    assert "under your truce" in (await club.slash(first, "plan", "show")).content

    question = await club.slash(first, "plan", "all on Brazil, take Peru and Venezuela, done")
    plan = await club.tap(first, question, "Confirm")
    assert "This breaks your truce" in plan.content and await truces(club)
    await club.tap(first, plan, "Ready" if rules else "Go")
    for member in (second, third) if rules else ():
        await club.end(member)

    assert not await truces(club) and club.said("Betrayal!")
    assert sum("Betrayal!" in dm.content for dm in club.dms(second)) == 1


async def test_binding_truces_refuse_the_attack_and_off_has_none(club):
    first, second, _ = await seated(club, "truces=binding")
    await agree(club, first, second)
    for command, order in (
        ("attack", "Brazil Peru"),
        ("attack", "Alaska Alberta Alaska"),
        ("plan", "take Peru"),
    ):
        answer = await club.slash(first, command, order)
        assert "Confirm" not in labels(answer) and answer.ephemeral
    assert "cannot be broken" in answer.content

    await club.confirm(club.ada, "riskmod reset")
    first, second, _ = await seated(club, "truces=off")
    assert "without truces" in (await club.slash(first, "truce", second.name)).content
    assert "Truce…" not in labels(await club.slash(second, "turn"))


async def test_a_dm_offers_one_and_its_line_stays_text(club):
    first, second, _ = await seated(club)
    line = "**hi** @everyone <red> https://x.example <@1>"
    await club.write(second, f"truce with {first.name} for 2 rounds: {line}")

    told = club.dms(first)[-1].content
    assert "through round 3" in told and r"\*\*hi\*\*" in told and r"\<red\>" in told
    assert not [raw for raw in ("@everyone", "https://x", "<@1>") if raw in told]
    assert "Accept" in labels(await club.write(first, "Yes!")) and not await truces(club)
    assert b"everyone" not in await export_game(club.bot.parts, club.channel.id)


async def test_bad_offers_are_refused_and_change_nothing(club):
    first, second, third, fourth = await seated(club, players=4)
    await club.confirm(third, "resign")
    before = await club.table()
    for order, cause in {
        first.name: "yourself",
        third.name: "is out",
        f"{second.name} 11 rounds": "at most 10 rounds ahead, which is round 11",
        f"{second.name} until round 0": "That round is over",
        f"notice {second.name}": "no truce",
    }.items():
        assert cause in (await club.slash(first, "truce", order)).content
    assert "not playing" in (await club.slash(club.fay, "truce", fourth.name)).content
    assert "You are out" in (await club.slash(third, "truce", fourth.name)).content
    assert await club.table() == before


async def test_offers_cannot_flood_anybody(club):
    first, second, third = await seated(club)
    for rounds in 1, 2, 3:
        await club.slash(first, "truce", f"{second.name} {rounds} rounds")
    assert "3 times" in (await club.slash(first, "truce", f"{second.name} 4 rounds")).content
    assert "no longer open" in (await tap_in_dm(second, club.dms(second)[-2], "Accept")).content

    await club.slash(first, "truce", third.name)
    await tap_in_dm(third, club.dms(third)[-1], "Decline")
    assert "declined" in club.dms(first)[-1].content
    assert "again in round 2" in (await club.slash(first, "truce", f"{third.name} 1")).content

    await next_round(club)
    await club.slash(first, "truce", third.name)
    await tap_in_dm(third, club.dms(third)[-1], "No more from them")
    await next_round(club)
    await club.confirm(club.ada, "riskmod rollback")
    assert "no more offers" in (await club.slash(first, "truce", third.name)).content
    await club.slash(third, "truce", f"allow {first.name}")
    assert "You have offered" in (await club.slash(first, "truce", third.name)).content


async def test_an_offer_lapses_after_the_next_round_and_is_answered_once(club):
    first, second, third = await seated(club)
    await club.slash(first, "truce", second.name)
    await club.slash(first, "truce", third.name)
    kept, left = club.dms(second)[-1], club.dms(third)[-1]
    await next_round(club)
    briefing = club.dms(second)[-1]
    assert "It's your turn" in briefing.content and "Accept" in labels(briefing)

    await tap_in_dm(second, kept, "Accept")
    assert "no longer open" in (await tap_in_dm(second, kept, "Decline")).content
    await next_round(club)
    assert "no longer open" in (await tap_in_dm(third, left, "Accept")).content
    assert len(await truces(club)) == 1


async def test_an_offer_waits_for_quiet_hours(club):
    first, second, _ = await seated(club)
    hour = club.utcnow().hour
    await club.slash(
        second, "risk settings", timezone="UTC", quiet=f"{hour}:00-{(hour + 3) % 24}:00"
    )
    told = len(club.dms(second))
    await club.slash(first, "truce", second.name)
    assert len(club.dms(second)) == told

    await club.wait(hours=3)
    assert "offers a public truce" in club.dms(second)[-1].content


async def test_a_substitute_inherits_no_truce_offer_or_record_even_by_a_load(club):
    first, second, third = await seated(club)
    leaver = second if second is not club.ada else first
    await agree(club, first, second)
    await club.slash(third, "truce", f"{leaver.name} public: between us")
    await club.slash(club.ada, "riskmod save", name="peace")

    await club.confirm(club.ada, "riskmod replace", player=leaver, substitute=club.eve)
    assert not await truces(club)
    assert "has a new player" in club.dms(first if leaver is second else second)[-1].content
    assert "between us" not in (await club.slash(club.eve, "turn")).content
    await club.confirm(club.ada, "riskmod load", name="peace")
    assert not await truces(club)
    assert "Truces" not in (await club.slash(club.eve, "risk stats")).content


async def test_a_rollback_takes_a_betrayal_back_with_its_record_and_drops_open_offers(club):
    first, second, third = await seated(club)
    await agree(club, first, second)
    await club.confirm(first, "attack", order="Alaska Kamchatka 1")
    await club.slash(third, "truce", second.name)
    await club.confirm(club.ada, "riskmod rollback")

    assert await truces(club) and not (await club.table()).proposals
    assert "broken" not in (await club.slash(first, "risk stats")).content


async def test_undoing_a_move_leaves_a_truce_that_others_have_agreed_since(club):
    first, second, third = await seated(club, to_place=3)
    await club.slash(first, "place", "Brazil 2")
    await agree(club, second, third, "secret")

    assert "Taken back" in (await club.slash(first, "undo")).content
    assert await truces(club) and (await club.game()).armies["Brazil"] == 30


async def test_undoing_the_end_of_a_turn_leaves_a_notice_as_it_was_told(club):
    first, second, _ = await seated(club)
    await agree(club, first, second)
    await club.end(first)
    await club.slash(first, "truce", f"notice {second.name}")
    told = await truces(club)

    await club.slash(first, "undo")
    assert await club.on_turn() is first and await truces(club) == told


async def test_the_same_offer_with_a_line_is_a_counter_offer(club):
    first, second, _ = await seated(club)
    await club.slash(first, "truce", second.name)
    await club.slash(second, "truce", f"{first.name}: only if you leave Peru")

    assert not await truces(club) and "only if" in club.dms(first)[-1].content


@pytest.mark.parametrize("rules", ["", "fog=on turns=together"])
async def test_a_secret_truce_changes_nothing_that_anybody_else_is_shown(club, rules):
    first, second, third = await seated(club, rules, to_place=0 if rules else 3)
    await club.slash(first, "place", "Brazil 1")

    async def shown():
        asked = [(c, None) for c in ("map", "turn", "status", "log", "risk games", "risk open")]
        asked += [("zoom", "Peru"), ("truce", "show"), ("truce", f"notice {first.name}")]
        answers = [await club.slash(third, *each) for each in asked]
        answers += [await club.slash(third, "log", round=1), await club.slash(club.fay, "map")]
        answers += [await club.slash(third, "risk stats", player=first), *club.public()]
        return [await everything_in(each) for each in answers], len(club.dms(third))

    before = await shown()
    await agree(club, first, second, "secret")
    await club.slash(second, "truce", f"notice {first.name}")
    assert await shown() == before
    assert "secret truce" in (await club.slash(first, "status")).content
    if not rules:
        # The channel's buttons are as they would be with no truce, and a tap on one is asked about.
        public = await club.slash(first, "place", "Brazil")
        assert "breaks your truce" in (await club.tap(first, public, "Blitz Brazil → Peru")).content


async def test_whoever_is_pinged_is_told_nothing_in_public(club):
    first, second, _ = await seated(club)
    for member in first, second:
        await club.slash(member, "risk settings", reminders="ping")
    await club.slash(first, "truce", f"{second.name} secret: psst")
    ping = club.public()[-1]
    assert ping.content == f"<@{second.id}> 📨 I have a message for your eyes alone."

    assert "No offer" in (await club.tap(first, ping, "Read it")).content
    await club.tap(second, await club.tap(second, ping, "Read it"), "Accept")
    assert await truces(club) and club.public()[-1].id == ping.id


async def test_the_end_tells_secret_truces_and_leaves_only_what_forget_removes(club):
    first, second, third = await seated(club, players=3)
    await agree(club, first, third, "secret")
    await agree(club, first, second)
    await club.confirm(first, "attack", order="Alaska Kamchatka 1")
    await club.slash(second, "truce", f"{third.name}: my own words")
    running = checked_export(await export_game(club.bot.parts, club.channel.id)).table
    assert truces_in(running.game) and running.proposals[-1].partner
    for member in first, second, third:
        await club.slash(member, "draw")

    assert club.said("had a secret truce, agreed in round 1")
    assert "1 kept, 1 broken" in (await club.slash(first, "risk stats")).content
    assert verify_export(await export_game(club.bot.parts, club.channel.id)).dice
    await club.confirm(first, "risk forget")
    assert "Truces" not in (await club.slash(first, "risk stats")).content
    with closing(sqlite3.connect(club.settings["RISKBOT_DATABASE"])) as database:
        (snapshot,) = database.execute("SELECT snapshot FROM games").fetchone()
    assert b"my own words" not in snapshot and str(first.id).encode() not in snapshot


async def test_a_computer_answers_at_once(club):
    await club.slash(club.ada, "risk new", rules="clock=off")
    for _ in range(2):
        await club.slash(club.ada, "risk computer", level="simple")
    await club.slash(club.ada, "risk start")
    table = await club.table()
    own = table.colour_of(club.ada.id)
    partner, leader = (colour for colour in table.game.players if colour != own)
    owners = dict.fromkeys(table.game.owners, leader) | {"Brazil": partner, "North Africa": own}
    armies = dict.fromkeys(owners, 1) | {"North Africa": 5}
    async with club.change() as change:
        change.log("start", replace(change.table.game, owners=owners, armies=armies))

    assert "declined" in (await club.slash(club.ada, "truce", f"{leader} 10 rounds")).content
    assert "It is agreed" in (await club.slash(club.ada, "truce", partner)).content


@pytest.mark.parametrize(
    ("name", "places", "borders", "spared"),
    [
        ("classic", (), (("Brazil", "Peru"),), {}),
        ("classic", ("Peru",), (), {"Peru": (RED,)}),
        ("drunken", (), (), {"Toucans": (BLUE,), "Last Orders": (RED,)}),
    ],
)
def test_the_map_marks_a_border_only_if_it_is_at_peace_both_ways(name, places, borders, spared):
    own, theirs = ("Brazil", "Peru") if name == "classic" else ("Toucans", "Last Orders")
    table = table_of("Ada", "Bob", "Cy")
    game = position(name, players=3, red={own: 2}, blue={theirs: 2})
    table.game_name, table.game = name, after(game, MakeTruce(RED, BLUE, 3, places))
    scene = scene_of(table, built_in(table.preset.map), None)

    assert scene.at_peace == borders
    assert {n: h.spared_by for n, h in scene.holdings.items() if h.spared_by} == spared

"""End dates and time zones as people type them.
The host is in New York, on Thursday 1 January at 15:00."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine import Refusal
from bot.features.settings.message import settings_text
from bot.tables.dates.date_grammar import ends_option
from bot.tables.dates.time_zones import read_zone, zones_like
from bot.tables.options import end_date_of, read_options
from bot.tables.preferences import Preferences

NEW_YORK = ZoneInfo("America/New_York")
NOW = datetime(2026, 1, 1, 15, tzinfo=NEW_YORK)


def ends(typed, now=NOW):
    value = ends_option(now.timestamp(), NEW_YORK.key).read(read_options(f"ends={typed}")["ends"])
    return f"{datetime.fromisoformat(value).astimezone(NEW_YORK):%m-%d %H:%M}"


MEANINGS = {
    "01-04 20:00": "Sunday 20.00|Sunday 20h|Sunday 20h00|Sunday at 20|Sunday 20|sun 2000"
    "|Sunday 8pm GMT-5|Sunday 20:00 UTC-05:00|Sunday 5pm PST|Sunday 5pm Seattle time"
    "|Sunday evening at 8|8 p.m. on Sunday|this Sunday, 8pm|Sun 4 Jan 8pm|Jan 4th, 2026 at 8:00 PM"
    "|4th of January 20:00|4-Jan-2026 20:00|4jan 8pm|2026-01-04 20:00:00|2026-01-05T01:00Z"
    "|2026-01-05T06:30+05:30|20260104T2000|the 4th at 8pm|Jan 4 at 20|at 20 Jan 4|4 Jan 26 8pm",
    "01-01 23:00": "8pm PT|tonight at 11|11pm|23.00|today 23:00|in 8 hours|8h",
    "01-08 20:00": "next Thursday 8pm",
    "01-08 23:59": "next Thursday|Jan 8",
    "01-05 23:59": "next Monday|Monday midnight|Monday night|5 January 2026|2026/01/05",
    "01-04 18:00": "<t:1767567600:F>|<t:1767567600>",
    "01-02 09:00": "tomorrow at 9am|tomorrow morning at 9|tomorrow 09:00|9am|tomorrow 9h",
    "01-02 12:00": "noon|tomorrow 12pm|Friday 12 noon",
    "01-02 01:00": "tonight at 1|tonight 1am",
    "01-01 23:59": "today|tonight|Thursday",
    "01-25 23:59": "25/01|1/25|25.1.2026|25-01-2026",
}


@pytest.mark.parametrize(
    ("typed", "meant"), [(t, meant) for meant, each in MEANINGS.items() for t in each.split("|")]
)
def test_an_end_date_means_what_was_meant(typed, meant):
    assert ends(typed) == meant


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("tomorrow at 9", ["01-02 09:00", "01-02 21:00"]),
        ("Sunday at 8", ["01-04 08:00", "01-04 20:00"]),
        ("Sunday 8 PT", ["01-04 11:00", "01-04 23:00"]),
        ("5 Jan at 9", ["01-05 09:00", "01-05 21:00"]),
        ("next Sunday 8pm", ["01-04 20:00", "01-11 20:00"]),
        ("Sunday 18", ["01-04 18:00", "01-18 23:59"]),
        ("02/03", ["02-03 23:59", "03-02 23:59"]),
        ("02-03-2026 8pm", ["02-03 20:00", "03-02 20:00"]),
        ("20h30", ["01-01 20:30", "01-02 11:30"]),
    ],
)
def test_a_question_offers_readings_that_can_be_typed(typed, readings):
    with pytest.raises(Refusal, match="can mean") as refusal:
        ends(typed)
    assert [ends(each) for each in re.findall("`ends=(.*?)`", str(refusal.value))] == readings


@pytest.mark.parametrize(
    "typed",
    [
        "Monday 4 Jan",
        "Sunday 25:00",
        "Sunday 8pm IST",
        "30 Feb",
        "March",
        "Sunday 8pm 9pm",
        "<t:1>",
    ],
)
def test_an_end_date_that_does_not_add_up_is_refused(typed):
    with pytest.raises(Refusal):
        ends(typed)


def test_across_a_clock_change_hours_are_counted_and_days_keep_the_time():
    night = datetime(2026, 3, 8, 0, 30, tzinfo=NEW_YORK)
    assert ends("in 3 hours", night) == "03-08 04:30"
    assert ends("in 24 hours", night) == "03-09 01:30"
    assert ends("in 1 day", night) == "03-09 00:30"


WORDS = "next sunday tomorrow tonight at jan 5 31 0 9999 0001-01-01 2026-13-01 24:00 8pm 1/2 ٣ ²"


@settings(deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*WORDS.split(), "utc+14", "noon", "<t:99999999999>"]), max_size=5))
def test_any_words_give_a_date_within_a_year_or_a_refusal(words):
    with suppress(Refusal):
        value = ends_option(NOW.timestamp(), NEW_YORK.key).read(" ".join(words))
        assert NOW < datetime.fromisoformat(value) < NOW + timedelta(days=367)


async def test_a_discord_timestamp_is_taken_among_other_options(club):
    await club.start(2, rules="clock: 4h ends=<t:1767567600:F> sets=fixed")
    options = (await club.table()).options
    assert (end_date_of(options), options["clock"], options["sets"]) == (1767567600, "4h", "fixed")


@pytest.mark.parametrize(
    ("zone", "names"),
    [
        ("Asia/Kolkata", "Delhi|Mumbai|Bombay|Bangalore|Hyderabad"),
        ("Asia/Karachi", "Hyderabad, Pakistan|hyderabad PK"),
        ("Asia/Shanghai", "Beijing"),
        ("America/Los_Angeles", "Seattle|San Francisco|Seattle, USA"),
        ("Europe/Madrid", "Barcelona|Valencia, Spain"),
        ("Europe/Rome", "Milan|Milano"),
        ("Europe/Berlin", "Köln|Cologne|München|Frankfurt"),
        ("US/Eastern", "us/eastern"),
        ("UTC+5:30", "UTC+5:30|gmt +0530|+05:30|UTC+5.5|UTC+5.30"),
        ("UTC+2", "UTC+2|GMT+02:00|Etc/GMT-2"),
        ("UTC-3:30", "UTC−3:30"),
        ("UTC+14", "UTC+14"),
        ("UTC", "UTC+0"),
    ],
)
def test_a_zone_is_a_big_city_or_an_offset(zone, names):
    for name in names.split("|"):
        assert read_zone(name) == zones_like(name, 25)[0] == zone, name


def test_cities_of_one_name_and_a_like_size_are_asked_about():
    with pytest.raises(Refusal, match="`America/Caracas` or `Europe/Madrid`"):
        read_zone("Valencia")


@pytest.mark.parametrize("typed", ["UTC+15", "UTC-13", "UTC+5:20"])
def test_an_offset_that_no_place_has_is_refused(typed):
    with pytest.raises(Refusal, match="`UTC-12` to `UTC\\+14`"):
        read_zone(typed)


def shown(zone):
    return re.search(r"Time zone:\*\* `(.*?)`", settings_text(Preferences(zone=zone), None, 1))[1]


def first_quiet_hours(zone):
    return next(Preferences(zone=zone, quiet=(23 * 60, 7 * 60)).quiet_hours.spans_from(1.8e9))


def test_every_city_is_taken_or_asked_about_and_shown_in_a_form_that_is_taken():
    table = (files("bot.tables.dates") / "data" / "cities.tsv").read_text("utf-8")
    for line in table.splitlines()[1:]:
        name, _, _, own_zone, *_ = line.split("\t")
        try:
            assert read_zone(shown(read_zone(name))) == read_zone(name)
        except Refusal as refusal:
            assert "More than one city" in str(refusal)
        assert read_zone(shown(own_zone)) == own_zone


OFFSETS = st.integers(-48, 56).map(
    lambda quarters: (
        f"GMT{'-' if quarters < 0 else '+'}{abs(quarters) // 4}:{abs(quarters) % 4 * 15:02}"
    )
)
NAMES = [z for z in (files("tzdata") / "zones").read_text().split() if re.match(r"(?!Etc).*/", z)]


@settings(deadline=None, max_examples=300)
@given(OFFSETS | st.sampled_from(NAMES))
def test_any_zone_is_shown_in_a_form_that_means_the_same(typed):
    zone = read_zone(typed)
    assert read_zone(shown(zone)) == zone
    begins, end = first_quiet_hours(zone)
    assert end - begins == 8 * 3600


@pytest.mark.parametrize("hours", [2, -12])
def test_a_stored_etc_zone_keeps_its_hours_and_is_shown_as_it_was_typed(hours):
    stored = f"Etc/GMT{-hours:+}"
    assert shown(stored) == f"UTC{hours:+}"
    assert datetime.fromtimestamp(first_quiet_hours(stored)[0], ZoneInfo(stored)).hour == 23


async def test_quiet_hours_follow_a_half_hour_offset(club):
    for member in (club.ada, club.bob):
        await club.slash(member, "risk settings", timezone="UTC+5:30", quiet="23:00-07:00")
    await club.start(2, rules="clock=4h")
    assert await club.deadline() == club.now() + 5.5 * 3600

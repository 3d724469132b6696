from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine import Refusal
from bot.tables.clocks.countdown import Countdown
from bot.tables.clocks.durations import DAY, HOUR
from bot.tables.clocks.quiet_hours import QuietHours, read_quiet_hours
from bot.tables.dates.date_grammar import ends_option
from bot.tables.dates.time_zones import read_zone
from bot.tables.options import CLOCK, read_options


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        *((typed, "24h") for typed in ("24h", "1 day", "24 Hours", "a day", "1d", "1440min")),
        *((typed, "90m") for typed in ("90 min", "1h30", "1h 30m", "1.5 hours", "1,5 h")),
        ("1 week", "7d"),
        ("5 minutes", "5m"),
        ("OFF", "off"),
    ],
)
def test_a_clock_is_typed_as_people_do(typed, tidy):
    assert CLOCK.read(typed) == tidy


@pytest.mark.parametrize(
    "typed", ["24", "soon", "-1h", "0h", "4 min", "8 days", "1 month", "9" * 40]
)
def test_a_senseless_clock_is_refused(typed):
    with pytest.raises(Refusal, match=r"not a length of time|out of range"):
        CLOCK.read(typed)


@pytest.mark.parametrize(
    "typed", ["23:00-07:00", "11pm-7am", "23 to 7", "11 p.m. – 7 a.m.", "2300-0700"]
)
def test_quiet_hours_are_typed_as_people_do(typed):
    assert read_quiet_hours(typed) == (23 * 60, 7 * 60)


@pytest.mark.parametrize("typed", ["20:00-07:00", "11-7", "8-8", "25-3", "night"])
def test_quiet_hours_that_are_too_long_or_unreadable_are_refused(typed):
    with pytest.raises(Refusal, match="22:00-08:00"):
        read_quiet_hours(typed)


def test_a_time_zone_is_found_by_its_city():
    assert read_zone("new york") == read_zone("america/new_york") == "America/New_York"
    zones = [read_zone(typed) for typed in ("EST", "UK", "Germany", "india", "UTC+2")]
    assert zones == [
        "America/New_York",
        "Europe/London",
        "Europe/Berlin",
        "Asia/Kolkata",
        "UTC+2",
    ]
    with pytest.raises(Refusal, match="Did you mean `Europe/London`"):
        read_zone("Lnodon")
    with pytest.raises(Refusal, match="not a time zone"):
        read_zone("../../etc/passwd")


@pytest.mark.parametrize(
    ("typed", "moment"),
    [
        ("Sunday 20:00", "2026-01-04T19:00"),
        ("thursday 9am", "2026-01-08T08:00"),
        ("tomorrow 8pm", "2026-01-02T19:00"),
        ("5 Jan", "2026-01-05T22:59"),
        ("2026-07-01 20:00", "2026-07-01T18:00"),
        ("in 3 days", "2026-01-04T12:00"),
    ],
)
def test_an_end_date_is_read_in_the_hosts_zone(typed, moment):
    ends = ends_option(at("2026-01-01T12:00"), "Europe/Paris")
    assert ends.read(typed) == ends.read(f"{moment}+00:00") == f"{moment}+00:00"


@pytest.mark.parametrize(
    "typed", ["01/02", "2020-01-01", "whenever", "20", "Sunday 8pm CST", "9" * 30]
)
def test_an_ambiguous_or_past_end_date_is_refused(typed):
    with pytest.raises(Refusal):
        ends_option(at("2026-01-01T12:00"), None).read(typed)


def test_rules_are_typed_as_people_do():
    typed = "Setup = deal, CLOCK: 1 day; ends=Sunday 20:00"
    assert read_options(typed) == {"setup": "deal", "clock": "1 day", "ends": "Sunday 20:00"}


def test_a_rule_that_can_mean_only_one_thing_needs_no_name():
    typed = "fog on, 2 teams, capitals, 12h sets=fixed"
    assert read_options(typed) == {
        "fog": "on",
        "teams": "2",
        "goal": "capitals",
        "clock": "12h",
        "sets": "fixed",
    }
    assert read_options("Quick, fog") == {
        "goal": "70%",
        "rounds": "15",
        "clock": "12h",
        "fog": "on",
    }
    with pytest.raises(Refusal, match="`off` can mean several things"):
        read_options("off")


def countdown(start, allowed=DAY, **stops):
    return Countdown(1, 1, start, allowed, allowed, start, **stops)


@pytest.mark.parametrize(("day", "quiet_hours"), [("03-28", 7), ("06-01", 8), ("10-24", 9)])
def test_quiet_hours_follow_daylight_saving(day, quiet_hours):
    start = at(f"2026-{day}T12:00")
    clock = countdown(start, 12 * HOUR, quiet=QuietHours("Europe/London", 23 * 60, 7 * 60))
    assert clock.deadline([]) == start + (12 + quiet_hours) * HOUR


spans = st.tuples(st.integers(0, 3 * DAY), st.integers(1, DAY)).map(lambda s: (s[0], sum(s)))


@settings(derandomize=True, database=None, deadline=None)
@given(spans, st.lists(spans, max_size=4).map(sorted), st.floats(0, 0.99))
def test_stops_never_bring_a_deadline_forward_and_booking_time_never_moves_it(
    holiday, outages, share
):
    clock = countdown(0, quiet=QuietHours("Asia/Tokyo", 0, 480), holiday=holiday)
    deadline = clock.deadline(outages)
    assert deadline >= clock.deadline([]) >= DAY
    clock.settle(int(deadline * share), outages)
    assert clock.deadline(outages) == deadline

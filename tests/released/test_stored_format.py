"""What reaches the disk stays as it is. stored_format.txt loses a line only to a migration
or an upgrade, with a test of its own."""

from typing import Literal

import pytest
from msgspec import defstruct, inspect, json

from bot.tables.outbox import decode_delivery
from tests.released.stored_format import describe, pinned, stored_format


def test_nothing_that_is_stored_has_changed():
    assert pinned() - stored_format() == set(), "saved games and exports rely on these"


def test_everything_that_is_stored_is_pinned():
    assert stored_format() - pinned() == set(), "run python -m tests.released.stored_format"


WHO, HOW = ("who", str), ("how", Literal["dm", "ping"], "dm")


def lines_of(name="Call", fields=(WHO, HOW), **options):
    kind = defstruct(name, fields, **{"tag": "Call"} | options)
    return set(describe("root", inspect.type_info(kind)))


@pytest.mark.parametrize(
    "change",
    [
        {"name": "Reminder"},
        {"fields": [("user", str), HOW], "rename": {"user": "who"}},
        {"fields": [WHO, HOW, ("when", int, 0)]},
        {"fields": [WHO, ("how", Literal["dm", "ping", "both"], "dm")]},
    ],
)
def test_a_change_that_old_data_survives_loses_no_line(change):
    assert lines_of() <= lines_of(**change)


@pytest.mark.parametrize(
    "change",
    [
        {"tag": "Reminder"},
        {"tag_field": "kind"},
        {"array_like": True},
        {"fields": [("user", str), HOW]},
        {"fields": [("who", int), HOW]},
        {"fields": [WHO, ("when", int), HOW]},
        {"fields": [WHO, ("how", Literal["dm", "ping"], "ping")]},
        {"fields": [WHO, ("how", Literal["dm", "mention"], "dm")]},
    ],
)
def test_a_change_that_breaks_old_data_loses_a_line(change):
    assert lines_of() - lines_of(**change)


def test_the_order_of_fields_counts_only_in_an_array():
    fields = [WHO, ("whom", str)]
    assert lines_of(fields=fields) == lines_of(fields=fields[::-1])
    assert lines_of(fields=fields, array_like=True) - lines_of(fields=fields[::-1], array_like=True)


@pytest.mark.parametrize(
    "news",
    [
        *("champion", "draw", "dropped out", "full", "holiday", "idle", "kicked", "lapsed", "out"),
        *("over", "played", "replaced", "seated", "taken back", "trouble", "unopposed", "warned"),
    ],
)
def test_a_notice_that_was_stored_under_the_common_tag_is_still_delivered(news):
    stored = {"type": "Notice", "user": 7, "news": news, "by": "ping", "entries": [3, 5]}
    notice = decode_delivery(json.encode(stored))
    assert (notice.__struct_config__.tag, notice.user, notice.by) == (news, 7, "ping")

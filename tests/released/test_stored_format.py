"""What reaches the disk stays as it is. stored_format.txt may gain lines, never lose one."""

from typing import Literal

import pytest
from msgspec import defstruct, inspect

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

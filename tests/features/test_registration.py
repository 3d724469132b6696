"""Whatever a feature declares has somebody to deal with it."""

import subprocess
import sys
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.delivery.outbox_worker import SENDERS
from bot.chat.interactions.dispatch import HANDLERS
from bot.features.turn.routes import ShowScreen
from bot.runtime.hooks import any_of, load_features
from bot.tables.outbox import Delivery
from bot.ui.routes import MenuRow, MoveToken, Route

load_features(for_discord=True)


def test_every_route_has_a_handler_and_a_tag_of_its_own():
    handled = {kind for kind, _ in HANDLERS.values()}
    assert handled == set(get_args(any_of(Route))) - {MenuRow}


def test_every_delivery_has_a_sender():
    assert all(set(kind.__mro__) & SENDERS.keys() for kind in get_args(any_of(Delivery)))


@settings(derandomize=True)
@given(st.integers(0, 2**63 - 1), st.lists(st.integers(0, 999), max_size=3).map(tuple))
def test_a_route_is_read_back_from_its_id(game_id, arguments):
    route = ShowScreen(MoveToken(game_id, "red", 12), "", "place", arguments)
    assert ShowScreen.read(route.id) == route


def test_workers_and_the_command_line_load_the_features_without_discord():
    program = "from bot.runtime.hooks import *; load_features()\n"
    program += "import sys; print('discord' in sys.modules)"
    said = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout
    assert said.strip() == b"False"

"""Where later features add to a turn's panel, its words and the channel's message."""

from collections.abc import Awaitable, Sequence

from bot.engine import Event, Game
from bot.runtime.hooks import Hook
from bot.tables import Table
from bot.ui.controls import Button

# For a player who may act: at most two buttons, which come first on the home screen.
shortcuts = Hook[[Table, str, bool], Sequence[Button]]()
# Buttons for the home screen's last row. They are told whether the player has a move to make.
closing_buttons = Hook[[Table, str, bool], Sequence[Button]]()
# Whatever waits for a player's answer, on turn or off: in words, and as at most one button.
question_lines = Hook[[Table, str | None], Sequence[str]]()
question_buttons = Hook[[Table, str | None], Sequence[Button]]()
# Lines for a player alone, which follow a move and the prompt for the next.
private_remarks = Hook[[Table, str], Sequence[str]]()
# What follows those on the panel, and may take a while to work out.
panel_footers = Hook[[Table, str], Awaitable[Sequence[str]]]()
# The buttons for a player whose seat has lapsed, in place of the panel.
lapsed_buttons = Hook[[Table], Sequence[Button]]()
# Buttons that come before **Take my turn** in the DM that calls a player.
reminder_buttons = Hook[[Table, str], Sequence[Button]]()
# Buttons under the channel's message, for a game that is running or over.
channel_buttons = Hook[[Table], Sequence[Button]]()
# The start of a briefing. It is given the player's view, and what they saw happen while away.
results_of_orders = Hook[[Game, Sequence[Event]], Sequence[str]]()

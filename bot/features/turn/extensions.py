"""Where later features add to a turn: hooks for its panel and words, and other modes of play."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from bot.engine import Action, Event, Game, events, mention
from bot.engine.plans.preview import Preview
from bot.engine.plans.steps import Steps
from bot.games.common_story import format_income
from bot.runtime.hooks import Hook
from bot.tables import Entry, History, Report, Seat, Table
from bot.tables.clocks.quiet_hours import Span
from bot.ui.controls import Button, Row
from bot.ui.images import Images, Picture
from languages import lazy, local_name, tr
from renderer import Scene

# For a player who may act: the few buttons that come first on the home screen.
shortcuts = Hook[[Table, str, bool], Sequence[Button]]()
# Buttons that stand under **More…** if the player has a move to make, which they are told.
rare_buttons = Hook[[Table, str, bool], Sequence[Button]]()
# Buttons for dealing with the other players. They stand with those, and in a round's planner too.
people_buttons = Hook[[Table, str], Sequence[Button]]()
# Whatever waits for a player's answer, on turn or off, or with None for anybody's in the channel.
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
# The last lines of that DM.
reminder_remarks = Hook[[Table, str], Sequence[str]]()
# Buttons under the channel's message, for a game that is running or over.
channel_buttons = Hook[[Table], Sequence[Button]]()
# What a briefing opens with, however short it is, given what the player saw happen while away.
lead_news = Hook[[str, Sequence[Event]], Sequence[str]]()
# What follows that. It is given the player's view, and what they saw happen while away.
results_of_orders = Hook[[Game, Sequence[Event]], Sequence[str]]()


class Turn(NamedTuple):
    """A turn so far, or all of it. The set-up counts as one, and so does a round of plans."""

    # As these entries left it.
    table: Table
    entries: Sequence[Entry]
    began: Game | None
    is_live: bool = False


class GoMode:
    # Whether each order is carried out as it is given.
    is_live = True
    call = lazy("It's your turn")
    take_turn = lazy("Take my turn")
    news_heading = lazy("Since your last turn")
    # How a plan is spoken of.
    at_a_fault = lazy("As things stand, the plan would stop here: {fault}")

    def prompt(self, game: Game, player: str) -> str:
        """What the planner asks for next."""
        assert game.decision
        return game.decision.prompt(game, player)

    def income(self, game: Game, player: str, turn_began: Entry | None) -> list[str]:
        """What the go began with, and what the rules then placed by themselves."""
        lines: list[str] = []
        for event in turn_began.events if turn_began else ():
            if isinstance(event, events.TurnStarted):
                lines.clear()
            elif isinstance(event, events.Reinforced) and event.player == player:
                lines.insert(
                    0, tr("**Income:** {income}.", income=format_income(event.income, game.words))
                )
            elif isinstance(event, events.Placed) and event.player == player and event.source:
                lines.append(
                    tr(
                        "• {armies} more in {territory} ({source}).",
                        armies=event.armies,
                        territory=local_name(event.territory),
                        source=local_name(event.source),
                    )
                )
        return lines

    async def news(self, history: History, seat: Seat, unseen: Sequence[Entry]) -> Sequence[Entry]:
        """The entries that a panel tells of, given those that its player has not seen."""
        return unseen

    def who_is_next(self, turn: Turn) -> str:
        """The last line of the channel's message for a go that is over."""
        game = turn.table.started()
        player = game.waiting_for[0]
        line = tr("{player} is next.", player=mention(player))
        for event in turn.entries[-1].events_seen_by(None) if turn.entries else ():
            if isinstance(event, events.Reinforced) and event.player == player:
                armies = game.words.army(sum(part.armies for part in event.income))
                line = tr("{player} is next, with {armies}.", player=mention(player), armies=armies)
        is_same_round = turn.began and turn.began.round == game.round
        return (
            line if is_same_round else tr("**Round {round}:** {line}", round=game.round, line=line)
        )

    def who_is_awaited(self, table: Table, outages: Sequence[Span]) -> list[str]:
        """The last lines of the channel's message while the go lasts, if not the usual ones."""
        return []

    async def replay(self, images: Images, report: Report) -> list[Picture]:
        """What the channel is shown of the go that has just ended, besides its map."""
        return []

    async def planner(
        self, table: Table, player: str, outages: Sequence[Span], extra: Sequence[Button]
    ) -> tuple[Sequence[Row], list[str], Callable[[Scene], Scene]] | None:
        """The controls, lines and marks on the map that take the panel's place, if any do."""
        return None

    def kept(self, steps: Steps) -> Steps:
        """Those of a plan's steps that are kept."""
        return steps

    def plan_button(self, table: Table, player: str) -> Button | None:
        """The button that hands a plan in or takes it back, where it is not simply played."""
        return None

    def plan_advice(
        self, table: Table, player: str, foreseen: Preview, outages: Sequence[Span]
    ) -> list[str]:
        """What stands under a plan, in place of the usual advice."""
        return []

    def for_absent(self, seat: Seat, counts: bool) -> Action | None:
        """What is played for a player whose time has run out, if not standing orders."""
        return None


# Each returns the mode of the game's present go, if that is its own.
go_modes = Hook[[Game], GoMode | None]()
_IN_TURN = GoMode()


def mode_of(game: Game | None) -> GoMode:
    return next(filter(None, go_modes.run(game) if game else ()), _IN_TURN)

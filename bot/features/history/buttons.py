"""The controls that step through a game's past."""

from collections.abc import Sequence

from bot.features.history.past import TurnEnd
from bot.tables import Table
from bot.ui.controls import MENU_LIMIT, Button, Item, Menu, Row
from bot.ui.formatting import format_day, format_round, plain_name
from bot.ui.routes import GameRoute
from languages import tr

# Past the end of any game, so it stands for the latest turn.
LATEST = 10**9


class ShowTurn(GameRoute, frozen=True, tag="past"):
    # 0 is the set-up.
    index: int


class ShowEnd(ShowTurn, frozen=True, tag="past-end"):
    """For the first or the latest, since no two buttons of a message can have one id."""


class OlderLog(GameRoute, frozen=True, tag="log"):
    entry: int
    shown: int
    # Empty for anybody.
    player: str = ""
    # Its number, or 0 for anywhere.
    territory: int = 0


def past_button(table: Table, index: int = LATEST) -> Button:
    return Button(tr("Turn by turn"), ShowTurn(table.id, index))


def past_rows(
    table: Table, turns: Sequence[TurnEnd], index: int, others: Sequence[Table]
) -> list[Row]:
    last = len(turns) - 1
    # They all stay in place, so that Next can be tapped again and again without looking.
    steps = [
        Button(tr("First"), ShowEnd(table.id, 0), is_disabled=index == 0),
        Button(tr("Back"), ShowTurn(table.id, max(index - 1, 0)), is_disabled=index == 0),
        Button(tr("Next"), ShowTurn(table.id, index + 1), is_disabled=index == last),
        Button(tr("Latest"), ShowEnd(table.id, LATEST), is_disabled=index == last),
    ]
    steps.append(Button(tr("Dice"), OlderLog(table.id, turns[index].entry, 0)))
    games = [
        Item(_title_of(other), ShowTurn(other.id, LATEST), _result_of(other))
        for other in others
        if other.id != table.id
    ]
    return [steps, _round_menu(table, turns, index), Menu(tr("Another game played here…"), games)]


def _round_menu(table: Table, turns: Sequence[TurnEnd], index: int) -> Menu:
    """A menu of rounds. A long game has those near this one, and a few from all over."""
    firsts = {turn.round: number for number, turn in reversed(list(enumerate(turns)))}
    rounds = sorted(firsts)
    if len(rounds) > MENU_LIMIT:
        spread = {rounds[n * (len(rounds) - 1) // 11] for n in range(12)}
        rounds = [r for r in rounds if r in spread or abs(r - turns[index].round) <= 6]
    items = [
        Item(tr("Round {round}", round=r) if r else tr("Set-up"), ShowTurn(table.id, firsts[r]))
        for r in rounds
    ]
    return Menu(tr("Jump to a round…"), items if len(items) > 1 else [])


def _title_of(table: Table) -> str:
    return f"{table.title}, {format_day(table.changed_at)}"


def _result_of(table: Table) -> str:
    game = table.started()
    if game.outcome and game.outcome.winners and not game.outcome.drawn:
        winners = ", ".join(plain_name(table, each) for each in game.outcome.winners)
        return tr("Won by {winners}", winners=winners)
    when = format_round(game)
    return (
        tr("Ended in {when}", when=when)
        if table.status == "finished"
        else tr("Now in {when}", when=when)
    )

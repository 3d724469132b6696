"""What a button or menu entry asks for. Its id is the route's tag and fields, joined by `|`.

Buttons outlive releases, so a tag and the order of its fields never change.
"""

from collections.abc import Container, Iterator
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct, ValidationError, convert, structs

from bot.engine import Refusal
from bot.presentation.framing import PictureKind
from bot.service.playing import MoveToken
from bot.service.preferences import Reminders
from bot.service.ratings.leaderboard import Period

# SQLite takes nothing larger.
_Number = Annotated[int, Meta(ge=0, le=2**63 - 1)]


class OutOfDate(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That button is out of date, and does nothing. `/turn` opens a fresh panel."
        )


def known(name: str, among: Container[str]) -> str:
    """A button may name a verb, a screen or a style that has since gone."""
    if name not in among:
        raise OutOfDate
    return name


class Route(Struct, frozen=True):
    @property
    def id(self) -> str:
        return "|".join([str(self.__struct_config__.tag), *_write(self)])

    @classmethod
    def read(cls, custom_id: str) -> Self:
        try:
            route: Self = _read(cls, iter(custom_id.split("|")[1:]))
        except (StopIteration, ValidationError):
            raise OutOfDate from None
        # Another route's tag, or more parts than there are fields.
        if route.id != custom_id:
            raise OutOfDate
        return route


def _write(value: object) -> list[str]:
    parts = structs.astuple(value) if isinstance(value, Struct) else value
    return [text for p in parts for text in _write(p)] if isinstance(parts, tuple) else [str(value)]


def _read(kind: Any, parts: Iterator[str]) -> Any:
    if kind == tuple[int, ...]:
        return convert(list(parts), tuple[_Number, ...], strict=False)
    if isinstance(kind, type) and issubclass(kind, Struct):
        return kind(*[_read(field.type, parts) for field in structs.fields(kind)])
    return convert(next(parts), _Number if kind is int else kind, strict=False)


class GameRoute(Route, frozen=True):
    game_id: int


class MoveRoute(Route, frozen=True):
    """For one player, until their next move."""

    token: MoveToken

    @property
    def game_id(self) -> int:
        return self.token.game_id


class MenuRow(Route, frozen=True, tag="menu"):
    """A menu's own id. It has no handler, because each entry carries a route."""

    row: int


# The routes with no fields of their own, one a line.
# fmt: off
class TakeTurn(GameRoute, frozen=True, tag="turn"): ...
class TakeSeat(GameRoute, frozen=True, tag="seat"): ...
class Resign(GameRoute, frozen=True, tag="resign"): ...
class ClaimWin(GameRoute, frozen=True, tag="win"): ...
class AgreeToDraw(GameRoute, frozen=True, tag="draw"): ...
class ConfirmDraw(GameRoute, frozen=True, tag="drawn"): ...
class Undo(MoveRoute, frozen=True, tag="undo"): ...
class OpenOrderForm(MoveRoute, frozen=True, tag="type"): ...
class SubmitOrderForm(MoveRoute, frozen=True, tag="typed"): ...
class Join(GameRoute, frozen=True, tag="join"): ...
class Leave(GameRoute, frozen=True, tag="leave"): ...
class SwitchTeam(GameRoute, frozen=True, tag="team"): ...
class Start(GameRoute, frozen=True, tag="start"): ...
class Cancel(GameRoute, frozen=True, tag="cancel"): ...
class ConfirmCancel(GameRoute, frozen=True, tag="cancelled"): ...
class Rematch(GameRoute, frozen=True, tag="rematch"): ...
class TurnOffDms(Route, frozen=True, tag="dms-off"): ...
class Forget(Route, frozen=True, tag="forget"): ...
class Reset(GameRoute, frozen=True, tag="reset"): ...
class Restore(GameRoute, frozen=True, tag="restore"): ...
# fmt: on


class GiveOrder(MoveRoute, frozen=True, tag="do"):
    verb: str
    text: str


class ConfirmOrder(GiveOrder, frozen=True, tag="sure"): ...


class ShowScreen(MoveRoute, frozen=True, tag="see"):
    screen: str
    arguments: tuple[int, ...]


class ShowPicture(MoveRoute, frozen=True, tag="picture"):
    """The same screen, under another picture."""

    picture: PictureKind
    screen: str
    arguments: tuple[int, ...]


class ShowMap(GameRoute, frozen=True, tag="map"):
    picture: Literal["whole", "regions"]


class OlderLog(GameRoute, frozen=True, tag="log"):
    entry: int
    shown: int


class OlderLogOf(OlderLog, frozen=True, tag="log-of"):
    # Empty for anybody.
    player: str
    # Its number, or 0 for anywhere.
    territory: int


class ShowTurn(GameRoute, frozen=True, tag="past"):
    # 0 is the set-up.
    index: int


class SetPlainText(Route, frozen=True, tag="plain"):
    wanted: Literal[0, 1]


class TakeColour(GameRoute, frozen=True, tag="colour"):
    colour: str


class AddComputer(GameRoute, frozen=True, tag="computer"):
    level: str


class RemovePlayer(GameRoute, frozen=True, tag="remove"):
    colour: str
    user: int  # 0 for a computer player.


class ShowOption(GameRoute, frozen=True, tag="option"):
    name: str


class SetOption(GameRoute, frozen=True, tag="set"):
    name: str
    value: str


class SetReminders(Route, frozen=True, tag="reminders"):
    way: Reminders


class SetDefence(GameRoute, frozen=True, tag="defence"):
    dice: Literal[1, 2]


class Skip(GameRoute, frozen=True, tag="skip"):
    go: int


class Replace(GameRoute, frozen=True, tag="replace"):
    player: int
    substitute: int


class Kick(GameRoute, frozen=True, tag="kick"):
    player: int


class RollBack(GameRoute, frozen=True, tag="rollback"):
    head: int
    moves: int


class Load(GameRoute, frozen=True, tag="load"):
    head: int
    name: str


class RemoveMap(Route, frozen=True, tag="unmap"):
    name: str


# Finding and opening games.
# fmt: off
class NewGame(Route, frozen=True, tag="new"): ...
class Practise(Route, frozen=True, tag="practise"): ...
class PractiseHere(Route, frozen=True, tag="practise-here"): ...
class HowToPlay(Route, frozen=True, tag="how"): ...
class AcceptSeat(GameRoute, frozen=True, tag="accept"): ...
class DeclineSeat(GameRoute, frozen=True, tag="decline"): ...
# fmt: on


class PlaceLobby(Route, frozen=True, tag="place-lobby"):
    # The interaction in which the lobby was asked for.
    request: int
    where: Literal["thread", "here"]


class ShowOpenGames(Route, frozen=True, tag="open-games"):
    start: int


class ShowResults(Route, frozen=True, tag="results"):
    user: int  # 0 for everybody's.
    start: int


class ShowLeaderboard(Route, frozen=True, tag="leaderboard"):
    game: str
    period: Period
    start: int


class LeagueRoute(Route, frozen=True):
    league_id: int


# fmt: off
class JoinLeague(LeagueRoute, frozen=True, tag="league-join"): ...
class Withdraw(LeagueRoute, frozen=True, tag="league-leave"): ...
class ConfirmWithdrawal(LeagueRoute, frozen=True, tag="league-left"): ...
class EndLeague(LeagueRoute, frozen=True, tag="league-end"): ...
# fmt: on


class ShowLeague(LeagueRoute, frozen=True, tag="league"):
    round: int = 0  # 0 for the standings.
    start: int = 0


# The planner's routes. Their token goes stale when the plan changes, too.
# fmt: off
class OpenPlanner(GameRoute, frozen=True, tag="plan"): ...
class PlayPlan(MoveRoute, frozen=True, tag="go"): ...
class Ready(MoveRoute, frozen=True, tag="ready"): ...
class ConfirmReady(Ready, frozen=True, tag="ready-sure"): ...
class NotReady(MoveRoute, frozen=True, tag="not-ready"): ...
class ClearPlan(MoveRoute, frozen=True, tag="clear"): ...
class SuggestPlan(MoveRoute, frozen=True, tag="suggest"): ...
class OpenPlanForm(MoveRoute, frozen=True, tag="type-steps"): ...
class SubmitPlanForm(MoveRoute, frozen=True, tag="typed-steps"): ...
class AddStep(GiveOrder, frozen=True, tag="step"): ...
class ShowPlanScreen(ShowScreen, frozen=True, tag="plan-see"): ...
class ShowPlanPicture(ShowPicture, frozen=True, tag="plan-picture"): ...
# fmt: on


class AddGoal(MoveRoute, frozen=True, tag="goal"):
    name: str


class RemoveStep(MoveRoute, frozen=True, tag="remove-step"):
    number: int
    # 1 to take only the last territory off a longer path.
    shorten: Literal[0, 1]


class DropThreshold(MoveRoute, frozen=True, tag="any-odds"):
    number: int


class PlayWhenDue(MoveRoute, frozen=True, tag="when-due"):
    automatic: Literal[0, 1]

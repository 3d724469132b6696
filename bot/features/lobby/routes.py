"""What its buttons ask for."""

from typing import Literal

from bot.ui.routes import GameRoute, Route


# fmt: off
class NewGame(Route, frozen=True, tag="new"): ...
class Join(GameRoute, frozen=True, tag="join"): ...
class Leave(GameRoute, frozen=True, tag="leave"): ...
class SwitchTeam(GameRoute, frozen=True, tag="team"): ...
class Start(GameRoute, frozen=True, tag="start"): ...
class Cancel(GameRoute, frozen=True, tag="cancel"): ...
class ConfirmCancel(GameRoute, frozen=True, tag="cancelled"): ...
class Rematch(GameRoute, frozen=True, tag="rematch"): ...
class AcceptSeat(GameRoute, frozen=True, tag="accept"): ...
class DeclineSeat(GameRoute, frozen=True, tag="decline"): ...
class InviteMembers(GameRoute, frozen=True, tag="invite"): ...
class StartWithComputers(GameRoute, frozen=True, tag="fill"): ...
# fmt: on


class PlaceLobby(Route, frozen=True, tag="place-lobby"):
    # The interaction in which the lobby was asked for.
    request: int
    where: Literal["thread", "here"]


class TakeColour(GameRoute, frozen=True, tag="colour"):
    colour: str


class AddComputer(GameRoute, frozen=True, tag="computer"):
    level: str


class RemovePlayer(GameRoute, frozen=True, tag="remove"):
    colour: str
    user: int  # 0 for a computer player.


class WithdrawInvitation(GameRoute, frozen=True, tag="uninvite"):
    user: int


class ShowOption(GameRoute, frozen=True, tag="option"):
    name: str


class SetOption(GameRoute, frozen=True, tag="set"):
    name: str
    value: str

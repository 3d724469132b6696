"""How the options `setup` and `placement` get a game's starting armies onto the board."""

from bot.engine.core.options import Option
from bot.engine.core.play import Play
from bot.engine.setup.dealing import Allowances, deal, scatter
from bot.engine.setup.in_turn import TakeGoes
from languages import lazy

SETUP = Option(
    "setup",
    "auto",
    {
        "auto": lazy("The board is dealt and the armies are spread at random"),
        "deal": lazy("The board is dealt, and players place their armies"),
        "claim": lazy("Players claim the board in turn, then place. Takes days by chat"),
    },
)
PLACEMENT = Option(
    "placement",
    "together",
    {
        "together": lazy("Everyone places at once, hidden until the last has finished"),
        "in-turn": lazy("One army at a time, as at the table"),
    },
    applies=lambda options, _: options["setup"] != "auto",
)


def place_starting_armies(play: Play, allowances: Allowances) -> None:
    """Claim whatever is still empty, and place the rest of each side's allowance."""
    game = play.game
    if game.options["setup"] != "auto":
        play.push(TakeGoes(allowances, then_together=game.options["placement"] == "together"))
        return
    deal(play, game.territories_of(None), game.players)
    claimed = {side: play.game.armies_of(side) - game.armies_of(side) for side in allowances}
    scatter(play, {side: armies - claimed[side] for side, armies in allowances.items()})

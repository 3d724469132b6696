"""The rules on one screen, and help that fits the moment."""

from bot.engine import Preset, view
from bot.features.finding.routes import find_button
from bot.features.lobby.routes import NewGame
from bot.features.turn.prompts import examples, next_in_private, way_out_of_pause
from bot.games.registry import unit_named
from bot.tables import Table
from bot.ui.controls import Button
from bot.ui.formatting import with_names
from bot.ui.routes import Route
from languages import Phrase, joined, lazy, listed, tr

_ALWAYS = lazy(
    "-# `/map` `/zoom` `/board` `/cards` `/status` `/odds` `/log` `/replay` show things, to you "
    "alone. `/plan` writes a whole turn, now or ahead, and `/undo` takes back a step. `/truce` "
    "and `/propose` deal with the other players. `/risk rules` explains the game, `/risk "
    "settings` sets your reminders, `/risk games` lists your games, and `/risk open` this "
    "server's."
)
HELP_IN_DMS = lazy(
    "**Risk, played by chat over days.** Games are opened in a server, and you can play them "
    "from here.\n• Write your turn in plain words: where your armies go, what to take, and "
    "`done`. I answer with the plan and its odds. Nothing moves until you say `go`, or "
    "`ready`.\n• Start with `then` to add steps. `plan` shows your plan, and `clear` drops "
    "it.\n• Ask for `map`, `cards`, `status`, or `odds 10 6`.\n• Offer a `truce with Blue for 3 "
    "rounds`, and put your own words after a colon.\n• With several games, reply to one of a "
    "game's messages to mean that game.\n`/turn` has buttons, and the order commands work here "
    "too. `/risk games` lists your games, `/risk settings` sets your reminders, and `/risk "
    "holiday` stops your clocks for a while."
)


class Practise(Route, frozen=True, tag="practise"): ...


class PractiseHere(Route, frozen=True, tag="practise-here"): ...


class HowToPlay(Route, frozen=True, tag="how"): ...


def rules_page(preset: Preset) -> str:
    """A catalogue has each paragraph as a message."""
    paragraphs = unit_named(preset.name).rules_page.strip().split("\n\n")
    return joined(map(Phrase, paragraphs), "\n\n")


def help_lines(table: Table | None, user: int) -> list[str]:
    if table is None or table.status == "finished":
        return [
            tr("**Risk, played by chat over days.** There is no game in this channel now."),
            tr(
                "**Find me a game** seats you with others. Or open one with **New game** or "
                "`/risk new`: friends tap **Join**, and you tap **Start**. **Practise** teaches "
                "you, in a game against computers."
            ),
            str(_ALWAYS),
        ]
    player = table.colour_of(user)
    if table.game is None:
        step = tr("`/risk start` starts it.") if table.host == user else tr("The host starts it.")
        step = step if table.host else tr("It starts once it is full.")
        seated = tr("You are in.") if player else tr("Join with `/risk join`.")
        return [
            joined([tr("A lobby is open."), seated, step]),
            str(_ALWAYS),
        ]
    lines = next_in_private(table, player, ())[:1]
    if table.play_is_paused:
        lines.append(way_out_of_pause(table))
    elif player and player in table.game.waiting_for:
        legal = listed(examples(view(table.game, player), player), "or")
        lines.append(
            tr(
                "`/turn` gives you buttons for everything. Or type, for example, {legal}.",
                legal=legal,
            )
        )
    elif player in table.game.living:
        lines.append(
            tr("You are told when your turn comes. `/risk settings` holds your standing orders.")
        )
    elif not player and table.game.lapsed and table.admits(user):
        lines.append(tr("A seat has lapsed. You can take it over with `/risk join`."))
    return [*(with_names(table, line) for line in lines), str(_ALWAYS)]


HELLO = lazy(
    "## Risk, a turn at a time\nPlay with friends over days, whenever you have a minute. I keep "
    "the map, roll the dice, and tell you when it is your turn.\n**Find me a game** seats you "
    "with others who want one. New to it? **Practise** teaches you, in a game against computers. "
    "`/risk open` shows the games here, and `/risk help` the rest."
)

HOW_TO_PLAY = lazy(
    "## How to play\nThe map is cut into territories, and each holds one player's armies. Take "
    "the others' territories to win. A turn has three steps:\n1. **Place** new armies on your "
    "land. More land, and whole continents, bring more.\n2. **Attack** your neighbours, as often "
    "as you like. Dice decide, and each button shows your chance. A conquest earns a card, and a "
    "set of three cards buys armies.\n3. **Fortify:** move one group of armies to where you need "
    "it, and your turn is over.\nWhen it is your turn you get a DM. **Take my turn** opens a "
    "panel with your moves as buttons. You need not be there to defend. `/risk rules` has the "
    "full rules."
)


def welcome_row() -> list[Button]:
    return [
        find_button(),
        Button(tr("New game"), NewGame()),
        Button(tr("Practise"), Practise(), "success"),
        Button(tr("How to play"), HowToPlay()),
    ]

"""The lobby's message: who is in, the options, and the menus that change them."""

from collections.abc import Collection, Mapping, Sequence

from bot.ai import LEVELS
from bot.engine import mention
from bot.features.lobby import routes
from bot.features.lobby.lengths import format_length
from bot.features.lobby.new_tables import seats_in_line
from bot.features.lobby.notices import start_buttons
from bot.features.seats.hooks import TakeSeat
from bot.games.registry import presets
from bot.tables import Seat, Table
from bot.tables.options import CLOCK, STYLES, SWITCHES, players_option
from bot.ui.controls import MENU_LIMIT, Button, Item, Menu, Row, listing
from bot.ui.formatting import SYMBOLS, as_text, colour_name, message, with_names
from bot.ui.options import (
    END_DATES,
    format_options,
    format_setting,
    format_style,
    title_in_a_sentence,
    value_in_words,
)
from languages import joined, lazy, listed, local_name, tr
from maps.catalogue import SUMMARIES
from renderer import COLOURS

# What else the host's second menu can be for, besides an option.
_INVITING, _STYLE = "invitations", "style"
_END_DATES = {"off": lazy("No end date")} | {
    value: lazy("The round under way {when} is the last", when=when)
    for value, when in END_DATES.items()
}


_ADDING = {
    "simple": lazy("Add a simple computer player"),
    "strong": lazy("Add a strong computer player"),
    "expert": lazy("Add an expert computer player"),
}


def lobby_text(table: Table) -> str:
    preset = table.preset
    title = as_text(table.title)
    if table.game:
        return tr("**{title}** has started. `/status` shows how it stands.", title=title)
    if table.status != "lobby":
        return tr("The lobby for **{title}** has closed. `/risk new` opens another.", title=title)
    names = [_name(seat) for seat in table.seats]
    if not (teams := _teams(table)):
        seated = ", ".join(names) or tr("none yet")
        players = [
            tr("**Players** ({seats}): {players}", seats=format_seats(table), players=seated)
        ]
    else:
        players = [
            tr("**Team:** {players}", players=", ".join(team) or tr("open")) for team in teams
        ]
    if table.awaited:
        players.append(_invited(table))
    host = (
        tr("Hosted by <@{host}>.", host=table.host)
        if table.host
        else tr("An open table, with no host.")
    )
    about = joined([preset.title if table.name else "", preset.summary], ": ")
    return message(
        table,
        [*players, *format_options(preset, table.options, all_of_them=False)],
        above=[f"## {title}", f"{about}. {host}"],
        below=[
            *format_style(table),
            *format_length(table),
            _how_it_starts(table),
            tr(
                "-# Joining or hosting turns on DMs about this game. `/risk settings` changes that."
            ),
        ],
    )


def _invited(table: Table) -> str:
    guests = ", ".join(f"<@{user}>" for user in table.awaited)
    invited = tr("**Invited:** {guests}.", guests=guests)
    unheld = [f"<@{user}>" for user in table.awaited if user not in table.seats_held]
    if not unheld:
        return tr("{invited} Their seats are held for two days.", invited=invited)
    return (
        tr("{invited} No seat is held for {unheld}.", invited=invited, unheld=listed(unheld, "or"))
        if table.seats_held
        else invited
    )


def inviter(table: Table) -> str:
    return with_names(table, f"<@{table.host}>") if table.host else tr("A moderator")


def _how_it_starts(table: Table) -> str:
    start = tr("The game starts when {capacity} have joined.", capacity=table.capacity)
    if table.options["players"] == "off":
        start = tr("The host taps **Start** when everyone is in.")
    if table.is_private:
        return tr("The host invites friends from the menu below. {start}", start=start)
    if table.host:
        return tr("Tap **Join**. {start} The host can `/risk invite` friends.", start=start)
    later = tr("Those in it can start with fewer, or with computers.")
    if table.wait_to_fill:
        later = tr("After a day, those in it can start with fewer, or with computers.")
    return joined([tr("Tap **Join**."), start, later])


def format_seats(table: Table) -> str:
    return tr("{seated} of {capacity}", seated=len(table.seats), capacity=table.capacity)


def invitation_text(table: Table, users: Sequence[int], pinged: Collection[int]) -> str:
    """The invitation. Those who are not pinged are named."""
    names = listed(f"<@{u}>" if u in pinged else with_names(table, f"<@{u}>") for u in users)
    host, title = inviter(table), as_text(table.title)
    invitation = tr(
        "{names}: {host} invites you to **{title}**.", names=names, host=host, title=title
    )
    if table.game:
        invitation = tr(
            "{names}: {host} invites you to take over a seat in **{title}**.",
            names=names,
            host=host,
            title=title,
        )
    return joined(
        [invitation, tr("-# Accepting seats you, and turns on DMs about this game.")], "\n"
    )


def invitation_rows(table: Table) -> list[Row]:
    if table.game:
        return [[Button(tr("Accept"), TakeSeat(table.id), "success")]]
    accept = Button(tr("Accept"), routes.AcceptSeat(table.id), "success")
    return [[accept, Button(tr("Decline"), routes.DeclineSeat(table.id))]]


def _name(seat: Seat) -> str:
    return mention(seat.colour) + (" 🤖" if seat.computer else "")


def _teams(table: Table) -> list[Sequence[str]]:
    names = [_name(seat) if seat else "" for seat in seats_in_line(table)]
    teams = table.preset.rules_for(table.options).line_up(names, table.options)
    return [list(filter(None, team)) for team in teams]


def lobby_rows(table: Table, maps: Mapping[str, str], changing: str | None = None) -> list[Row]:
    """The controls. `changing` is the option on show, and then where a later page starts."""
    if table.status != "lobby":
        return []
    buttons = [
        Button(tr("Join"), routes.Join(table.id), "success"),
        Button(tr("Leave"), routes.Leave(table.id)),
    ]
    if _teams(table):
        buttons.append(Button(tr("Switch team"), routes.SwitchTeam(table.id)))
    colours = [
        Item(f"{SYMBOLS[c]} {colour_name(c)}", routes.TakeColour(table.id, c)) for c in COLOURS
    ]
    own_colour = Menu(tr("Pick your colour"), colours)
    if not table.host:
        return [buttons, [] if table.wait_to_fill else start_buttons(table), own_colour]
    buttons.append(Button(tr("Start"), routes.Start(table.id), "primary"))
    buttons.append(Button(tr("Cancel"), routes.Cancel(table.id), "danger"))
    styles = [
        Item(local_name(name), routes.SetOption(table.id, "style", name), str(line))
        for name, (line, _) in STYLES.items()
    ]
    options = _options(table, maps)
    changing, _, start = (changing or "").partition(" ")
    if changing in options:
        values = [
            Item(value_in_words(changing, v), routes.SetOption(table.id, changing, v), line)
            for v, line in options[changing].items()
        ]
        second = listing(
            tr("Host: choose {option}", option=title_in_a_sentence(changing)),
            values,
            int(start) if start.isdecimal() else 0,
            lambda start: routes.ShowOption(table.id, f"{changing} {start}"),
        )
    elif changing == _INVITING or (table.is_private and changing != _STYLE):
        inviting = routes.InviteMembers(table.id)
        second = Menu(tr("Host: invite members"), for_members=inviting, most=table.capacity - 1)
    else:
        second = Menu(tr("Host: pick a style"), styles)
    now = table.options | {"game": table.game_name}
    names = [
        Item(
            format_setting(name, now[name]),
            routes.ShowOption(table.id, name),
            values.get(now[name], ""),
        )
        for name, values in options.items()
    ]
    names += [Item(tr("Style…"), routes.ShowOption(table.id, _STYLE))] if table.is_private else []
    menus = [
        Menu(tr("Host: change an option"), names),
        second,
        Menu(
            tr("Host: add or remove a player")
            if table.is_private
            else tr("Host: invite, add or remove a player"),
            _seating(table),
        ),
    ]
    return [buttons, own_colour, *menus]


def _options(table: Table, maps: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """Each option's values, with a line on each."""
    options = {"game": {name: str(p.summary) for name, p in presets().items()}}
    own = CLOCK, *table.preset.options, players_option(table.preset.players), *SWITCHES
    fewest = len(table.seats) if table.options["players"] == "off" else table.capacity
    options |= {
        o.name: {v: o.meaning(v) for v in o.values} for o in own if o.applies(table.options, fewest)
    }
    if table.preset.any_map:
        options["map"] = {
            name: str(SUMMARIES.get(key, tr("One of this server's own")))
            for name, key in maps.items()
        }
    return options | {"ends": {value: str(line) for value, line in _END_DATES.items()}}


def _seating(table: Table) -> list[Item]:
    inviting = Item(tr("Invite members…"), routes.ShowOption(table.id, _INVITING))
    items = [] if table.is_private else [inviting]
    for level in LEVELS:
        items.append(Item(str(_ADDING[level]), routes.AddComputer(table.id, level)))
    for seat in table.seats:
        route = routes.RemovePlayer(table.id, seat.colour, seat.user or 0)
        items.append(
            Item(
                tr("Remove {name} ({player})", name=seat.name, player=local_name(seat.colour)),
                route,
            )
        )
    for user in table.awaited:
        name = table.names.get(user)
        label = tr("Withdraw the invitation to {name}", name=name)
        items.append(Item(label, routes.WithdrawInvitation(table.id, user)))
    return items[:MENU_LIMIT]

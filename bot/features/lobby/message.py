"""The lobby's message: who is in, the options, and the menus that change them."""

from collections.abc import Collection, Mapping, Sequence

from bot.ai import LEVELS
from bot.engine import listed, mention
from bot.features.lobby import routes
from bot.features.lobby.lengths import format_length
from bot.features.lobby.new_tables import seats_in_line
from bot.features.lobby.notices import start_buttons
from bot.features.seats.hooks import TakeSeat
from bot.games.registry import presets
from bot.tables import Seat, Table
from bot.tables.options import CLOCK, STYLES, SWITCHES, players_option
from bot.ui.controls import MENU_LIMIT, Button, Item, Menu, Row, listing
from bot.ui.formatting import SYMBOLS, as_text, message, with_names
from bot.ui.options import format_options, format_setting, format_style, title_of, value_in_words
from maps.catalogue import SUMMARIES
from renderer import COLOURS

# What else the host's second menu can be for, besides an option.
_INVITING, _STYLE = "invitations", "style"
_END_DATES = {"off": "No end date"} | {
    f"in {wait}": f"The round under way in {wait} is the last"
    for wait in ("3 hours", "3 days", "1 week", "2 weeks", "4 weeks")
}


def lobby_text(table: Table) -> str:
    preset = table.preset
    title = as_text(table.title)
    if table.game:
        return f"**{title}** has started. `/status` shows how it stands."
    if table.status != "lobby":
        return f"The lobby for **{title}** has closed. `/risk new` opens another."
    names = [_name(seat) for seat in table.seats]
    if not (teams := _teams(table)):
        players = [f"**Players** ({format_seats(table)}): {', '.join(names) or 'none yet'}"]
    else:
        players = [f"**Team:** {', '.join(team) or 'open'}" for team in teams]
    if table.awaited:
        players.append(_invited(table))
    host = f"Hosted by <@{table.host}>." if table.host else "An open table, with no host."
    about = (f"{preset.title}: " if table.name else "") + preset.summary
    return message(
        table,
        [*players, *format_options(preset, table.options, all_of_them=False)],
        above=[f"## {title}", f"{about}. {host}"],
        below=[
            *format_style(table),
            *format_length(table),
            _how_it_starts(table),
            "-# Joining or hosting turns on DMs about this game. `/risk settings` changes that.",
        ],
    )


def _invited(table: Table) -> str:
    invited = f"**Invited:** {', '.join(f'<@{user}>' for user in table.awaited)}."
    unheld = [f"<@{user}>" for user in table.awaited if user not in table.seats_held]
    if not unheld:
        return f"{invited} Their seats are held for two days."
    return f"{invited} No seat is held for {listed(unheld, 'or')}." if table.seats_held else invited


def inviter(table: Table) -> str:
    return with_names(table, f"<@{table.host}>") if table.host else "A moderator"


def _how_it_starts(table: Table) -> str:
    start = f"The game starts when {table.capacity} have joined."
    if table.options["players"] == "off":
        start = "The host taps **Start** when everyone is in."
    if table.is_private:
        return f"The host invites friends from the menu below. {start}"
    if table.host:
        return f"Tap **Join**. {start} The host can `/risk invite` friends."
    later = "After a day, those in it" if table.wait_to_fill else "Those in it"
    return f"Tap **Join**. {start} {later} can start with fewer, or with computers."


def format_seats(table: Table) -> str:
    return f"{len(table.seats)} of {table.capacity}"


def invitation_text(table: Table, users: Sequence[int], pinged: Collection[int]) -> str:
    """The invitation. Those who are not pinged are named."""
    names = listed(f"<@{u}>" if u in pinged else with_names(table, f"<@{u}>") for u in users)
    to = "take over a seat in " if table.game else ""
    return (
        f"{names}: {inviter(table)} invites you to {to}**{as_text(table.title)}**.\n"
        "-# Accepting seats you, and turns on DMs about this game."
    )


def invitation_rows(table: Table) -> list[Row]:
    if table.game:
        return [[Button("Accept", TakeSeat(table.id), "success")]]
    accept = Button("Accept", routes.AcceptSeat(table.id), "success")
    return [[accept, Button("Decline", routes.DeclineSeat(table.id))]]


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
        Button("Join", routes.Join(table.id), "success"),
        Button("Leave", routes.Leave(table.id)),
    ]
    if _teams(table):
        buttons.append(Button("Switch team", routes.SwitchTeam(table.id)))
    colours = [Item(f"{SYMBOLS[c]} {c.title()}", routes.TakeColour(table.id, c)) for c in COLOURS]
    own_colour = Menu("Pick your colour", colours)
    if not table.host:
        return [buttons, [] if table.wait_to_fill else start_buttons(table), own_colour]
    buttons.append(Button("Start", routes.Start(table.id), "primary"))
    buttons.append(Button("Cancel", routes.Cancel(table.id), "danger"))
    styles = [
        Item(name, routes.SetOption(table.id, "style", name), line)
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
            f"Host: choose {title_of(changing).lower()}",
            values,
            int(start) if start.isdecimal() else 0,
            lambda start: routes.ShowOption(table.id, f"{changing} {start}"),
        )
    elif changing == _INVITING or (table.is_private and changing != _STYLE):
        inviting = routes.InviteMembers(table.id)
        second = Menu("Host: invite members", for_members=inviting, most=table.capacity - 1)
    else:
        second = Menu("Host: pick a style", styles)
    now = table.options | {"game": table.game_name}
    names = [
        Item(
            format_setting(name, now[name]),
            routes.ShowOption(table.id, name),
            values.get(now[name], ""),
        )
        for name, values in options.items()
    ]
    names += [Item("Style…", routes.ShowOption(table.id, _STYLE))] if table.is_private else []
    menus = [
        Menu("Host: change an option", names),
        second,
        Menu(
            f"Host: {'' if table.is_private else 'invite, '}add or remove a player", _seating(table)
        ),
    ]
    return [buttons, own_colour, *menus]


def _options(table: Table, maps: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """Each option's values, with a line on each."""
    options = {"game": {name: f"{p.title}: {p.summary}" for name, p in presets().items()}}
    own = CLOCK, *table.preset.options, players_option(table.preset.players), *SWITCHES
    fewest = len(table.seats) if table.options["players"] == "off" else table.capacity
    options |= {o.name: o.values for o in own if o.applies(table.options, fewest)}
    if table.preset.any_map:
        options["map"] = {
            name: SUMMARIES.get(key, "One of this server's own") for name, key in maps.items()
        }
    return options | {"ends": _END_DATES}


def _seating(table: Table) -> list[Item]:
    inviting = Item("Invite members…", routes.ShowOption(table.id, _INVITING))
    items = [] if table.is_private else [inviting]
    for level in LEVELS:
        label = f"Add {'an' if level[0] in 'aeiou' else 'a'} {level} computer player"
        items.append(Item(label, routes.AddComputer(table.id, level)))
    for seat in table.seats:
        route = routes.RemovePlayer(table.id, seat.colour, seat.user or 0)
        items.append(Item(f"Remove {seat.name} ({seat.colour})", route))
    for user in table.awaited:
        label = f"Withdraw the invitation to {table.names.get(user)}"
        items.append(Item(label, routes.WithdrawInvitation(table.id, user)))
    return items[:MENU_LIMIT]

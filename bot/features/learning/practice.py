"""Starting a practice game."""

from bot.chat.interactions import Reply, command, handles
from bot.chat.outgoing import Outgoing
from bot.chat.threads import NoThread
from bot.engine import Refusal
from bot.features.computers.players import seat_computer
from bot.features.learning.words import Practise, PractiseHere
from bot.features.lobby import opening
from bot.features.lobby.limits import OpeningLimits
from bot.features.lobby.new_tables import TableSetup, begin_game, blank_table, new_seat
from bot.features.lobby.notices import Started
from bot.games.registry import presets
from bot.tables import Caller, Table, TableStore
from bot.ui.controls import Button, Link
from languages import Phrase, joined, lazy, tr

_OPTIONS = {"goal": "70%", "rounds": "15", "clock": "off", "rated": "off"}
_PLAYERS = 3


async def running_practice(tables: TableStore, caller: Caller) -> Table | None:
    """The caller's practice game on this server. A member has one at a time."""
    for table in await tables.open_for(caller.user):
        if not isinstance(table, Table) or table.guild != caller.guild:
            continue
        colour = table.colour_of(caller.user)
        if table.is_practice and not table.trouble and colour in table.started().living:
            return table
    return None


_STILL_WAITING = lazy(
    "Your practice game in {channel} is still waiting for you. Open it, and tap **Take my turn**."
)
_STARTED = lazy(
    "Your practice game in {channel} has started, and you go first. Open it, and tap **Take my "
    "turn**."
)


async def start_practice(
    tables: TableStore, setup: TableSetup, caller: Caller, channel: int
) -> Table:
    if running := await running_practice(tables, caller):
        raise Refusal(
            tr("You have a practice game already, in <#{channel}>.", channel=running.channel)
        )
    table = blank_table(caller)
    table.channel, table.is_practice = channel, True
    await setup.configure(table, caller, presets()["classic"], _OPTIONS)
    for _ in range(_PLAYERS):
        seat_computer(table, new_seat(table), "simple")
    async with tables.lock(channel):
        await tables.require_vacant(channel)
        change = tables.open(table)
        begin_game(change, await setup.board_of(table), Started(), caller)
        # The learner goes first, so that there is nothing to catch up on.
        table.seat(table.started().players[0]).give_to(caller)
        await tables.commit(change)
    caller.receipt.saved = True
    return table


@handles(Practise)
@command("risk practise", lazy("Learn the game, against computers. This turns on turn reminders"))
async def practise(reply: Reply) -> None:
    tables, caller = reply.bot.tables, reply.caller
    opening.require_bot_in_server(reply)
    if running := await running_practice(tables, caller):
        await reply.privately(_way_to_practice(running, _STILL_WAITING))
        return
    await reply.bot.servers.require_game_channel(caller)
    try:
        parent = await opening.parent_for_caller(reply)
    except NoThread as refusal:
        await _offer_practice_here(reply, refusal)
        return
    await reply.defer()
    async with reply.part(OpeningLimits).opening(caller):
        # Another tap may have got here first.
        if running := await running_practice(tables, caller):
            await reply.update(_way_to_practice(running, _STILL_WAITING))
            return
        thread = await opening.new_thread(
            reply, parent, lazy("Practice for {member}", member=caller.name)
        )
        table = await start_practice(tables, reply.part(TableSetup), caller, thread.id)
    await reply.update(_way_to_practice(table, _STARTED))
    await opening.bring_in(reply, thread)


async def _offer_practice_here(reply: Reply, refusal: NoThread) -> None:
    tables = reply.bot.tables
    current = await tables.find(reply.channel)
    is_rule = (await reply.bot.servers.settings(reply.caller.guild)).threads
    if is_rule or (current and current.status != "finished"):
        raise refusal
    button = Button(tr("Practise in this channel"), PractiseHere(), "success")
    await reply.privately(
        Outgoing(tr("{refusal} Until then you can play here.", refusal=refusal), [[button]])
    )


@handles(PractiseHere)
async def practise_here(reply: Reply) -> None:
    await reply.bot.servers.require_game_channel(reply.caller)
    async with reply.part(OpeningLimits).opening(reply.caller):
        table = await start_practice(
            reply.bot.tables, reply.part(TableSetup), reply.caller, reply.channel
        )
    await reply.update(_way_to_practice(table, _STARTED))


def _way_to_practice(table: Table, state: Phrase) -> Outgoing:
    terms = tr(
        "-# It has no clock and no rating. You get DMs about it, which `/risk settings` changes."
    )
    text = joined([state(channel=f"<#{table.channel}>"), terms], "\n")
    return Outgoing(text, [[Link(tr("Open my game"), table.link)]])

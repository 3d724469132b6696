"""The kinds of step, and how often each is taken."""

from bot import ai
from bot.archive.importing import checked_export, import_game
from bot.engine import Place, view
from bot.engine.modes.truces.truce import truces_in
from bot.engine.plans.handing_in import collecting
from bot.engine.plans.rehearsal import rehearse
from bot.engine.plans.steps import Advance
from bot.games.registry import unit_of, wordy_verbs, written
from bot.tables.clocks.durations import DAY, HOUR, MINUTE
from scripts.mixing.arrivals import find_a_game, invite, name_the_hub
from scripts.mixing.dealings import ask_a_favour, end_a_truce, offer_a_truce
from scripts.mixing.server import controls

# Each game with its rules, and how many seats it can have. The seed says where to begin.
TABLES = [
    ("classic", "", (2, 3)),
    ("classic", "fog=on", (2, 3)),
    ("classic", "teams=2", (4,)),
    ("classic", "teams=2 fog=on goal=capitals", (4,)),
    ("classic", "goal=missions placement=together", (3,)),
    ("classic", "setup=claim placement=in-turn", (2, 3)),
    ("classic", "turns=together", (2, 3, 4)),
    ("classic", "turns=together teams=2 fog=on", (4,)),
    ("drunken", "turns=together", (2, 3)),
    ("classic", "truces=binding fog=on", (4,)),
    ("classic", "goal=assassin fog=on trench=on", (3, 4)),
    ("classic", "goal=assassin turns=together luck=low aids=off", (3, 4)),
    ("zombies", "luck=low trench=on", (2, 3)),
    *[(game, "", (2, 3, 4)) for game in ("zombies", "drunken", "middle-earth") * 2],
]
_LEAGUES = [
    ("classic", ""),
    ("classic", "turns=together"),
    ("classic", "fog=on"),
    ("zombies", ""),
    ("drunken", "turns=together"),
]
_LONGEST_LOG = 120


async def take_step(server):
    table = await server.table()
    if table is None or table.status == "finished":
        steps = _BETWEEN_GAMES if table else {new_game: 3, open_league: 1}
    elif table.status == "lobby":
        steps = _IN_A_LOBBY
    elif table.head > _LONGEST_LOG:
        steps = {reset: 1, resign: 2}
    else:
        steps = _IN_A_GAME | ({resume: 40} if table.paused else {})
        steps |= {end_a_truce: 20} if truces_in(table.game) else {}
        # In every other batch the games are left to be played, so that more of them get far.
        steps |= {whole_turn: 120, plan_ahead: 25, wait: 35} if server.seed % 2 else {}
    if await _league_games(server):
        steps = steps | {visit_league_game: 2 if table and table.status == "playing" else 200}
    # What has not been tried yet is likelier, so that a short run has some of everything.
    weights = [
        weight if server.tally[_name(step)] else weight + 8 for step, weight in steps.items()
    ]
    (step,) = server.chance.choices(list(steps), weights)
    server.tally[_name(step)] += 1
    await step(server, table)


def _name(step):
    return step.__name__.replace("_", " ")


def _anyone(server):
    return server.chance.choice(server.members)


def _a_player(server, seats):
    present = [member for seat in seats if (member := server.member(seat.user))]
    return server.chance.choice(present or server.members)


async def new_game(server, table):
    chance = server.chance
    game, rules, sizes = TABLES[(server.seed + server.tally["new game"] - 1) % len(TABLES)]
    rules += f" clock={chance.choice(['5m', '5m', '1h', 'off'])} rounds={chance.randint(2, 6)}"
    host, *others = chance.sample(server.members, chance.choice(sizes))
    is_private = chance.random() < 0.25
    await server.slash(host, "risk new", game=game, rules=rules + " private=on" * is_private)
    server.tally[f"games of {game}"] += 1
    for member in others:
        if chance.random() < 0.2:
            await server.slash(host, "risk computer", level=chance.choice(list(ai.LEVELS)))
        else:
            if is_private:
                await server.slash(host, "risk invite", player=member)
            await server.slash(member, "risk join")


async def _league_games(server):
    return [table for table in await server.bot.tables.open_in(server.guild.id) if table.league]


async def open_league(server, table):
    chance, here = server.chance, server.channel
    game, rules = chance.choice(_LEAGUES)
    rules += f" clock={chance.choice(['5m', '1h'])} rounds={chance.randint(3, 5)}"
    shape = {"table": chance.randint(2, 4), "rounds": chance.randint(1, 2)}
    server.channel = server.league_channel
    sign_up = await server.slash(
        server.moderator, "riskmod league new", name="Cup", game=game, rules=rules, **shape
    )
    for member in chance.sample(server.members, chance.randint(2, 4)):
        await _tap_named(server, member, sign_up, "Join")
    await server.slash(server.moderator, "riskmod league start")
    server.channel = here


async def visit_league_game(server, table):
    """The steps that follow are taken there."""
    channel = server.chance.choice(await _league_games(server)).channel
    for thread in server.league_channel.threads:
        if thread.id == channel != server.other_channel.id:
            server.channel = thread


async def withdraw_from_league(server, table):
    member = _anyone(server)
    standings = await server.slash(member, "risk league")
    if question := await _tap_named(server, member, standings, "Withdraw"):
        await _tap_named(server, member, question, "Confirm")


async def start(server, table):
    if host := server.chance.choice([server.member(table.host), None]):
        await server.slash(host, "risk start")
    else:
        await server.slash(server.moderator, "riskmod start")


async def leave_lobby(server, table):
    await server.slash(_a_player(server, table.seats), "risk leave")


async def join(server, table):
    await server.slash(_anyone(server), "risk join")


async def add_computer(server, table):
    await server.slash(_a_player(server, table.seats), "risk computer", level="simple")


async def typed_order(server, table):
    member = _a_player(server, table.waiting_seats)
    colour = table.colour_of(member.id)
    if colour not in table.game.waiting_for:
        await server.slash(member, "end")
        return
    seen = view(table.game, colour)
    if collecting(seen):
        for step in ai.choose(seen, colour, "simple").steps[:3]:
            order = written(step, seen)
            if order.verb in (verb.name for verb in wordy_verbs()):
                await server.slash(member, order.verb, order=order.text)
        await server.confirm(member, "end")
        return
    likely = [action for verb in unit_of(seen).verbs for action in verb.likely(seen, colour)]
    if likely and server.chance.random() < 0.4:
        action = server.chance.choice(likely)
    else:
        action = ai.choose(seen, colour, "simple")
    order = written(action, seen)
    await server.confirm(member, order.verb, **{"order": order.text} if order.text else {})


async def tapped_order(server, table):
    member = _a_player(server, table.waiting_seats)
    panel = await server.slash(member, "turn")
    if table.colour_of(member.id) in table.game.waiting_for:
        news = await _tap_named(server, member, panel, "What happened")
        server.panels.append((member.id, table, (news or panel).content))
        panel = await _tap_named(server, member, news, "Back to the game") if news else panel
    await _tap_any(server, member, panel)


async def _write_plan(server, table, member):
    return await server.slash(member, "plan", order=_plan_text(server, table, member))


def _plan_text(server, table, member):
    """A turn as a computer player would begin it."""
    colour, text = table.colour_of(member.id), "claim any; place spread"
    if table.game.round and colour in table.game.living:
        seen = view(table.game, colour)
        steps, _ = rehearse(seen, colour, lambda game: ai.choose(game, colour, "simple"))
        placed = [s.placements[0].territory for s in steps if isinstance(s, Place)]
        paths = [" > ".join(step.path) for step in steps if isinstance(step, Advance)]
        orders = [f"place {name}" for name in placed[:1]] + [f"attack {p}" for p in paths[:1]]
        text = "; ".join([*orders, *server.chance.choice([["end"], ["end"], []])]) or "end"
    return text


async def write_a_dm(server, table):
    """Whatever is written changes no game, until it is `go`."""
    member = _a_player(server, server.chance.choice([table.seats, table.waiting_seats]))
    plan = _plan_text(server, table, member)
    text = server.chance.choice([plan, plan, "done", "clear", "map", "go?", "lol what"])
    answer = await server.write(member, text)
    # A plan that is played when due, or a computer, may have moved meanwhile.
    log = await server.bot.tables.history(table).between(table.head + 1, table.head + 9)
    if any(entry.seat and entry.seat == table.colour_of(member.id) for entry in log):
        server.untrue.append("a DM other than go changes a game")
    if answer.content.startswith("Which game"):
        await _tap_any(server, member.user, answer)
    elif text == plan:
        await server.write(member, "go")


async def whole_turn(server, table):
    member = _a_player(server, table.waiting_seats)
    planner = await _write_plan(server, table, member)
    await _tap_named(server, member, planner, "Go")
    now = await server.table()
    if now.game.go.number == table.game.go.number and now.status == "playing":
        if not collecting(now.game):
            await server.slash(member, "place", order="spread")
        await server.confirm(member, "end")


async def plan_ahead(server, table):
    member = _a_player(server, [seat for seat in table.seats if seat not in table.waiting_seats])
    await _tap_named(server, member, await _write_plan(server, table, member), "Play it for me")


async def end_twice(server, table):
    member = _a_player(server, table.waiting_seats)
    await server.confirm(member, "end")
    between = await server.table()
    await server.slash(member, "end")
    is_next_go = between.game.go.number != table.game.go.number
    if is_next_go and collecting(between.game) and (await server.table()).head != between.head:
        server.untrue.append("a second /end hands in the next round")


async def _tap_named(server, actor, message, label):
    """None if it has no such button."""
    found = [control for control in controls(message) if control[0] == label]
    return await server.tap(actor, message, found[0]) if found else None


async def plan(server, table):
    member = _a_player(server, table.seats)
    planner = await server.slash(member, "plan", order="show")
    await _tap_any(server, member, planner)
    safely = "place spread; end" if table.game.round else "claim any; place spread"
    planner = await server.slash(member, "plan", order=server.chance.choice([safely, "show"]))
    for control in controls(planner):
        if control[0] in ("Go", "Play it for me", "Ready") and (
            answer := await server.tap(member, planner, control)
        ):
            await _tap_named(server, member, answer, "Confirm")


async def _tap_any(server, actor, message):
    if found := list(controls(message)):
        buttons = [control for control in found if control[2] is None]
        choices = buttons if buttons and server.chance.random() < 0.7 else found
        await server.tap(actor, message, server.chance.choice(choices))


async def stale_tap(server, table):
    users = [member.user for member in (*server.members, *server.gone)]
    actors = [*users, *server.members, server.moderator]
    if shown := [(actor, message) for actor, message in server.shown if actor in actors]:
        actor, message = server.chance.choice(shown)
        await _tap_any(server, actor, message)


async def tap_in_a_dm(server, table):
    user = server.chance.choice([*server.members, *server.gone * 3]).user
    if messages := user.dm_channel.history()[-3:]:
        await _tap_any(server, user, server.chance.choice(messages))


async def undo(server, table):
    await server.slash(_a_player(server, table.seats), "undo")


async def draw(server, table):
    await server.slash(
        _a_player(server, table.seats), "draw", withdraw=server.chance.random() < 0.2
    )


async def claim_win(server, table):
    await server.slash(_a_player(server, table.waiting_seats), "risk win")


async def resign(server, table):
    await server.confirm(_a_player(server, table.seats), "resign")


async def holiday(server, table):
    length = server.chance.choice(["2h", "5 days", "off"])
    await server.slash(_a_player(server, table.seats), "risk holiday", length=length)


_LISTS = "games", "help", "leaderboard", "open", "results"


async def look(server, table):
    command = server.chance.choice(["status", "log", *(f"risk {name}" for name in _LISTS)])
    await server.slash(_anyone(server), command)


async def choose_reminders(server, table):
    way = server.chance.choice(["dm", "ping", "ping", "ping", "both", "neither"])
    await server.slash(_anyone(server), "risk settings", reminders=way)


async def forget(server, table):
    await server.confirm(_a_player(server, table.seats), "risk forget")


async def leave_or_return(server, table):
    if len(server.gone) > server.chance.randrange(2):
        member = server.guild.add_member(server.gone.pop(0).user)
        server.members.append(member)
        server.done.append(f"{member.name} returns to the server")
    else:
        member = _a_player(server, table.seats)
        server.members.remove(member)
        server.gone.append(member)
        server.guild.remove_member(member)
        server.done.append(f"{member.name} leaves the server")
    await server.env.settle()


def _moderators(command, **choices):
    async def step(server, table):
        options = {name: server.chance.choice(values) for name, values in choices.items()}
        await server.confirm(server.moderator, f"riskmod {command}", **options)

    step.__name__ = f"riskmod {command}"
    return step


resume, reset, restore = map(_moderators, ("resume", "reset", "restore"))


async def riskmod_kick(server, table):
    await server.confirm(server.moderator, "riskmod kick", player=_a_player(server, table.seats))


async def riskmod_replace(server, table):
    people = {"player": _a_player(server, table.seats), "substitute": _anyone(server)}
    await server.confirm(server.moderator, "riskmod replace", **people)


async def riskmod_move(server, table):
    server.channel, server.other_channel = server.other_channel, server.channel
    await server.slash(server.moderator, "riskmod move", game=table.id)


async def import_a_copy(server, table):
    server.done.append("an earlier export is imported")
    incoming = checked_export(server.chance.choice(server.exports))
    with server.env.time_context():
        await import_game(server.bot.tables, server.channel.id, incoming)
    # The bot finds what another process has stored only when it next looks.
    await server.env.advance_time(MINUTE)


async def wait(server, table):
    turn = {"5m": 5 * MINUTE, "1h": HOUR}.get(table.options["clock"], DAY)
    seconds = server.chance.choice([MINUTE, turn, turn, min(3 * turn, DAY)])
    if table.league and (table.closed or any(seat.holiday for seat in table.waiting_seats)):
        seconds = server.chance.choice([seconds, DAY + HOUR])
    server.done.append(f"{seconds} s pass")
    await server.env.advance_time(seconds)


async def clock_jump(server, table):
    error = server.clock_error.total_seconds()
    seconds = -error or server.chance.choice([-HOUR, 20 * MINUTE, 30 * DAY, 365 * DAY])
    server.done.append(f"the clock jumps by {seconds} s")
    server.step_wall_clock(seconds)
    await server.env.advance_time(MINUTE)


async def restart(server, table):
    down_for = server.chance.choice([0, HOUR, 8 * DAY])
    server.done.append(f"the bot is down for {down_for} s")
    await server.restart(down_for)


_AT_ANY_TIME = {
    stale_tap: 6,
    tap_in_a_dm: 3,
    look: 2,
    choose_reminders: 3,
    forget: 2,
    withdraw_from_league: 0.5,
    leave_or_return: 3,
    clock_jump: 2,
    restart: 1,
    find_a_game: 2,
    name_the_hub: 0.2,
    _moderators("games"): 0.5,
    _moderators("settings", rules=["off", "sets=fixed"]): 0.5,
    _moderators("map list"): 0.5,
}
_BETWEEN_GAMES = _AT_ANY_TIME | {
    new_game: 60,
    open_league: 20,
    restore: 20,
    forget: 12,
    import_a_copy: 5,
    wait: 8,
}
_IN_A_LOBBY = _AT_ANY_TIME | {
    start: 90,
    join: 8,
    invite: 6,
    leave_lobby: 2,
    add_computer: 3,
    riskmod_kick: 2,
    reset: 4,
    wait: 1,
}
_IN_A_GAME = _AT_ANY_TIME | {
    typed_order: 30,
    tapped_order: 5,
    plan: 6,
    write_a_dm: 8,
    whole_turn: 10,
    plan_ahead: 3,
    end_twice: 3,
    wait: 8,
    undo: 3,
    draw: 3,
    offer_a_truce: 14,
    ask_a_favour: 7,
    claim_win: 2,
    resign: 2,
    holiday: 1,
    join: 3,
    add_computer: 1,
    riskmod_kick: 2,
    riskmod_replace: 2,
    riskmod_move: 1,
    reset: 2,
    resume: 0.5,
    _moderators("pause"): 1,
    _moderators("extend", duration=["10m"]): 1,
    _moderators("skip"): 2,
    _moderators("rollback", moves=[1, 1, 2, 5]): 4,
    _moderators("save", name=["one", "two"]): 4,
    _moderators("load", name=["one", "two"]): 4,
}

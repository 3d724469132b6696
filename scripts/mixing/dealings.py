"""Steps in which players deal with each other, and what has to hold of their truces and offers."""

from bot.engine.modes.truces.truce import TruceBroken, sides_left, truces_in
from bot.features.offers.standing import awaited, open_offers
from scripts.mixing.server import controls

_OWN_WORDS = "strictly between us"
_ANSWERS = ["Accept"] * 8 + ["Decline", "No more from them"]


def _present(server, table):
    return [member for seat in table.seats if (member := server.member(seat.user))]


async def _answer_offers(server, table):
    """Whoever is asked taps a button of the offer, wherever they find one."""
    for offer in open_offers(await server.table() or table):
        for member in filter(None, map(server.member, awaited(table, offer))):
            if server.chance.random() < 0.8:
                shown = await server.slash(member, "truce", order="accept")
                answer = server.chance.choice(_ANSWERS)
                for message in filter(None, [shown, server.channel.last_message]):
                    if control := next((c for c in controls(message) if c[0] == answer), None):
                        await server.tap(member, message, control)
                        break


async def offer_a_truce(server, table):
    chance, member = server.chance, server.chance.choice(_present(server, table) or server.members)
    places = chance.choice(["", "", *chance.sample(table.game.board.names, 1)])
    terms = f"{chance.choice(table.seats).colour} {places} {chance.randint(1, 3)} rounds"
    order = f"{terms} {chance.choice(['', 'secret'])}: {_OWN_WORDS}"
    if chance.random() < 0.2:
        await server.write(member, f"truce with {order}")
    else:
        await server.slash(member, "truce", order=order)
    await _answer_offers(server, table)


async def end_a_truce(server, table):
    """By notice, or by an attack that may or may not be confirmed."""
    game = table.game
    for truce in truces_in(game)[:1]:
        player = max(truce.players, key=lambda each: each in game.waiting_for)
        partner, member = truce.partner_of(player), server.member(table.seat(player).user)
        ways = [
            (origin, target)
            for target in game.rules.pacts(game, player)
            for origin in game.board.ways_in[target]
            if game.owners[origin] == player
        ]
        if member and ways and server.chance.random() < 0.7:
            origin, target = server.chance.choice(ways)
            plan = f"place {origin}; attack {origin} > {target}; end"
            await server.confirm(member, "plan", order=plan)
            planner = await server.slash(member, "plan", order="show")
            for control in controls(planner):
                if control[0] in ("Go", "Play it for me", "Ready"):
                    await server.tap(member, planner, control)
        elif member:
            await server.slash(member, "truce", order=f"notice {partner}")


async def ask_a_favour(server, table):
    chance, member = server.chance, server.chance.choice(_present(server, table) or server.members)
    seat = f"seat <@{chance.choice(server.members).id}>"
    order = chance.choice(["more time", "pause 2h", "resume", "clock 1h", "clock 5m", seat])
    await server.slash(member, "propose", order=order)
    await _answer_offers(server, table)


class Dealings:
    def __init__(self, server):
        self._server, self._read_to = server, {}

    async def faults(self, changed, messages):
        """`changed` are the tables that have changed in this step, and `messages` the new ones."""
        server = self._server
        for message in messages:
            is_public = (
                not message.flags & 64 and server.env.backend.channels[message.channel_id].guild_id
            )
            hidden = [
                line for line in message.content.splitlines() if "🕊️" in line and "secret" in line
            ]
            is_for_a_team = any(message.channel_id in t.team_threads.values() for t in changed)
            if is_public and (_OWN_WORDS in message.content or (hidden and not is_for_a_team)):
                yield "a public message shows a secret truce, or the words of an offer"
        for table in changed:
            if table.status == "playing":
                for fault in self._of_a_running_game(table):
                    yield fault
            elif open_offers(table) or any(offer.line for offer in table.proposals):
                yield "an offer outlives its game"
            read_to, self._read_to[table.id] = self._read_to.get(table.id, table.head), table.head
            for entry in await server.bot.tables.history(table).between(read_to + 1, table.head):
                for event in (each for each in entry.events if isinstance(each, TruceBroken)):
                    server.tally["checked: betrayals"] += 1
                    if table.seat(event.player).as_at(entry.number).user not in server.traitors:
                        yield "a truce is broken by somebody who never confirmed a breach"

    def _of_a_running_game(self, table):
        game, playing = table.game, {seat.colour for seat in table.seats_in_play}
        for truce in truces_in(game):
            self._server.tally["checked: truces"] += 1
            if not playing.issuperset(truce.players) or sides_left(game) < 3:
                yield "a truce outlives one of its players, or the third side"
            if truce.final_round < game.round:
                yield "a truce outlives its last round"
        for offer in open_offers(table):
            self._server.tally["checked: open offers"] += 1
            if game.round > offer.round + 1 or offer.maker not in (None, *playing):
                yield "an offer outlives the next round, or its maker"
        if (table.paused == "players") != bool(table.paused_until):
            yield "an agreed pause has no end, or another pause has one"

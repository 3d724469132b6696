"""Steps that bring people to a game, and what has to hold of the hub and of private tables."""

import re

from scripts.mixing.server import controls


async def name_the_hub(server, table):
    await server.slash(server.moderator, "riskmod settings", hub=server.hall)


async def find_a_game(server, table):
    member = server.chance.choice(server.members)
    reply = await server.slash(member, "risk find")
    if offered := [each for each in controls(reply) if each[0].startswith("Take that seat")]:
        await server.tap(member, reply, offered[0])


async def invite(server, table):
    host = server.member(table.host) or server.chance.choice(server.members)
    await server.slash(host, "risk invite", player=server.chance.choice(server.members))


async def private_table_faults(server, table):
    """The spectator can read its channel, and is never invited."""
    if table.is_private and table.status != "finished" and table.channel == server.channel.id:
        listed = (await server.spectator.slash(server.hall, "risk open")).response.content
        if re.search(rf"#{table.id}\b", listed):
            yield "a private table is in a list"
        await server.spectator.slash(server.channel, "risk join")
        if (await server.table()).seat_of(server.spectator.id):
            yield "a stranger has a seat at a private table"
        server.tally["checked: private tables"] += 1

"""The real `riskbot`, with discord.py pointed at a stand-in on this machine.

python -m stand_in.launch PORT serve
"""

import asyncio
import sys

LOOPBACK = "127.0.0.1"


def refuse_other_hosts(event, arguments):
    """An audit hook, so that not even a URL inside a payload can lead off this machine."""
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect":
        host = arguments[1][0]
    else:
        return
    if host != LOOPBACK:
        raise RuntimeError(f"Tests connect to {LOOPBACK} only, not to {host}.")


def stay_on_this_machine():
    sys.addaudithook(refuse_other_hosts)
    if sys.platform != "win32":
        audit_uvloop()


def audit_uvloop():
    """It looks up and connects in C, where no audit hook would hear of it."""
    from uvloop import Loop

    look_up, connect = Loop.getaddrinfo, Loop.create_connection

    def getaddrinfo(loop, host, port, **options):
        sys.audit("socket.getaddrinfo", host, port)
        return look_up(loop, host, port, **options)

    def create_connection(loop, protocol_factory, host=None, port=None, **options):
        if host is not None:
            sys.audit("socket.getaddrinfo", host, port)
        return connect(loop, protocol_factory, host, port, **options)

    Loop.getaddrinfo, Loop.create_connection = getaddrinfo, create_connection


def point_at(port):
    import discord
    import yarl

    discord.http.Route.BASE = f"http://{LOOPBACK}:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{LOOPBACK}:{port}/gateway")


def skip_idle_waits():
    """discord.py rests 5 s between shards and 2 s after the last server, for Discord's sake."""
    import discord

    construct = discord.Client.__init__
    discord.Client.__init__ = lambda self, **options: construct(
        self, guild_ready_timeout=0.05, **options
    )
    discord.Client.before_identify_hook = lambda *shard, initial: asyncio.sleep(0)


if __name__ == "__main__":
    stay_on_this_machine()
    point_at(int(sys.argv.pop(1)))
    skip_idle_waits()

    from bot.cli import main

    main()

import pytest
from discord import AppCommandOptionType as Kind

from bot.playground.command_parser import Mistake, split, values_of

NAMED = {Kind.user: {"North": "north", "East": "east"}, Kind.role: {"Moderator": "role"}}


@pytest.fixture
def read(server):
    def read(line):
        typed = split(line, server.chats["North"]["channel"].commands())
        return typed.name, values_of(typed, NAMED)

    return read


async def test_a_line_becomes_a_command_and_its_options(read):
    for line, expected in {
        "/attack Alaska Kamchatka 3": ("attack", {"order": "Alaska Kamchatka 3"}),
        " / ATTACK   Order : Peru Brazil ": ("attack", {"order": "Peru Brazil"}),
        "/end ": ("end", {}),
        "/risk  New game:zombies rules:clock=5m fog=on": (
            "risk new",
            {"game": "zombies", "rules": "clock=5m fog=on"},
        ),
        "/risk new zombies playing:false": ("risk new", {"game": "zombies", "playing": False}),
        "/risk settings quiet:23:00-08:00": ("risk settings", {"quiet": "23:00-08:00"}),
        "/risk computer level:SIMPLE": ("risk computer", {"level": "simple"}),
        "/riskmod kick player:east": ("riskmod kick", {"player": "east"}),
        "/riskmod replace substitute:North player:@East": (
            "riskmod replace",
            {"player": "east", "substitute": "north"},
        ),
        "/riskmod rollback 2": ("riskmod rollback", {"moves": 2}),
        "/riskmod settings role:@moderator": ("riskmod settings", {"role": "role"}),
        "/riskmod map list": ("riskmod map list", {}),
    }.items():
        assert read(line) == expected


async def test_a_mistake_names_its_cause(read):
    for line, cause in {
        "/": "no command",
        "/attackk Peru": "no command `/attackk`",
        "/risk": "`/risk new`",
        "/attack": "needs `order:`",
        "/attack order: ": "needs `order:`",
        "/attack Peru order:Brazil": "no option left",
        "/end now": "takes nothing",
        "/risk new game:a game:b": "twice",
        "/draw withdraw:maybe": "True, False",
        "/riskmod kick Nobody": "North, East",
        "/riskmod rollback many": "whole number",
        "/riskmod map add name:mine": "cannot upload",
    }.items():
        with pytest.raises(Mistake, match=cause):
            read(line)

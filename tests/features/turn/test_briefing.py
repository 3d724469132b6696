"""A briefing accounts for every territory and army that its reader lost."""

import re
from collections import Counter
from random import Random

from bot.engine import Play, events, mention
from bot.features.turn.briefing import Absence, news_for
from bot.tables.history import Entry
from bot.tables.table import Table
from tests.engine.random_play import random_game
from tests.engine.test_random_games import MODES, PLAYERS_FOR_TEAMS

TABLES = [
    *[("classic", modes) for modes in MODES],
    *[("zombies", {})] * 12,
    *[("middle-earth", {})] * 12,
    *[("drunken", {"turns": turns}) for turns in ("in-turn", "together")] * 3,
]


class Witness:
    """Watches the board itself between events, and knows nothing of what any event means."""

    def __init__(self, monkeypatch):
        self.boards = []
        for name in ("emit", "hand_over"):
            monkeypatch.setattr(Play, name, self._watching(getattr(Play, name)))

    def _watching(self, method):
        def watched(play, *arguments):
            result = method(play, *arguments)
            # Previews and checks have dice of their own.
            if hasattr(play.dice, "thrown"):
                self.boards.append(play.game.owners)
            return result

        return watched


def told_armies(lines):
    for line in lines:
        if found := re.fullmatch(r"• You lost (\d+) (?:arm|drunk|battalion)\w*(:?) (.*)\.", line):
            causes = [int(n) for n in re.findall(r"(?:^|, | and )(\d+) ", found[3])]
            assert not found[2] or sum(causes) == int(found[1]), line
            return int(found[1])
    return 0


def told_territories(lines, names):
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    own = [line for line in lines if re.match(r"• You lost \D", line)]
    return {name: line for line in own for name in re.findall(pattern, line)}


def gained(move, player):
    """Only placing, relief and an ally's move bring armies in."""
    total, before, after = 0, move.before.owners, move.game.owners
    for event in move.events:
        if isinstance(event, events.Conquered):
            before = before | {event.target: event.player}
        elif isinstance(event, events.Placed):
            total += event.armies * (before[event.territory] == player)
        elif isinstance(event, events.Fought):
            total += event.terms.relief * (event.defender == player)
        elif isinstance(event, events.Moved):
            total += event.armies * ((before[event.target] == player) - (event.player == player))
    return total if player in after.values() or player in move.game.out else 0


def test_a_briefing_accounts_for_every_territory_and_army_lost(monkeypatch):
    witness, checked = Witness(monkeypatch), Counter()
    for seed, (name, options) in enumerate(TABLES):
        rng = Random(seed)
        players = rng.choice(PLAYERS_FOR_TEAMS.get(options.get("teams"), (2, 3, 4)))
        players = max(players, 3) if options.get("goal") == "assassin" else players
        moves = 30 if options.get("turns") == "together" else 150 if name == "classic" else 400
        away = {}
        for move in random_game(name, players, options, seed, moves=moves, interruptions=0):
            boards, witness.boards = [*witness.boards, move.game.owners], []
            if not move.before.round:
                continue
            entry = Entry(1, 0, 0, "move", events=tuple(move.events))
            for player in move.before.living:
                if player == move.before.go.player:
                    # What they do themselves, they have seen.
                    away.pop(player, None)
                    continue
                since = away.setdefault(player, [move.before, [], [move.before.owners], 0])
                since[1].append(entry)
                since[2] += boards
                since[3] += gained(move, player)
                if move.game.go.number != move.before.go.number and (
                    move.game.go.player in (None, player) or player in move.game.out
                ):
                    check(player, move.game, *away.pop(player), checked)
    assert checked["territories"] > 1000
    assert checked["twice"] > 30
    assert min(checked[cause] for cause in ("outbreak", "Horde", "the card", "⚰️", "attacking")) > 0


def check(player, now, then, entries, boards, gains, checked):
    where = {"guild": 1, "channel": 1, "host": None, "map_key": "", "options": {}}
    table = Table(game_name=now.ruleset.game, game=now, **where)
    lines = news_for(table, player, Absence(then, entries, 0, None)).whole
    assert told_armies(lines) == then.armies_of(player) + gains - now.armies_of(player), lines
    assert not [line for line in lines if "otherwise" in line]
    told = told_territories(lines, now.board.names)
    for name in now.board.names:
        owners = [board[name] for board in boards]
        since = owners[owners.index(player) :] if player in owners else [player]
        takers = set(since) - {player, None}
        assert (name in told) == (set(since) != {player}), (name, lines)
        if not now.rules.hides_the_board(then):
            assert all(mention(taker) in told[name] for taker in takers), (name, lines)
        checked["territories"] += name in told
        checked["twice"] += len(takers) > 1
    checked.update(
        c for c in ("outbreak", "Horde", "the card", "⚰️", "attacking") if c in str(lines)
    )

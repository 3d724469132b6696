"""A month on one server, whose members only tap **Find me a game** and their turns' buttons.

    .venv/bin/python -m scripts.month [--members 40] [--days 30] [--seed 1]

A moderator gives one command at the start. Each member looks in once or twice a day, and a few stop
coming for a while. The bot is restarted now and then. After every visit the hub has to be true.
"""

import argparse
import asyncio
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.tables.clocks.durations import DAY, HOUR, MINUTE
from scripts.mixing.server import controls
from tests.offline import open_club

_VISITS_A_DAY = 1.5
_MOST_TAPS = 25
_MOST_LISTED = 8
# The first that a panel has is tapped.
_LIKED = "Go", "Confirm", "Trade", "+", "All", "Take ", "Blitz", "End turn"


class UntrueError(Exception):
    pass


class Month:
    def __init__(self, club, members, chance):
        self.club, self.chance, self.tally = club, chance, Counter()
        self.members = [
            club.guild.add_member(club.env.create_user(f"m{n}")) for n in range(members)
        ]
        self.hall = club.guild.create_text_channel("hall")
        self.played, self.away_until, self._read = set(), {}, Counter()
        self.requests_at = []

    @property
    def hub(self):
        return self.hall.history()[0]

    async def visit(self, member):
        """Answer the new DMs, and look for a game if there is none."""
        dms, club = self.club.dms(member), self.club
        self._read[member.id], new = len(dms), dms[self._read[member.id] :]
        for dm in new:
            if answer := await self._tap(member.user, dm, "Take my turn", "Start with computers"):
                await self._play(member, answer)
        found = await club.bot.tables.open_for(member.id)
        if all(table.game and table.colour_of(member.id) in table.game.out for table in found):
            answer = await self._tap(member, self.hub, "Find me a game")
            self.tally["told to wait after a lapse"] += "lately lapsed" in answer.content
            self.tally["seats taken over"] += bool(
                await self._tap(member, answer, "Take that seat")
            )

    async def _tap(self, actor, message, *starts):
        for start in starts:
            for label, custom_id, value in controls(message):
                is_long_shot = re.search(r"[ <][0-5]?\d%", label)
                if label.startswith(start) and not value and not is_long_shot:
                    self.tally["taps"] += 1
                    return (await actor.click(message, custom_id=custom_id)).response
        return None

    async def _play(self, member, panel):
        for taps in range(_MOST_TAPS):
            liked = (
                _LIKED if taps < _MOST_TAPS // 3 else ("Confirm", "Trade", "+", "All", "End turn")
            )
            if not (panel := await self._tap(member.user, panel, *liked)):
                return
            self.played.add(member.id)

    async def check_hub(self):
        """Against the database, by rules that are spelt out here afresh."""
        await self.club.wait(minutes=1)
        tables = await self.club.bot.tables.open_in(self.club.guild.id)
        wanted = {t.id: f"{len(t.seats)} of 4" for t in tables if not t.game}
        wanted |= {t.id: "a seat to take over" for t in tables if t.game and t.game.lapsed}
        text = self.hub.content.partition("**Lately won**")[0]
        lines = {int(number): line for number, line in re.findall(r"`#(\d+)`(.*)", text)}
        tappable = {
            int(n) for label, *_ in controls(self.hub) for n in re.findall(r"#(\d+)", label)
        }
        is_true = all(number in wanted and wanted[number] in line for number, line in lines.items())
        if not is_true or len(lines) != min(len(wanted), _MOST_LISTED) or tappable != lines.keys():
            raise UntrueError(f"The hub should show {wanted}, and says:\n{self.hub.content}")
        self.tally["checks of the hub"] += 1

    def time_requests(self):
        """The offline Discord keeps no times, so each is noted as it is logged."""
        month, path = self, f"/channels/{self.hall.id}/messages"

        class Timed(list):
            def append(self, request):
                if request.path.startswith(path):
                    month.requests_at.append(month.club.now())

        self.club.env.backend.http_requests = Timed()


async def simulate(folder, members, days, seed):
    async with open_club(folder / "riskbot.sqlite3") as club:
        month = Month(club, members, chance := Random(seed))
        month.time_requests()
        await club.slash(club.ada, "riskmod settings", hub=month.hall, rules="goal=60% rounds=6")
        visits, gap = round(days * members * _VISITS_A_DAY * 2), DAY / members / _VISITS_A_DAY
        end = club.now() + days * DAY
        for number in range(visits):
            member = month.members[number % members]
            if chance.random() < 0.005:
                month.away_until[member.id] = club.now() + chance.randint(3, 12) * DAY
            if month.away_until.get(member.id, 0) < club.now():
                await month.visit(member)
            await month.check_hub()
            if chance.random() < 0.006:
                month.tally["restarts"] += 1
                await club.restart(down_for=chance.choice([0, HOUR]))
            await club.wait(seconds=gap - MINUTE)
            if club.now() > end and number >= 4 * members:
                break
        return await _summed_up(month)


async def _summed_up(month):
    tally, reads = month.tally, month.club.bot.database.reads
    gaps = [later - earlier for earlier, later in pairwise(month.requests_at)]
    if min(gaps) < MINUTE - 0.01:
        raise UntrueError(f"Two of the hub's requests came {min(gaps):.0f} s apart.")
    tables = [
        await month.club.bot.tables.numbered(n) for n in await reads.column("SELECT id FROM games")
    ]
    tally["requests for the hub"] = len(month.requests_at)
    tally["games started"] = sum(bool(table.game) for table in tables)
    tally["games finished"] = sum(bool(table.game and table.game.outcome) for table in tables)
    tally["members who never played"] = len(month.members) - len(month.played)
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    for name, default in ("members", 40), ("days", 30), ("seed", 1):
        parser.add_argument(f"--{name}", type=int, default=default)
    with TemporaryDirectory() as folder:
        tally = asyncio.run(simulate(Path(folder), **vars(parser.parse_args())))
    for what, count in sorted(tally.items()):
        print(f"{count:6,} {what}")


if __name__ == "__main__":
    main()

"""A person's own settings, the same in every game and server."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.engine.core.codec import to_json
from bot.runtime.clock import Clock
from bot.runtime.scheduler import Schedulers
from bot.tables.clocks.quiet_hours import QuietHours
from bot.tables.outbox import Personal, enqueue
from bot.tables.table import Table
from db import outbox, people
from db.database import Database, Queries

Reminders = Literal["dm", "ping", "both", "neither"]


class Preferences(Struct, frozen=True, omit_defaults=True):
    reminders: Reminders = "dm"
    zone: str | None = None
    # Minutes after midnight.
    quiet: tuple[int, int] | None = None
    told_how_to_get_dms: bool = False
    # Whether `reminders` is their own choice, which holds in games that they did not join too.
    chose_reminders: bool = False
    # What they alone are sent has no emoji, which a screen reader would spell out.
    plain: bool = False
    # The code of the one that they chose, and of the one that their Discord last had.
    language: str | None = None
    discord_language: str = "en"

    def way_at(self, table: Table, user: int) -> Reminders:
        unasked = user in table.not_joined and not self.chose_reminders
        return "ping" if unasked and self.reminders == "dm" else self.reminders

    def takes_dms(self, table: Table, user: int) -> bool:
        return self.way_at(table, user) in ("dm", "both")

    @property
    def quiet_hours(self) -> QuietHours | None:
        return QuietHours(self.zone, *self.quiet) if self.zone and self.quiet else None

    def quiet_until(self, now: float) -> float | None:
        """When the quiet hours end, if they are on now."""
        return end if self.quiet_hours and (end := self.quiet_hours.over_at(now)) > now else None

    def addressed(self, delivery: Personal) -> list[Personal]:
        """The delivery, once for each way in which this person wants to hear."""
        dm = replace(delivery, also_pinged=self.reminders == "both")
        ping = replace(delivery, by="ping")
        return {"dm": [dm], "ping": [ping], "both": [dm, ping], "neither": []}[self.reminders]


async def preferences_of(queries: Queries, users: Iterable[int]) -> dict[int, Preferences]:
    users = list(users)
    stored = await people.preferences(queries, users) if users else {}
    return {user: msgspec.json.decode(stored.get(user, b"{}"), type=Preferences) for user in users}


async def amend_preferences(queries: Queries, user: int, **changes: object) -> Preferences:
    changed = replace((await preferences_of(queries, [user]))[user], **changes)
    await people.set_preferences(queries, user, to_json(changed))
    return changed


@dataclass
class People:
    database: Database
    clock: Clock
    schedulers: Schedulers

    async def preferences(self, user: int) -> Preferences:
        return (await preferences_of(self.database.reads, [user]))[user]

    async def amend(self, user: int, **changes: object) -> Preferences:
        """Change a person's settings, and look again at what was waiting for their quiet hours."""
        if "reminders" in changes:
            changes["chose_reminders"] = True
        async with self.database.transaction() as queries:
            preferences = await amend_preferences(queries, user, **changes)
            await outbox.hasten(queries, user, self.clock.now())
        self.schedulers.expect("outbox", 0)
        return preferences

    async def tell(self, table: Table, notice: Personal) -> None:
        """Send a notice that goes with no change to its table."""
        async with self.database.transaction() as queries:
            for delivery in (await self.preferences(notice.user)).addressed(notice):
                await enqueue(queries, table, delivery, self.clock.now())
        self.schedulers.expect("outbox", 0)

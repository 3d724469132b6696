"""The stand-in's threads: their members, and the rate limit on making them."""

import time
from collections import defaultdict

from stand_in import objects

BUCKET_SIZE, BUCKET_SECONDS = 50, 300


class Bucket:
    """One channel's allowance of new threads."""

    def __init__(self, left=BUCKET_SIZE, seconds=BUCKET_SECONDS):
        self.left, self._resets_at = left, time.monotonic() + seconds

    @property
    def resets_in(self):
        return max(0, self._resets_at - time.monotonic())

    def take(self):
        if not self.resets_in:
            self.__init__()
        had_one, self.left = self.left > 0, max(0, self.left - 1)
        return had_one

    @property
    def limits(self):
        return {"Limit": BUCKET_SIZE, "Remaining": self.left, "Reset-After": self.resets_in}


class RefusedError(Exception):
    """With Discord's status, code and message."""


class Threads:
    def __init__(self, gateway):
        self.by_id = {}
        self.members = defaultdict(set)
        self.buckets = defaultdict(Bucket)
        self._gateway = gateway

    def named(self, words):
        return [number for number, thread in self.by_id.items() if words in thread["name"]]

    def place_of(self, thread_id):
        return objects.Place(int(self.by_id[thread_id]["guild_id"]), thread_id)

    async def make(self, request):
        parent = int(request.ids["channel_id"])
        place = objects.Place(self._gateway.guild_of(parent), objects.snowflake())
        thread = self.by_id[place.channel] = objects.thread(place, parent, request.body)
        await self._gateway.dispatch(place.guild, "THREAD_CREATE", thread | {"newly_created": True})
        return thread

    def fetch(self, request):
        channel = int(request.ids["channel_id"])
        if guild := self._gateway.guild_of(channel):
            return objects.channel(objects.Place(guild, channel))
        if channel not in self.by_id:
            raise RefusedError(404, 10003, "Unknown Channel")
        return self.by_id[channel]

    def edit(self, request):
        thread = self.fetch(request)
        thread["thread_metadata"].update(request.body)
        return thread

    def add_member(self, request):
        # The docs leave open whether its maker may add to a closed thread. This is the worse case.
        if not self.fetch(request)["thread_metadata"].get("invitable", True):
            raise RefusedError(403, 50001, "Missing Access")
        self.members[int(request.ids["channel_id"])].add(int(request.ids["user_id"]))

    def remove_member(self, request):
        self.members[int(request.ids["channel_id"])].discard(int(request.ids["user_id"]))

"""Telling a league's channel of its sign-up, its rounds and its champion."""

import hashlib
from contextlib import suppress

import discord
import msgspec

from bot.chat.command_links import CommandLinks
from bot.chat.discord_errors import TRANSIENT
from bot.chat.images import ImageService
from bot.chat.outgoing import Outgoing, Picture
from bot.chat.threads import NoThread, channel_in, may_attach_in, privacy_beside, thread_parent
from bot.panel.leagues import public_buttons
from bot.presentation.formatting import as_text, pages
from bot.presentation.leagues import (
    SCORING,
    format_champion,
    match_lines,
    picture_rows,
    sign_up_text,
    standing_lines,
)
from bot.service.leagues.league import Announcement, League
from bot.service.leagues.scoring import standings
from bot.service.leagues.store import LeagueStore

STANDINGS_PAGE = 16


class LeaguePoster:
    def __init__(
        self, client: discord.Client, store: LeagueStore, images: ImageService, links: CommandLinks
    ) -> None:
        self._client = client
        self._store = store
        self._images = images
        self._links = links

    async def picture(self, league: League, rounds: int, start: int = 0) -> Picture:
        rows = standings(league, rounds)[start : start + STANDINGS_PAGE]
        caption = f"After round {rounds} of {league.round_count}"
        if rounds == len(league.rounds) and league.unfinished:
            caption = (
                f"Round {rounds} of {league.round_count}. T1 is a game at table 1, still going"
            )
        elif rounds == len(league.rounds) and league.status == "finished":
            caption = "Final standings"
        return await self._images.standings(league.name, caption, picture_rows(league, rows, start))

    async def record_sign_up(self, league_id: int, message: int) -> None:
        async with self._store.change(league_id) as league:
            league.sign_up_message = message

    async def announce(self, league: League, announcement: Announcement) -> None:
        if announcement.what == "sign-up":
            await self._show_sign_up(league)
            return
        lines, standings_after = self._lines(league, announcement)
        pictures = []
        if standings_after and may_attach_in(self._client, league.guild, league.channel):
            pictures.append(await self.picture(league, standings_after))
        texts, channel = pages(lines), self._client.get_partial_messageable(league.channel)
        for index, text in enumerate(texts, start=1):
            last = Outgoing(text, [public_buttons(league)], pictures)
            content = self._links.in_server(last if index == len(texts) else Outgoing(text))
            # The same for every attempt, so that Discord drops a repeat.
            identity = msgspec.json.encode((league.channel, league.id, announcement, index))
            await content.send(channel.send, nonce=hashlib.sha256(identity).hexdigest()[:24])

    def _lines(self, league: League, announcement: Announcement) -> tuple[list[str], int]:
        """With the round after which the standings are to be drawn, or 0."""
        number, title = announcement.round, as_text(league.name)
        if announcement.what == "no threads":
            return [self._lack_of_threads(league)], 0
        if announcement.what == "seating":
            heading = f"### {title}: round {number} of {league.round_count} has begun"
            return [heading, *match_lines(league, number)], 0
        ranked = standings(league, number or None)
        table = standing_lines(league, ranked[:STANDINGS_PAGE])
        if announcement.what == "champion":
            return [format_champion(league, ranked), *table, SCORING], len(league.rounds)
        results = [f"### {title}: results of round {number}", *match_lines(league, number)]
        if league.status == "finished" and number == len(league.rounds):
            return results, 0
        return [*results, "**Standings**", *table], number

    def _lack_of_threads(self, league: League) -> str:
        why = "Discord would not let me make a thread."
        try:
            privacy = privacy_beside(channel_in(self._client, league.guild, league.channel))
            thread_parent(self._client, league.guild, league.parent, privacy)
        except NoThread as refusal:
            why = str(refusal)
        return (
            f"⚠️ {why}\nMeanwhile **{as_text(league.name)}** goes on in its old threads and in "
            "this channel, so some games may have to wait for others."
        )

    async def _show_sign_up(self, league: League) -> None:
        content = self._links.in_server(Outgoing(sign_up_text(league), [public_buttons(league)]))
        channel = self._client.get_partial_messageable(league.channel)
        if old := league.sign_up_message:
            # It may be gone, or Discord's ration of edits to old messages may have run out.
            with suppress(discord.HTTPException, *TRANSIENT):
                await content.edit(channel.get_partial_message(old).edit)
                return
        await self.record_sign_up(league.id, (await content.send(channel.send)).id)
        if old:
            with suppress(discord.HTTPException, *TRANSIENT):
                await channel.get_partial_message(old).delete()

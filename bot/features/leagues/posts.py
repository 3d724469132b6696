"""Telling a league's channel of its sign-up, its rounds and its champion."""

from dataclasses import dataclass
from functools import partial

import discord

from bot.chat.command_links import CommandLinks
from bot.chat.delivery.kept_message import KeptMessages, Post
from bot.chat.delivery.outbox_worker import Attempt, sends
from bot.chat.outgoing import Outgoing
from bot.chat.threads import NoThread, channel_in, may_attach_in, privacy_beside, thread_parent
from bot.features.leagues import notices, words
from bot.features.leagues.buttons import public_buttons
from bot.features.leagues.league import Announcement, League
from bot.features.leagues.rounds import Rounds
from bot.features.leagues.scoring import champion, standings
from bot.features.leagues.store import LeagueStore
from bot.ui.formatting import as_text, pages
from bot.ui.images import Images, Picture
from languages import tr
from renderer import draw_standings

STANDINGS_PAGE = 16


@dataclass
class LeaguePoster:
    client: discord.Client
    images: Images
    links: CommandLinks
    messages: KeptMessages

    async def picture(self, league: League, rounds: int, start: int = 0) -> Picture:
        rows = standings(league, rounds)[start : start + STANDINGS_PAGE]
        caption = tr(
            "After round {rounds} of {round_count}", rounds=rounds, round_count=league.round_count
        )
        if rounds == len(league.rounds) and league.unfinished:
            caption = tr(
                "Round {rounds} of {round_count}. T1 is a game at table 1, still going",
                rounds=rounds,
                round_count=league.round_count,
            )
        elif rounds == len(league.rounds) and league.status == "finished":
            caption = tr("Final standings")
        draw = partial(
            draw_standings, league.name, caption, words.picture_rows(league, rows, start)
        )
        data = await self.images.draw(draw, slow=True)
        return Picture(data, "standings.png", tr("The league's standings. The message lists them."))

    async def keep_sign_up(self, league: League, reply: int | None = None) -> None:
        """Bring the sign-up's message up to date, or let that reply be it."""
        async with self.messages.hold(f"league {league.id}", guild=league.guild) as kept:
            post, content = Post(league.channel, reply or 0), self.links.in_server(sign_up(league))
            await kept.adopt(post if reply else await kept.show(content, post))

    async def announce(self, league: League, announcement: Announcement, nonce: str) -> None:
        lines, standings_after = self._lines(league, announcement)
        pictures = []
        if standings_after and may_attach_in(self.client, league.guild, league.channel):
            pictures.append(await self.picture(league, standings_after))
        texts, channel = pages(lines), self.client.get_partial_messageable(league.channel)
        for index, text in enumerate(texts, start=1):
            last = Outgoing(text, [public_buttons(league)], pictures)
            content = self.links.in_server(last if index == len(texts) else Outgoing(text))
            await content.send(channel.send, nonce=f"{nonce[:22]}{index}")

    def _lines(self, league: League, announcement: Announcement) -> tuple[list[str], int]:
        """The announcement's lines, and the round after which to draw the standings, or 0."""
        number, title = announcement.round, as_text(league.name)
        if announcement.what == "no threads":
            return [self._lack_of_threads(league)], 0
        if announcement.what == "seating":
            heading = tr(
                "### {title}: round {number} of {round_count} has begun",
                title=title,
                number=number,
                round_count=league.round_count,
            )
            return [heading, *words.match_lines(league, number)], 0
        ranked = standings(league, number or None)
        table = words.standing_lines(league, ranked[:STANDINGS_PAGE])
        if announcement.what == "champion":
            return [words.format_champion(league, ranked), *table, str(words.SCORING)], len(
                league.rounds
            )
        results = [
            tr("### {title}: results of round {number}", title=title, number=number),
            *words.match_lines(league, number),
        ]
        if league.status == "finished" and number == len(league.rounds):
            return results, 0
        return [*results, tr("**Standings**"), *table], number

    def _lack_of_threads(self, league: League) -> str:
        why = tr("Discord would not let me make a thread.")
        try:
            privacy = privacy_beside(channel_in(self.client, league.guild, league.channel))
            thread_parent(self.client, league.guild, league.parent, privacy)
        except NoThread as refusal:
            why = str(refusal)
        return tr(
            "⚠️ {why}\nMeanwhile **{league}** goes on in its old threads and in this channel, so "
            "some games may have to wait for others.",
            why=why,
            league=as_text(league.name),
        )


def sign_up(league: League) -> Outgoing:
    return Outgoing(words.sign_up_text(league), [public_buttons(league)])


@sends(notices.LeagueNews)
async def tell_of_league(attempt: Attempt, news: notices.LeagueNews) -> None:
    league, told = await attempt.parts[LeagueStore].numbered(news.league_id), news.announcement
    if told.round > len(league.rounds):
        # The league was ended in that round, which therefore does not count.
        return
    if told.what == "sign-up":
        await attempt.parts[LeaguePoster].keep_sign_up(league)
    elif told.what == "dropped out":
        await attempt.parts[Rounds].notify(league, told.entrant, notices.DroppedOut)
    elif told.what != "crowned":
        await attempt.parts[LeaguePoster].announce(league, told, attempt.nonce)
    elif best := champion(league):
        await attempt.parts[Rounds].notify(league, best.entrant, notices.Crowned)

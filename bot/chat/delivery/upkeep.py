"""The deliveries that tell nobody anything: checks, and putting a finished game away."""

from contextlib import suppress

import discord

from bot.chat.channel_access import ChannelAccess
from bot.chat.delivery.outbox_worker import Attempt, sends
from bot.chat.discord_errors import TRANSIENT, UNKNOWN_MEMBER, is_transient
from bot.chat.membership import Membership
from bot.chat.outgoing import Outgoing
from bot.tables.archiving import archive
from bot.tables.outbox import AccessCheck, Archive, MembershipCheck
from db.database import Database
from languages import tr


@sends(Archive)
async def put_away(attempt: Attempt, delivery: Archive) -> None:
    await archive(attempt.parts[Database], attempt.table)


@sends(AccessCheck)
async def check_access(attempt: Attempt, check: AccessCheck) -> None:
    if attempt.table.trouble:
        await try_posting(attempt.parts[discord.Client], attempt.table.channel)
        await attempt.parts[ChannelAccess].regain(attempt.table)


async def try_posting(client: discord.Client, channel: int) -> None:
    """Make a trial post, or raise Discord's refusal. Permissions do not show that it works."""
    trial = await Outgoing(tr("-# Checking that I can post here.")).send(
        client.get_partial_messageable(channel).send, silent=True
    )
    with suppress(discord.HTTPException, *TRANSIENT):
        await trial.delete()


@sends(MembershipCheck)
async def check_membership(attempt: Attempt, check: MembershipCheck) -> None:
    if not (guild := attempt.parts[discord.Client].get_guild(attempt.table.guild or 0)):
        return
    try:
        await guild.fetch_member(check.user)
    except discord.HTTPException as error:
        if is_transient(error):
            raise
        if error.code == UNKNOWN_MEMBER and attempt.table.status == "playing":
            await attempt.parts[Membership].note_leaving(attempt.table, check.user)

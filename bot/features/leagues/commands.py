"""Opening, joining, following and ending a league."""

import logging
from functools import partial

import discord

from bot.chat.interactions import Reply, command, handles
from bot.chat.interactions.commands import GAME_NAMES, add_group
from bot.chat.outgoing import Outgoing
from bot.chat.threads import channel_in, require_may_write
from bot.chat.visibility import may_see, visible
from bot.engine import Refusal
from bot.features.leagues import words
from bot.features.leagues.buttons import (
    ConfirmWithdrawal,
    EndLeague,
    JoinLeague,
    RemoveEntrant,
    ShowLeague,
    Withdraw,
    league_menus,
    own_buttons,
)
from bot.features.leagues.league import MOST_ROUNDS, League
from bot.features.leagues.organising import Leagues, nearest
from bot.features.leagues.posts import STANDINGS_PAGE, LeaguePoster, sign_up
from bot.features.leagues.scoring import standings
from bot.features.leagues.store import LeagueGone, LeagueStore
from bot.features.lobby.opening import (
    complete_game,
    complete_options,
    parent_here,
    require_bot_in_server,
)
from bot.features.turn.my_games import more_of_mine
from bot.ui.controls import page_buttons
from bot.ui.formatting import MESSAGE_LIMIT, NAMES_TOO_LONG, as_text, fitted, format_name, length
from languages import COLON, lazy, listed, tr

log = logging.getLogger(__name__)

_PLAYERS_A_PAGE = 24

add_group("riskmod league", lazy("This server's leagues"))


@command(
    "riskmod league new",
    lazy("Open a league in this channel, for members to join"),
    name=lazy("What to call it"),
    rules=(
        lazy("The options of its games, such as Daily, or clock=12h rounds=10"),
        complete_options,
    ),
    table=lazy("The most players in one game. 4 unless you say"),
    rounds=lazy(
        "How many games each player gets, up to {most_rounds}. 3 unless you say",
        most_rounds=MOST_ROUNDS,
    ),
    game=(GAME_NAMES, complete_game),
)
async def new(
    reply: Reply, name: str, rules: str = "", table: int = 4, rounds: int = 3, game: str = "classic"
) -> None:
    bot = reply.bot
    await bot.servers.require_moderator(reply.caller, server_wide=True)
    require_bot_in_server(reply)
    parent_here(reply)
    league = await reply.part(Leagues).open(reply.caller, name, game, rules, table, rounds)
    log.info("User %s opened league %s", reply.user, league.id)
    async with reply.for_the_channel():
        await reply.part(LeaguePoster).keep_sign_up(league, await reply.publicly(sign_up(league)))


async def _league_to_moderate(reply: Reply) -> League:
    """This channel's open league, or else the only one that the moderator can see."""
    await reply.bot.servers.require_moderator(reply.caller, server_wide=True)
    leagues = await reply.part(LeagueStore).in_server(reply.caller.guild)
    found = [league for league in leagues if league.status != "finished"]
    found = [
        x for x in found if await may_see(reply.interaction, x) or await _is_homeless(reply, x)
    ]
    if not found:
        raise Refusal(tr("You can see no open league here. `/riskmod league new` opens one."))
    if league := nearest(found, reply.caller) or (len(found) == 1 and found[0]):
        return league
    channels = listed((f"<#{league.channel}>" for league in found), "or")
    raise Refusal(
        tr("Which league? Give the command in its channel: {channels}.", channels=channels)
    )


async def _is_homeless(reply: Reply, league: League) -> bool:
    """Whether its channel has been deleted. It could otherwise never be ended."""
    try:
        await reply.bot.fetch_channel(league.channel)
    except discord.HTTPException as error:
        return isinstance(error, discord.NotFound)
    return False


@command(
    "riskmod league start",
    lazy("Start the first round. The league then runs itself"),
)
async def start(reply: Reply) -> None:
    league = await _league_to_moderate(reply)
    league = await reply.part(Leagues).start(reply.caller, league.id)
    log.info("User %s started league %s", reply.user, league.id)
    await reply.tell_channel(
        lazy(
            "{member} started **{league}**, with {entrants} players.",
            member=reply.name,
            league=as_text(league.name),
            entrants=len(league.entrants),
        )
    )


@command(
    "riskmod league remove",
    lazy("Take a member out of the league for good"),
    player=lazy("Whom to take out"),
)
async def remove(reply: Reply, player: discord.User) -> None:
    league = await _league_to_moderate(reply)
    if not (entrant := league.entrant(player.id)):
        raise Refusal(tr("That member is not in this league. `/risk league` lists who is."))
    question = tr(
        "Remove {name} from **{league}** for good?",
        name=format_name(entrant.name),
        league=as_text(league.name),
    )
    if any(player.id in league.users_in(match) for match in league.unfinished):
        question += " " + tr(
            "The game that they are in goes on. `/riskmod kick` there ends it for them."
        )
    await reply.ask_to_confirm(question, RemoveEntrant(league.id, player.id))


@handles(RemoveEntrant)
async def confirm_removing(reply: Reply, route: RemoveEntrant) -> None:
    await reply.bot.servers.require_moderator(reply.caller, server_wide=True)
    league = await reply.part(LeagueStore).numbered(route.league_id)
    if league.guild != reply.guild:
        raise LeagueGone
    entrant = league.entrant(route.user)
    await reply.saving(reply.part(Leagues).remove(league.id, route.user))
    log.info("User %s removed user %s from league %s", reply.user, route.user, league.id)
    await reply.in_place(tr("Done."))
    name = format_name(entrant.name if entrant else "")
    await reply.tell_channel(
        lazy(
            "{member} removed {name} from **{league}**.",
            member=reply.name,
            name=name,
            league=as_text(league.name),
        )
    )


@more_of_mine
async def my_leagues(reply: Reply) -> list[str]:
    store, lines = reply.part(LeagueStore), []
    for league_id in await store.of_member(reply.user):
        league = await store.numbered(league_id)
        entrant = league.entrant(reply.user)
        if entrant and not entrant.left and league.status != "finished":
            lines.append(words.open_league_line(league))
    return lines


@command("riskmod league end", lazy("End the league early, after confirming"))
async def end(reply: Reply) -> None:
    league = await _league_to_moderate(reply)
    question = tr("End **{league}** now?", league=as_text(league.name))
    if league.unfinished:
        question += " " + tr(
            "Round {round} will not count, and its games go on as ordinary games.",
            round=len(league.rounds),
        )
    await reply.ask_to_confirm(question, EndLeague(league.id))


@handles(EndLeague)
async def confirm_ending(reply: Reply, route: EndLeague) -> None:
    league = await reply.part(Leagues).end(reply.caller, route.league_id)
    log.info("User %s ended league %s", reply.user, league.id)
    await reply.in_place(tr("Done."))
    await reply.tell_channel(
        lazy("{member} ended **{league}**.", member=reply.name, league=as_text(league.name))
    )


async def visible_leagues(reply: Reply) -> list[League]:
    return await visible(
        reply.interaction, await reply.part(LeagueStore).in_server(reply.caller.guild)
    )


async def _visible_league(reply: Reply, league_id: int) -> League:
    league = await reply.part(LeagueStore).numbered(league_id)
    if not await may_see(reply.interaction, league):
        raise LeagueGone
    return league


@handles(JoinLeague)
async def join(reply: Reply, route: JoinLeague) -> None:
    status = (await reply.part(LeagueStore).numbered(route.league_id)).status
    # Once it has started, the button also stands under the news of its rounds.
    is_on_sign_up = not reply.is_on_private_message and status == "sign-up"
    if not is_on_sign_up:
        await reply.defer()
    league, member = await _visible_league(reply, route.league_id), reply.interaction.user
    parent = channel_in(reply.bot, league.guild, league.parent)
    if isinstance(parent, discord.abc.GuildChannel) and isinstance(member, discord.Member):
        require_may_write(parent, member)
    league = await reply.part(Leagues).join(reply.caller, route.league_id, shown=is_on_sign_up)
    joined = tr(
        "You have joined **{league}**, and will hear when your first game starts.",
        league=as_text(league.name),
    )
    if league.rounds:
        joined += " " + tr(
            "That is in round {round}. Those before it give you no points.",
            round=len(league.rounds) + 1,
        )
    if not is_on_sign_up:
        await reply.update(joined)
        return
    async with reply.for_the_channel():
        await reply.update(sign_up(league))


@handles(Withdraw)
async def withdraw(reply: Reply, route: Withdraw) -> None:
    if (await reply.part(LeagueStore).numbered(route.league_id)).status != "playing":
        await confirm_withdrawing(reply, ConfirmWithdrawal(route.league_id))
        return
    question = tr(
        "Withdraw for good? You will get no more games. Once you have missed one, you are ranked "
        "below those who stay. A game that you are in goes on, until you `/resign` from it."
    )
    await reply.ask_to_confirm(question, ConfirmWithdrawal(route.league_id))


@handles(ConfirmWithdrawal)
async def confirm_withdrawing(reply: Reply, route: ConfirmWithdrawal) -> None:
    league = await reply.part(Leagues).withdraw(reply.caller, route.league_id)
    await reply.in_place(tr("You have left **{league}**.", league=as_text(league.name)))


@command("risk league", lazy("A league's standings and games"))
async def show_nearest_league(reply: Reply) -> None:
    await reply.defer()
    if not (found := await visible_leagues(reply)):
        raise Refusal(
            tr("There is no league here. A moderator opens one with `/riskmod league new`.")
        )
    own = [league for league in found if reply.user in league.members]
    league = nearest(found, reply.caller) or (own or found)[0]
    await show_league(reply, ShowLeague(league.id))


@handles(ShowLeague)
async def show_league(reply: Reply, route: ShowLeague) -> None:
    await reply.defer()
    league = await _visible_league(reply, route.league_id)
    own, menus = own_buttons(league, reply.user), league_menus(league, await visible_leagues(reply))
    if not league.rounds:
        await reply.update(Outgoing(words.sign_up_text(league), [own, *menus]))
        return
    number, pictures = min(route.round, len(league.rounds)), []
    if number:
        games, size = words.match_lines(league, number), _PLAYERS_A_PAGE // league.table_size
        count, lines = (
            len(games),
            [tr("**Round {round}**", round=number), *games[route.start : route.start + size]],
        )
    else:
        count, size = len(league.entrants), STANDINGS_PAGE
        lines = _standings(league, reply.user, route.start)
        pictures.append(
            await reply.part(LeaguePoster).picture(league, len(league.rounds), route.start)
        )
    heading = f"### 🏆 {as_text(league.name)}{COLON} {words.format_progress(league)}"
    text = "\n".join(fitted([heading, *lines], MESSAGE_LIMIT, NAMES_TOO_LONG))
    turn = partial(ShowLeague, league.id, number)
    buttons = [*page_buttons(route.start, size, count, turn), *own]
    await reply.update(Outgoing(text, [buttons, *menus], pictures))


def _standings(league: League, user: int, start: int) -> list[str]:
    """A page of standings, with the latest round's games or, for lack of room, the user's own."""
    lines = words.standing_lines(league, standings(league)[start : start + STANDINGS_PAGE], start)
    games = words.match_lines(league, len(league.rounds))
    if length("\n".join(lines + games)) > MESSAGE_LIMIT - 400:
        numbered = enumerate(league.current, start=1)
        games = [
            words.match_line(league, n, match)
            for n, match in numbered
            if user in league.users_in(match)
        ]
        games.append(tr("-# The menu has every game."))
    return [*lines, tr("**Round {round}**", round=len(league.rounds)), *games, str(words.SCORING)]

"""Finding games, and playing several of them, from a server or a DM."""

import discord
from msgspec.structs import replace

from bot.features.ratings.records import add_results
from bot.features.ratings.results import Result
from bot.tables.clocks.durations import DAY
from tests.offline import labels


async def in_dm(member, command, **options):
    return (await member.user.slash(command, **options)).response


async def start_another(club, rules=""):
    club.channel = club.guild.create_text_channel("more")
    await club.env.settle()
    await club.start(2, rules=rules)
    return await club.table()


async def test_open_games_are_listed_to_join_or_watch_but_not_hidden_ones(club):
    await club.start(2)
    first = club.channel
    hidden = {
        club.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        club.ada: discord.PermissionOverwrite(view_channel=True),
    }
    for name, overwrites in (("Secret", hidden), ("Friday", {})):
        club.channel = club.guild.create_text_channel(name, overwrites=overwrites)
        await club.env.settle()
        lobby = await club.slash(club.ada, "risk new", name=name)

    club.channel = first
    shown = await club.slash(club.eve, "risk open")
    assert labels(shown)[:2] == ["Join #3 Friday", "Watch #1 Classic Risk"]
    assert "Secret" not in shown.content
    assert "Secret" in (await club.slash(club.ada, "risk open")).content
    assert "You have a seat" in (await club.tap(club.eve, shown, "Join")).content
    assert "**eve**" in lobby.content


async def test_turn_in_a_dm_opens_the_waiting_game_or_asks_which(club):
    assert "No game is waiting" in (await in_dm(club.bob, "turn")).content
    await club.start(2, rules="setup=deal")
    panel = await in_dm(club.bob, "turn")
    assert panel.attachments and labels(panel)

    second = await start_another(club, "setup=deal")
    for command in ("turn", "risk games"):
        choice = await in_dm(club.bob, command)
        assert labels(choice) == ["Play #1 Classic Risk", "Play #2 Classic Risk"]
    panel = (await club.bob.user.click(choice, label="Play #2 Classic Risk")).response
    await club.bob.user.click(panel, label=labels(panel)[0])
    assert (await club.table()).head > second.head


async def test_a_finished_turn_offers_the_next_game_whose_news_stays_in_its_own_channel(club):
    await club.start(2, rules="setup=deal")
    first = club.channel
    await start_another(club)
    player = await club.on_turn()
    await club.play_a_move()
    assert not any("another game" in message.content for message in club.last.followups)
    await club.pass_turn()
    offer = club.last.followups[-1]
    assert offer.ephemeral and labels(offer) == ["Play #1 Classic Risk"]

    said = len(club.public())
    await club.tap(player, await club.tap(player, offer, "Play"), "+")
    assert (await club.bot.tables.at(first.id)).seat_of(player.id).moves
    assert len(club.public()) == said


async def test_a_dm_has_the_personal_commands_and_says_where_the_others_work(club):
    assert "</turn:" in (await in_dm(club.bob, "risk help")).content
    assert "Not at all" in (await in_dm(club.bob, "risk settings", reminders="neither")).content
    assert "in its channel" in (await in_dm(club.bob, "risk settings", defence=1)).content
    assert "for a server's channel" in (await in_dm(club.bob, "risk new")).content
    games = await in_dm(club.bob, "risk games")
    assert "Use `/risk find` and `/risk open` in a server's channel" in games.content


async def test_a_holiday_covers_every_game_that_allows_one(club):
    await club.start(2)
    first = club.channel
    await start_another(club, "clock=off")
    assert "not a length" in (await in_dm(club.bob, "risk holiday", length="soon")).content
    taken, refused = (await in_dm(club.bob, "risk holiday", length="2d")).content.splitlines()
    assert {taken[0], refused[0]} == {"✅", "⚠"}
    club.channel = first
    assert club.said("is on holiday")
    await club.slash(club.bob, "risk holiday", length="off", everywhere=True)
    assert not (await club.table()).seat_of(club.bob.id).holiday


async def test_finished_games_are_listed_with_their_results(club):
    assert "None yet" in (await club.slash(club.eve, "risk results")).content
    await club.start(2)
    await club.confirm(club.bob, "resign")
    await club.slash(club.cy, "risk new")
    await club.slash(club.cy, "risk leave")
    shown = await club.slash(club.eve, "risk results")
    _, line = shown.content.splitlines()
    assert "won by 🔺 **ada**" in line
    assert "set-up (1 of" in (await club.choose(club.eve, shown, "#1")).content
    assert "None yet" in (await club.slash(club.eve, "risk results", player=club.cy)).content


async def test_the_leaderboard_has_pages_and_is_narrowed_to_a_game_and_a_period(club):
    played = [(range(1, 23), "classic", 40), (range(31, 33), "zombies", 0)]
    for users, game, days_ago in played:
        await club.slash(club.ada, "risk new")
        await club.slash(club.ada, "risk leave")
        table = replace(await club.table(), game_name=game)
        results = {u: Result(place, str(u), not place, (), 0, 0) for place, u in enumerate(users)}
        async with club.bot.database.transaction() as queries:
            await add_results(queries, table, results, club.now() - days_ago * DAY)

    whole = await club.slash(club.bob, "risk leaderboard")
    assert whole.content.count(" game") == 20
    rest = await club.tap(club.bob, whole, "Next")
    assert (
        rest.content.count(" game") == 4 and "21. " in rest.content and labels(rest) == ["Previous"]
    )
    for narrowed in ({"game": "Zombie"}, {"period": "month"}):
        assert (await club.slash(club.bob, "risk leaderboard", **narrowed)).content.count(
            " game"
        ) == 2
    assert "**+32**" in (await club.slash(club.bob, "risk leaderboard", period="week")).content
    empty = await club.slash(club.bob, "risk leaderboard", game="classic", period="week")
    assert "Nobody has a rating" in empty.content

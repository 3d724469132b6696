"""People are shown by their stored names, because a mention that does not ping may show nothing."""

from tests.offline import labels


async def test_a_lobby_names_its_host_and_those_who_are_invited(club):
    await club.slash(club.bob, "risk settings", reminders="neither")
    await club.slash(club.ada, "risk new")
    await club.slash(club.ada, "risk leave")
    await club.slash(club.cy, "risk new")
    answer = await club.slash(club.cy, "risk invite", player=club.bob, second=club.dee)
    await club.restart()

    assert "**bob** and **dee**" in answer.content
    (invitation,) = club.said("invites you")
    assert f"**bob** and {club.dee.mention}" in invitation.content
    lobby = next(m for m in reversed(club.public()) if "Join" in labels(m))
    assert "Hosted by **cy**" in lobby.content and "**bob**, **dee**" in lobby.content
    assert "the host, **cy**" in (await club.slash(club.eve, "risk start")).content


async def test_a_moderators_note_names_people_until_they_are_forgotten(club):
    await club.slash(club.bob, "risk new")
    await club.slash(club.cy, "risk join")
    await club.slash(club.bob, "risk start")
    await club.confirm(club.ada, "riskmod replace", player=club.cy, substitute=club.eve)
    (note,) = club.said("**ada**")
    assert "**eve**" in note.content
    await club.confirm(club.bob, "resign")
    assert "**ada**" in (await club.slash(club.dee, "log")).content

    await club.confirm(club.ada, "risk forget")
    assert "ada" not in (await club.slash(club.dee, "log")).content.replace("Madagascar", "")


async def test_the_leaderboard_has_names_as_text_even_of_those_who_have_left(club):
    club.members[1] = club.bob = club.guild.add_member(club.env.create_user("*bob*"))
    await club.start(2)
    await club.fast_forward(lambda game: game.round == 3)
    await club.confirm(club.bob, "resign")
    club.guild.remove_member(club.bob)
    for period in {}, {"period": "month"}:
        lines = (await club.slash(club.cy, "risk leaderboard", **period)).content.splitlines()
        assert [line.split()[1] for line in lines[1:3]] == ["ada", r"\*bob\*"]
    assert "**ada** is rated" in (await club.slash(club.cy, "risk stats", player=club.ada)).content

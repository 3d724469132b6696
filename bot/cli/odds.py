"""`riskbot odds`."""

import click

from bot.cli import json_option, print_json, read_option_flags
from bot.engine import Words, preset_named
from bot.engine.combat.path_odds import chance_of, mean_of
from bot.orders.odds_query import query_of_numbers
from bot.ui.odds import odds_lines, odds_of, spreads_along


# So that -1 is refused as a number of armies, not as an unknown option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("attackers", type=int)
@click.argument("defenders", type=int, nargs=-1, required=True)
@click.option("--option", "settings", multiple=True, metavar="NAME=VALUE", help="Such as luck=low.")
@json_option
def odds(
    attackers: int, defenders: tuple[int, ...], settings: tuple[str, ...], as_json: bool
) -> None:
    """The odds of a blitz from a territory of ATTACKERS armies on one of DEFENDERS.

    With several DEFENDERS, of going down that path with everything.
    """
    classic = preset_named("classic")
    options = classic.resolve(read_option_flags(settings))
    query = query_of_numbers((attackers, *defenders), classic.rules_for(options).plain_terms())
    if as_json and query.onward:
        last = spreads_along(query)[-1]
        print_json({"win": chance_of(last), "attackers_if_won": mean_of(last)})
    elif as_json:
        print_json(odds_of(query))
    else:
        click.echo("\n".join(odds_lines(query, Words())).replace("**", ""))

"""`riskbot odds`."""

import click

from bot.cli.output import json_option, print_json
from bot.engine import Words
from bot.orders.odds_query import query_of_numbers
from bot.presentation.odds import odds_lines, odds_of


# So that -1 is refused as a number of armies, not as an unknown option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("attackers", type=int)
@click.argument("defenders", type=int)
@json_option
def odds(attackers: int, defenders: int, as_json: bool) -> None:
    """The odds of a blitz from a territory of ATTACKERS armies on one of DEFENDERS."""
    query = query_of_numbers(attackers, defenders)
    if as_json:
        print_json(odds_of(query))
    else:
        click.echo("\n".join(odds_lines(query, Words())).replace("**", ""))

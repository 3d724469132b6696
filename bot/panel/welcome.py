"""What a newcomer sees first."""

from bot.panel import routes
from bot.panel.controls import Button

HELLO = (
    "## Risk, a turn at a time\n"
    "Play with friends over days, whenever you have a minute. I keep the map, roll the dice, "
    "and tell you when it is your turn.\n"
    "New to it? **Practise** teaches you, in a game against computers. "
    "`/risk open` shows the games here, and `/risk help` the rest."
)

HOW_TO_PLAY = (
    "## How to play\n"
    "The map is cut into territories, and each holds one player's armies. "
    "Take the others' territories to win. A turn has three steps:\n"
    "1. **Place** new armies on your land. More land, and whole continents, bring more.\n"
    "2. **Attack** your neighbours, as often as you like. Dice decide, and each button shows "
    "your chance. A conquest earns a card, and a set of three cards buys armies.\n"
    "3. **Fortify:** move one group of armies to where you need it, and your turn is over.\n"
    "When it is your turn you get a DM. **Take my turn** opens a panel with your moves as "
    "buttons. You need not be there to defend. `/risk rules` has the full rules."
)


def welcome_row() -> list[Button]:
    return [
        Button("New game", routes.NewGame(), "primary"),
        Button("Practise", routes.Practise(), "success"),
        Button("How to play", routes.HowToPlay()),
    ]

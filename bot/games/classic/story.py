"""The events that the modes add."""

from bot.engine.core.words import mention
from bot.engine.modes.capitals import CapitalChosen
from bot.engine.modes.sure_end import DrawOffered, LastRoundCalled
from bot.games.story import Story, tell


@tell.register
def _(event: CapitalChosen, story: Story) -> None:
    story.say(f"🏛️ {mention(event.player)} makes {event.territory} their capital.")


@tell.register
def _(event: LastRoundCalled, story: Story) -> None:
    story.say(f"⌛ Time is nearly up: round {event.round} is the last.")


@tell.register
def _(event: DrawOffered, story: Story) -> None:
    if event.withdrawn:
        story.say(f"{mention(event.player)} no longer offers a draw.")
    elif event.agreeing:
        story.say(f"🤝 {mention(event.player)} agrees to a draw.")
    else:
        story.say(
            f"🤝 {mention(event.player)} offers a draw, until the end of the next round. "
            "`/draw` agrees."
        )

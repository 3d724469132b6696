"""The events that classic Risk's modes add."""

from bot.engine.core.words import mention
from bot.engine.modes.capitals import CapitalChosen
from bot.games.story import EventHandlers, Story

tell = EventHandlers[Story]()


@tell.register
def _(event: CapitalChosen, story: Story) -> None:
    story.say(f"🏛️ {mention(event.player)} makes {event.territory} their capital.")

"""The ending's chart: each player's chance of winning, or where that is not known, their armies."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.features.review.story import Story
from bot.ui.images import Images, Picture
from bot.ui.odds import percent
from languages import tr
from renderer import Series, draw_chart


async def chart(images: Images, series: Sequence[Series], story: Story) -> Picture:
    about = tr("Chart of armies over the rounds")
    each = [
        tr("{name} peaked at {armies}", name=s.side.name, armies=max(s.armies_by_round))
        for s in series
    ]
    if story.chances:
        series = [_with_chances(line, story) for line in series]
        about = tr("Chart of each player's chance of winning, turn by turn")
        each = [
            tr("{name} peaked at {chance}", name=s.side.name, chance=percent(max(s.chances)))
            for s in series
        ]
    told = [
        tr("{peak}, luck {luck:+.1f}", peak=peak, luck=line.luck)
        for peak, line in zip(each, series, strict=True)
    ]
    draw = partial(draw_chart, series, story.rounds if story.chances else ())
    return Picture(await images.draw(draw, slow=True), "chart.png", f"{about}. {'; '.join(told)}.")


def _with_chances(line: Series, story: Story) -> Series:
    player = line.side.colour
    betrayals = tuple(story.betrayals.get(player, ()))
    return replace(line, chances=tuple(story.chances[player]), betrayals=betrayals)

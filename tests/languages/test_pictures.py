"""Translated names on the built-in boards."""

from dataclasses import replace
from itertools import combinations

import pytest

from languages import available_languages, language_for, speaking
from maps.catalogue import BUILT_IN, built_in
from renderer import draw_map
from renderer.board.board_cache import prepared_board
from renderer.primitives.geometry import Box
from tests.renderer.pictures import layout_of, scene

OTHERS = [code for code in available_languages() if code != "en"]


def clashes(layout):
    names = {name: box.grown(-2) for name, box in layout.label_boxes.items()}
    names |= {f"+{name}": label.box.grown(-2) for name, label in layout.bonus_labels.items()}
    badges = {name: layout.badge_box(name, 1.7).grown(-2) for name in layout.badges}
    return {
        *((a, b) for a, b in combinations(sorted(names), 2) if names[a].overlap(names[b])),
        *((a, b) for a in names for b in badges if names[a].overlap(badges[b])),
    }


@pytest.mark.parametrize("code", OTHERS)
@pytest.mark.parametrize("board", BUILT_IN)
def test_every_name_is_whole_clear_of_the_rest_and_nearly_as_large_as_in_english(board, code):
    english = replace(layout_of(board))
    sizes, usual = {name: label.size for name, label in english.labels.items()}, clashes(english)
    with speaking(language_for(code)):
        layout = replace(english)
        assert clashes(layout) <= usual
        for name, label in layout.labels.items():
            assert label.size >= 0.85 * sizes[name] and "…" not in label.text
            assert all(map(Box(0, 0, *layout.size).grown(2).holds, label.box.corners))
        for label in layout.bonus_labels.values():
            assert (
                "…" not in label.text and label.box.left >= 0 and label.box.right <= layout.size[0]
            )


def test_languages_have_their_own_pictures_and_share_the_land():
    drawn, pictures, boards = scene(built_in("classic")), set(), set()
    for language in available_languages().values():
        with speaking(language):
            pictures.add(draw_map(drawn))
            boards.add(prepared_board(drawn).serial)
    assert (len(pictures), len(boards)) == (len(available_languages()), 1)

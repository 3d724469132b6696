"""Builds a board's file from its page in boards/ and Natural Earth's outlines.

.venv/bin/python -m scripts.art.earth BOARD FOLDER
"""

import argparse
import sys
from importlib import import_module
from pathlib import Path

from maps.errors import MapError
from scripts.art.board_store import has_board, read_board, write_art, write_map
from scripts.art.earth.design import Design, DesignError
from scripts.art.earth.drawing import draw
from scripts.art.earth.outlines import laid_out
from scripts.art.earth.rules import derived_board

PAGES = sorted(page.stem for page in (Path(__file__).parent / "boards").glob("*.py"))


def build(name: str, folder: Path, new_rules: bool) -> None:
    design: Design = import_module(f"scripts.art.earth.boards.{name}").DESIGN
    lands, surroundings = laid_out(folder, design)
    if not design.rules:
        write_art(name, draw(design, read_board(name), lands, surroundings))
        return
    board = derived_board(design.rules, design, lands)
    if has_board(name) and board != read_board(name) and not new_rules:
        raise DesignError(
            f"This would change the rules of {name}, and games under way would no longer match "
            "its picture. If it has not been released, add --new-rules."
        )
    write_map(name, board, draw(design, board, lands, surroundings))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", choices=PAGES)
    parser.add_argument("folder", type=Path, help="the folder that holds cultural/")
    parser.add_argument("--new-rules", action="store_true", help="let the board's rules change")
    args = parser.parse_args()
    try:
        build(args.board, args.folder, args.new_rules)
    except (DesignError, MapError) as error:
        sys.exit(str(error))

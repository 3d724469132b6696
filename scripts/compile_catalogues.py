"""Compile each language's catalogue. Building a wheel does it, and so does `scripts/prepare`."""

from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

CATALOGUES = Path(__file__).parents[1] / "languages" / "catalogues"


def compile_catalogues() -> None:
    for compiled in CATALOGUES.glob("*.mo"):
        compiled.unlink()
    for source in CATALOGUES.glob("*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, read_po(text))


def get_build_hook() -> type:
    """What hatchling asks for. It is installed only while a wheel is built."""
    from hatchling.builders.hooks.plugin.interface import BuildHookInterface

    class CompileCatalogues(BuildHookInterface):
        def initialize(self, version: str, build_data: dict[str, object]) -> None:
            compile_catalogues()

    return CompileCatalogues


if __name__ == "__main__":
    compile_catalogues()

"""Bring the catalogues up to date, and check them: `python -m scripts.catalogues [CODE...]`.

A code that has no catalogue yet gets an empty one.
"""

import sys

import click
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from scripts.compile_catalogues import CATALOGUES, compile_catalogues
from scripts.translating.checks import Entries, faults_in, is_variant, key_of
from scripts.translating.extraction import entries


def catalogue_of(code: str) -> Catalog:
    if (file := CATALOGUES / f"{code}.po").exists():
        with file.open("rb") as text:
            return read_po(text)
    return Catalog(code.replace("-", "_"), None, "# Glossary:", "riskbot", "1", fuzzy=False)


def updated(old: Catalog, wanted: Entries) -> Catalog:
    """With the source's messages, in its order, and the translations that still have a use."""
    new = Catalog(old.locale, header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    given = {key_of(message): message for message in old if message.id}
    for key, entry in wanted.items():
        had = given.pop(key, None)
        kept = had if had and had.pluralizable == bool(entry.plural) else None
        message = new.add(
            (entry.message, entry.plural) if entry.plural else entry.message,
            kept.string if kept else None,
            locations=[(entry.source.replace(" ", "-"), None)],
            auto_comments=[entry.remark] if entry.remark else [],
            context=entry.context or None,
        )
        message.flags = {"fuzzy"} if kept and kept.fuzzy else set()
    for message in given.values():
        if is_variant(message, wanted):
            new.add(message.id, message.string, context=message.context).flags = set()
    return new


def save(code: str, catalogue: Catalog) -> None:
    with (CATALOGUES / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=None)


@click.command()
@click.argument("codes", nargs=-1)
def main(codes: tuple[str, ...]) -> None:
    wanted, faults = entries(), []
    for code in codes or sorted(file.stem for file in CATALOGUES.glob("*.po")):
        save(code, updated(catalogue_of(code), wanted))
        faults += [f"{code}: {fault}" for fault in faults_in(catalogue_of(code), wanted)]
    compile_catalogues()
    click.echo("\n".join(faults) or f"Each has all {len(wanted):,} messages.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()

import re

from scripts.write_docs import DOCS, pages


def test_the_pages_that_are_made_from_the_code_are_up_to_date():
    for path, text in pages().items():
        assert path.read_text("utf-8") == text, "run: .venv/bin/python -m scripts.write_docs"


def test_every_link_between_pages_leads_somewhere():
    links = [
        (page, target)
        for page in (DOCS.parent / "README.md", *DOCS.glob("*.md"))
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [
        (page.name, target) for page, target in links if not (page.parent / target).exists()
    ] == []

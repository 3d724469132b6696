import re

from scripts.write_docs import DOCS, pages, shell_commands, slash_commands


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


def test_the_hosting_guide_starts_with_a_recipe_whose_commands_and_files_exist():
    recipe = (DOCS / "hosting.md").read_text("utf-8").split("\n## ")[1]
    commands = set(re.findall(r"(?:^ +|`)(riskbot [a-z-]+)", recipe, re.MULTILINE))
    (installer,) = re.findall(r"sh riskbot/(\S+)", recipe)
    script = (DOCS.parent / installer).read_text("utf-8")

    assert {"riskbot setup"} <= commands <= dict(shell_commands()).keys()
    assert all((DOCS.parent / file).exists() for file in re.findall(r"deploy/[\w.]+", script))


def test_the_service_and_the_command_beside_it_share_their_settings():
    unit, command = (
        (DOCS.parent / "deploy" / f).read_text() for f in ("riskbot.service", "riskbot")
    )
    shared = r"^(?:Environment|EnvironmentFile|WorkingDirectory|ExecStart)=-?(\S+)"

    assert [value in command for value in re.findall(shared, unit, re.MULTILINE)] == [True] * 4


def test_every_option_of_a_slash_command_is_described():
    options = [option for command in slash_commands() for option in command.parameters]
    assert len(options) > 60 and all(len(option.description) > 3 for option in options)

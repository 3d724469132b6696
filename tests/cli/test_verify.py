import hashlib
import hmac
import json

import pytest

from bot.archive.errors import ExportError
from bot.archive.verifying import verify_export
from tests.cli.games import GAMES, at, export_of, fields_of, put, saved


def dice_in(export):
    """The path to every die in the log, by the kind of event that holds it."""
    found = {}
    for path in fields_of(export["log"], ("log",)):
        if path[3:4] == ("events",) and path[5:6] in [("roll",), ("rolls",)]:
            kind = at(export, path[:5])["type"]
            # A battle's roll ends with the two sides' losses.
            is_loss = kind == "Fought" and len(path) == 8
            if isinstance(at(export, path), int) and not is_loss:
                found.setdefault(kind, []).append(path)
    return found


@pytest.mark.parametrize("game", GAMES)
def test_every_die_of_a_real_game_with_a_rollback_checks_out(riskbot, game):
    export = export_of(game, "finished")

    said = riskbot.ok("verify", saved(export))

    assert f"All {sum(map(len, dice_in(export).values()))} dice" in said
    assert len(export["table"]["seeds"]) == 2
    for seed in export["table"]["seeds"]:
        assert hashlib.sha256(seed["secret"].encode()).hexdigest() in said


@pytest.mark.parametrize("game", GAMES)
def test_one_changed_die_is_caught_whatever_it_was_rolled_for(game):
    export = export_of(game, "finished")

    for paths in dice_in(export).values():
        for path in {paths[0], paths[len(paths) // 2], paths[-1]}:
            face = at(export, path)
            put(export, path, face % 6 + 1)
            with pytest.raises(ExportError, match=f"Entry {path[1] + 1}, in round"):
                verify_export(json.dumps(export).encode())
            put(export, path, face)


def test_losses_have_to_follow_from_the_dice(riskbot):
    export = export_of("classic", "finished")
    at(export, dice_in(export)["Fought"][0][:7])[2] += 1

    assert "losses do not follow" in riskbot.refusal("verify", saved(export))


def test_a_seed_has_to_be_the_one_that_was_announced(riskbot):
    export = export_of("classic", "finished")
    export["table"]["seeds"][1]["secret"] = "another"

    assert "not the one that was sealed" in riskbot.refusal("verify", saved(export))


def test_a_seed_has_to_be_announced_by_a_note_of_that_kind(riskbot):
    export = export_of("classic", "finished")
    entry = export["log"][export["table"]["seeds"][0]["first_entry"] - 1]["entry"]
    entry["note"] = {"type": "CheckpointSaved", "name": entry["note"]["fingerprint"]}

    assert "not the one that was sealed" in riskbot.refusal("verify", saved(export))


def test_a_running_game_is_not_verified(riskbot):
    assert "not over" in riskbot.refusal("verify", saved(export_of()))


def test_the_dice_can_be_worked_out_as_the_docs_say():
    export = export_of("classic", "finished")
    path = dice_in(export)["Fought"][0]
    attack, defence, *_ = at(export, path[:7])
    secret, number = export["table"]["seeds"][0]["secret"], at(export, path[:3])["number"]

    block = hmac.digest(secret.encode(), f"{number}:roll:0".encode(), "sha256")
    faces = [byte % 6 + 1 for byte in block if byte < 252]

    assert sorted(faces[: len(attack)], reverse=True) == attack
    assert sorted(faces[len(attack) :][: len(defence)], reverse=True) == defence

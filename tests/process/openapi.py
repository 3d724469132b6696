"""Checking requests against Discord's own OpenAPI document, where a copy lies beside the clone."""

import json
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

DOCUMENT = Path(__file__).parents[3] / "shared" / "data" / "discord-openapi.json"


@cache
def _document():
    return json.loads(DOCUMENT.read_text("utf-8"))


def _with_ids_as_text(body):
    """The schema has every id as text. discord.py sends these three as numbers, for every bot.

    Discord's own example of an upload does the same.
    """
    if not isinstance(body, dict):
        return body
    if "recipient_id" in body:
        body["recipient_id"] = str(body["recipient_id"])
    for attachment in body.get("attachments", ()):
        attachment["id"] = str(attachment["id"])
    if "users" in (mentions := body.get("allowed_mentions", {})):
        mentions["users"] = list(map(str, mentions["users"]))
    return body


def faults_in(request):
    """What Discord's schema holds against a request."""
    operation = _document()["paths"].get(request.route, {}).get(request.method.lower())
    if not operation:
        return ["There is no such route."]
    known = {parameter["name"] for parameter in operation.get("parameters", ())}
    faults = [f"There is no query parameter {name}." for name in request.query.keys() - known]
    content = operation.get("requestBody", {}).get("content")
    if not content:
        return faults + ["It takes no body."] * (request.body is not None)
    schema = content["application/json"]["schema"]
    if request.uploads and "multipart/form-data" not in content:
        faults.append("It takes no files.")
    return [*faults, *_faults_in_body(json.dumps(schema), json.dumps(request.body))]


# Every start registers the same commands, which take a while to check.
@cache
def _faults_in_body(schema, body):
    validator = Draft202012Validator(json.loads(schema) | {"components": _document()["components"]})
    error = best_match(validator.iter_errors(_with_ids_as_text(json.loads(body))))
    return (f"{error.json_path}: {error.message[:300]}",) if error else ()

import asyncio
import json
import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import NamedTuple

import discord
import pytest

from bot.cli import main
from bot.settings import NAMES
from stand_in.api import refusal
from stand_in.launch import LOOPBACK
from stand_in.server import StandIn


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


class CommandLine:
    """Runs `riskbot` in this process, in an empty folder, with no token."""

    def __init__(self, capsys):
        self._capsys = capsys

    def run(self, *arguments):
        self._capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Outcome(stopped.value.code, *self._capsys.readouterr())

    def ok(self, *arguments):
        status, out, err = self.run(*arguments)
        assert (status, err) == (0, "")
        return out

    def json(self, *arguments):
        return json.loads(self.ok(*arguments))

    def refusal(self, *arguments):
        status, out, err = self.run(*arguments)
        assert status == 2, out
        assert err.startswith("riskbot: ")
        assert len(err.splitlines()) == 1
        assert len(err) < 700
        assert not out or arguments[0] == "doctor"
        return err


@pytest.fixture
def database(tmp_path):
    return tmp_path / "riskbot.sqlite3"


@pytest.fixture
def riskbot(capsys, monkeypatch, tmp_path, database):
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("RISKBOT_DATABASE", str(database))
    monkeypatch.chdir(tmp_path)
    # It hides the clone's own, which may hold a real token.
    (tmp_path / ".env").touch()
    return CommandLine(capsys)


@pytest.fixture
def spawn(riskbot):
    """Starts `riskbot` as a process of its own, after some lines of Python."""
    started = []
    # This checkout, which need not be the one that is installed.
    here = {"PYTHONPATH": str(Path(__file__).parents[2])}

    def start(*arguments, before="", **streams):
        program = f"{before}\nfrom bot.cli import main\nmain()"
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        command = [sys.executable, "-c", program, *map(str, arguments)]
        env = os.environ | here
        started.append(subprocess.Popen(command, text=True, env=env, **streams))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


class Login:
    """What the stand-in answers a login with. With `status` None it never answers."""

    def __init__(self, stand_in):
        self.status, self.asked = 401, threading.Event()
        self.url = f"http://{LOOPBACK}:{stand_in.port}/api/v10"
        self._api = stand_in.api
        self._api.faults.append(self._answer)

    @property
    def requests(self):
        return [request.route for request in self._api.requests]

    def _answer(self, request):
        self.asked.set()
        if self.status is None:
            return asyncio.Future()
        return None if self.status == 200 else refusal(self.status, 0, "Refused")


@pytest.fixture
def login(riskbot, monkeypatch):
    """A token, and the stand-in in a thread, because `riskbot` runs a loop of its own here."""
    stand_in = StandIn([], token="made.up.secret")
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        login, loop = Login(runner.run(stand_in.__aenter__())), runner.get_loop()
        monkeypatch.setattr(discord.http.Route, "BASE", login.url)
        monkeypatch.setenv("DISCORD_TOKEN", "made.up.secret")
        thread = threading.Thread(target=loop.run_forever)
        thread.start()
        yield login
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        runner.run(stand_in.__aexit__())

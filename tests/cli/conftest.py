import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import discord
import pytest

from bot.cli import main
from bot.settings import NAMES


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

    def start(*arguments, before="", **streams):
        program = f"{before}\nfrom bot.cli import main\nmain()"
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        command = [sys.executable, "-c", program, *map(str, arguments)]
        started.append(subprocess.Popen(command, text=True, env=os.environ, **streams))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


class Login(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.server.asked.set()
        if self.server.status is None:
            self.server.closing.wait()
            return
        body = json.dumps({"id": "1", "username": "General"}).encode()
        self.send_response(self.server.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *line):
        pass


@pytest.fixture
def login(riskbot, monkeypatch):
    """A token, and a loopback server in Discord's place. With `status` None it never answers."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Login) as server:
        server.status, server.requests = 401, []
        server.asked, server.closing = threading.Event(), threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(discord.http.Route, "BASE", server.url)
        monkeypatch.setenv("DISCORD_TOKEN", "made.up.secret")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.closing.set()
        server.shutdown()

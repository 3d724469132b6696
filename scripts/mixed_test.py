"""Mixes orders, stale taps, moderators' commands, leaving, forgetting, clock jumps and restarts.

.venv/bin/python -m scripts.mixed_test [--steps 20000] [--seed 1]

The real bot runs on the offline Discord. After each step no error has been logged, somebody can
move or a wake-up is due, and the game's export imports. The ending, the results, the ratings and
the league agree on the finishing order, and every loss is told to its owner once. An outsider, a
spectator and a former player are shown nothing that is not theirs. It is all played in a
pseudo-language, and no text bypasses the catalogues.
"""

import argparse
import asyncio
import logging
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.mixing.checks import Checks, FaultError
from scripts.mixing.pseudo_language import pseudo_language
from scripts.mixing.server import NAMES, Server, open_server
from scripts.mixing.steps import take_step

# The offline Discord keeps every message, so each batch has a new server, and the next seed.
BATCH = 250
# What its people are called, and write.
_TYPED = (*NAMES, "moderator", "spectator", "outsider", "Cup", "strictly between us")


async def mixed_test(steps: int, seed: int, folder: Path) -> Counter[str]:
    """Returns how often each kind of step was taken. Raises FaultError."""
    # By what was untrue: how to see it for the first time. The game can go on after those.
    untrue: dict[str, str] = {}
    with pseudo_language(_TYPED) as bypassed:
        async with open_server(folder, seed) as server, Checks(server) as checks:
            for number in range(1, steps + 1):
                try:
                    await take_step(server)
                    found = await checks.run()
                except Exception as error:
                    raise FaultError(_report(server, number, repr(error))) from error
                found = [*found, *(f"{text!r} is not translated" for text in bypassed.values())]
                for fault in found:
                    untrue.setdefault(fault, _report(server, number, fault))
    if untrue:
        raise FaultError("\n\n".join(untrue.values()))
    return server.tally


def _report(server: Server, step: int, fault: str) -> str:
    return "\n".join([f"--seed {server.seed} --steps {step}: {fault}", *server.done[-12:]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1, help=f"of the first {BATCH} steps")
    arguments = parser.parse_args()
    # The checks read the log. Its warnings, of clocks that jump, are no news here.
    logging.getLogger().addHandler(logging.NullHandler())
    tally, faults, began = Counter[str](), 0, time.monotonic()
    for seed, done in enumerate(range(0, arguments.steps, BATCH), start=arguments.seed):
        steps = min(BATCH, arguments.steps - done)
        with TemporaryDirectory() as folder:
            try:
                tally += asyncio.run(mixed_test(steps, seed, Path(folder)))
            except FaultError as fault:
                faults += 1
                print(f"{fault}\n", flush=True)
    for what, count in sorted(tally.items()):
        print(f"{count:6,} {what}")
    print(f"{faults} faults in {time.monotonic() - began:.0f} s.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()

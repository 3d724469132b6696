"""Feeds damaged uploads to the map loader, which must give a map or a refusal and nothing else.

.venv/bin/python -m scripts.fuzz_maps --cases 100000 [--seed 0]
"""

import argparse
import sys
import time
import traceback
from random import Random

from tqdm import tqdm

from scripts.fuzzing.damage import damaged_upload, outcome


def main() -> int:
    parser = argparse.ArgumentParser(description="Fuzz the map loader.")
    parser.add_argument("--cases", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first case; then one more each")
    options = parser.parse_args()

    loaded = refused = failed = 0
    slowest = 0.0
    for seed in tqdm(range(options.seed, options.seed + options.cases), disable=None):
        files = damaged_upload(Random(seed))
        started = time.perf_counter()
        try:
            if outcome(files) is None:
                refused += 1
            else:
                loaded += 1
        except Exception:
            failed += 1
            print(f"--seed {seed} --cases 1\n{traceback.format_exc(limit=-3)}", file=sys.stderr)
        slowest = max(slowest, time.perf_counter() - started)
    print(f"{loaded:,} loaded, {refused:,} refused, {failed:,} failed; slowest {slowest:.2f} s")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

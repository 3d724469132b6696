"""A stand-in for Discord on 127.0.0.1, for tests, benchmarks and scripts. Not in the wheel."""

"""The fuzzer's checks, on seeded mutations of its seeds."""

import random

import pytest
from parsers import CHECKS, SEEDS, WORDS


def mutations(name, count, seed=1):
    rng = random.Random(seed)
    yield from SEEDS[name]
    for _ in range(count):
        data = bytearray(rng.choice(SEEDS[name]))
        for _ in range(rng.randint(1, 5)):
            at, other = rng.randrange(len(data) + 1), rng.choice(SEEDS[name])
            start = rng.randrange(len(other))
            insertions = [b"", rng.randbytes(1), rng.choice(WORDS[name]).encode(), other[start : start + 12]]
            data[at : at + rng.choice([0, 0, 1, 4])] = rng.choice(insertions)
        yield bytes(data)


@pytest.mark.parametrize(("name", "count"), [("sgf", 1000), ("diagram", 2000), ("gtp", 200)])
def test_mutated_input_is_read_or_refused(name, count, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.sgf").write_bytes(SEEDS["sgf"][0])
    for data in mutations(name, count):
        try:
            CHECKS[name](data)
        except Exception as error:
            error.add_note(f"input: {data!r}")
            raise

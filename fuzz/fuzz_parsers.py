"""Fuzz a parser with atheris: `python fuzz/fuzz_parsers.py sgf -max_total_time=600`, or `diagram`, or `gtp`.

Other arguments go to libFuzzer. To guide it through the compiled scanner too, build with clang and
`-fsanitize=fuzzer-no-link,address`, and preload atheris's `asan_with_fuzzer.so`.
"""

import os
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["goext"]):
    from parsers import CHECKS, SEEDS, WORDS


def main(name, *options):
    findings = f"-artifact_prefix={Path.cwd()}{os.sep}"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("game.sgf").write_bytes(SEEDS["sgf"][0])
        Path("corpus").mkdir()
        for number, seed in enumerate(SEEDS[name]):
            Path("corpus", str(number)).write_bytes(seed)
        escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS[name])
        Path("words").write_text("".join(f'"{word}"\n' for word in escaped))
        arguments = [sys.argv[0], "corpus", "-dict=words", "-max_len=2000", "-timeout=20", findings, *options]
        atheris.Setup(arguments, CHECKS[name])
        atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in CHECKS:
        sys.exit(__doc__)
    main(*sys.argv[1:])

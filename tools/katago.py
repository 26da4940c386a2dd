"""KataGo's analysis engine, which labels positions for the tools beside this file."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import goext


@dataclass
class KataGo:
    """Its replies are seen from the side to move, with the top row first."""

    queries: IO[str]
    replies: IO[str]

    def ask(self, name: int, board: goext.Board, mover: goext.Color, komi: float, visits: int = 1) -> None:
        stones = [[color.name[0], str(stone)] for color in goext.Color for stone in board.stones(color)]
        query = {
            "id": str(name), "initialStones": stones, "initialPlayer": mover.name[0], "moves": [],
            "rules": "chinese", "whiteHandicapBonus": "0", "komi": komi, "boardXSize": board.width,
            "boardYSize": board.height, "maxVisits": visits, "includeOwnership": True, "includePolicy": True,
        }  # fmt: skip
        print(json.dumps(query), file=self.queries, flush=True)

    def reply(self) -> dict[str, Any]:
        reply: dict[str, Any] = json.loads(self.replies.readline())
        if "rootInfo" not in reply:
            sys.exit(f"KataGo: {reply}")
        return reply


@contextmanager
def running(program: str, model: str, size: int, queries_at_once: int = 1) -> Iterator[KataGo]:
    settings = {
        "numAnalysisThreads": queries_at_once, "numSearchThreadsPerAnalysisThread": 1, "numEigenThreadsPerModel": 1,
        "nnMaxBatchSize": 4, "nnCacheSizePowerOfTwo": 8, "nnMutexPoolSizePowerOfTwo": 4, "logToStderr": "false",
        "reportAnalysisWinratesAs": "SIDETOMOVE", "maxBoardXSizeForNNBuffer": size, "maxBoardYSizeForNNBuffer": size,
    }  # fmt: skip
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "cfg").write_text("".join(f"{name} = {value}\n" for name, value in settings.items()))
        command, pipe = [program, "analysis", "-config", f"{folder}/cfg", "-model", model], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True) as engine:
            assert engine.stdin and engine.stdout
            try:
                yield KataGo(engine.stdin, engine.stdout)
            finally:
                engine.kill()

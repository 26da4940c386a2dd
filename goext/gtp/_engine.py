"""The protocol: lines in, replies out."""

import re
import threading
from collections.abc import Callable
from typing import IO

from goext._board import Board
from goext._errors import ArgumentError, BusyError, GoError
from goext._types import Rules
from goext.gtp import _game, _groups, _player, _races, _reading
from goext.gtp._limits import MAX_GTP_LINE
from goext.gtp._session import GtpError, Options, Session, new_board
from goext.gtp._syntax import Command, word

_CONTROLS = dict.fromkeys([*range(32), 127]) | {9: " "}


class Engine:
    """A GTP engine. It serves one thread at a time.

    `rules` are those of new games; `loadsgf` uses the record's unless they are given. `effort` is the reader's.
    `time_limit` is the seconds for each life-and-death command. `playouts` and `seed` are for `genmove`.
    """

    def __init__(
        self,
        *,
        rules: Rules | str | None = None,
        effort: int | None = None,
        time_limit: float | None = None,
        playouts: int | None = None,
        seed: int | None = None,
    ) -> None:
        options = Options(rules, effort, time_limit, playouts, seed)
        self._session = Session(options, new_board(options, 19, 19))
        self._lock = threading.Lock()
        self._quitting = False
        self._commands = {
            "protocol_version": Command(lambda _: "2"),
            "name": Command(lambda _: "goext"),
            "version": Command(lambda _: _version()),
            "known_command": Command(lambda _, name: str(name.lower() in self._commands).lower(), [word]),
            "list_commands": Command(lambda _: "\n".join(sorted(self._commands))),
            "help": Command(lambda _: "\n".join(sorted(self._commands))),
            "echo": Command(lambda _, *words: " ".join(words), rest=word),
            "quit": Command(self._quit),
            **_game.commands,
            **_reading.commands,
            **_groups.commands,
            **_races.commands,
            **_player.commands,
        }

    @property
    def board(self) -> Board:
        """The board of the current game. A new game has a new board."""
        return self._session.board

    @property
    def komi(self) -> float:
        return self._session.komi

    def register(self, name: str, handler: Callable[[list[str]], str | None]) -> None:
        """Add a command, or replace one. `handler` takes the arguments, and returns the reply or raises GoError."""
        if not callable(handler):
            raise TypeError(f"handler must be callable, not {type(handler).__name__}")
        if not re.fullmatch(r"[^\s#\d][^\s#]*", name):
            raise ArgumentError(f"{name!r} is not a GTP command name")
        self._commands[name.lower()] = Command(lambda _, *words: handler(list(words)), rest=word)

    def execute(self, line: str) -> str:
        """The whole reply to one line, such as "=7 1 C3\\n\\n", or "" for a comment or a blank line."""
        if not isinstance(line, str):
            raise TypeError(f"line must be a str, not {type(line).__name__}")
        words = [each for each in line[:MAX_GTP_LINE].translate(_CONTROLS).partition("#")[0].split(" ") if each]
        too_long = len(line.rstrip("\r\n")) > MAX_GTP_LINE and "#" not in line[:MAX_GTP_LINE]
        if not words and not too_long:
            return ""
        number = words.pop(0) if words and words[0].isascii() and words[0].isdigit() else ""
        if not self._lock.acquire(blocking=False):
            raise BusyError("this Engine is running another command")
        try:
            if too_long:
                raise GtpError(f"the line is past the limit of {MAX_GTP_LINE} bytes")
            if not words or words[0].lower() not in self._commands:
                raise GtpError("unknown command")
            mark, text = "=", self._commands[words[0].lower()](self._session, words[1:]) or ""
        except GoError as error:
            mark, text = "?", str(error)
        finally:
            self._lock.release()
        if "\n" in text:  # an empty line would end the reply early
            text = re.sub(r"\n\n+", "\n", text.rstrip("\n"))
        return f"{mark}{number} {text}\n\n"

    def run(self, commands: IO[bytes], replies: IO[bytes]) -> None:
        """Answer each line of a binary stream, until `quit` or the end of input."""
        if not (hasattr(commands, "readline") and hasattr(replies, "write")):
            raise TypeError("commands and replies must be binary streams")
        self._quitting = False
        while not self._quitting and (line := commands.readline(MAX_GTP_LINE + 2)):
            tail = line
            while len(tail) == MAX_GTP_LINE + 2 and not tail.endswith(b"\n"):
                tail = commands.readline(MAX_GTP_LINE + 2)
            text = line.decode("latin-1") if len(line) > MAX_GTP_LINE else line.decode("utf-8-sig", "surrogateescape")
            if reply := self.execute(text):
                replies.write(reply.encode("utf-8", "backslashreplace"))
                replies.flush()

    def _quit(self, _session: Session) -> None:
        self._quitting = True


def _version() -> str:
    import goext

    return str(goext.__version__)

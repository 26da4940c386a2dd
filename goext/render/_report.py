"""The page of a game. Its data is JSON, and its script puts users' words on the page only as text."""

import base64
import hashlib
import json
from collections.abc import Sequence
from importlib.resources import files
from string import Template
from typing import Any

from goext._board import Board
from goext._drawing import Drawing, escape
from goext._types import Color, Move, Point
from goext.reading import MoveReport, Reader, StringReport, follow_game
from goext.sgf import Game


def html_report(game: Game, reader: Reader | None = None) -> str:
    """One self-contained page to step through a game, with its critical and dead strings and its missed chances."""
    return page_of(game, list(follow_game(game, reader)), len(game.moves))


def page_of(game: Game, reports: Sequence[MoveReport], start: int) -> str:
    script, style, page = (
        files(__package__).joinpath(f"report.{kind}").read_text("utf-8") for kind in ("js", "css", "html")
    )
    black, white = _player(game, "B", "Black"), _player(game, "W", "White")
    facts = [game._tree.text(name) for name in ("GN", "EV", "RO", "DT", "PC")]
    facts += [f"handicap {game.handicap}" if game.handicap else "", "" if game.komi is None else f"komi {game.komi:g}"]
    return Template(page).substitute(
        title=escape(f"{black} – {white}"),
        black=escape(black),
        white=escape(white),
        facts=escape(" · ".join(filter(None, [*facts, game.result]))),
        warnings="".join(f"<li>{escape(warning)}</li>" for warning in game.warnings),
        board=Drawing(Board(game.width, game.height)).svg(True, None),
        data=json.dumps(_data(game, reports, start), separators=(",", ":")).replace("<", "\\u003c"),
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _player(game: Game, letter: str, otherwise: str) -> str:
    return f"{game._tree.text('P' + letter).strip() or otherwise} {game._tree.text(letter + 'R').strip()}".strip()


def _data(game: Game, reports: Sequence[MoveReport], start: int) -> dict[str, Any]:
    """Points are vertices. Positions give their changes, and name their strings by their place in one table."""
    table: dict[str, int] = {}
    comments, positions = _comments(game), []
    before: set[tuple[Point, Color]] = set()
    for report, board in zip(reports, game.positions(copy=False), strict=True):
        stones = {(point, color) for color in Color for point in board.stones(color)}
        strings = [table.setdefault(json.dumps(_string(each)), len(table)) for each in report.strings]
        position = {
            "color": report.color and str(report.color),
            "move": _vertex(report.move),
            "removed": [str(point) for point, _ in sorted(before - stones)],
            "added": [[str(point), str(color)] for point, color in sorted(stones - before)],
            "captured": sum(len(string.stones) for string in report.captured),
            "strings": strings,
            "misses": [
                {"kind": kind, "color": str(string.color), "stones": list(map(str, string.stones)), "move": str(move)}
                for kind, string, move in report.misses
            ],
            "comment": comments.get(report.number),
        }
        positions.append({key: value for key, value in position.items() if value})
        before = stones
    return {"height": game.height, "start": start, "positions": positions, "strings": list(map(json.loads, table))}


def _string(report: StringReport) -> dict[str, Any]:
    return {
        "color": str(report.string.color),
        "stones": list(map(str, report.string.stones)),
        "verdict": str(report.verdict),
        "attack": [_vertex(report.attack.move), str(report.attack.outcome)],
        "defense": [_vertex(report.defense.move), str(report.defense.outcome)],
    }


def _vertex(move: Move | None) -> str | None:
    return None if move is None else str(move)


def _comments(game: Game) -> dict[int, str]:
    """By the number of moves played."""
    number, texts = 0, dict[int, list[str]]()
    for node in game.main_line():
        number += node.color is not None
        if node.comment.strip():
            texts.setdefault(number, []).append(node.comment.strip())
    return {number: "\n\n".join(parts) for number, parts in texts.items()}

"""`goext analyze`."""

import os
import re
from functools import partial
from itertools import count, islice
from typing import Any, NamedTuple

import click

from goext._board import Board
from goext._errors import GoError
from goext._files import whole_file
from goext._string import String
from goext._types import COLUMNS, Color
from goext.cli._batch import Batch, batch_options
from goext.cli._output import complain, counted, plain
from goext.reading import MoveReport, Outcome, Reader, Reading, StringReport, Verdict, follow_game
from goext.reading._limits import MAX_EFFORT
from goext.sgf import Game

_KO_NOTES = {Outcome.GOOD_KO: " (ko)", Outcome.BAD_KO: " (ko, needs a threat)"}
_STONES_LISTED = 4


class _Analysis(NamedTuple):
    source: str
    output: Any  # text, or the fields of the JSON object
    page: str | None


@click.command()
@click.option("--move", "number", type=click.IntRange(0), metavar="N", help="The position after N moves, not the last.")
@click.option("--all", "follow", is_flag=True, help="List what each move changed, and missed captures and rescues.")
@click.option("--html", type=click.Path(), metavar="OUT", help="Write a page to step through; a folder takes many.")
@click.option("--effort", type=click.IntRange(1, MAX_EFFORT), help="How deep captures are read.")
@click.option("--node-limit", type=click.IntRange(1, 1 << 62), metavar="N", help="A longer read is left unknown.")
@batch_options
def command(batch: Batch, number: int | None, follow: bool, html: str | None, **settings: int | None) -> None:
    """Find the strings that can be captured or saved, and the moves that do it.

    FILES are SGF files, collections, folders and zip or tar archives; "-" is standard input.
    """
    if html is not None and html.lower().endswith((".sgf", ".mgt")):
        raise click.BadParameter(f"{html} is named as a game record, and will not be overwritten", param_hint="--html")
    pages = count(1)

    def deliver(analysis: _Analysis) -> Any:
        if html is not None and analysis.page is not None:
            path = _page_path(html, next(pages), analysis.source)
            with whole_file(path) as stream:
                stream.write(analysis.page.encode("utf-8", "replace"))
            complain(f"wrote {path}")
        return analysis.output

    chosen = {name: value for name, value in settings.items() if value is not None}
    batch.run(partial(_analyze, number, follow, html is not None, batch.as_json, chosen), deliver, deliver)


def _page_path(out: str, number: int, source: str) -> str:
    if os.path.isdir(out) or out.endswith(("/", os.sep)):
        os.makedirs(out, exist_ok=True)
        stem = re.sub(r"[^\w.-]+", "_", os.path.splitext(os.path.basename(source))[0])[:50]
        return os.path.join(out, f"{number:05}-{stem}.html")
    if number > 1:
        raise GoError(f"{out} holds the first game alone: for a page of each, give --html a folder, such as pages/")
    return out


def _analyze(
    number: int | None, follow: bool, page: bool, as_json: bool, settings: dict[str, int], game: Game
) -> _Analysis:
    # A reader of its own, since what a reader was asked before may change which working move it gives.
    board, reader, html = game.board(number), Reader(**settings), None
    number = len(game.moves) if number is None else number
    strings = [report for report in reader.survey(board) if report.verdict is not Verdict.SAFE]
    reports = list(islice(follow_game(game, reader), None if page else number + 1)) if follow or page else []
    if page:
        from goext.render._report import page_of

        html = page_of(game, reports, number)
    moves = reports[1 : number + 1] if follow else None
    output = (_fields if as_json else _text)(game, number, board, strings, moves)
    return _Analysis(game.source or "", output, html)


def _fields(
    game: Game, number: int, board: Board, strings: list[StringReport], moves: list[MoveReport] | None
) -> dict[str, Any]:
    fields = {
        "width": game.width,
        "height": game.height,
        "move_number": number,
        "to_play": board.to_play,
        "board": board.diagram().replace(" ", "").splitlines(),
        "strings": [_report_fields(report) for report in strings],
    }
    if moves is not None:
        fields["moves"] = [_move_fields(move) for move in moves]
    return dict(plain(fields))


def _report_fields(report: StringReport) -> dict[str, Any]:
    readings = {"attack": report.attack, "defense": report.defense}
    answers = {name: {"outcome": each.outcome, "move": each.move} for name, each in readings.items()}
    return {**report.string._asdict(), "verdict": report.verdict, **answers}


def _move_fields(report: MoveReport) -> dict[str, Any]:
    return {
        "number": report.number,
        "color": report.color,
        "move": report.move,
        "captured": sorted(stone for string in report.captured for stone in string.stones),
        "changes": [{"before": change.before, **_report_fields(change.report)} for change in report.changes],
        "misses": [{"kind": miss.kind, **miss.string._asdict(), "move": miss.move} for miss in report.misses],
    }


def _text(game: Game, number: int, board: Board, strings: list[StringReport], moves: list[MoveReport] | None) -> str:
    lines = [line for move in moves or () for line in _move_lines(move)]
    lines += [""] if lines else []
    played = " ({} {})".format(*game.moves[number - 1]) if number else ""
    lines += [f"After move {number} of {len(game.moves)}{played}, {board.to_play} to play", ""]
    lines += [*_diagram(board, strings), ""]
    if not strings:
        return "\n".join([*lines, "No string can be captured."])
    rows = [("verdict", "string", "liberties", "captured by", "saved by")]
    for report in sorted(strings, key=lambda report: (report.verdict.value, -len(report.string.stones))):
        answers = _answer(report.attack), _answer(report.defense)
        rows.append((str(report.verdict), _name(report.string), str(len(report.string.liberties)), *answers))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(lines + ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows])


def _diagram(board: Board, strings: list[StringReport]) -> list[str]:
    """The board, with the strings of the table in lower case."""
    cells = [line.split() for line in reversed(board.diagram().splitlines())]
    for report in strings:
        for row, col in report.string.stones:
            cells[row][col] = "x" if report.string.color is Color.BLACK else "o"
    lines = [f"{row + 1:2} {' '.join(cells[row])}" for row in reversed(range(board.height))]
    return [*lines, f"   {' '.join(COLUMNS[: board.width])}"]


def _name(string: String) -> str:
    if len(string.stones) > _STONES_LISTED:
        return f"{string.color} {string.point} ({counted(len(string.stones), 'stone')})"
    return f"{string.color} {' '.join(map(str, string.stones))}"


def _answer(reading: Reading) -> str:
    if reading.outcome is Outcome.UNKNOWN:
        return "?"
    return "-" if reading.move is None else f"{reading.move}{_KO_NOTES.get(reading.outcome, '')}"


def _move_lines(report: MoveReport) -> list[str]:
    events = [f"captures {_name(string)}" for string in report.captured]
    for before, (string, verdict, attack, defense) in report.changes:
        event = f"{_name(string)}: {f'{before} -> ' if before else ''}{verdict}"
        if verdict is Verdict.CRITICAL:
            event += f", captured by {_answer(attack)}, saved by {_answer(defense)}"
        events.append(event)
    events += [f"missed {miss.kind} of {_name(miss.string)} at {miss.move}" for miss in report.misses]
    head = f"{report.number:3} {report.color} {report.move!s:4}"
    return [f"{' ' * len(head) if index else head}  {event}" for index, event in enumerate(events)]

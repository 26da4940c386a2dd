"""What each kind of object shows of itself."""

from functools import singledispatch

from goext._board import Board
from goext._cache_entry import CacheEntry
from goext._errors import ArgumentError
from goext._outcome import Routine
from goext._types import Point
from goext.life import Solution, Status
from goext.playout import FinalScore, Playouts
from goext.reading import Outcome, Reading, StringReport, Verdict
from goext.render._drawing import Drawing
from goext.sgf import Game, Node

_SGF_MARKS = {"TR": "triangle", "SQ": "square", "CR": "circle", "MA": "cross"}
_OUTCOMES = {
    Outcome.WIN: "works",
    Outcome.GOOD_KO: "works by ko",
    Outcome.BAD_KO: "works by ko, with a ko threat",
    Outcome.FAIL: "fails",
    Outcome.UNKNOWN: "is undecided",
}
_QUESTIONS = {
    Routine.ATTACK: "Capturing {}",
    Routine.DEFEND: "Saving {}",
    Routine.LADDER: "The ladder on {}",
    Routine.CONNECT: "Connecting {} and {}",
    Routine.DISCONNECT: "Cutting {} from {}",
}


@singledispatch
def drawing_of(subject: object) -> Drawing:
    raise TypeError(f"there is no picture of a {type(subject).__name__}")


@drawing_of.register
def _board(board: Board) -> Drawing:
    marks = {move: "circle" for _, move in board.moves[-1:] if isinstance(move, Point) and board[move]}
    return Drawing(board, marks=marks | ({} if board.ko is None else {board.ko: "square"}))


@drawing_of.register
def _game(game: Game) -> Drawing:
    return _board(game.board())


@drawing_of.register
def _node(node: Node) -> Drawing:
    drawing = _board(node.board())
    drawing.marks |= {point: shape for name, shape in _SGF_MARKS.items() for point in node.points(name)}
    drawing.labels = node.labels
    return drawing


@drawing_of.register
def _reading(reading: Reading) -> Drawing:
    board, point, routine, move = reading.board, reading.point, reading.routine, reading.move
    if board is None or point is None or routine is None:
        raise ArgumentError("a Reading that no reader made has no board to draw")
    targets = [stone for each in (point, reading.other) if each is not None for stone in board.string(each).stones]
    drawing = Drawing(board, marks=dict.fromkeys(targets, "triangle"))
    drawing.caption = f"{_QUESTIONS[routine].format(point, reading.other)} {_OUTCOMES[reading.outcome]}"
    if isinstance(move, Point):
        owner = board.string(point).color
        owner_first = routine in (Routine.DEFEND, Routine.CONNECT)
        drawing.line = [(owner if owner_first else owner.opponent, move)]
    if move is not None:
        drawing.caption += f": {move if isinstance(move, Point) else 'no move is needed'}"
    return drawing


@drawing_of.register
def _string_report(report: StringReport) -> Drawing:
    drawing = _reading(report.attack)
    drawing.line, drawing.caption = [], f"{str(report.string.color).title()} {report.string.point} is {report.verdict}"
    for verb, reading in (("captures", report.attack), ("saves", report.defense)):
        if isinstance(reading.move, Point):
            letter = drawing.labels.setdefault(reading.move, "ab"[len(drawing.labels)])
            drawing.caption += f"; {letter} {verb} it{'' if reading.outcome is Outcome.WIN else ' by ko'}"
    drawing.dead = set(report.string.stones if report.verdict is Verdict.DEAD else ())
    return drawing


@drawing_of.register
def _cache_entry(entry: CacheEntry) -> Drawing:
    drawing = _reading(entry.reading)
    drawing.region = set(entry.active_area)
    drawing.marks = dict.fromkeys(entry.shadow, "cross") | drawing.marks
    drawing.caption += "\nShaded: active area. Crosses: shadow."
    return drawing


@drawing_of.register
def _solution(solution: Solution) -> Drawing:
    board, move = solution.board, solution.move
    status = {Status.SEKI: "in seki", Status.KO: "in ko"}.get(solution.status, solution.status.name.lower())
    turn = f"{str(board.to_play).title()} {'to play' if move is None else move}"
    return Drawing(
        board,
        line=list(solution.line) or ([] if move is None else [(board.to_play, move)]),
        marks=dict.fromkeys(board.string(solution.target).stones, "triangle"),
        region=set(solution.region),
        caption=f"{turn}: {solution.target} is {status}",
    )


@drawing_of.register
def _playouts(playouts: Playouts) -> Drawing:
    ownership = {point: float(playouts.ownership[point]) for point in playouts.board.points()}
    caption = f"Black wins {playouts.black_win_rate:.1%} of {playouts.count:,} playouts"
    return Drawing(playouts.board, ownership=ownership, caption=caption)


@drawing_of.register
def _final_score(score: FinalScore) -> Drawing:
    result = "a draw" if score.winner is None else score.result
    return Drawing(
        score.board,
        ownership=dict.fromkeys(score.black_territory, 1.0) | dict.fromkeys(score.white_territory, -1.0),
        dead=set(score.dead),
        marks=dict.fromkeys(score.seki, "triangle"),
        caption=f"Black {score.black:g}, White {score.white:g}: {result}{'' if score.finished else ' (unfinished)'}",
    )

"""The page of a game."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from goext._drawing import View, escape, view_around
from goext._types import Color, Point
from goext.groups import GroupReader, GroupReport
from goext.reading import MoveReport, Reader, StringReport, follow_game
from goext.render._page import board_data, isolated, page, vertices, view_data, warning_list
from goext.render._steps import Steps
from goext.review import Mistake
from goext.review._arguments import mistakes_of
from goext.review._chances import Chance, missed_chances
from goext.sgf import Game

GROUP_EFFORT = 2  # lower than a GroupReader's own default, as every position is surveyed

_ROLES = {True: "works", False: "fails", None: "unknown"}
_LEAST_ZOOM = 9  # lines


def html_report(
    game: Game,
    reader: Reader | None = None,
    *,
    mistakes: Iterable[Mistake] | None = None,
    groups: GroupReader | None = None,
) -> str:
    """One self-contained page to step through a game, with the status of its groups and strings at every move.

    It lists the game's `mistakes`, as `find_mistakes` gives them, or else every missed capture and rescue. `reader`
    reads the strings, and `groups` the groups.
    """
    if not isinstance(groups, GroupReader | None):
        raise TypeError(f"groups must be a GroupReader or None, not {type(groups).__name__}")
    reader = Reader() if reader is None else reader
    listed = None if mistakes is None else mistakes_of(game, mistakes)
    return page_of(game, reader, list(follow_game(game, reader)), surveys_of(game, groups), mistakes=listed)


def surveys_of(
    game: Game, groups: GroupReader | None = None, progress: Callable[[str, float], None] | None = None
) -> Iterator[list[GroupReport]]:
    groups, count = groups or GroupReader(effort=GROUP_EFFORT), len(game.moves)
    for number, board in enumerate(game.positions(copy=False)):
        if progress is not None:
            progress(f"groups at move {number} of {count}", number / (count + 1))
        yield groups.survey(board)


def page_of(
    game: Game,
    reader: Reader,
    reports: Sequence[MoveReport],
    surveys: Iterable[list[GroupReport]],
    start: int | None = None,
    mistakes: Sequence[Mistake] | None = None,
) -> str:
    """It opens at move `start`, or else at the first mistake, or else at the last move."""
    is_review = mistakes is not None
    moments = list(missed_chances(game, reports, reader)) if mistakes is None else mistakes
    steps = Steps()
    steps.add_game(game)
    data = board_data(game.width, game.height) | {
        "moves": len(game.moves),
        "start": len(game.moves) if start is None and not mistakes else start,
        "steps": steps.data,
        "moments": [_moment(game, moment) for moment in moments],
        "otherwise": "No mistake was found." if is_review else "No capture or rescue was missed.",
        "groups": _table(surveys),
        "strings": _table(report.strings for report in reports),
    }
    players = {color: _player(game, color) for color in Color}
    facts = [game._tree.text(name).strip() for name in ("GN", "EV", "RO", "DT", "PC")]
    facts += [f"handicap {game.handicap}" if game.handicap else "", "" if game.komi is None else f"komi {game.komi:g}"]
    facts = list(filter(None, [*facts, game.result]))
    count = f"{len(moments)} {'mistake' if is_review else 'missed chance'}{'s' * (len(moments) != 1)}"
    about = game._tree.text("GC").strip()
    return page(
        "game",
        " – ".join(isolated(player, " ") for player in players.values()),
        isolated([*facts, count]),
        data,
        players=" ".join(f'<span><i class="stone {color}"></i>{_apart(players[color], " ")}</span>' for color in Color),
        facts=_apart(facts, " · "),
        warnings=warning_list([*game.warnings, *steps.warnings]),
        listed="Mistakes" if is_review else "Missed chances",
        about=about and f'<section id="about"><h3>About this game</h3><p>{escape(about)}</p></section>',
    )


def _apart(texts: Iterable[str], separator: str) -> str:
    """`isolated`, as markup."""
    return separator.join(f"<bdi>{escape(text)}</bdi>" for text in texts if text)


def _player(game: Game, color: Color) -> tuple[str, str]:
    letter = color.name[0]
    return game._tree.text(f"P{letter}").strip() or color.name.title(), game._tree.text(f"{letter}R").strip()


def _table(positions: Iterable[Iterable[GroupReport | StringReport]]) -> dict[str, Any]:
    """Most reports last for many moves, so each is given once, and a position names its own by their places."""
    places: dict[str, int] = {}
    at = [[places.setdefault(json.dumps(_status(each)), len(places)) for each in reports] for reports in positions]
    return {"table": list(map(json.loads, places)), "at": at}


def _status(report: GroupReport | StringReport) -> dict[str, Any]:
    subject = report if isinstance(report, GroupReport) else report.string
    status = {"color": str(subject.color), "stones": vertices(subject.stones), "verdict": str(report.verdict)}
    readings = {"attack": report.attack, "defense": report.defense}
    moves = {name: vertices([each.move, each.outcome]) for name, each in readings.items() if each.move}
    return {**status, **moves, "proved": isinstance(report, GroupReport) and report.proved}


def _moment(game: Game, moment: Mistake | Chance) -> dict[str, Any]:
    lines = [("better", moment.line or ((moment.color, moment.better),))]
    lines += [("played", moment.refutation or ((moment.color, moment.move),))]
    lines += [(_ROLES[each.correct], line) for each in moment.tries for line in each.lines]
    shown = [*moment.stones, *(move for _, move in lines[0][1] if isinstance(move, Point))]
    data = {
        "number": moment.number,
        "color": str(moment.color),
        "move": str(moment.move),
        "better": str(moment.better),
        "stones": vertices(moment.stones),
        "text": f"{moment._sentence()}.",
        "lines": [[role, list(map(vertices, line))] for role, line in lines],
        "threat": next((str(move) for _, move in moment.refutation[1:2] if isinstance(move, Point)), None),
        "view": view_data(_squared(view_around(shown, game.width, game.height), game)),
    }
    if isinstance(moment, Mistake):
        return {**data, "points": moment.points, "proved": moment.proved, "repeats": moment.repeats}
    return data


def _squared(view: View, game: Game) -> View:
    """The view, widened to fill the board's place on the page."""

    def spans() -> Iterator[range]:
        for span, size in zip(view, (game.height, game.width), strict=True):
            length = min(max(*map(len, view), _LEAST_ZOOM), size)
            first = min(max(span.start - (length - len(span)) // 2, 0), size - length)
            yield range(first, first + length)

    return View(*spans())

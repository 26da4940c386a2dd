"""Playing a line of nodes on a board."""

from collections.abc import Iterable, Iterator, Sequence

from goext._board import Board
from goext._errors import ArgumentError, IllegalMoveError
from goext._handicap import handicap_points
from goext._types import Color, Move, Point, Rules
from goext.sgf._errors import SgfError
from goext.sgf._plain_moves import play_plain_moves
from goext.sgf._tree import Properties, Replay, Setup, Tree
from goext.sgf._values import parse_move, parse_player, parse_points, parse_rules, parse_size

_BLACK, _WHITE = Color.BLACK, Color.WHITE
_SETUP_NAMES = frozenset(["AB", "AW", "AE", "PL"])
_FAULTS = {"ko": "retakes a ko at once", "superko": "repeats an earlier position", "suicide": "is suicide"}


def size_of(tree: Tree) -> tuple[int, int]:
    try:
        return parse_size(tree.text("SZ"))
    except ArgumentError as error:
        raise SgfError(str(error), tree.source, tree.header("SZ")[1]) from None


def rules_of(tree: Tree) -> Rules:
    return parse_rules(tree.text("RU")[:40]) or Rules.named("japanese")


def handicap_of(tree: Tree) -> int:
    text = tree.text("HA").strip()
    return int(text) if text.isdecimal() and len(text) < 4 and int(text) > 1 else 0


def node_move(node: Properties, width: int, height: int) -> tuple[Color, Move, str | None] | None:
    """A node's move, with a warning if it is a guess."""
    for name, color in (("B", _BLACK), ("W", _WHITE)):
        if values := node.get(name):
            move, warning = parse_move(name, values[0], width, height)
            return color, move, f"{name} has {len(values)} values: the first was played" if values[1:] else warning
    return None


def first_mover(tree: Tree, line: Iterable[int]) -> Color | None:
    for index in line:
        if "B" in tree.nodes[index] or "W" in tree.nodes[index]:
            return _BLACK if "B" in tree.nodes[index] else _WHITE
    return None


def replay(tree: Tree, line: Sequence[int]) -> Replay:
    """Play the nodes. Raises SgfError for a value that is no point of the board."""
    width, height = size_of(tree)
    board = Board(width, height, rules=rules_of(tree))
    played = Replay([], {}, board, [], False)
    _place_unlisted_handicap(tree, played)
    moves, nodes = played.moves, zip(line, map(tree.nodes.__getitem__, line), strict=True)
    while not played.stopped and (unusual := play_plain_moves(board, nodes, moves)):
        index, node = unusual
        try:
            played.notes += [(tree.lines[index], warning) for warning in _play_node(played, node)]
        except ArgumentError as error:
            raise SgfError(str(error), tree.source, tree.lines[index]) from None
    last = played.setups.get(len(moves), Setup())
    if last.to_play is not None:
        board.to_play = last.to_play
    elif not moves and last.black and not last.white and handicap_of(tree):
        board.to_play = _WHITE
        played.setups[0] = last._replace(to_play=_WHITE)
    return played


def _play_node(played: Replay, node: Properties) -> Iterator[str]:
    """Apply any node, and give its warnings."""
    board = played.board
    if not _SETUP_NAMES.isdisjoint(node):
        yield from _set_up(played, node)
    if (found := node_move(node, board.width, board.height)) is None:
        return
    color, move, warning = found
    if warning:
        yield warning
    try:
        board.play(move, color)
    except IllegalMoveError as error:
        place = f"move {len(played.moves) + 1}, {color.name.title()} {move},"
        if error.reason == "occupied":
            played.stopped = True
            yield f"{place} is on an occupied point: the line stops there"
            return
        yield f"{place} {_FAULTS[error.reason]}"
        board.play(move, color, force=True)
    played.moves.append((color, move))


def _set_up(played: Replay, node: Properties) -> Iterator[str]:
    board, number = played.board, len(played.moves)
    before = played.setups.get(number, Setup())
    changes = {point: slot for slot in range(3) for point in (before.black, before.white, before.empty)[slot]}
    for slot, name in ((2, "AE"), (0, "AB"), (1, "AW")):
        changes.update(dict.fromkeys(parse_points(name, node.get(name, ()), board.width, board.height), slot))
    to_play = parse_player("".join(node.get("PL", ()))) or before.to_play
    try:
        if changes:
            board.setup(*_by_slot(changes))
    except ArgumentError:
        black, white, empty = _by_slot(changes)
        wanted = {*board.stones(), *black, *white}.difference(empty)
        board.setup(black, white, empty, force=True)
        smothered = sorted(wanted.difference(board.stones()))
        changes.update(dict.fromkeys(smothered, 2))
        yield f"the setup leaves the stones at {smothered[0]} with no liberties: they were taken off"
    played.setups[number] = Setup(*_by_slot(changes), to_play)


def _by_slot(changes: dict[Point, int]) -> tuple[tuple[Point, ...], tuple[Point, ...], tuple[Point, ...]]:
    black, white, empty = (tuple([point for point in changes if changes[point] == slot]) for slot in range(3))
    return black, white, empty


def _place_unlisted_handicap(tree: Tree, played: Replay) -> None:
    """Some servers give only the number of handicap stones, and start with White's move."""
    count, board = handicap_of(tree), played.board
    if not count or first_mover(tree, tree.main_line()) is not _WHITE:
        return
    for index in tree.main_line():
        if "AB" in tree.nodes[index] or "AW" in tree.nodes[index]:
            return
        if "W" in tree.nodes[index]:
            break
    try:
        stones = tuple(handicap_points(count, board.width, board.height))
    except ArgumentError:
        return
    board.setup(stones)
    played.setups[0] = Setup(stones)
    played.notes.append((tree.header("HA")[1], f"HA[{count}] lists no stones: they were put on the star points"))


def positions(played: Replay, first: int = 0) -> Iterator[Board]:
    """One board, at each position of the line in turn from the one after `first` moves."""
    board = Board(played.board.width, played.board.height, rules=played.board.rules)
    moves, setups = played.moves, played.setups
    for number in range(len(moves) + 1):
        setup = setups.get(number)
        if setup is not None and (setup.black or setup.white or setup.empty):
            board.setup(setup.black, setup.white, setup.empty)
        if number >= first:
            if setup is not None and setup.to_play is not None:
                board.to_play = setup.to_play
            elif number < len(moves) and board.to_play is not moves[number][0]:
                board.to_play = moves[number][0]
            yield board
        if number < len(moves):
            board.play(moves[number][1], moves[number][0], force=True)

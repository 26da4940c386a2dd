"""What the reader's answers owe each other. tests/reading and bench/contradictions.py both ask it."""

from fights import after, near_pairs, weak_points

from goext import Board, Color, Outcome, Symmetry

ANSWERS = {"attack": "defend", "defend": "attack", "connect": "disconnect", "disconnect": "connect"}


def image(board, symmetry, swapped):
    """The position turned, and perhaps with the colours exchanged."""
    turned = board.transformed(symmetry)
    if not swapped:
        return turned
    other = Board(turned.width, turned.height)
    other.setup(black=turned.stones(Color.WHITE), white=turned.stones(Color.BLACK))
    return Board.from_array(other.to_array(), turned.to_play.opponent, ko=turned.ko)


def contradictions(reader, board, rng, pairs=None):
    """Yield a question, with what contradicts its answer or None. Each is put in one other orientation too."""
    symmetry = rng.choice(list(Symmetry)[1:])
    turned = image(board, symmetry, rng.random() < 0.5)
    near = near_pairs(board)
    near = near if pairs is None else rng.sample(near, min(pairs, len(near)))
    questions = [(query, (point,)) for point in weak_points(board) for query in ("attack", "defend")]
    for query, points in questions + [(query, pair) for pair in near for query in ("connect", "disconnect")]:
        reading, fault = getattr(reader, query)(board, *points), None
        if reading.outcome is Outcome.UNKNOWN:
            continue
        same = getattr(reader, query)(turned, *(symmetry.apply(point, board.width, board.height) for point in points))
        if same.outcome not in (reading.outcome, Outcome.UNKNOWN):
            fault = f"{same.outcome} under {symmetry}"
        if query == "attack":
            ladder = reader.ladder(board, *points).outcome
            is_banned = board.liberties(*points) == (board.ko,)  # the ladder's first move, the owner's, lifts the ban
            if ladder is not Outcome.UNKNOWN and ladder > reading.outcome and not is_banned:
                fault = f"the ladder is {ladder}"
        if reading.outcome is Outcome.WIN:
            owner = board[points[0]]
            later = after(board, reading.move, owner if query in ("defend", "connect") else owner.opponent)
            if all(later[point] is owner for point in points):
                reply = getattr(reader, ANSWERS[query])(later, *points)
                if reply.outcome not in (Outcome.FAIL, Outcome.UNKNOWN):
                    fault = f"then {ANSWERS[query]} is {reply}"
        yield f"{query} {' '.join(map(str, points))} is {reading}", fault

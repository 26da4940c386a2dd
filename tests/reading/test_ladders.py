import random

from fights import after, fight, weak_points

from goext import Board, Color, Outcome, Reader


class KoMet(Exception):
    pass


def tries(board, moves, color):
    for move in moves:
        if board.is_legal(move, color):
            board.play(move, color)
            try:
                if board.ko is not None:
                    raise KoMet
                yield move
            finally:
                board.undo()


def is_chased_down(board, point):
    """The slow reference, with the attacker to move."""
    liberties = board.liberties(point)
    if len(liberties) != 2:
        return len(liberties) == 1
    return any([not runs_away(board, point) for _ in tries(board, liberties, board[point].opponent)])  # noqa: C419


def may_come_back(board, stone):
    """Whether the captor of a lone stone would be in atari, or one move from it."""
    if all(board[p] is not None for p in board.neighbors(stone.liberties[0])):
        return True
    return len(after(board, stone.liberties[0], stone.color.opponent).liberties(stone.liberties[0])) <= 2


def runs_away(board, point):
    string = board.string(point)
    if len(string.liberties) > 1:
        return True
    chasers = {board.string(p) for q in string.stones for p in board.neighbors(q) if board[p] is string.color.opponent}
    moves = {*string.liberties, *(chaser.liberties[0] for chaser in chasers if len(chaser.liberties) == 1)}
    if len(string.stones) == 1 and may_come_back(board, string):
        raise KoMet  # or a snapback
    return any([not is_chased_down(board, point) for _ in tries(board, moves, string.color)])  # noqa: C419


def compare(board, point, reader):
    try:
        in_atari = len(board.liberties(point)) == 1
        expected = not runs_away(board, point) if in_atari else is_chased_down(board, point)
    except KoMet:
        return None
    reading = reader.ladder(board, point)
    assert reading.outcome is (Outcome.WIN if expected else Outcome.FAIL), f"{point}\n{board}"
    return reading


def ladder_start(width=19, height=None):
    board = Board(width, height)
    board.setup(black="C4 D3 E3", white="D4")
    return board


def test_an_open_ladder_is_settled_without_playing_it():
    reading = Reader().ladder(ladder_start(), "D4")
    assert (reading.outcome, str(reading.move), reading.nodes) == (Outcome.WIN, "D5", 1)


def test_a_breaker_anywhere_gives_the_answer_of_play():
    outcomes = []
    for width, height in ((10, 10), (8, 11), (11, 7)):
        start, reader = ladder_start(width, height), Reader()
        for point in start.legal_moves():
            for color in Color:
                board = start.copy()
                board.setup(**{str(color): [point]})
                if len(board.liberties("D4")) == 2:
                    outcomes.append(getattr(compare(board, "D4", reader), "outcome", None))
    assert outcomes.count(Outcome.FAIL) > 50 and outcomes.count(Outcome.WIN) > 300


def test_scattered_stones_on_the_path_give_the_answer_of_play():
    rng, reader, compared = random.Random(1), Reader(), 0
    for _ in range(150):
        board = ladder_start(rng.randint(8, 25), rng.randint(8, 25))
        for point in rng.sample(board.points(), len(board.points()) // 12):
            if board.is_legal(point, color := rng.choice(list(Color))):
                board.play(point, color)
        if board.ko is None and board["D4"] and len(board.liberties("D4")) <= 2:
            compared += compare(board, "D4", reader) is not None
    assert compared > 110


def test_ladders_in_fights_give_the_answer_of_play():
    reader = Reader()
    boards = [board for seed in range(80) if (board := fight(seed)).ko is None]
    assert sum(compare(board, p, reader) is not None for board in boards for p in weak_points(board, 2)) > 250


def test_a_given_first_move():
    board, reader = ladder_start(), Reader()
    assert reader.ladder(board, "D4", move="D5").outcome is Outcome.WIN
    assert reader.ladder(board, "D4", move="E4").outcome is Outcome.FAIL
    assert reader.ladder(board, "D4", move="Q16").outcome is Outcome.FAIL
    board.play("D5", Color.BLACK)
    caught = reader.ladder(board, "D4")
    assert (caught.outcome, caught.move) == (Outcome.WIN, None)
    assert reader.ladder(board, "D4", move="E4").outcome is Outcome.WIN
    board.play("Q15", Color.WHITE)
    assert reader.ladder(board, "D4", move="E4").outcome is Outcome.FAIL


def test_three_liberties_are_never_a_ladder():
    board = Board(5)
    board.play("C1")
    assert Reader().ladder(board, "C1").outcome is Outcome.FAIL

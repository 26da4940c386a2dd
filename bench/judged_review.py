"""Have KataGo judge what `find_mistakes` lists: PYTHONPATH=tools python bench/judged_review.py KATAGO MODEL GAME..."""

import argparse
import statistics
import time

import katago

import goext

VISITS = 32
REAL = 5  # a mistake is real if the better move gains this many points


def lead_after(judge: katago.KataGo, board: goext.Board, mover: goext.Color, move: goext.Move) -> float:
    """The mover's lead without komi. It is asked for again under an even komi, since a side far ahead plays slackly."""
    board = board.copy()
    board.play(move, mover)
    sign, komi, lead = (1 if mover is goext.Color.BLACK else -1), 0.0, 0.0
    for visits in (1, VISITS):
        komi = max(-150, min(150, round(sign * lead)))
        judge.ask(0, board, mover.opponent, komi, visits)
        lead = sign * komi - judge.reply()["rootInfo"]["scoreLead"]
    return lead


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("katago", help="the program")
    parser.add_argument("model", help="its network file")
    parser.add_argument("games", nargs="+", help="records of 19x19 games")
    options = parser.parse_args()
    gains, seconds = [], 0.0
    with katago.running(options.katago, options.model, 19) as judge:
        for game in map(goext.read_sgf, options.games):
            start = time.process_time()
            mistakes = goext.find_mistakes(game)
            seconds += time.process_time() - start
            for mistake in mistakes:
                board, (mover, played) = game.board(mistake.number - 1), game.moves[mistake.number - 1]
                gains.append(lead_after(judge, board, mover, mistake.better) - lead_after(judge, board, mover, played))
    print(f"{len(gains)} mistakes in {len(options.games)} games, at {seconds / len(options.games):.1f} s a game")
    if gains:
        real, worse = sum(gain >= REAL for gain in gains), sum(gain < 0 for gain in gains)
        print(f"{real} cost {REAL} points or more; the median cost is {statistics.median(gains):.1f}")
        print(f"in {worse}, the move played was the better one")


if __name__ == "__main__":
    main()

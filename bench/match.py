"""Play goext's player against GNU Go, colours alternating, under area scoring: python bench/match.py

GNU Go checks each of goext's moves, and counts the games that end in two passes. The exit status is 1 if goext makes an
illegal move or wins less than the mark.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import goext
from goext import PASS, Board, Color, Player

MARK = 0.6


class Refusal(Exception):
    pass


class GnuGo:
    def __init__(self, seed: int) -> None:
        program = shutil.which("gnugo", path=os.environ.get("PATH", "") + os.pathsep + "/usr/games")
        if program is None:
            sys.exit("GNU Go is not installed (Debian package gnugo)")
        command = [program, "--mode", "gtp", "--chinese-rules", "--positional-superko", "--seed", str(seed)]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, command: str) -> str:
        print(command, file=self.process.stdin, flush=True)
        reply = "".join(iter(lambda: self.process.stdout.readline().strip(), ""))
        if not reply.startswith("="):
            raise Refusal(f"GNU Go answered {command!r} with {reply!r}")
        return reply[1:].strip()


def play(player: Player, ours: Color, gnugo: GnuGo, board: Board, komi: float) -> str:
    """Play a game on the board, and return its result."""
    gnugo.ask(f"boardsize {board.width}")
    gnugo.ask(f"komi {komi}")
    while [move for _, move in board.moves[-2:]] != [PASS, PASS]:
        color = board.to_play
        if color is ours:
            choice = player.choose(board, komi=komi)
            move = "resign" if choice.resigns else str(choice.move)
        else:
            move = gnugo.ask(f"genmove {color}").lower()
        if move == "resign":
            return f"{color.opponent.name[0]}+R"
        board.play(move)
        if color is ours:
            gnugo.ask(f"play {color} {move}")
    return gnugo.ask("final_score")


def save(board: Board, ours: Color, komi: float, result: str, path: Path) -> None:
    game = goext.Game(board.width, komi=komi, rules=board.rules)
    game.properties.update({f"P{color.name[0]}": ["goext" if color is ours else "GNU Go"] for color in Color})
    game.properties["RE"] = [result]
    node = game.root
    for color, move in board.moves:
        node = node.add_move(move, color)
    path.parent.mkdir(parents=True, exist_ok=True)
    game.save(path)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--playouts", type=int, default=50_000)
    parser.add_argument("--policy", choices=list(goext.Policy), default=Player().policy)
    parser.add_argument("--size", type=int, default=9)
    parser.add_argument("--komi", type=float, default=7.5)
    parser.add_argument("--seed", type=int, default=1, help="of the first game, for both engines")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="where to write the games as SGF")
    args = parser.parse_args()

    wins = 0
    for number in range(1, args.games + 1):
        ours, seed, start = Color.BLACK if number % 2 else Color.WHITE, args.seed + number - 1, time.process_time()
        player = Player(playouts=args.playouts, policy=args.policy, seed=seed)
        board, gnugo = Board(args.size, rules="chinese"), GnuGo(seed)
        with gnugo.process:
            try:
                result = play(player, ours, gnugo, board, args.komi)
            except (Refusal, goext.IllegalMoveError) as error:
                sys.exit(f"game {number}: {error}\n{board}")
        wins += result[0] == ours.name[0]
        print(
            f"game {number}: as {ours}, {result} in {len(board.moves)} moves, "
            f"{time.process_time() - start:.0f} s of search; {wins} won",
            flush=True,
        )
        if args.save:
            save(board, ours, args.komi, result, args.save / f"{number:03}.sgf")
    print(f"goext won {wins} of {args.games} (mark {MARK:.0%}), with no illegal move")
    return wins < MARK * args.games


if __name__ == "__main__":
    sys.exit(main())

"""Review a game: write its missed captures and rescues into it as variations, and make a page to step through.

python examples/review_game.py [GAME.sgf [FOLDER]]
"""

import sys
import tempfile
from pathlib import Path

import goext
from goext.render import html_report, save_svg

game = goext.read_sgf(sys.argv[1] if sys.argv[1:] else Path(__file__).with_name("game.sgf"))
folder = Path(sys.argv[2] if sys.argv[2:] else tempfile.mkdtemp(prefix="goext-review-"))
folder.mkdir(exist_ok=True)
nodes = [node for node in game.main_line() if node.move is not None]
reader = goext.Reader()

for report in list(goext.follow_game(game, reader)):
    for kind, string, move in report.misses:
        remark = f"{move} would {kind} {string.color} {string.point}"
        print(f"move {report.number}: {remark}")
        if (before := nodes[report.number - 1].parent) is not None:
            before.add_move(move, report.color, comment=remark).set_points("TR", string.stones)

game.save(folder / "reviewed.sgf")
save_svg(folder / "last.svg", game)
(folder / "review.html").write_text(html_report(game, reader), "utf-8")
print(f"wrote reviewed.sgf, last.svg and review.html in {folder}")

"""Review a game: print its mistakes, write them into the record, and make a page to step through.

python examples/review_game.py [GAME.sgf [FOLDER]]
"""

import sys
import tempfile
from pathlib import Path

import goext
from goext.render import html_report, save_svg

game = goext.read_sgf(sys.argv[1] if sys.argv[1:] else Path(__file__).with_name("mistakes.sgf"))
folder = Path(sys.argv[2] if sys.argv[2:] else tempfile.mkdtemp(prefix="goext-review-"))
folder.mkdir(exist_ok=True)

mistakes = goext.find_mistakes(game)
for mistake in mistakes:
    print(f"move {mistake.number}: {mistake}")
    save_svg(folder / f"move-{mistake.number}.svg", mistake)

goext.annotate(game, mistakes).save(folder / "reviewed.sgf")
page = html_report(game, mistakes=mistakes, groups=goext.GroupReader(effort=0))
(folder / "review.html").write_text(page, "utf-8")
print(f"wrote reviewed.sgf, review.html and a picture of each mistake in {folder}")

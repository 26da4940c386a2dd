"""Let the player play itself on 7x7, watch the playouts' estimate, and count the game."""

import goext

KOMI = 8.5

board = goext.Board(7, rules="chinese")
player = goext.Player(playouts=1000, seed=1)
passes = 0
while passes < 2:
    choice = player.choose(board, komi=KOMI)
    estimate = goext.run_playouts(board, 2000, komi=KOMI, seed=1)
    print(f"{board.to_play} {choice.move}: wins {choice.win_rate:.0%}; Black's mean lead is {estimate.mean_score:+.1f}")
    board.play(choice.move)
    passes = passes + 1 if choice.move is goext.PASS else 0

score = goext.final_score(board, komi=KOMI)
print(board)
print(score.result, "dead:", *score.dead or ["none"])

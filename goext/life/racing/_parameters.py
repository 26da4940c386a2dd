"""The numbers that steer the framing of races. They choose which problem is solved, and have no say in its proof."""

# Each frame: its steps from the two groups (one along a wall counts double), and the most liberties of a chain of the
# wall that is put in play, if it has room to live and if it has none.
WIDTHS = ((1, 1, 3), (2, 2, 5), (3, 3, 99), (4, 3, 99), (5, 4, 99))
COUNTED_WIDTH = (1, 2, 5)  # the same, for a race that is counted
ROOM = 8  # empty points, away from enemy stones, in which a chain is taken to live
POCKET = 9  # a closed space with no more empty points is taken in whole
ROUNDS = 4  # of adding the weak chains that touch the region, and their liberties
FIRM_LIBERTIES = 3  # beyond the region, for there to be no doubt of a chain with room
NEAR = 4  # steps from the two chains, within which ground is a guess
FEWEST_POOLED = 3  # interchangeable liberties, for counting to be worth more than relevance zones
DECISIVE_STONES = 3  # a smaller chain may be given up, so what follows its capture is read
LIVING_SPACE = 7  # stones whose capture leaves room for two eyes

FIRST_SHARE = 0.4  # of the budget, after which a race that is still open is estimated,
COUNT_SHARE = 0.9  # and of what is then left, the most for counting it
FIRST_STEP = 1_000  # nodes for each open question; it doubles in every round
WIDER_ALLOWANCE = 300_000  # nodes for the wider frames,
WIDER_FACTOR = 30  # and this many times what the narrowest took
MOVE_ALLOWANCE = 20_000  # nodes to see whether a pass, or another move, does as well as the one found,
MOVE_FACTOR = 3  # and this many times what finding it took

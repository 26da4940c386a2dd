"""The numbers that steer framing. They choose which problem is solved, and have no say in its proof."""

# Each frame: its steps from the group (one along the wall counts double), and the most liberties of a wall chain that
# is put in play.
WIDTHS = ((2, 1), (3, 2), (4, 3), (5, 4), (6, 5), (8, 5))
ROOM = 10  # points of open board in which a chain is taken to live
POCKET = 10  # a closed space with no more empty points is taken in whole,
POCKET_WITH_STONES = 14  # if it has no more points in all
LARGEST_GROUP = 30  # stones; friendly chains beyond that are taken as alive
LESSER_TARGET = 0.4  # of the chief chain's weight, for another chain to be a target too
LONE_TARGETS = 3  # chains of a group that are each tried as the only target

FIRST_STEP = 3_000  # nodes for each open question in a wider frame; it doubles in every round
SURE_ALLOWANCE = 100_000  # nodes to test a kill that no other move matches, where a kill is expected
ALLOWANCE = 3_000_000  # nodes to test any other result
PASS_ALLOWANCE = 20_000  # nodes to see whether a pass does as well as the move
FIRST_SHARE = 0.6  # of the budget, for the likeliest target before any other is tried
OTHER_SHARE = 0.3  # of what is left, for each other target
RIVALS = 8  # moves that are tried beside the one that kills

"""The fitted numbers of the search. They steer it, and have no say in any result."""

from pathlib import Path

PARAMETERS = {  # the struct Parameters of _engine.pxd
    "share": 0.7,  # of the other moves' proof numbers that a disproof number counts, besides the largest
    "patience": 1.5,  # a move is searched until it looks this many times worse than the next
    "fill_chance": 0.4,  # that the attacker must have of winning, for the outside to be filled
    "fewest_outside": 2,  # empty points, for that to be worth a search of its own
    # A new move's numbers come from its chance of winning, and from the nodes that the position is guessed to cost:
    "cost_power": 0.4,  # scale = cost ** cost_power
    "least_chance": 0.002,
    "chance_power": 1.15,  # disproof = scale * (1 + (chance + least_chance) ** -chance_power)
    "resistance": 10.0,  # proof = scale * (1 + resistance * chance)
}

# The move-ordering networks, which tools/train_ordering.py writes. Each is a struct Network of _policy.pxd.
WEIGHTS = {  # by name and version
    "life move ordering 1": Path(__file__).with_name("_ordering.bin"),
    "race move ordering 1": Path(__file__).with_name("_race_ordering.bin"),
}
FEATURES, FIRST, SECOND = 672, 64, 32
SHAPES = {
    f"{side} {name}": shape
    for side in ("defender", "attacker")
    for name, shape in {
        "rows": ("h", (FEATURES, FIRST)),
        "mixing": ("h", (FIRST // 2, SECOND, 2)),
        "first choice": ("h", (FIRST,)),
        "second choice": ("i", (SECOND,)),
        "pooling": ("f", (FIRST, SECOND)),
        "pooled bias": ("f", (SECOND,)),
        "context": ("f", (SECOND, SECOND)),
        "context bias": ("f", (SECOND,)),
        "no win": ("f", (SECOND,)),
        "cost": ("f", (SECOND,)),
    }.items()
}

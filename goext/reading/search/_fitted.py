"""The values of the parameters that _parameters.pxd explains. tools/reader/tune.py writes this file."""

PARAMETERS = {
    "budget": 12, "to_attack": [0, 1, 3], "direct_only": [2, 0, 2], "doubt": [[5, 6, 7], [4, 5, 6]],
    "steepness": [6, 6], "caution": [2, 2, 2], "wear": 2, "after_pass": [4, 4, 11], "simple_threat": [1, 3, 6],
    "must_threaten": 2, "approach": [1, 6, 2], "net": [4, 2, 4], "loose_net": [[1, 4, 3], [2, 5, 3]], "press": [2, 3],
    "strengthen": 3, "race_step": 6, "ko_capture": 2, "throw_in": 2, "sacrifice": 7, "allowance": 6,
    "direct_defense": 5, "indirect_defense": 2, "ignoring": 4, "hopeless": 4, "hope": 0, "most_hope": 2,
    "own_sacrifice": 6, "jump": [[7, 3, 5], [2, 2, 7]], "race": [[0, 0, 1, 5], [0, 0, 4, 6], [0, 0, 0, 2]],
    "hold": [2, 2, 3, 9], "backfill": [0, 4, 7, 9], "blocker": [0, 3, 3, 10], "helper": [0, 0, 3, 5],
    "helper_extends": [0, 3, 4, 10], "helper_captures": [0, 2, 7, 9], "deepening": 5, "least_branch": 20,
    "joining_budget": 10, "cutting_allowance": 2, "joining_cost": [8, 2, 6], "cutter_budget": 6, "either_budget": 1,
    "capture_allowance": 0, "farthest": 18, "held": 10, "joining_slack": 9, "cutting_slack": 3, "secure_link": 1,
    "jump_link": 4, "weak_cut": 7, "loose_link": 9, "capture_link": [6, 13, 22], "on_liberty": 6,
}  # fmt: skip

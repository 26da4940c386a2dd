from goext.life._problem import Problem
from goext.life._values import Claim

def build_proof(problem: Problem, claim: Claim, cache_bytes: int = ...) -> list[tuple[int, ...]]: ...

from goext.life.problem._problem import Problem
from goext.life.problem._values import Claim, Proof

def check_proof(problem: Problem, claim: Claim, proof: Proof) -> None: ...

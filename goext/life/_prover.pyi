from goext.life._search import Search
from goext.life._values import Claim, Proof

def build_proof(search: Search, claim: Claim, zones: bool, most: int) -> Proof | None: ...

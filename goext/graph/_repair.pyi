from goext.graph._descriptor import Descriptor
from goext.graph._store import Store

def repair(store: Store, descriptor: Descriptor) -> None: ...

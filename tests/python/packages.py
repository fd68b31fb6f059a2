# Packages, relative imports, and the copy that `from` makes of a variable.
import os.path
from typing import TYPE_CHECKING

import depot.tools.batch
from depot import ledger, record
from depot.ledger import entries
from depot.tools import batch

if TYPE_CHECKING:
    from inventory import Item


def count(items: "list[Item]") -> int:
    return len(items)


print(record(), batch.twice(), depot.tools.batch.twice(), entries, ledger.entries, count([]))
print(batch.__name__, os.path.basename("a/b"))

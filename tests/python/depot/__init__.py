# The package that packages.py imports.
from .ledger import record

print("loading", __name__)

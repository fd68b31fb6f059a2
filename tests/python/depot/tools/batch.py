from .. import ledger


def twice() -> int:
    ledger.record()
    return ledger.record()

# The collector of cycles, which also runs by itself.


def collect() -> int:
    return native.CollectCycles()

# Clocks, by their numbers in Linux.


def time() -> float:
    return native.ReadClock(0)


def monotonic() -> float:
    return native.ReadClock(1)


def perf_counter() -> float:
    return monotonic()


def process_time() -> float:
    return native.ReadClock(2)


def sleep(seconds: float) -> None:
    if not seconds >= 0.0:
        raise ValueError("sleep length must be non-negative")
    native.Pause(seconds)

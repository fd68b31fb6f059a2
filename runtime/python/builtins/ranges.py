# range, as a value. In a loop's header it is only a counter.


@final
class range:
    start: int
    stop: int
    step: int
    _count: int

    @inline
    @pure
    def __len__(self) -> int:
        return self._count

    @inline
    @pure
    def _seek(self, position: int) -> int:
        return position if position < self._count else -1

    @inline
    @pure
    def _item(self, position: int) -> int:
        return self.start + position * self.step

    def __getitem__(self, index: int) -> int:
        if not -self._count <= index < self._count:
            _index_error("range object index out of range")
        return self._item(index % self._count)

    def _slice(self, start: int, stop: int) -> range:
        return self._stride(start, stop, 1)

    def _stride(self, start: int, stop: int, step: int) -> range:
        positions = _strided(start, stop, step, self._count)
        return range(self._item(positions.start), self._item(positions.stop), self.step * step)

    def __contains__(self, number: int) -> bool:
        position, rest = divmod(number - self.start, self.step)
        return rest == 0 and 0 <= position < self._count

    def __contains__(self, number: float) -> bool:
        return _is_whole(number) and int(number) in self

    def index(self, number: int) -> int:
        if number not in self:
            raise ValueError(f"{number} is not in range")
        return (number - self.start) // self.step

    def count(self, number: int) -> int:
        return int(number in self)

    def __eq__(self, other: range) -> bool:
        return len(self) == len(other) and list(self[:2]) == list(other[:2])

    def __hash__(self) -> int:
        return hash((len(self), self.start if self else None, self.step if len(self) > 1 else None))

    def __repr__(self) -> str:
        step = "" if self.step == 1 else f", {self.step}"
        return f"range({self.start}, {self.stop}{step})"


def _new_range(stop: int) -> range:
    return range(0, stop)


def _new_range(start: int, stop: int, step: int = 1) -> range:
    if step == 0:
        _value_error("range() arg 3 must not be zero")
    result = _allocate(range)
    result.start, result.stop, result.step = start, stop, step
    result._count = max(-((start - stop) // step), 0)
    return result


# The bounds of a slice with a step, and its length. The least small int stands for a bound left out.
@inline
@pure
def _stride_span(start: int, stop: int, step: int, count: int) -> tuple[int, int, int]:
    if step == 0:
        _value_error("slice step cannot be zero")
    absent = -0x2000_0000_0000_0000
    if step > 0:
        first, end = _clamped(start, count), count if stop == absent else _clamped(stop, count)
    else:
        first, end = count - 1 if start == absent else _clamped_backward(start, count), _clamped_backward(stop, count)
    distance = max(end - first if step > 0 else first - end, 0)
    return (first, end, distance if abs(step) == 1 else (distance + abs(step) - 1) // abs(step))


@inline
@pure
def _given_bound(bound: int) -> int:
    return max(bound, -0x1FFF_FFFF_FFFF_FFFF)


def _strided(start: int, stop: int, step: int, count: int) -> range:
    first, end, _ = _stride_span(start, stop, step, count)
    return range(first, end, step)


@inline
@pure
def _clamped_backward(index: int, count: int) -> int:
    return max(index + count, -1) if index < 0 else min(index, count - 1)

# The sort for keys whose comparisons can be seen: objects, and floats with a NaN among them. It
# compares the same pairs as CPython's. Ascending runs are found or made, and merged in the order
# that Powersort gives; a merge gallops while one run keeps winning. sorting.py describes `keyed`.


# Makes a run of at least `least` items at the start, and returns its length.
@unchecked
def _make_run[T](items: _Pointer[T], count: int, least: int, spare: _Pointer[T], keyed) -> int:
    if count == 1:
        return 1
    descends, run = _before(items + 1, items, keyed), 2
    while run < count and _before(items + run, items + (run - 1), keyed) == descends:
        run += 1
    for index in range(run >> 1 if descends else 0):
        _move(items + index, spare, 1)
        _move(items + (run - 1 - index), items + index, 1)
        _move(spare, items + (run - 1 - index), 1)
    for next in range(run, least):
        low, high = 0, next
        while low < high:
            middle = (low + high) >> 1
            if _before(items + next, items + middle, keyed):
                high = middle
            else:
                low = middle + 1
        _move(items + next, spare, 1)
        _move(items + low, items + (low + 1), next - low)
        _move(spare, items + low, 1)
    return max(run, least)


@inline
def _precedes[T](item: _Pointer[T], key: _Pointer[T], is_earlier: bool, keyed) -> bool:
    return not _before(key, item, keyed) if is_earlier else _before(item, key, keyed)


# How many items of a run go before the key. Equal ones do if the run is the earlier one.
@unchecked
def _gallop[T](key: _Pointer[T], run: _Pointer[T], count: int, start: int, is_earlier: bool, keyed) -> int:
    rises = _precedes(run + start, key, is_earlier, keyed)
    step, limit = (1, count - start) if rises else (-1, start + 1)
    near, far = 0, 1
    while far < limit and _precedes(run + (start + step * far), key, is_earlier, keyed) == rises:
        near, far = far, 2 * far + 1
    far = min(far, limit)
    low, high = (start + near + 1, start + far) if rises else (start - far + 1, start - near)
    while low < high:
        middle = (low + high) >> 1
        if _precedes(run + middle, key, is_earlier, keyed):
            low = middle + 1
        else:
            high = middle
    return low


# The shorter run is set aside, and the merge starts from the end at which that leaves room.
@final
@unchecked
class _Merger[T, K]:
    _keyed: K
    _spare: _Pointer[T]
    # How many wins in a row start the galloping.
    _patience: int
    _step: int
    # The next items of the earlier and of the later run, and where they go.
    _early: _Pointer[T]
    _late: _Pointer[T]
    _target: _Pointer[T]
    _early_count: int
    _late_count: int

    # Returns the item after those that it moves.
    @inline
    def _take(self, source: _Pointer[T], count: int) -> _Pointer[T]:
        lowest = 0 if self._step > 0 else 1 - count
        _move(source + lowest, self._target + lowest, count)
        self._target = self._target + count * self._step
        return source + count * self._step

    # These two return whether the merge goes on. The last item that was set aside goes last.
    @inline
    def _take_early(self, count: int) -> bool:
        self._early = self._take(self._early, count)
        self._early_count -= count
        return self._early_count > (self._step > 0)

    @inline
    def _take_late(self, count: int) -> bool:
        self._late = self._take(self._late, count)
        self._late_count -= count
        return self._late_count > (self._step < 0)

    def _one_by_one(self) -> bool:
        early_wins = late_wins = 0
        while max(early_wins, late_wins) < self._patience:
            if _before(self._late, self._early, self._keyed) == (self._step > 0):
                early_wins, late_wins = 0, late_wins + 1
                if not self._take_late(1):
                    return False
            else:
                early_wins, late_wins = early_wins + 1, 0
                if not self._take_early(1):
                    return False
        return True

    def _wins(self, key: _Pointer[T], run: _Pointer[T], count: int, is_earlier: bool) -> int:
        if self._step > 0:
            return _gallop(key, run, count, 0, is_earlier, self._keyed)
        return count - _gallop(key, run + (1 - count), count, count - 1, is_earlier, self._keyed)

    def _galloping(self) -> bool:
        self._patience += 1
        while True:
            self._patience -= self._patience > 1
            early_wins = self._wins(self._late, self._early, self._early_count, True)
            if not (self._take_early(early_wins) and self._take_late(1)):
                return False
            late_wins = self._wins(self._early, self._late, self._late_count, False)
            if not (self._take_late(late_wins) and self._take_early(1)):
                return False
            if max(early_wins, late_wins) < 7:
                self._patience += 1
                return True

    def _interleave(self) -> None:
        while self._one_by_one() and self._galloping():
            pass

    def _forward(self, early: _Pointer[T], late: _Pointer[T]) -> None:
        _move(early, self._spare, self._early_count)
        self._early, self._late, self._target, self._step = self._spare, late, early, 1
        if self._take_late(1) and self._early_count > 1:
            self._interleave()
        self._take_late(self._late_count)
        self._take_early(self._early_count)

    def _backward(self, late: _Pointer[T]) -> None:
        last = self._late_count - 1
        _move(late, self._spare, self._late_count)
        self._early, self._late, self._target, self._step = late + -1, self._spare + last, late + last, -1
        if self._take_early(1) and self._late_count > 1:
            self._interleave()
        self._take_early(self._early_count)
        self._take_late(self._late_count)

    # Merges the run at `place` with the next. `bounds` has their starts, and the end of the last.
    def merge(self, items: _Pointer[T], bounds: list[int], place: int) -> None:
        start, middle, stop = bounds[place], bounds[place + 1], bounds[place + 2]
        del bounds[place + 1]
        late = items + middle
        start += _gallop(late, items + start, middle - start, 0, True, self._keyed)
        if start == middle:
            return
        self._early_count = middle - start
        self._late_count = _gallop(late + -1, late, stop - middle, stop - middle - 1, False, self._keyed)
        if self._early_count <= self._late_count:
            self._forward(items + start, late)
        elif self._late_count > 0:
            self._backward(late)


# The first binary digit in which the midpoints of two neighbouring runs differ, as parts of `count`.
def _power(start: int, middle: int, stop: int, count: int) -> int:
    early, late, power = start + middle, middle + stop, 1
    while early // count == late // count:
        early, late, power = early % count * 2, late % count * 2, power + 1
    return power


def _sort_runs[T, K](items: _Pointer[T], count: int, spare: _Pointer[T], keyed: K) -> None:
    if count < 64:
        _make_run(items, count, count, spare, keyed)
        return
    least = ((count - 1) >> (count.bit_length() - 6)) + 1
    merger = _allocate(_Merger[T, K])
    merger._keyed, merger._spare, merger._patience = keyed, spare, 7
    bounds = [0, _make_run(items, count, least, spare, keyed)]
    powers: list[int] = []
    while (start := bounds[-1]) < count:
        stop = start + _make_run(items + start, count - start, min(least, count - start), spare, keyed)
        power = _power(bounds[-2], start, stop, count)
        while powers and powers[-1] > power:
            powers.pop()
            merger.merge(items, bounds, len(bounds) - 3)
        powers.append(power)
        bounds.append(stop)
    while len(bounds) > 2:
        takes_earlier = len(bounds) > 3 and bounds[-3] - bounds[-4] < bounds[-1] - bounds[-2]
        merger.merge(items, bounds, len(bounds) - 3 - takes_earlier)

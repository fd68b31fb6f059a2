# A binary heap in a list. The list shows in output, so an item moves as it does in CPython: the
# hole at the top sinks to a leaf, and the item that fills it rises from there.


@unchecked
def _rise[T](heap: list[T], top: int, hole: int, item: T) -> None:
    while hole > top and _is_lt(item, heap[(hole - 1) >> 1]):
        heap[hole] = heap[(hole - 1) >> 1]
        hole = (hole - 1) >> 1
    heap[hole] = item


@unchecked
def _replace[T](heap: list[T], top: int, item: T) -> T:
    former, hole = heap[top], top
    while 2 * hole + 1 < len(heap):
        child = 2 * hole + 1
        if child + 1 < len(heap) and not _is_lt(heap[child], heap[child + 1]):
            child += 1
        heap[hole] = heap[child]
        hole = child
    _rise(heap, top, hole, item)
    return former


def heappush[T](heap: list[T], item: T) -> None:
    heap.append(item)
    _rise(heap, 0, len(heap) - 1, item)


def heapreplace[T](heap: list[T], item: T) -> T:
    if not heap:
        _index_error("index out of range")
    return _replace(heap, 0, item)


def heappop[T](heap: list[T]) -> T:
    if not heap:
        _index_error("index out of range")
    last = heap.pop()
    return _replace(heap, 0, last) if heap else last


def heappushpop[T](heap: list[T], item: T) -> T:
    return _replace(heap, 0, item) if heap and heap[0] < item else item


def heapify[T](heap: list[T]) -> None:
    for top in range(len(heap) // 2 - 1, -1, -1):
        _replace(heap, top, heap[top])


def nsmallest[T](n: int, iterable: _Each[T]) -> list[T]:
    return sorted(iterable)[: max(n, 0)]


def nsmallest[T, K](n: int, iterable: _Each[T], key: Callable[[T], K]) -> list[T]:
    return sorted(iterable, key=key)[: max(n, 0)]


def nlargest[T](n: int, iterable: _Each[T]) -> list[T]:
    return sorted(iterable, reverse=True)[: max(n, 0)]


def nlargest[T, K](n: int, iterable: _Each[T], key: Callable[[T], K]) -> list[T]:
    return sorted(iterable, key=key, reverse=True)[: max(n, 0)]


def merge[T](*iterables: Iterable[T]) -> Iterator[T]:
    sources = [iter(each) for each in iterables]
    heads = [(source._current, index) for index, source in enumerate(sources) if source._advance()]
    heapify(heads)
    while heads:
        item, index = heappop(heads)
        yield item
        if sources[index]._advance():
            heappush(heads, (sources[index]._current, index))

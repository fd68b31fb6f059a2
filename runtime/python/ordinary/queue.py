# Queues. A program has one Python thread, so a wait that only another thread could end is an error.
from __future__ import annotations

import heapq
import time
from collections import deque
from typing import Generic, TypeVar

T = TypeVar("T")


class Empty(Exception):
    pass


class Full(Exception):
    pass


def _check_timeout(block: bool, timeout: float | None) -> None:
    if block and timeout is not None and timeout < 0:
        raise ValueError("'timeout' must be a non-negative number")


def _wait_in_vain(block: bool, timeout: float | None, action: str) -> None:
    if not block:
        return
    if timeout is None:
        raise RuntimeError(f"{action} would wait forever, as there is no other thread")
    time.sleep(timeout)


class Queue(Generic[T]):
    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize = maxsize
        self.unfinished_tasks = 0
        self._line: deque[T] = deque()

    @property
    def queue(self) -> deque[T]:
        return self._line

    def _put(self, item: T) -> None:
        self._line.append(item)

    def _get(self) -> T:
        return self._line.popleft()

    def _qsize(self) -> int:
        return len(self._line)

    def qsize(self) -> int:
        return self._qsize()

    def empty(self) -> bool:
        return self._qsize() == 0

    def full(self) -> bool:
        return 0 < self.maxsize <= self._qsize()

    def put(self, item: T, block: bool = True, timeout: float | None = None) -> None:
        if self.maxsize > 0:
            _check_timeout(block, timeout)
            if self.maxsize <= self._qsize():
                _wait_in_vain(block, timeout, "put() on a full queue")
                raise Full
        self._put(item)
        self.unfinished_tasks += 1

    def get(self, block: bool = True, timeout: float | None = None) -> T:
        _check_timeout(block, timeout)
        if self._qsize() == 0:
            _wait_in_vain(block, timeout, "get() on an empty queue")
            raise Empty
        return self._get()

    def put_nowait(self, item: T) -> None:
        self.put(item, False)

    def get_nowait(self) -> T:
        return self.get(False)

    def task_done(self) -> None:
        if self.unfinished_tasks <= 0:
            raise ValueError("task_done() called too many times")
        self.unfinished_tasks -= 1

    def join(self) -> None:
        _wait_in_vain(self.unfinished_tasks > 0, None, "join() with unfinished tasks")


class _ListQueue(Queue[T]):
    def __init__(self, maxsize: int = 0) -> None:
        super().__init__(maxsize)
        self._items: list[T] = []

    @property
    def queue(self) -> list[T]:
        return self._items

    def _qsize(self) -> int:
        return len(self._items)


class LifoQueue(_ListQueue[T]):
    def _put(self, item: T) -> None:
        self._items.append(item)

    def _get(self) -> T:
        return self._items.pop()


class PriorityQueue(_ListQueue[T]):
    def _put(self, item: T) -> None:
        heapq.heappush(self._items, item)

    def _get(self) -> T:
        return heapq.heappop(self._items)


class SimpleQueue(Generic[T]):
    def __init__(self) -> None:
        self._line: deque[T] = deque()

    def qsize(self) -> int:
        return len(self._line)

    def empty(self) -> bool:
        return not self._line

    def put(self, item: T, block: bool = True, timeout: float | None = None) -> None:
        self._line.append(item)

    def get(self, block: bool = True, timeout: float | None = None) -> T:
        _check_timeout(block, timeout)
        if not self._line:
            _wait_in_vain(block, timeout, "get() on an empty queue")
            raise Empty
        return self._line.popleft()

    def put_nowait(self, item: T) -> None:
        self.put(item)

    def get_nowait(self) -> T:
        return self.get(False)

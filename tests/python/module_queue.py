# The order in which each kind of queue gives its items, and what a full or an empty one does.
import queue
from queue import Empty, Full, LifoQueue, PriorityQueue, Queue, SimpleQueue

line = Queue(maxsize=2)
line.put("a")
line.put_nowait("b")
print(line.qsize(), line.full(), line.empty(), line.maxsize, list(line.queue))
try:
    line.put("c", timeout=0.001)
except Full as error:
    print(repr(error))
print(line.get(), line.get_nowait(), line.unfinished_tasks)
try:
    line.get(block=False)
except Empty as error:
    print(repr(error))
try:
    line.get(timeout=-1)
except ValueError as error:
    print(error)
line.task_done()
line.task_done()
line.join()
try:
    line.task_done()
except ValueError as error:
    print(error)

stack: LifoQueue[int] = LifoQueue()
for number in range(4):
    stack.put(number)
print(stack.queue, [stack.get() for _ in range(3)], isinstance(stack, Queue))

jobs = PriorityQueue()
for job in [(3, "wash"), (1, "wake"), (2, "eat"), (1, "stretch")]:
    jobs.put(job)
print(jobs.queue[0])
while not jobs.empty():
    rank, name = jobs.get()
    print(rank, name)

simple = SimpleQueue()
simple.put(1.5)
print(simple.qsize(), simple.get(), simple.empty())
try:
    simple.get_nowait()
except queue.Empty:
    print("empty")

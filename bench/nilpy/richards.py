# Martin Richards' simulation of an operating system's scheduler: tasks of four kinds pass packets around.
from __future__ import annotations

from typing import Final

ROUNDS = 50
IDLE_TURNS = 10000

IDLER: Final = 0
WORKER: Final = 1
HANDLER_A: Final = 2
HANDLER_B: Final = 3
DEVICE_A: Final = 4
DEVICE_B: Final = 5
PAYLOAD: Final = 4


class Packet:
    def __init__(self, address: int, is_work: bool) -> None:
        self.next: Packet | None = None
        self.address = address
        self.is_work = is_work
        self.datum = 0
        self.payload = [0] * PAYLOAD


class PacketQueue:
    def __init__(self) -> None:
        self.first: Packet | None = None

    def put(self, packet: Packet) -> None:
        packet.next = None
        last = self.first
        if last is None:
            self.first = packet
            return
        while last.next is not None:
            last = last.next
        last.next = packet

    def take(self) -> Packet | None:
        packet = self.first
        if packet is not None:
            self.first = packet.next
        return packet


class Task:
    def __init__(self, address: int, priority: int) -> None:
        self.address = address
        self.priority = priority
        self.lower: Task | None = None
        self.inbox = PacketQueue()
        self.is_waiting = True
        self.is_held = False

    def is_blocked(self) -> bool:
        return self.is_held or (self.is_waiting and self.inbox.first is None)

    def resume(self, scheduler: Scheduler) -> Task | None:
        packet = self.inbox.take() if self.is_waiting else None
        self.is_waiting = False
        return self.step(scheduler, packet)

    def wait(self) -> Task:
        self.is_waiting = True
        return self

    def step(self, scheduler: Scheduler, packet: Packet | None) -> Task | None:
        """Gives the task to try next."""
        raise NotImplementedError


class Idler(Task):
    def __init__(self, address: int, priority: int, turns: int) -> None:
        super().__init__(address, priority)
        self.is_waiting = False
        self.turns = turns
        self.noise = 1

    def step(self, scheduler: Scheduler, packet: Packet | None) -> Task | None:
        self.turns -= 1
        if self.turns == 0:
            return scheduler.hold(self)
        if self.noise & 1 == 0:
            self.noise >>= 1
            return scheduler.release(self, DEVICE_A)
        self.noise = (self.noise >> 1) ^ 0xD008
        return scheduler.release(self, DEVICE_B)


class Worker(Task):
    def __init__(self, address: int, priority: int) -> None:
        super().__init__(address, priority)
        self.handler = HANDLER_A
        self.letter = 0

    def step(self, scheduler: Scheduler, packet: Packet | None) -> Task | None:
        if packet is None:
            return self.wait()
        self.handler = HANDLER_B if self.handler == HANDLER_A else HANDLER_A
        packet.address = self.handler
        packet.datum = 0
        for index in range(PAYLOAD):
            self.letter = self.letter % 26 + 1
            packet.payload[index] = self.letter
        return scheduler.send(self, packet)


class Handler(Task):
    def __init__(self, address: int, priority: int) -> None:
        super().__init__(address, priority)
        self.jobs = PacketQueue()
        self.carriers = PacketQueue()

    def step(self, scheduler: Scheduler, packet: Packet | None) -> Task | None:
        if packet is not None:
            (self.jobs if packet.is_work else self.carriers).put(packet)
        job = self.jobs.first
        if job is None:
            return self.wait()
        if job.datum == PAYLOAD:
            self.jobs.take()
            return scheduler.send(self, job)
        carrier = self.carriers.take()
        if carrier is None:
            return self.wait()
        carrier.datum = job.payload[job.datum]
        job.datum += 1
        return scheduler.send(self, carrier)


class Device(Task):
    def __init__(self, address: int, priority: int) -> None:
        super().__init__(address, priority)
        self.pending: Packet | None = None

    def step(self, scheduler: Scheduler, packet: Packet | None) -> Task | None:
        if packet is not None:
            self.pending = packet
            return scheduler.hold(self)
        done = self.pending
        if done is None:
            return self.wait()
        self.pending = None
        return scheduler.send(self, done)


class Scheduler:
    def __init__(self) -> None:
        self.tasks: list[Task] = []
        self.sent = 0
        self.holds = 0

    def add(self, task: Task, packets: list[Packet]) -> None:
        if self.tasks:
            task.lower = self.tasks[-1]
        self.tasks.append(task)
        for packet in packets:
            task.inbox.put(packet)

    def hold(self, task: Task) -> Task | None:
        self.holds += 1
        task.is_held = True
        return task.lower

    def release(self, current: Task, address: int) -> Task:
        task = self.tasks[address]
        task.is_held = False
        return task if task.priority > current.priority else current

    def send(self, sender: Task, packet: Packet) -> Task:
        self.sent += 1
        receiver = self.tasks[packet.address]
        packet.address = sender.address
        was_empty = receiver.inbox.first is None
        receiver.inbox.put(packet)
        return receiver if was_empty and receiver.priority > sender.priority else sender

    def run(self) -> None:
        task: Task | None = self.tasks[-1]
        while task is not None:
            task = task.lower if task.is_blocked() else task.resume(self)


def simulate() -> Scheduler:
    scheduler = Scheduler()
    scheduler.add(Idler(IDLER, 0, IDLE_TURNS), [])
    scheduler.add(Worker(WORKER, 1000), [Packet(IDLER, True) for _ in range(2)])
    scheduler.add(Handler(HANDLER_A, 2000), [Packet(DEVICE_A, False) for _ in range(3)])
    scheduler.add(Handler(HANDLER_B, 3000), [Packet(DEVICE_B, False) for _ in range(3)])
    scheduler.add(Device(DEVICE_A, 4000), [])
    scheduler.add(Device(DEVICE_B, 5000), [])
    scheduler.run()
    return scheduler


def main() -> None:
    sent, holds = 0, 0
    for _ in range(ROUNDS):
        scheduler = simulate()
        sent += scheduler.sent
        holds += scheduler.holds
    print(f"{sent} packets sent, {holds} holds")


if __name__ == "__main__":
    main()

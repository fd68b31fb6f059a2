# Runs the program of a pattern, by backtracking. Positions are offsets of bytes.
#
# The stack holds frames of three ints. One that starts with a place in the program is a choice that is yet to be
# tried: then come the position, and for a run how far it may still go. Any other undoes the change of a register:
# it has the register's complement, its old value, and the group that had been closed last.

import _re_program as op
import _re_tree as tree
from _re_program import END, TABLE_SIZE, Program

# Where a match has to lie.
ANYWHERE = 0
AT_START = 1
WHOLE = 2

_NO_RUN = -1


def _width(lead: int) -> int:
    return 1 if lead < 0x80 else 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4


def _code_at(text: str, at: int) -> int:
    lead = native.ByteAt(text, at)
    if lead < 0x80:
        return lead
    width = _width(lead)
    code = lead & (0x7F >> width)
    for offset in range(at + 1, at + width):
        code = code << 6 | native.ByteAt(text, offset) & 0x3F
    return code


def _before(text: str, at: int) -> int:
    at -= 1
    while native.ByteAt(text, at) & 0xC0 == 0x80:
        at -= 1
    return at


def _next_byte(text: str, at: int) -> int:
    return native.ByteAt(text, at) if at < native.CountBytes(text) else END


def _is_at(place: int, is_ascii: bool, text: str, at: int) -> bool:
    size = native.CountBytes(text)
    if place >= tree.BOUNDARY:
        follows_word = at > 0 and tree.is_word(_code_at(text, _before(text, at)), is_ascii)
        starts_word = at < size and tree.is_word(_code_at(text, at), is_ascii)
        return size > 0 and (follows_word != starts_word) == (place == tree.BOUNDARY)
    if place <= tree.LINE_START:
        return at == 0 or (place == tree.LINE_START and native.ByteAt(text, at - 1) == 0x0A)
    if at == size or place == tree.TEXT_END:
        return at == size
    return native.ByteAt(text, at) == 0x0A and (place == tree.LINE_END or at + 1 == size)


def _stepped_back(text: str, at: int, count: int) -> int:
    for _ in range(count):
        if at == 0:
            return -1
        at = _before(text, at)
    return at


def _after_copy(text: str, at: int, start: int, stop: int, flags: int) -> int:
    """Where a copy of the text from `start` to `stop` ends, or -1."""
    if start < 0 or stop < start:
        return -1
    is_ascii = flags & tree.ASCII != 0
    while start < stop:
        if at == native.CountBytes(text):
            return -1
        wanted, found = _code_at(text, start), _code_at(text, at)
        if wanted != found:
            if not flags & tree.IGNORECASE or tree.lowered(wanted, is_ascii) != tree.lowered(found, is_ascii):
                return -1
        start += _width(native.ByteAt(text, start))
        at += _width(native.ByteAt(text, at))
    return at


class Machine:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.code = program.code
        self.tables = program.tables
        # After a match, these start with where each group starts and stops, or -1.
        self.registers = [-1] * program.register_count
        self.last_group = 0
        self.stack = [0] * 48

    def find(self, text: str, start: int, where: int, must_advance: bool) -> bool:
        """With `must_advance`, an empty match at `start` does not count."""
        program, tables, registers = self.program, self.tables, self.registers
        for index in range(len(registers)):
            registers[index] = -1
        size = native.CountBytes(text)
        least_end = size if where == WHOLE else start + 1 if must_advance else start
        if where != ANYWHERE or program.is_anchored:
            return self.attempt(text, start, least_end)
        guard, has_prefix = program.start_guard, program.prefix != ""
        at = start
        while at <= size:
            if has_prefix:
                at = native.FindBytes(text, program.prefix, at)
                if at < 0:
                    return False
            else:
                while at < size and not tables[guard + native.ByteAt(text, at)]:
                    at += 1
            if self.attempt(text, at, least_end):
                return True
            at += 1
        return False

    def after_member(self, number: int, text: str, at: int) -> int:
        """The position after a member of the set, or -1."""
        byte = _next_byte(text, at)
        if not self.tables[number * TABLE_SIZE + byte]:
            return -1
        if byte < 0x80:
            return at + 1
        return at + _width(byte) if self.program.sets[number].has(_code_at(text, at)) else -1

    def after_members(self, number: int, text: str, at: int, count: int) -> int:
        while count > 0 and at >= 0:
            at = self.after_member(number, text, at)
            count -= 1
        return at

    def after_run(self, number: int, text: str, at: int, most: int) -> int:
        tables, members = self.tables, number * TABLE_SIZE
        size = native.CountBytes(text)
        limit = at + most
        while at < size and at < limit:
            byte = native.ByteAt(text, at)
            if not tables[members + byte]:
                break
            if byte < 0x80:
                at += 1
            elif self.program.sets[number].has(_code_at(text, at)):
                at += _width(byte)
                limit += _width(byte) - 1
            else:
                break
        return at

    def push(self, top: int, first: int, second: int, third: int) -> int:
        stack = self.stack
        if top == len(stack):
            stack.extend([0] * top)
        stack[top] = first
        stack[top + 1] = second
        stack[top + 2] = third
        return top + 3

    def assign(self, top: int, register: int, value: int) -> int:
        top = self.push(top, ~register, self.registers[register], self.last_group)
        self.registers[register] = value
        return top

    def cut(self, bottom: int, top: int) -> int:
        stack = self.stack
        for frame in range(bottom, top, 3):
            if stack[frame] < 0:
                bottom = self.push(bottom, stack[frame], stack[frame + 1], stack[frame + 2])
        return bottom

    def attempt(self, text: str, start: int, least_end: int) -> bool:
        """Tries one start. An operation fails by making the position negative.

        This is one long routine so that the place, the position and the top can stay in the processor's registers.
        """
        code, tables, registers, stack = self.code, self.tables, self.registers, self.stack
        place, at, top = 0, start, 0
        # When a run is taken up again: the least position of a greedy one, or the rounds left to a lazy one.
        reach = _NO_RUN
        self.last_group = 0
        while True:
            operation = code[place]
            if operation == op.BYTE:
                at = at + 1 if _next_byte(text, at) == code[place + 1] else -1
                place += 2
            elif operation == op.MEMBER:
                at = self.after_member(code[place + 1], text, at)
                place += 2
            elif operation == op.RUN:
                if reach == _NO_RUN:
                    reach = at = self.after_members(code[place + 1], text, at, code[place + 2])
                    if at >= 0:
                        at = self.after_run(code[place + 1], text, at, code[place + 3] - code[place + 2])
                if at > reach and code[place + 5] != 0:
                    guard = code[place + 4]
                    while at > reach and not tables[guard + _next_byte(text, at)]:
                        at -= 1
                    if at > reach:
                        top = self.push(top, place, _before(text, at), reach)
                reach = _NO_RUN
                place += 6
            elif operation == op.LAZY_RUN:
                if reach == _NO_RUN:
                    reach = code[place + 3] - code[place + 2]
                    at = self.after_members(code[place + 1], text, at, code[place + 2])
                else:
                    at = self.after_member(code[place + 1], text, at)
                while at >= 0 and reach > 0 and not tables[code[place + 4] + _next_byte(text, at)]:
                    at = self.after_member(code[place + 1], text, at)
                    reach -= 1
                if at >= 0 and reach > 0:
                    top = self.push(top, place, at, reach - 1)
                reach = _NO_RUN
                place += 6
            elif operation == op.FORK:
                if tables[code[place + 3] + _next_byte(text, at)]:
                    top = self.push(top, code[place + 2], at, _NO_RUN)
                    place = code[place + 1]
                else:
                    place = code[place + 2]
            elif operation == op.JUMP:
                place = code[place + 1]
            elif operation == op.SAVE:
                top = self.assign(top, code[place + 1], at)
                if code[place + 2] != 0:
                    self.last_group = code[place + 2]
                place += 3
            elif operation == op.ANCHOR:
                if not _is_at(code[place + 1], code[place + 2] != 0, text, at):
                    at = -1
                place += 3
            elif operation == op.ACCEPT:
                if at >= least_end:
                    registers[0] = start
                    registers[1] = at
                    return True
                at = -1
            elif operation == op.RESET:
                top = self.assign(self.assign(top, code[place + 1], 0), code[place + 1] + 1, -1)
                place += 2
            elif operation == op.LOOP:
                count = registers[code[place + 1]]
                if count < code[place + 2]:
                    top = self.assign(top, code[place + 1], count + 1)
                    place += 8
                elif count >= code[place + 3] or at == registers[code[place + 1] + 1]:
                    # A round that matched nothing is the last.
                    place = code[place + 4]
                elif code[place + 5] != 0:
                    top = self.push(top, place + 6, at, _NO_RUN)
                    place = code[place + 4]
                else:
                    top = self.push(top, code[place + 4], at, _NO_RUN)
                    place += 6
            elif operation == op.ROUND:
                register = code[place + 1]
                top = self.assign(self.assign(top, register, registers[register] + 1), register + 1, at)
                place += 2
            elif operation == op.MARK:
                top = self.assign(self.assign(top, code[place + 1], top), code[place + 1] + 1, at)
                place += 2
            elif operation == op.CUT:
                top = self.cut(registers[code[place + 1]], top)
                if code[place + 2] != 0:
                    at = registers[code[place + 1] + 1]
                place += 3
            elif operation == op.BACK:
                at = _stepped_back(text, at, code[place + 1])
                place += 2
            elif operation == op.REFERENCE:
                register = 2 * code[place + 1]
                at = _after_copy(text, at, registers[register], registers[register + 1], code[place + 2])
                place += 3
            elif operation == op.IF_UNSET:
                register = 2 * code[place + 1]
                place = place + 3 if 0 <= registers[register] <= registers[register + 1] else code[place + 2]
            else:
                at = -1
            while at < 0:
                if top == 0:
                    return False
                top -= 3
                if stack[top] < 0:
                    registers[~stack[top]] = stack[top + 1]
                    self.last_group = stack[top + 2]
                else:
                    place, at, reach = stack[top], stack[top + 1], stack[top + 2]


class Cursor:
    """Converts between indexes and offsets. It stays where it was last, as the next question is seldom far off."""

    def __init__(self) -> None:
        self.text = ""
        self.index = 0
        self.offset = 0

    def enter(self, text: str) -> None:
        if text != self.text:
            self.index = self.offset = 0
        self.text = text

    def step(self, is_forward: bool) -> None:
        if is_forward:
            self.offset += _width(native.ByteAt(self.text, self.offset))
            self.index += 1
        else:
            self.offset = _before(self.text, self.offset)
            self.index -= 1

    def offset_of(self, text: str, index: int) -> int:
        if index == 0 or text.isascii():
            return index
        self.enter(text)
        while self.index != index:
            self.step(self.index < index)
        return self.offset

    def index_of(self, text: str, offset: int) -> int:
        if offset <= 0 or text.isascii():
            return offset
        self.enter(text)
        while self.offset != offset:
            self.step(self.offset < offset)
        return self.index

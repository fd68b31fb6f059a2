# Compiles the tree of a pattern to a program of ints, which matches the bytes of UTF-8 text.
#
# A table has an entry for each byte and one for the end of the text. That of a set tells which bytes can start a
# member. A guard is the table of the bytes with which the program can go on from some point: a choice that its
# guard rules out is never tried, and never has to be undone.

import _re_tree as tree
from _re_tree import CharacterSet, Node

# The operations, with their operands. A target is a place in the program.
BYTE = 0  # byte
MEMBER = 1  # set
RUN = 2  # set, least, most, guard, whether it may give back; takes as many members as it can
LAZY_RUN = 3  # set, least, most, guard
FORK = 4  # target, target to try next, guard of the first
JUMP = 5  # target
SAVE = 6  # register, group that this closes or 0
ANCHOR = 7  # place, whether words are ASCII
ACCEPT = 8
RESET = 9  # register of a loop: its count, and after that where its last round began
LOOP = 10  # register, least, most, target after the loop, whether it is lazy; a ROUND follows
ROUND = 11  # register
MARK = 12  # register: the height of the stack, and after that the position
CUT = 13  # register, whether to go back to the position; drops the choices made since the MARK
BACK = 14  # count of characters
REFERENCE = 15  # group, flags
IF_UNSET = 16  # group, target
FAIL = 17

END = 256
TABLE_SIZE = 257


def _anything() -> list[bool]:
    return [not 0x80 <= byte < 0xC0 for byte in range(TABLE_SIZE)]


def _bare(node: Node) -> Node:
    while node.kind == tree.SEQUENCE and len(node.parts) == 1:
        node = node.parts[0]
    return node


class Program:
    def __init__(self, root: Node, groups: int) -> None:
        self.code: list[int] = []
        # The table of a set has the set's number. Guards come after those.
        self.tables: list[bool] = []
        self.sets: list[CharacterSet] = []
        self.register_count = 2 * groups + 2
        # Where the instructions that need a guard are.
        self.guarded: list[int] = []
        self.add(root)
        self.emit([ACCEPT])
        for place in self.guarded:
            self.add_guard(place)
        self.start_guard = self.add_table(self.first_bytes(0))
        self.prefix = ""
        self.add_prefix(root)
        self.is_anchored = self.code[0] == ANCHOR and self.code[1] == tree.TEXT_START

    def emit(self, instruction: list[int]) -> int:
        place = len(self.code)
        self.code.extend(instruction)
        return place

    def land(self, operand: int) -> None:
        self.code[operand] = len(self.code)

    def new_registers(self) -> int:
        self.register_count += 2
        return self.register_count - 2

    def add_table(self, table: list[bool]) -> int:
        self.tables.extend(table)
        return len(self.tables) - TABLE_SIZE

    def add_set(self, node: Node) -> int:
        characters = node.characters
        if characters is None:
            characters = CharacterSet(0)
            characters.add(node.number, node.number)
        is_wide = characters.may_be_wide()
        table = [is_wide and 0xC0 <= byte < END for byte in range(TABLE_SIZE)]
        for byte in range(0x80):
            table[byte] = characters.has(byte)
        self.add_table(table)
        self.sets.append(characters)
        return len(self.sets) - 1

    def fork(self) -> int:
        """Gives the operand that is to hold the second target."""
        place = self.emit([FORK, len(self.code) + 4, 0, 0])
        self.guarded.append(place)
        return place + 2

    def add(self, node: Node) -> None:
        kind = node.kind
        if kind == tree.SEQUENCE:
            for part in node.parts:
                self.add(part)
        elif kind == tree.LITERAL:
            character = chr(node.number)
            for offset in range(native.CountBytes(character)):
                self.emit([BYTE, native.ByteAt(character, offset)])
        elif kind == tree.ONE_OF:
            self.emit([MEMBER, self.add_set(node)])
        elif kind == tree.ANCHOR:
            self.emit([ANCHOR, node.number, node.flags & tree.ASCII])
        elif kind == tree.REFERENCE:
            self.emit([REFERENCE, node.number, node.flags])
        elif kind == tree.CAPTURE:
            self.emit([SAVE, 2 * node.number, 0])
            self.add(node.parts[0])
            self.emit([SAVE, 2 * node.number + 1, node.number])
        elif kind == tree.CHOICE:
            self.add_choice(node.parts)
        elif kind == tree.REPEAT:
            self.add_repeat(node, _bare(node.parts[0]))
        elif kind == tree.CONDITION:
            self.add_condition(node)
        else:
            self.add_atomic(node)

    def add_choice(self, branches: list[Node]) -> None:
        exits: list[int] = []
        for branch in branches[:-1]:
            otherwise = self.fork()
            self.add(branch)
            exits.append(self.emit([JUMP, 0]) + 1)
            self.land(otherwise)
        self.add(branches[-1])
        for operand in exits:
            self.land(operand)

    def add_condition(self, node: Node) -> None:
        test = self.emit([IF_UNSET, node.number, 0])
        self.add(node.parts[0])
        jump = self.emit([JUMP, 0])
        self.land(test + 2)
        self.add(node.parts[1])
        self.land(jump + 1)

    def add_atomic(self, node: Node) -> None:
        """An atomic group, or a look ahead or behind."""
        body = node.parts[0]
        register = self.new_registers()
        self.emit([MARK, register])
        otherwise = self.fork() if node.number == 1 else 0
        if node.kind == tree.LOOK_BEHIND:
            if body.shortest != body.longest:
                raise tree.error("look-behind requires fixed-width pattern")
            self.emit([BACK, body.shortest])
        self.add(body)
        self.emit([CUT, register, int(node.kind != tree.ATOMIC)])
        if node.number == 1:
            self.emit([FAIL])
            self.land(otherwise)

    def add_repeat(self, node: Node, body: Node) -> None:
        if body.kind == tree.LITERAL or body.kind == tree.ONE_OF:
            operation = LAZY_RUN if node.number == tree.LAZY else RUN
            gives_back = node.number == tree.GREEDY and node.least < node.most
            place = self.emit([operation, self.add_set(body), node.least, node.most, 0, int(gives_back)])
            self.guarded.append(place)
        elif node.number == tree.POSSESSIVE:
            greedy = Node(tree.REPEAT, tree.GREEDY, 0)
            greedy.least, greedy.most = node.least, node.most
            greedy.add(tree.around(tree.ATOMIC, 0, body))
            self.add_atomic(tree.around(tree.ATOMIC, 0, greedy))
        elif node.least == 0 and node.most == 1:
            nothing = Node(tree.SEQUENCE, 0, 0)
            self.add_choice([nothing, body] if node.number == tree.LAZY else [body, nothing])
        elif node.least <= 1 and node.most == tree.UNBOUNDED and body.shortest > 0:
            self.add_plain_loop(node, body)
        else:
            self.add_counted_loop(node, body)

    def add_plain_loop(self, node: Node, body: Node) -> None:
        entry = self.emit([JUMP, len(self.code) + 2])
        self.add(body)
        if node.least == 0:
            self.land(entry + 1)
        again, onward = entry + 2, len(self.code) + 4
        is_lazy = node.number == tree.LAZY
        self.guarded.append(self.emit([FORK, onward, again, 0] if is_lazy else [FORK, again, onward, 0]))

    def add_counted_loop(self, node: Node, body: Node) -> None:
        register = self.new_registers()
        self.emit([RESET, register])
        head = self.emit([LOOP, register, node.least, node.most, 0, int(node.number == tree.LAZY)])
        self.emit([ROUND, register])
        self.add(body)
        self.emit([JUMP, head])
        self.land(head + 4)

    def add_guard(self, place: int) -> None:
        code = self.code
        if code[place] == FORK:
            code[place + 3] = self.add_table(self.first_bytes(code[place + 1]))
            return
        following = self.first_bytes(place + 6)
        code[place + 4] = self.add_table(following)
        members = code[place + 1] * TABLE_SIZE
        # Giving back is of no use if what follows cannot start with a member.
        if not any([following[byte] and self.tables[members + byte] for byte in range(END)]):
            code[place + 5] = 0

    def first_bytes(self, start: int) -> list[bool]:
        code = self.code
        table = [False] * TABLE_SIZE
        pending = [start]
        seen: set[int] = set()
        while pending:
            place = pending.pop()
            if place in seen:
                continue
            seen.add(place)
            operation = code[place]
            if operation == BYTE:
                table[code[place + 1]] = True
            elif operation == MEMBER or operation == RUN or operation == LAZY_RUN:
                members = code[place + 1] * TABLE_SIZE
                for byte in range(END):
                    table[byte] = table[byte] or self.tables[members + byte]
                if operation != MEMBER and code[place + 2] == 0:
                    pending.append(place + 6)
            elif operation == FORK:
                pending.extend([code[place + 1], code[place + 2]])
            elif operation == JUMP:
                pending.append(code[place + 1])
            elif operation == SAVE or operation == ANCHOR:
                pending.append(place + 3)
            elif operation == RESET or operation == ROUND:
                pending.append(place + 2)
            elif operation == LOOP:
                pending.extend([place + 6, code[place + 4]])
            else:
                return _anything()
        return table

    def add_prefix(self, node: Node) -> bool:
        """Gathers the text with which every match starts. Tells whether the node is nothing more."""
        if node.kind == tree.LITERAL:
            self.prefix += chr(node.number)
            return True
        if node.kind != tree.SEQUENCE and node.kind != tree.CAPTURE:
            return False
        for part in node.parts:
            if not self.add_prefix(part):
                return False
        return True

# DeltaBlue, the incremental constraint solver of Freeman-Benson and Maloney, on a chain and on a projection.
from __future__ import annotations

from typing import Final

ROUNDS = 500
SIZE = 100

REQUIRED: Final = 6
PREFERRED: Final = 4
STRONG_DEFAULT: Final = 3
NORMAL: Final = 2
WEAKEST: Final = 0


class Variable:
    def __init__(self, value: int) -> None:
        self.value = value
        self.constraints: list[Constraint] = []
        self.source: Constraint | None = None
        # The least strength that could take the variable from its source.
        self.strength = WEAKEST
        self.is_constant = True
        self.mark = 0

    def consumers(self) -> list[Constraint]:
        return [each for each in self.constraints if each is not self.source and each.output is not None]


class Constraint:
    def __init__(self, strength: int, variables: list[Variable]) -> None:
        self.strength = strength
        self.variables = variables
        # None while the constraint is not satisfied.
        self.output: Variable | None = None

    def candidate(self, mark: int) -> Variable | None:
        """The variable that would be easiest to take."""
        raise NotImplementedError

    def execute(self) -> None:
        pass

    def is_edit(self) -> bool:
        return False

    def inputs(self) -> list[Variable]:
        return [each for each in self.variables if each is not self.output]

    def strength_of_output(self) -> int:
        return self.strength

    def refresh(self, output: Variable) -> None:
        output.strength = self.strength_of_output()
        output.is_constant = not self.is_edit() and all(each.is_constant for each in self.inputs())
        if output.is_constant:
            self.execute()


class Stay(Constraint):
    def __init__(self, strength: int, variable: Variable) -> None:
        super().__init__(strength, [variable])

    def candidate(self, mark: int) -> Variable | None:
        variable = self.variables[0]
        return None if variable.mark == mark else variable


class Edit(Stay):
    def is_edit(self) -> bool:
        return True


class Equality(Constraint):
    def __init__(self, strength: int, left: Variable, right: Variable) -> None:
        super().__init__(strength, [left, right])
        self.left = left
        self.right = right

    def candidate(self, mark: int) -> Variable | None:
        if self.left.mark == mark:
            return None if self.right.mark == mark else self.right
        if self.right.mark == mark or self.left.strength < self.right.strength:
            return self.left
        return self.right

    def strength_of_output(self) -> int:
        other = self.left if self.output is self.right else self.right
        return min(self.strength, other.strength)

    def execute(self) -> None:
        if self.output is self.right:
            self.right.value = self.left.value
        else:
            self.left.value = self.right.value


class Scaling(Equality):
    def __init__(self, strength: int, left: Variable, scale: Variable, offset: Variable, right: Variable) -> None:
        super().__init__(strength, left, right)
        self.scale = scale
        self.offset = offset
        self.variables += [scale, offset]

    def execute(self) -> None:
        if self.output is self.right:
            self.right.value = self.left.value * self.scale.value + self.offset.value
        else:
            self.left.value = (self.right.value - self.offset.value) // self.scale.value


class Planner:
    def __init__(self) -> None:
        self.mark = 0

    def add(self, constraint: Constraint) -> None:
        for variable in constraint.variables:
            variable.constraints.append(constraint)
        self.enforce(constraint)

    def enforce(self, constraint: Constraint) -> None:
        self.mark += 1
        displaced = self.satisfy(constraint)
        while displaced is not None:
            displaced = self.satisfy(displaced)

    def satisfy(self, constraint: Constraint) -> Constraint | None:
        """Gives the constraint that had to yield."""
        output = constraint.candidate(self.mark)
        if output is None or output.strength >= constraint.strength:
            if constraint.strength == REQUIRED:
                raise ValueError("a required constraint cannot be satisfied")
            return None
        displaced = output.source
        if displaced is not None:
            displaced.output = None
        constraint.output = output
        output.source = constraint
        for variable in constraint.inputs():
            variable.mark = self.mark
        self.propagate([constraint])
        output.mark = self.mark
        return displaced

    def propagate(self, pending: list[Constraint]) -> list[Variable]:
        """Gives the variables downstream."""
        reached: list[Variable] = []
        while pending:
            constraint = pending.pop()
            output = constraint.output
            assert output is not None
            if output.mark == self.mark:
                raise ValueError("the constraints form a cycle")
            constraint.refresh(output)
            reached.append(output)
            pending.extend(output.consumers())
        return reached

    def remove(self, constraint: Constraint) -> None:
        for variable in constraint.variables:
            variable.constraints.remove(constraint)
        freed = constraint.output
        if freed is None:
            return
        constraint.output = None
        freed.source = None
        freed.strength = WEAKEST
        freed.is_constant = True
        self.mark += 1
        reached = [freed] + self.propagate(freed.consumers())
        waiting = [each for variable in reached for each in variable.constraints if each.output is None]
        for each in sorted(waiting, key=lambda other: -other.strength):
            if each.output is None:
                self.enforce(each)

    def plan(self, edit: Constraint) -> list[Constraint]:
        self.mark += 1
        steps: list[Constraint] = []
        pending = [edit]
        while pending:
            constraint = pending.pop()
            output = constraint.output
            if output is None or output.mark == self.mark:
                continue
            if all(each.mark == self.mark or each.is_constant for each in constraint.inputs()):
                steps.append(constraint)
                output.mark = self.mark
                pending.extend(output.consumers())
        return steps

    def drag(self, variable: Variable, values: range, watched: Variable) -> int:
        """Gives the sum of the values that the watched variable takes."""
        edit = Edit(PREFERRED, variable)
        self.add(edit)
        steps = self.plan(edit)
        total = 0
        for value in values:
            variable.value = value
            for step in steps:
                step.execute()
            total += watched.value
        self.remove(edit)
        return total


def chain(size: int) -> int:
    planner = Planner()
    variables = [Variable(0) for _ in range(size + 1)]
    for left, right in zip(variables, variables[1:]):
        planner.add(Equality(REQUIRED, left, right))
    planner.add(Stay(STRONG_DEFAULT, variables[-1]))
    return planner.drag(variables[0], range(100), variables[-1])


def projection(size: int) -> int:
    planner = Planner()
    scale, offset = Variable(10), Variable(1000)
    points = [Variable(index) for index in range(size)]
    images = [Variable(index) for index in range(size)]
    for point, image in zip(points, images):
        planner.add(Stay(NORMAL, point))
        planner.add(Scaling(REQUIRED, point, scale, offset, image))
    total = planner.drag(points[-1], range(10, 20), images[-1])
    total += planner.drag(images[-1], range(1000, 1100, 10), points[-1])
    total += planner.drag(scale, range(1, 11), images[1])
    total += planner.drag(offset, range(2000, 2010), images[2])
    return total + sum(image.value for image in images)


def main() -> None:
    print("chain", sum(chain(SIZE) for _ in range(ROUNDS)))
    print("projection", sum(projection(SIZE) for _ in range(ROUNDS)))


if __name__ == "__main__":
    main()

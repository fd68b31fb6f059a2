# The test case that fpcunit_runs_python_tests.pas runs.
from pascal.fpcunit import TTestCase


class StackChecks(TTestCase):
    def SetUp(self) -> None:
        self.stack = [1, 2, 3]

    def TearDown(self) -> None:
        print("after", self.TestName, self.stack)

    def test_pop(self) -> None:
        self.AssertEquals(3, self._top())

    def test_wrong_length(self) -> None:
        self.AssertEquals("length", 4, len(self.stack))

    def test_bad_index(self) -> None:
        self.AssertTrue(self.stack[7] > 0)

    def _top(self) -> int:
        return self.stack.pop()

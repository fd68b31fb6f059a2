# The built-in exceptions, and the failures that compiled code and the unit NilPython report.


class BaseException(_PascalException):
    _arguments: tuple[object, ...] | None
    _notes: list[str] | None
    __cause__: BaseException | None
    __context__: BaseException | None
    __suppress_context__: bool

    def __init__(self, *args: object) -> None:
        self._arguments = args

    @final
    def _set_arguments(self, *args: object) -> None:
        self._arguments = args

    @final
    def _set_cause(self, cause: BaseException | None) -> None:
        self.__cause__, self.__suppress_context__ = cause, True

    # A chain of contexts is never made a cycle.
    @final
    def _set_context(self) -> None:
        handled = native.HandledException()
        if isinstance(handled, BaseException) and handled is not self:
            link: BaseException | None = handled
            while link is not None:
                if link.__context__ is self:
                    link.__context__ = None
                link = link.__context__
            self.__context__ = handled

    @final
    def add_note(self, note: str) -> None:
        self._notes = [note] if self._notes is None else self._notes + [note]

    @final
    @property
    def __notes__(self) -> list[str]:
        if self._notes is None:
            _unset(self, "__notes__")
        return self._notes

    # Pascal's handlers read Message, and Pascal's constructors set only that.
    @final
    def _update_message(self) -> None:
        if _has_pascal_exceptions():
            self.Message = str(self)

    @final
    @property
    def args(self) -> tuple[object, ...]:
        if self._arguments is not None:
            return self._arguments
        if _has_pascal_exceptions():
            if self.Message:
                return (self.Message,)
        return ()

    def __str__(self) -> str:
        args = self.args
        if len(args) == 0:
            return ""
        return str(args[0]) if len(args) == 1 else repr(args)

    def __repr__(self) -> str:
        return type(self).__name__ + "(" + _listed(self.args) + ")"


class SystemExit(BaseException):
    @final
    @property
    def code(self) -> object:
        args = self.args
        return args[0] if len(args) > 0 else None


class StopIteration(Exception):
    @final
    @property
    def value(self) -> object:
        args = self.args
        return args[0] if len(args) > 0 else None


class KeyError(LookupError):
    def __str__(self) -> str:
        args = self.args
        return repr(args[0]) if len(args) == 1 else super().__str__()


class OSError(Exception):
    errno: int | None
    strerror: str | None
    filename: str | None

    def __init__(self, *args: object) -> None:
        name = args[2] if len(args) == 3 else None
        super().__init__(*(args if name is None else args[:2]))
        self.filename = None if name is None else str(name)
        if len(args) == 2 or len(args) == 3:
            number, text = args[:2]
            self.errno, self.strerror = number if isinstance(number, int) else None, str(text)

    def __str__(self) -> str:
        args = self.args
        if len(args) != 2 and len(args) != 3:
            return super().__str__()
        name = "" if self.filename is None else f": {self.filename!r}"
        return f"[Errno {args[0]}] {args[1]}{name}"


# What `except Exception` makes of an object that Pascal code raised.
class PascalError(Exception):
    pass


class KeyboardInterrupt(BaseException): ...
class GeneratorExit(BaseException): ...
class Exception(BaseException): ...
class ArithmeticError(Exception): ...
class FloatingPointError(ArithmeticError): ...
class OverflowError(ArithmeticError): ...
class ZeroDivisionError(ArithmeticError): ...
class BufferError(Exception): ...
class AssertionError(Exception): ...
class AttributeError(Exception): ...
class FrozenInstanceError(AttributeError): ...
class EOFError(Exception): ...
class ImportError(Exception): ...
class ModuleNotFoundError(ImportError): ...
class LookupError(Exception): ...
class IndexError(LookupError): ...
class MemoryError(Exception): ...
class NameError(Exception): ...
class UnboundLocalError(NameError): ...
class RuntimeError(Exception): ...
class NotImplementedError(RuntimeError): ...
class RecursionError(RuntimeError): ...
class SyntaxError(Exception): ...
class SystemError(Exception): ...
class TypeError(Exception): ...
class ValueError(Exception): ...
class UnicodeError(ValueError): ...
class UnicodeDecodeError(UnicodeError): ...
class UnicodeEncodeError(UnicodeError): ...
class ConnectionError(OSError): ...
class BlockingIOError(OSError): ...
class ChildProcessError(OSError): ...
class ProcessLookupError(OSError): ...
class BrokenPipeError(ConnectionError): ...
class ConnectionAbortedError(ConnectionError): ...
class ConnectionRefusedError(ConnectionError): ...
class ConnectionResetError(ConnectionError): ...
class InterruptedError(OSError): ...
class FileExistsError(OSError): ...
class FileNotFoundError(OSError): ...
class IsADirectoryError(OSError): ...
class NotADirectoryError(OSError): ...
class PermissionError(OSError): ...
class TimeoutError(OSError): ...
class Warning(Exception): ...
class DeprecationWarning(Warning): ...
class RuntimeWarning(Warning): ...
class UserWarning(Warning): ...


# With one of Linux's error numbers, `OSError` makes the subclass for it.
def _new_OSError(*args: object) -> OSError:
    kinds: dict[int, type[OSError]] = {
        1: PermissionError, 2: FileNotFoundError, 3: ProcessLookupError, 4: InterruptedError,
        10: ChildProcessError, 11: BlockingIOError, 13: PermissionError, 17: FileExistsError,
        20: NotADirectoryError, 21: IsADirectoryError, 32: BrokenPipeError, 103: ConnectionAbortedError,
        104: ConnectionResetError, 108: BrokenPipeError, 110: TimeoutError, 111: ConnectionRefusedError,
        114: BlockingIOError, 115: BlockingIOError,
    }
    number = args[0] if 2 <= len(args) <= 5 else None
    kind = kinds.get(number if isinstance(number, int) else 0, OSError)
    return kind(*args)


def _as_python(raised: object) -> BaseException:
    if isinstance(raised, BaseException):
        return raised
    if _has_pascal_exceptions():
        if isinstance(raised, _PascalException):
            return PascalError(raised.Message)
    return PascalError(type(raised).__name__)


# The kinds are those of NilPython.TFailure.
@export
def _python_failure(kind: int, message: str) -> NoReturn:
    if kind == 0:
        raise ValueError(message)
    if kind == 1:
        raise IndexError(message)
    if kind == 2:
        raise ZeroDivisionError(message)
    if kind == 3:
        raise OverflowError(message)
    if kind == 4:
        raise TypeError(message)
    if kind == 5:
        raise MemoryError()
    if kind == 6:
        raise RecursionError(message)
    if kind == 7:
        raise AttributeError(message)
    raise UnicodeDecodeError(message)


def _raise(error: BaseException) -> NoReturn:
    raise error


def _unreachable() -> NoReturn:
    raise SystemError("the compiler took this code never to run")


def _index_error(message: str) -> NoReturn:
    raise IndexError(message)


def _value_error(message: str) -> NoReturn:
    raise ValueError(message)


def _type_error(message: str) -> NoReturn:
    raise TypeError(message)


def _key_error(key) -> NoReturn:
    raise KeyError(key)


def _changed_size(what: str) -> NoReturn:
    raise RuntimeError(what + " changed size during iteration")


def _not_implemented(name: str) -> NoReturn:
    raise NotImplementedError(name)


def _frozen(name: str) -> NoReturn:
    raise FrozenInstanceError(f"cannot assign to field '{name}'")


def _unset(instance: object, name: str) -> NoReturn:
    raise AttributeError(f"'{type(instance).__name__}' object has no attribute '{name}'")


def _read_only(instance: object, name: str) -> NoReturn:
    raise AttributeError(f"property '{name}' of '{type(instance).__name__}' object has no setter")


def _undefined(name: str) -> NoReturn:
    raise NameError(f"name '{name}' is not defined")


def _unbound(name: str) -> NoReturn:
    raise UnboundLocalError(
        f"cannot access local variable '{name}' where it is not associated with a value"
    )


def _unbound_outside(name: str) -> NoReturn:
    raise NameError(
        f"cannot access free variable '{name}' where it is not associated with a value in enclosing scope"
    )

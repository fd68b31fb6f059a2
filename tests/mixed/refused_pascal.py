# %SKIPTARGET=embedded
# Pascal declarations that Python code cannot use directly.
from pascal.fgl import TFPGList
from pascal.sysutils import FreeAndNil, IntToStr, Now, DateTimeToTimeStamp, TryStrToInt

number = 0
TryStrToInt("1", number)  # error: a `var` or `out` parameter is unsupported
FreeAndNil(number)  # error: parameter is unsupported
IntToStr(Value=1)  # error: a keyword argument to Pascal is unsupported
TFPGList()  # error: this use of a Pascal declaration is unsupported
items: TFPGList  # error: a Pascal generic is unsupported
print(DateTimeToTimeStamp(Now()))  # error: this use of

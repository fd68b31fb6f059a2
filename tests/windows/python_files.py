# %TARGET=win64
# Names, lines and errors are those of CPython on Windows.
import os
import os.path
import time

print(repr(os.sep), repr(os.linesep))
names = ["", "a", "a\\b.c", "a/b/", "C:", "C:a", "c:\\", "D:\\x\\\\y.z", "\\r", "\\\\host\\share", "//host/share/f.g"]
for name in names:
    print(repr(name), os.path.splitdrive(name), os.path.split(name), os.path.splitext(name))
    print("   ", [os.path.join(name, other) for other in ["", "n", "\\n", "c:n", "E:\\n"]])

name = "борщ 🍲.txt"
with open(name, "x", encoding="utf-8") as target:
    target.write("één\n\ntwo\x1a\r\nend")
    target.flush()
    with open(name, "a", encoding="utf-8") as other:
        other.write("!\n")
with open(name, encoding="utf-8") as source:
    print(source.readlines())
print(os.path.exists(name), os.path.isfile(name), os.path.isdir(name), os.path.isdir("."))
for path, mode in [(name, "x"), (".", "r"), ("a?b", "w"), ("no\\such", "a")]:
    try:
        open(path, mode)
    except OSError as error:
        print(type(error).__name__, error)
os.remove(name)
print(os.path.exists(name))

start = time.monotonic()
time.sleep(0.02)
print(time.monotonic() - start >= 0.02, 1.6e9 < time.time() < 1e10, time.process_time() < 100)

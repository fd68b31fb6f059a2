//! Shared libraries, their hosts, and objects that `{$L}` names.

use crate::workshop::Workshop;

/// Runs the shell lines at each level, with `$BUILD` as the command that builds.
fn check(files: &[(&str, &str)], lines: &str, expected: &str) {
    for level in ["-O0", "-O2"] {
        let script = format!("set -e; BUILD=\"$WAGER build {level}\"; {lines}");
        Workshop::with(files).shell(&script).prints(expected);
    }
}

const WORKER: &str = "{$mode objfpc}{$H+} library worker;
var Shared: string;
function Work(Unused: Pointer): Pointer; cdecl;
var Texts: array of string; I: Integer;
begin
  SetLength(Texts, 2000);
  for I := 0 to High(Texts) do Texts[I] := StringOfChar('x', I mod 500);
  for I := 0 to High(Texts) do Texts[I] := Shared;
  Result := nil;
end;
function References: Integer; cdecl; begin Result := StringRefCount(Shared) end;
procedure Speak; cdecl; begin WriteLn(StdOut, 'spoken ', ThreadID <> 0) end;
exports Work, References, Speak;
begin Shared := StringOfChar('s', 9) end.";

const C_HOST: &str = r#"
#include <dlfcn.h>
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
static void *library, *(*work)(void *);
static long megabytes(int field) {
    long pages[2];
    FILE *file = fopen("/proc/self/statm", "r");
    if (fscanf(file, "%ld %ld", pages, pages + 1) != 2) _exit(2);
    fclose(file);
    return pages[field] * getpagesize() >> 20;
}
static void load(void) { library = dlopen("./libworker.so", RTLD_NOW); work = dlsym(library, "Work"); }
static void *work_hard(void *unused) { for (int i = 0; i < 200; i++) work(0); return 0; }
static void *outlive(void *unused) { work(0); dlclose(library); return 0; }
static void run(void *(*routine)(void *), int count) {
    pthread_t threads[4];
    for (int i = 0; i < count; i++) pthread_create(threads + i, 0, routine, 0);
    for (int i = 0; i < count; i++) pthread_join(threads[i], 0);
}
int main(void) {
    volatile double zero = 0;
    stack_t stack;
    struct sigaction action;
    int status;
    setbuf(stdout, 0);
    fesetround(FE_UPWARD);
    load();
    sigaltstack(0, &stack);
    sigaction(SIGSEGV, 0, &action);
    printf("%f %d %d %d\n", 1 / zero, fegetround() == FE_UPWARD, stack.ss_flags == SS_DISABLE, action.sa_handler == SIG_DFL);
    run(dlsym(library, "Speak"), 1);
    run(work_hard, 4);
    printf("references: %d\n", ((int (*)(void))dlsym(library, "References"))());
    for (int i = 0; i < 300; i++) run(work, 1);
    printf("resident: %d\n", megabytes(1) < 20);
    long addresses = megabytes(0);
    for (int i = 0; i < 50; i++) { run(outlive, 1); load(); }
    dlclose(library);
    printf("addresses: %d\n", megabytes(0) - addresses < 5);
    if (fork() == 0) _exit(0);
    wait(&status);
    printf("child: %d\n", status);
}"#;

#[test]
fn a_library_leaves_a_c_host_as_it_found_it() {
    check(
        &[("worker.pas", WORKER), ("host.c", C_HOST)],
        "$BUILD worker.pas; cc host.c -o host -lm; ./host",
        "inf 1 1 1\nspoken TRUE\nreferences: 1\nresident: 1\naddresses: 1\nchild: 0\n",
    );
}

const GREETER: &str = "{$mode objfpc}{$H+} library greeter;
function Mark: Char; cdecl; external name 'Mark';
function Greet(var Name: string): string;
begin
  Result := 'Hello ' + Name + Mark;
  Name := StringOfChar('n', 70);
end;
exports Greet;
end.";

const GREETING: &str = "function Mark: Char; cdecl; begin Result := '!' end;
exports Mark;
var Name, Greeting: string;
begin
  Name := StringOfChar('a', 3);
  Greeting := Greet(Name);
  Greeting := Greeting + StringOfChar('?', 40);
  WriteLn(Copy(Greeting, 1, 11), Length(Name));
  Greeting := '';
  Name := '';
end.";

/// A library that is linked to starts before its host does, and one that is loaded starts after.
#[test]
fn strings_and_calls_cross_between_a_library_and_a_pascal_host() {
    let linked = "{$mode objfpc}{$H+}
        function Greet(var Name: string): string; external 'greeter';";
    let loaded = "{$mode objfpc}{$H+}
        type TGreet = function(var Name: string): string;
        function Greet(var Name: string): string;
        begin Result := TGreet(GetProcAddress(LoadLibrary('./libgreeter.so'), 'Greet'))(Name) end;";
    let [linked, loaded] = [linked, loaded].map(|start| [start, GREETING].concat());
    check(
        &[("greeter.pas", GREETER), ("linked.pas", &linked), ("loaded.pas", &loaded)],
        "$BUILD greeter.pas; $BUILD linked.pas -Fl.; $BUILD loaded.pas
         LD_LIBRARY_PATH=. ./linked; ./loaded; readelf -d libgreeter.so | grep -o 'soname: .*'",
        "Hello aaa!?70\nHello aaa!?70\nsoname: [libgreeter.so]\n",
    );
}

#[test]
fn an_object_uses_what_only_it_names() {
    let object = "extern int factor, offset; int twice(int), from_unit(void);
        int compute(void) { return twice(factor) + offset + from_unit(); }";
    let unit = "unit parts; interface implementation
        var Hidden: LongInt = 100; public name 'offset';
        function FromUnit: LongInt; cdecl; [public, alias: 'from_unit']; begin FromUnit := 1000 end;
        end.";
    let program = "uses parts; {$L compute.o}
        var factor: LongInt = 4; cvar; public;
        function compute: LongInt; cdecl; external;
        function Double(N: LongInt): LongInt; cdecl; public name 'twice'; begin Double := 2 * N end;
        begin WriteLn(compute) end.";
    check(
        &[("compute.c", object), ("parts.pas", unit), ("main.pas", program)],
        "cc -c compute.c; $BUILD main.pas; ./main",
        "1108\n",
    );
}

#[test]
fn threads_and_the_heap_fit_in_a_limited_address_space() {
    let program = "{$mode objfpc}{$H+} uses cthreads;
        var Threads: array[1..16] of TThreadID; Ready, I: LongInt; Large: Pointer; Texts: array of string;
        function Work(Unused: Pointer): PtrInt;
        begin
          FreeMem(GetMem(100000));
          InterlockedIncrement(Ready);
          while Ready < 16 do ThreadSwitch;
          Result := 1;
        end;
        begin
          for I := 1 to 16 do Threads[I] := BeginThread(@Work);
          for I := 1 to 16 do Write(WaitForThreadTerminate(Threads[I], 0));
          SetLength(Texts, 200000);
          for I := 0 to High(Texts) do Texts[I] := StringOfChar('x', 60);
          GetMem(Large, 400 * 1000 * 1000);
          WriteLn(' ', Length(Texts[High(Texts)]));
        end.";
    check(
        &[("main.pas", program)],
        "$BUILD main.pas; ulimit -v 500000; ./main",
        "1111111111111111 60\n",
    );
}

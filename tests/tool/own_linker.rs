//! The linker within the process makes programs that behave as lld's do.

use crate::workshop::Workshop;

const BY_LLD: &str = "by the system's linker";

const LIBRARY: &str = r#"
#include <stdio.h>
#include <unistd.h>
extern char **__environ;
int counter = 40;
extern int other_name __attribute__((alias("counter")));
_Alignas(64) const char table[64] = "aligned";
int from_program(void);
int count(void) { return ++other_name + from_program(); }
void *own_address(void) { return (void *)count; }
char **environment(void) { return __environ; }
"#;

const PROGRAM: &str = "{$mode objfpc}{$codealign varmin=64}
var
  counter: LongInt; cvar; external 'parts';
  table: array[0..63] of Char; cvar; external 'parts';
  environ: Pointer; cvar; external 'c';
threadvar
  Own: array[0..2] of Byte;
function count: LongInt; cdecl; external 'parts';
function own_address: Pointer; cdecl; external 'parts';
function environment: Pointer; cdecl; external 'parts';
procedure absent; cdecl; weakexternal;
function getpid: LongInt; cdecl; weakexternal 'c';
function FromProgram: LongInt; cdecl;
begin
  Result := 100;
end;
exports FromProgram name 'from_program';
const
  Stored: Pointer = @count;
begin
  Inc(counter);
  WriteLn(count, ' ', counter, ' ', table, ' ', PtrUInt(@table) mod 64);
  WriteLn(own_address = Pointer(@count), ' ', Stored = own_address, ' ', environment = environ);
  environ := nil;
  Own[2] := 7;
  WriteLn(environment = nil, ' ', Assigned(@absent), ' ', getpid > 0, ' ', Own[0], Own[2]);
end.";

#[test]
fn imports_and_exports_behave_as_under_lld() {
    let shop = Workshop::with(&[("parts.c", LIBRARY), ("p.pas", PROGRAM)]);
    shop.shell("cc -shared -fPIC -o libparts.so parts.c").succeeds();
    for flags in ["-O0", "-O0 -g", "-O2", "-O2 -Xs", "-k--no-undefined-version"] {
        let built = shop.wager(&format!("build --timings -Fl. {flags} p.pas")).succeeds();
        assert_eq!(built.stderr.contains(BY_LLD), flags.starts_with("-k"), "{flags}");
        let expected = "142 42 aligned 0\nTRUE TRUE TRUE\nTRUE FALSE TRUE 07\n";
        shop.shell("LD_LIBRARY_PATH=. ./p").prints(expected);
        assert_eq!(shop.shell("readelf --all p").succeeds().stderr, "");
        shop.shell("strip p && LD_LIBRARY_PATH=. ./p").prints(expected);
    }
}

#[test]
fn a_library_that_has_changed_is_read_again() {
    let program = "function answer: LongInt; cdecl; external 'parts'; begin WriteLn(answer) end.";
    let shop =
        Workshop::with(&[("parts.c", "int answer(void) { return 42; }"), ("p.pas", program)]);
    for name in ["libparts.so.1", "libparts.so.2"] {
        let library = format!("rm -f lib*; cc -shared -fPIC -Wl,-soname,{name} -o {name} parts.c");
        shop.shell(&format!("{library} && ln -s {name} libparts.so")).succeeds();
        shop.shell("$WAGER build -Fl. p.pas && LD_LIBRARY_PATH=. ./p").prints("42\n");
    }
}

#[test]
fn an_archive_is_left_to_lld() {
    let program = "function answer: LongInt; cdecl; external 'parts'; begin WriteLn(answer) end.";
    let shop =
        Workshop::with(&[("parts.c", "int answer(void) { return 42; }"), ("p.pas", program)]);
    shop.shell("cc -c parts.c && ar rc libparts.a parts.o").succeeds();
    shop.shell("$WAGER run --timings -g -Fl. p.pas").succeeds().mentions(&["42\n", BY_LLD]);
}

#[test]
fn a_library_without_a_name_is_needed_as_the_program_calls_it() {
    let shop = Workshop::with(&[("parts.c", "int answer(void) { return 42; }")]);
    shop.shell("cc -shared -fPIC -o libparts.so parts.c").succeeds();
    let whole = shop.path("libparts.so").display().to_string();
    for (written, needed) in [(&*whole, &*whole), ("parts", "libparts.so")] {
        let routine = format!("function answer: LongInt; cdecl; external '{written}';");
        shop.write("p.pas", routine + "begin WriteLn(answer) end.");
        let listing = shop.shell("$WAGER build -Fl$PWD p.pas && readelf -d p").succeeds();
        listing.mentions(&[&format!("[{needed}]")]);
    }
}

#[test]
fn a_weak_routine_may_be_gone_at_run_time() {
    let program = "{$mode objfpc}{$linklib parts} procedure answer; cdecl; weakexternal;
        begin WriteLn(Assigned(@answer)) end.";
    let shop = Workshop::with(&[("parts.c", "void answer(void) {}"), ("p.pas", program)]);
    for level in ["-O0", "-O2"] {
        shop.shell("cc -shared -fPIC -o libparts.so parts.c").succeeds();
        shop.shell(&format!("$WAGER build {level} -Fl. p.pas && LD_LIBRARY_PATH=. ./p"))
            .prints("TRUE\n");
        let emptied = "cc -shared -fPIC -Danswer=other -o libparts.so parts.c";
        shop.shell(&format!("{emptied} && LD_LIBRARY_PATH=. ./p")).prints("FALSE\n");
    }
}

#[test]
fn the_names_that_a_linker_defines_can_be_weak() {
    let program = "{$mode objfpc} procedure Last; cdecl; weakexternal name '_end';
        begin WriteLn(Assigned(@Last)) end.";
    Workshop::with(&[("p.pas", program)]).wager("run p.pas").prints("TRUE\n");
}

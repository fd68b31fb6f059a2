//! Programs for other machines: old systems, static and small programs, and debug files.

use crate::workshop::{HELLO, Workshop};

/// It uses threads, files, the math library, a loaded library, and a C object with a constructor.
const BUSY: &str = "{$mode objfpc}{$H+}{$L helper.o}
uses CThreads, SysUtils, Classes, DynLibs;
type TWorker = class(TThread) procedure Execute; override; end;
var Started: LongInt; external name 'started';
function FileSize(Name: PChar): LongInt; cdecl; external name 'file_size';
function Pow(X, Y: Double): Double; cdecl; external 'm' name 'pow';
procedure TWorker.Execute; begin ReturnValue := Length(Format('%d', [12345])) end;
var Found: TSearchRec;
begin
  Write(TWorker.Create(False).WaitFor, ' ', Started, ' ', FileSize('/absent'), ' ', Pow(ParamCount + 2, 3):0:0);
  Write(' ', FindFirst('bus*.pas', faAnyFile, Found), ' ', Found.Size = FileSize('busy.pas'));
  Write(' ', LoadLibrary('absent.so') = NilHandle);
  try PInteger(nil)^ := 1 except on E: Exception do Write(' ', E.ClassName) end;
end.";

const HELPER: &str = "#include <sys/stat.h>
int started;
__attribute__((constructor)) static void start(void) { started++; }
int file_size(const char *name) { struct stat status; return stat(name, &status) ? -1 : status.st_size; }";

const PRINTED: &str = "5 1 -1 8 0 TRUE TRUE EAccessViolation";

const LIBRARY: &str = "library part; uses CThreads, SysUtils;
function Answer: LongInt; cdecl; begin Answer := Ord(DirectoryExists('.')) + 41 end;
exports Answer; end.";

const HOST: &str = "type TAnswer = function: LongInt; cdecl;
begin Write(TAnswer(GetProcAddress(LoadLibrary('./libpart.so'), 'Answer'))()) end.";

/// Lists the versions after 2.28 that the files need.
const NEWER: &str = r"newer() { objdump -T $* | grep -E 'GLIBC_2\.(29|[3-9][0-9])' || true; }";

fn busy() -> Workshop {
    let files =
        [("busy.pas", BUSY), ("helper.c", HELPER), ("part.pas", LIBRARY), ("host.pas", HOST)];
    let shop = Workshop::with(&files);
    shop.shell("gcc -c helper.c").succeeds();
    shop
}

#[test]
fn a_program_needs_no_glibc_after_2_28() {
    let shop = busy();
    for level in ["-O0", "-O2"] {
        let builds = format!("$WAGER build {level} busy.pas && $WAGER build {level} part.pas");
        shop.shell(&format!("{NEWER}; {builds} && newer busy libpart.so && ./busy"))
            .prints(PRINTED);
    }
}

#[test]
fn nor_does_one_for_another_processor() {
    let program = "uses CThreads, SysUtils; var Found: TSearchRec;
        begin Write(FindFirst('p.*', faAnyFile, Found), Found.Name) end.";
    let shop = Workshop::with(&[("p.pas", program)]);
    for target in ["i386", "aarch64", "arm32"] {
        let [build, run] =
            ["build", "run"].map(|it| format!("$WAGER {it} --target={target} p.pas"));
        shop.shell(&format!("{NEWER}; {build} && newer p && {run}")).prints("0p.pas");
    }
}

/// `make test-old-glibc` installs the library, and runs this.
#[test]
#[ignore = "needs an old C library in OLD_GLIBC"]
fn programs_and_libraries_run_on_glibc_2_28() {
    let (shop, old) = (busy(), "$OLD_GLIBC/lib64/ld-2.28.so --library-path $OLD_GLIBC/lib64");
    for flags in ["-O0", "-O2", "-XR$OLD_GLIBC"] {
        let builds =
            ["busy", "part", "host"].map(|it| format!("$WAGER build {flags} {it}.pas && "));
        let line =
            format!("{}export LD_BIND_NOW=1 && {old} ./busy && {old} ./host", builds.concat());
        shop.shell(&line).prints(&format!("{PRINTED}42"));
    }
}

#[test]
fn a_routine_of_a_later_glibc_gets_a_warning() {
    let program =
        "function Draw: LongWord; cdecl;\n  external 'c' name 'arc4random';\nbegin Draw end.";
    let finished = Workshop::with(&[("p.pas", program)]).wager("run -Sew p.pas").succeeds();
    finished.mentions(&["p.pas:1:", "`arc4random` came with glibc 2.36"]);
}

#[test]
fn a_static_program_runs_in_an_empty_root() {
    let text = "{$codepage utf8} uses CWString; var S: RawByteString;
        begin S := UTF8String('é€'); SetCodePage(S, 1252); Write(' ', Length(S), ' ', Ord(S[2])) end.";
    let shop = busy();
    shop.write("text.pas", text);
    let builds = "mkdir root && cp busy.pas root && $WAGER -Xt -FEroot busy.pas && $WAGER -Xt -O2 -FEroot text.pas";
    let inside = "unshare --map-root-user --root=root --wd=/";
    shop.shell(&format!("{builds} && {inside} /busy && {inside} /text"))
        .prints(&format!("{PRINTED} 2 128"));
    shop.write("echo.pas", "uses CWString; begin Write(UnicodeString(ParamStr(1))) end.");
    let echo = format!("$WAGER -Xt -FEroot echo.pas && LC_ALL=de_DE.UTF-8 {inside} /echo süß");
    shop.shell(&echo).prints("süß");
}

#[test]
fn debug_information_moves_to_a_file_that_gdb_finds() {
    let shop =
        Workshop::with(&[("p.pas", "var Count: Integer = 7;\nbegin\n  WriteLn(Count)\nend.")]);
    for flags in ["-Xg", "-Xg -Xs -O2"] {
        shop.shell(&format!(
            "$WAGER build -g {flags} p.pas && readelf -S p | grep -c '\\.debug_'; ./p"
        ))
        .prints("0\n7\n");
        shop.shell("gdb -batch -ex 'break p.pas:3' -ex run ./p").mentions(&["WriteLn(Count)"]);
    }
}

#[test]
fn back_traces_have_lines_from_a_debug_file_and_in_a_static_program() {
    let shop = Workshop::with(&[("p.pas", "begin\n  RunError(5)\nend.")]);
    for flags in ["-Xt", "-Xt -Xg", "-Xg -Xs"] {
        shop.shell(&format!("$WAGER build -gl {flags} p.pas && ./p"))
            .mentions(&["line 2 of p.pas"]);
    }
    let with_stale_file = shop.shell("echo >> p.dbg && ./p");
    assert_eq!((with_stale_file.status, with_stale_file.stderr.contains("line")), (Some(5), false));
}

#[test]
fn the_c_heap_serves_valgrind() {
    let program = "begin Write(IsMemoryManagerSet) end.";
    let shop = Workshop::with(&[("p.pas", program)]);
    shop.shell("$WAGER run p.pas && $WAGER run -gv p.pas").prints("FALSETRUE");
}

#[test]
fn small_code_is_smaller_than_fast_code() {
    let program = "uses SysUtils, Classes; begin with TStringList.Create do begin Add(Format('%d', [1])); Write(Text) end end.";
    let shop = Workshop::with(&[("p.pas", program)]);
    let size = |flags| {
        shop.shell(&format!("$WAGER build -Xs {flags} p.pas && ./p")).prints("1\n");
        shop.read("p").len()
    };
    let small = size("-Os");
    assert!(small < size("-O2") && small < size("-O0"));
    assert_eq!([size("-Os2"), size("-O3 -Os")], [small; 2]);
}

#[test]
fn the_linker_writes_a_map_and_takes_relative_and_quoted_arguments() {
    let shop = Workshop::with(&[("p.pas", HELLO), ("more.txt", "--defsym=extra=1")]);
    let build = r#"$WAGER -Xm -k@more.txt "-k-rpath='\$ORIGIN/my lib'" p.pas"#;
    let finished =
        shop.shell(&format!("{build} && readelf -d p && grep -q main p.map && nm p")).succeeds();
    finished.mentions(&["[$ORIGIN/my lib]", "extra"]);
}

#[test]
fn what_the_linker_or_assembler_refuses_has_a_place() {
    for (declaration, complaints) in [
        ("procedure P; external name 'absent';", ["p.pas(2,11)", "`absent`"]),
        ("procedure P; external 'absent';", ["p.pas(2,11)", "the library `absent`"]),
        (
            "{$linklib libQt6Pas.so.0} procedure P; begin end;",
            ["p.pas(2,1)", "apt-get install libqt6pas-dev"],
        ),
        ("procedure P; begin asm movl %ax, %rbx end end;", ["p.pas(2,24)", "Error: "]),
        ("procedure P; public name 'main'; begin end;", ["p.pas(2,11)", "defined twice"]),
    ] {
        let shop =
            Workshop::with(&[("p.pas", &format!("program Faulty;\n{declaration}\nbegin P end."))]);
        shop.wager("p.pas").is_refused(&complaints);
    }
}

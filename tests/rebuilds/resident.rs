//! The resident process. Each test has its own, whose socket lies in the test's folder.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::Duration;

use crate::workshop::{Finished, HELLO, Workshop};

const CLEAN: &str = "declarations (4 sections read)";
const REMEMBERED: &str = "declarations (0 sections read)";

struct Office(Workshop);

impl Office {
    fn with(files: &[(&str, &str)]) -> Office {
        Office(Workshop::with(files))
    }

    fn shell(&self, line: &str) -> Finished {
        self.0.shell(&format!(
            "unset WAGER_RESIDENT; export XDG_RUNTIME_DIR=$PWD WAGER_CACHE=$PWD/cache; {line}"
        ))
    }

    fn build(&self) -> Finished {
        self.shell("$WAGER build --timings p.pas && ./p").succeeds()
    }

    fn folder(&self) -> PathBuf {
        self.0.path(&format!("wager-{}", nix::unistd::geteuid()))
    }

    /// The numbers of the processes that listen in its folder.
    fn residents(&self) -> Vec<String> {
        let table = fs::read_to_string("/proc/net/unix").unwrap();
        let ours = table.lines().filter(|it| it.contains(self.folder().to_str().unwrap()));
        let sockets: Vec<_> =
            ours.map(|it| format!("socket:[{}]", it.split_whitespace().nth(6).unwrap())).collect();
        let listens = |process: &fs::DirEntry| {
            fs::read_link(process.path().join("fd/0"))
                .is_ok_and(|input| sockets.iter().any(|it| input == *it))
        };
        let processes = fs::read_dir("/proc").unwrap().flatten().filter(listens);
        processes.map(|it| it.file_name().into_string().unwrap()).collect()
    }

    fn await_end(&self) {
        wait_until(|| self.residents().is_empty());
    }
}

/// The limit only keeps a failure from hanging.
#[track_caller]
pub fn wait_until(holds: impl Fn() -> bool) {
    let has_held = (0..6000).any(|_| {
        sleep(Duration::from_millis(10));
        holds()
    });
    assert!(has_held);
}

#[test]
fn a_plain_build_starts_it_and_later_ones_use_it() {
    let office = Office::with(&[("p.pas", HELLO)]);
    office.build().mentions(&[CLEAN, "hello"]);
    office.build().mentions(&[REMEMBERED, "hello"]);
    assert_eq!(office.residents().len(), 1);
    assert_eq!(office.folder().metadata().unwrap().permissions().mode() & 0o777, 0o700);
    office.shell("rm -r cache").succeeds();
    office.build().mentions(&[CLEAN]);
}

#[test]
fn a_convention_added_to_an_implementation_reaches_other_units_at_once() {
    let header = "procedure P(X: Integer);";
    let unit = format!(
        "unit A; {{$mode delphi}} interface {header} implementation {header} begin end; end."
    );
    let program = "{$mode delphi} uses A; var V: procedure(X: Integer); begin V := P; V(1) end.";
    let office = Office::with(&[("a.pas", &unit), ("p.pas", program)]);
    office.build();
    office.0.write("a.pas", unit.replace("; begin", "; cdecl; begin"));
    let clean = office.shell("WAGER_RESIDENT=off $WAGER build p.pas");
    assert!(clean.stderr.contains("incompatible types"));
    assert_eq!(office.shell("$WAGER build p.pas").stderr, clean.stderr);
}

#[test]
fn units_that_share_an_include_file_do_not_share_its_enumerations() {
    let include = "type generic TBox<T> = class type TKind = (K1, K2 {$ifdef B}, K3 {$endif}); end;
        TBytes = specialize TBox<Byte>;";
    let unit = |name: &str| {
        let head = format!("unit {name}; {{$mode objfpc}}{{$define {name}}} interface");
        head + " implementation {$I box.inc} initialization Write(High(TBytes.TKind)) end."
    };
    let office =
        Office::with(&[("box.inc", include), ("a.pas", &unit("A")), ("b.pas", &unit("B"))]);
    for (units, expected) in [("A, B", "K2K3"), ("B", "K3"), ("B, A", "K3K2")] {
        office.0.write("p.pas", format!("uses {units}; begin end."));
        assert_eq!(office.build().stdout, expected);
    }
}

#[test]
fn a_missing_unit_gives_the_messages_of_a_clean_build() {
    let unit =
        "unit A; interface implementation procedure P; var U: Byte; begin Write(U) end; end.";
    let office = Office::with(&[("a.pas", unit), ("p.pas", "uses A; begin end.")]);
    assert!(office.build().stderr.contains("warning"));
    office.0.write("p.pas", "uses Typo, A; begin end.");
    let clean = office.shell("WAGER_RESIDENT=off $WAGER build p.pas");
    assert!(clean.stderr.contains("Typo"));
    assert_eq!(office.shell("$WAGER build p.pas").stderr, clean.stderr);
}

#[test]
fn ever_new_variables_do_not_pile_up_processes() {
    let office = Office::with(&[("p.pas", HELLO)]);
    let builds = "for n in $(seq 20); do LD_LIBRARY_PATH=/none/$n $WAGER build p.pas || exit; done";
    office.shell(builds).succeeds();
    assert_eq!(fs::read_dir(office.folder()).unwrap().count(), 8);
    wait_until(|| office.residents().len() == 8);
}

#[test]
fn it_can_be_turned_off() {
    let office = Office::with(&[("p.pas", HELLO)]);
    office.shell("WAGER_RESIDENT=off $WAGER run p.pas").prints("hello\n");
    assert!(!office.folder().exists());
}

#[test]
fn a_folder_that_others_can_enter_is_not_used() {
    let office = Office::with(&[("p.pas", HELLO)]);
    office.shell("mkdir -m 777 wager-$(id -u) && $WAGER run p.pas").prints("hello\n");
    assert_eq!(fs::read_dir(office.folder()).unwrap().count(), 0);
}

#[test]
fn it_holds_none_of_the_callers_files() {
    let office = Office::with(&[("p.pas", HELLO)]);
    office.shell("$WAGER build p.pas 7>held | cat").succeeds();
    let files =
        office.shell(&format!("cd /proc/{} && readlink cwd fd/*", office.residents()[0])).stdout;
    let is_own = |file: &str| {
        ["/", "/dev/null"].contains(&file)
            || file.starts_with("socket:")
            || file.starts_with("/proc")
    };
    assert!(files.lines().count() > 3 && files.lines().all(is_own), "{files}");
}

#[test]
fn each_caller_has_its_own_folder_variables_and_mask() {
    let program = |name| format!("begin WriteLn('{name} ', {{$I %COLOUR%}}) end.");
    let office = Office::with(&[("a/p.pas", &program("a")), ("b/p.pas", &program("b"))]);
    let build = "$WAGER build p.pas && ./p && stat -c %a p";
    office.shell(&format!("cd a && umask 077 && COLOUR=red {build}")).prints("a red\n700\n");
    office.shell(&format!("cd b && umask 022 && COLOUR=blue {build}")).prints("b blue\n755\n");
    office.shell(&format!("cd a && umask 002 && {build}")).prints("a \n775\n");
    assert_eq!(office.residents().len(), 1);
}

#[test]
fn killing_it_at_any_moment_costs_only_time() {
    let office = Office::with(&[("p.pas", "uses Classes; begin WriteLn(TList.ClassName) end.")]);
    office.build();
    let expected = office.0.read("p");
    for pause in ["0", "0.005", "0.02", "0.05"] {
        office.build();
        let kill = format!("(sleep {pause}; kill -9 {})", office.residents()[0]);
        office.shell(&format!("rm -r p cache; {kill} & $WAGER build p.pas && wait")).succeeds();
        assert!(office.0.read("p") == expected);
    }
}

#[test]
fn it_ends_when_idle_or_too_large() {
    for limit in ["WAGER_RESIDENT_SECONDS=1", "WAGER_RESIDENT_MEGABYTES=1"] {
        let office = Office::with(&[("p.pas", HELLO)]);
        office.shell(&format!("{limit} $WAGER run p.pas")).prints("hello\n");
        office.await_end();
        assert_eq!(fs::read_dir(office.folder()).unwrap().count(), 0);
    }
}

#[test]
fn it_ends_when_the_compiler_is_replaced() {
    let office = Office::with(&[("p.pas", HELLO)]);
    office.shell("cp $WAGER compiler && ./compiler build p.pas").succeeds();
    assert_eq!(office.residents().len(), 1);
    office.shell("cp $WAGER newer && mv newer compiler").succeeds();
    office.await_end();
}

#[test]
fn a_build_to_the_callers_own_stream_arrives_there() {
    let office = Office::with(&[("p.pas", HELLO)]);
    office
        .shell("ln -s /dev/stdout out && $WAGER build --emit=ir p.pas -o out")
        .succeeds()
        .mentions(&["main"]);
}

#[test]
fn a_usual_build_needs_neither_llvm_nor_a_linker() {
    let office =
        Office::with(&[("p.pas", "uses SysUtils, Classes; begin WriteLn(IntToStr(1)) end.")]);
    office.shell("PATH=/nowhere $WAGER build -g p.pas && ./p").prints("1\n");
    let maps = || fs::read_to_string(format!("/proc/{}/maps", office.residents()[0])).unwrap();
    assert!(!maps().contains("libLLVM"));
    office.shell("$WAGER build --emit=llvm p.pas").succeeds();
    assert!(maps().contains("libLLVM"));
}

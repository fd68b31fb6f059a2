//! `--fpc-source` with made-up libraries of each version.

use crate::workshop::{HELLO, Workshop};

const TELLER: &str = "{$macro on} begin
    WriteLn({$I %FPCVERSION%}, ' ', FPC_FULLVERSION
        {$ifdef VER3_2}, ' 3.2'{$endif} {$ifdef VER3_2_4}, ' 3.2.4'{$endif} {$ifdef VER3_3}, ' 3.3'{$endif}
        {$if declared(SetTextAutoFlush)}, ' flush'{$endif} {$if declared(TMonitor)}, ' monitor'{$endif})
end.";

fn state_version(shop: &Workshop, folder: &str, version: &str) {
    shop.write(&format!("{folder}/rtl/objpas/typinfo.pp"), "");
    shop.write(&format!("{folder}/rtl/Makefile.fpc"), format!("[package]\nversion={version}\n"));
}

/// The folder stays the same, so nothing that a build remembers may outlast its version.
#[test]
fn the_sources_state_the_version() {
    let shop = Workshop::with(&[("p.pas", TELLER)]);
    let versions = [
        ("3.3.1", "3.3.1 30301 3.3 flush monitor\n"),
        ("3.2.2", "3.2.2 30202 3.2\n"),
        ("3.2.4-rc1", "3.2.4 30204 3.2 3.2.4 flush\n"),
        ("3.2.3", "3.2.3 30203 3.2 flush\n"),
    ];
    for (version, expected) in versions {
        state_version(&shop, "fpc-3.0.4", version);
        shop.wager("run p.pas --fpc-source=fpc-3.0.4").prints(expected);
    }
}

#[test]
fn a_build_script_can_state_it_too() {
    let shop = Workshop::with(&[
        ("fpc/rtl/objpas/typinfo.pp", ""),
        ("fpc/rtl/fpmake.pp", "begin\r\n    P.Version := '3.3.1';\r\nend."),
    ]);
    shop.wager("-iV --fpc-source fpc").prints("3.3.1\n");
}

#[test]
fn an_unknown_version_is_refused() {
    let shop = Workshop::with(&[("p.pas", HELLO)]);
    state_version(&shop, "fpc", "3.0.4");
    shop.wager("build p.pas --fpc-source=fpc").is_refused(&[
        "Makefile.fpc",
        "3.0.4",
        "3.2.4, 3.3.1",
    ]);
}

#[test]
fn option_files_see_the_version() {
    let shop = Workshop::with(&[
        ("p.pas", "begin WriteLn({$I which.inc}) end."),
        ("3.3.1/which.inc", "'main'"),
        ("options.cfg", "#ifdef VER3_3\n-Fi$fpcversion\n#endif\n"),
    ]);
    state_version(&shop, "fpc", "3.3.1");
    shop.wager("run p.pas @options.cfg --fpc-source=fpc").prints("main\n");
}

#[test]
fn a_package_is_searched_from_its_version_on() {
    let shop = Workshop::with(&[
        ("p.pas", "uses Later; begin WriteLn(Answer) end."),
        (
            "fpc/packages/fcl-yaml/src/later.pp",
            "unit Later; interface const Answer = 42; implementation end.",
        ),
    ]);
    state_version(&shop, "fpc", "3.3.1");
    shop.wager("run p.pas --fpc-source=fpc").prints("42\n");
    state_version(&shop, "fpc", "3.2.4");
    shop.wager("run p.pas --fpc-source=fpc").is_refused(&["cannot find the unit `Later`"]);
}

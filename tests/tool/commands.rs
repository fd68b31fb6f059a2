//! `build`, `run`, `check` and `targets`, and the forms that messages take.

use crate::workshop::{HELLO, Workshop};

const MISSING_OPERAND: &str = "var X: Integer;\nbegin\n  X := 1 + ;\nend.\n";

#[test]
fn the_output_lies_beside_the_source_unless_named() {
    let shop = Workshop::with(&[("src/hello.pas", HELLO)]);
    shop.shell("$WAGER build src/hello.pas && src/hello").prints("hello\n");
    shop.shell("$WAGER build src/hello -o other && ./other").prints("hello\n");
}

#[test]
fn run_passes_on_arguments_input_and_status() {
    let program =
        "var S: string; begin ReadLn(S); Write(S, ParamStr(1), ParamStr(2)); Halt(7) end.";
    let finished =
        Workshop::with(&[("p.pas", program)]).shell("echo in | $WAGER run p.pas -- -O2 @x");
    assert_eq!((finished.status, &*finished.stdout), (Some(7), "in-O2@x"));
}

#[test]
fn check_writes_nothing_and_takes_units() {
    let shop = Workshop::with(&[
        ("p.pas", HELLO),
        ("u.pas", "unit U; interface implementation begin X end."),
    ]);
    shop.shell("$WAGER check p.pas && ls").prints("p.pas\nu.pas\n");
    shop.wager("check u.pas").is_refused(&["u.pas:1:40"]);
}

#[test]
fn the_output_is_never_a_source() {
    let shop = Workshop::with(&[("p.pas", "{$I body.inc}"), ("body.inc", HELLO)]);
    shop.shell("ln -s p.pas link").succeeds();
    for output in ["p.pas", "./body.inc", "link"] {
        shop.wager(&format!("build p.pas -o {output}")).is_refused(&["would overwrite the source"]);
    }
    assert_eq!(shop.read("body.inc"), HELLO.as_bytes());
}

#[test]
fn a_failed_build_leaves_the_old_output() {
    let shop = Workshop::with(&[("p.pas", MISSING_OPERAND), ("p", "old")]);
    shop.wager("build p.pas").is_refused(&["p.pas:3:12", "X := 1 + ;"]);
    shop.write("p.pas", "procedure Gone; external; begin Gone end.");
    shop.wager("build p.pas").is_refused(&["Gone"]);
    assert_eq!(shop.read("p"), b"old");
}

#[test]
fn missing_things_are_named() {
    let shop = Workshop::with(&[("p.pas", "uses SysUtlis; begin end."), ("q.pas", HELLO)]);
    shop.wager("build absent.pas").is_refused(&["cannot read absent.pas"]);
    shop.wager("build p.pas").is_refused(&["SysUtlis", "did you mean `sysutils`"]);
    shop.wager("build q.pas -o absent/q").is_refused(&["cannot write absent/q"]);
    shop.wager("build q.pas --fpc-source=absent").is_refused(&["--fpc-source", "absent"]);
    shop.wager("build q.pas --target=z80").is_refused(&["z80", "esp32c3"]);
}

#[test]
fn targets_are_listed() {
    let listing = Workshop::with(&[]).wager("targets").succeeds().stdout;
    let names: Vec<_> = listing.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, target::Target::all().iter().map(|it| it.name).collect::<Vec<_>>());
}

#[test]
fn json_messages_hold_their_place() {
    let finished =
        Workshop::with(&[("p.pas", MISSING_OPERAND)]).wager("check --message-format=json p.pas");
    let place = r#""place":{"column":12,"end_column":13,"end_line":3,"file":"p.pas","line":3}"#;
    let message = r#""message":"expected an expression, found `;`""#;
    let expected =
        format!("{{\"hint\":null,\"labels\":[],{message},{place},\"severity\":\"error\"}}");
    assert!(finished.stdout.lines().any(|line| line == expected), "{finished:?}");
}

#[test]
fn warnings_can_be_muted_or_made_errors() {
    let shop = Workshop::with(&[]);
    let check = |directive: &str, flags: &str| {
        shop.write(
            "p.pas",
            format!("procedure Old; deprecated; begin end; {directive} begin Old end."),
        );
        shop.wager(&format!("check {flags} p.pas"))
    };
    assert!(check("", "").succeeds().stderr.starts_with("warning: "));
    for (directive, flags) in [
        ("{$warn symbol_deprecated off}", "-Sew"),
        ("{$warnings off}", ""),
        ("", "-vm5043"),
        ("", "-v0"),
    ] {
        assert_eq!(check(directive, flags).succeeds().stderr, "");
    }
    check("", "-Sew").is_refused(&["deprecated"]);
    check("{$warn 5043 error}", "").is_refused(&["deprecated"]);
}

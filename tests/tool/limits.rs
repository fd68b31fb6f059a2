//! Past a limit the refusal is clear, under a cap on memory and processor time. Within it, the
//! program builds. A build that cannot finish leaves the old output whole.

use crate::workshop::{Finished, HELLO, Workshop};

fn run_capped(source: &str) -> Finished {
    let shop = Workshop::with(&[("p.pas", source)]);
    shop.shell("ulimit -v 4000000; ulimit -t 120; RAYON_NUM_THREADS=2 $WAGER run p.pas")
}

fn wrapped(open: &str, core: &str, close: &str, depth: usize) -> String {
    format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
}

fn nested_programs(depth: usize) -> [String; 5] {
    let program = |declarations: &str, body: &str| {
        format!("var X: Integer; {declarations} begin X := 1; {body} end.")
    };
    [
        program("", &format!("Write({})", wrapped("(", "X", ")", depth))),
        program("", &format!("Write({})", wrapped("- - ", "X", "", depth / 2))),
        program("", &wrapped("begin ", "Write(X)", " end", depth)),
        program("", &wrapped("if X = 0 then Halt(1) else ", "Write(X)", "", depth)),
        program(
            &format!("type T = {};", wrapped("array[0..0] of ", "Byte", "", depth)),
            "Write(SizeOf(T))",
        ),
    ]
}

#[test]
fn deep_nesting_builds_within_the_limit() {
    nested_programs(1_900).iter().for_each(|program| run_capped(program).prints("1"));
}

#[test]
fn deeper_nesting_is_refused() {
    let routines = wrapped("procedure P; ", "", "begin end; ", 100_000) + "begin end.";
    for program in nested_programs(100_000).into_iter().chain([routines]) {
        run_capped(&program).is_refused(&["nested more than"]);
    }
    run_capped(&format!("{{$if {}}}{{$endif}}{HELLO}", wrapped("(", "true", ")", 100_000)))
        .is_refused(&["nested too deeply"]);
}

#[test]
fn operators_in_one_expression_are_limited() {
    let sum =
        |terms| format!("var X: LongInt; begin X := 1; Write(0{}) end.", " + X".repeat(terms));
    run_capped(&sum(19_000)).prints("19000");
    run_capped(&sum(1_000_000)).is_refused(&["more than 20000 operators"]);
}

#[test]
fn generated_code_may_be_long() {
    let arms = wrapped("if X = 0 then Halt(1) else ", "Write(X)", "", 19_000);
    run_capped(&format!("var X: Integer; begin X := 1; {arms} end.")).prints("1");
    let literals = " + 'ab'".repeat(50_000);
    run_capped(&format!("{{$H+}} const S = ''{literals}; begin Write(Length(S)) end."))
        .prints("100000");
}

#[test]
fn includes_and_macros_cannot_go_on_for_ever() {
    run_capped("{$I p.pas}").is_refused(&["nested more than 64 deep"]);
    run_capped("{$macro on}{$define A := A} begin A end.")
        .is_refused(&["nested more than 64 deep"]);
    let doubling: String =
        (1..60).map(|n| format!("{{$define M{n} := M{0} M{0}}}", n - 1)).collect();
    run_capped(&format!("{{$macro on}}{{$define M0 := ;}}{doubling} begin M59 end."))
        .is_refused(&["macros expand to more"]);
}

#[test]
fn generics_cannot_grow_for_ever() {
    let program = "{$mode delphi} type TBox<T> = class Inner: TBox<TBox<T>>; end; var B: TBox<Byte>; begin end.";
    run_capped(program).is_refused(&["p.pas:1:", "without end"]);
}

#[test]
fn a_type_cannot_outgrow_the_address_space() {
    let program = "type T = array[LongInt, LongInt, LongInt] of Int64; var V: T; begin end.";
    run_capped(program).is_refused(&["p.pas:1:", "too large"]);
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    run_capped(&format!("begin {} end.", "?; ".repeat(100_000))).is_refused(&["too many errors"]);
}

/// A cap on file size stands in for a full disk: writes fail, or their signal kills the build.
#[test]
fn a_full_disk_or_a_kill_leaves_the_old_output() {
    let shop = Workshop::with(&[("p.pas", HELLO), ("p", "old")]);
    for signal_handling in ["trap '' XFSZ;", ""] {
        let finished = shop
            .shell(&format!("{signal_handling} ulimit -f 8; WAGER_CACHE=cache $WAGER build p.pas"));
        assert_ne!(finished.status, Some(0));
        assert_eq!(shop.read("p"), b"old");
    }
    shop.wager("build p.pas -o /dev/full").is_refused(&["No space left"]);
    shop.shell("WAGER_CACHE=cache $WAGER build p.pas && ./p").prints("hello\n");
}

#[test]
fn two_builds_may_write_one_output() {
    let shop = Workshop::with(&[("p.pas", HELLO)]);
    shop.shell("$WAGER build p.pas & $WAGER build -O1 p.pas && wait $! && ./p").prints("hello\n");
}

//! Operations on ordinals near the ends of their ranges, under each check switch. Each prints its
//! result, or the class of the exception.

use std::fmt::Write;

use crate::comparison::compare_with_fpc;
use crate::program::{DOUBTFUL, Program, quoted};
use crate::random::Random;

const CASES: usize = 300;

const SWITCHES: [&str; 5] =
    ["{$R+}{$Q-}", "{$R-}{$Q+}", "{$R+}{$Q+}", "{$R+}{$Q+}{$B+}", "{$R+}{$Q-}"];

#[rustfmt::skip]
const INTEGERS: [&str; 13] = [
    "Byte", "ShortInt", "Word", "SmallInt", "LongWord", "LongInt", "QWord", "Int64", "QWord", "Int64",
    "TDigit", "TOffset", "TLarge",
];
const OTHERS: [&str; 6] = ["AnsiChar", "WideChar", "Boolean", "TShade", "TDim", "TLetter"];
const CONSTANTS: [&str; 9] =
    ["1", "2", "-1", "100", "255", "70000", "2147483647", "4294967295", "High(Int64)"];

/// `A`, `B` and `C` are integers, and `X` is another ordinal. `<o>` is an operator, `<c>` a
/// constant, and `<C>` the type of `C`.
#[rustfmt::skip]
const STATEMENTS: [&str; 47] = [
    "Write(A <o> B)", "Write(A <o> B)", "Write(A <o> B)", "C := A <o> B; Write(C)", "C := A <o> B; Write(C)",
    "Write(A <o> <c>)", "Write(<c> <o> A)", "C := A <o> <c>; Write(C)", "Write(A <o> B <o> C)",
    "Write(A <=> B)", "Write(A <=> <c>)", "Write((A = 0) or (A <o> B > 0))",
    "C := A; Write(C)", "Write(<C>(A))", "Write(-A)", "Write(not A)", "C := -A; Write(C)",
    "Write(A shl (B and 15))", "C := A shr 1; Write(C)", "C := A shl 4; Write(C)",
    "Inc(A); Write(A)", "Dec(A); Write(A)", "Inc(A, B); Write(A)", "Dec(A, B); Write(A)", "Inc(A, <c>); Write(A)",
    "Write(Succ(A))", "Write(Pred(A))", "Write(Abs(A))", "Write(Sqr(A))",
    "Write(Ord(Succ(X)))", "Write(Ord(Pred(X)))", "Inc(X); Write(Ord(X))", "Dec(X, A); Write(Ord(X))",
    "C := Ord(X); Write(C)", "Write(Ord(Chr(A)))",
    "Write(PtrUInt(@Table[A]) - PtrUInt(@Table))", "Write(PtrUInt(@Numbers[A]) - PtrUInt(Numbers))",
    "Write(PtrUInt(@Text[A]) - PtrUInt(Text))", "Write(PtrUInt(@Short[A]) - PtrUInt(@Short))",
    "Write(OffsetIn(Numbers, A))",
    "Write(A in [1, 5..9, 255])", "Write(A in Digits)", "Write(Passed<C>(A))",
    "ShowAny([A])", "ShowAny([A <o> B])",
    "for C := A to B do begin Write(C); Break end", "case A of 0: Write(0); 1..5: Write(1); else Write(2) end",
];

#[test]
fn behave_as_under_fpc() {
    compare_with_fpc(0..1, program);
}

fn program(seed: u64) -> Program {
    let mut random = Random::new(seed);
    let mode = random.pick(&["objfpc", "objfpc", "delphi"]);
    let mut text = format!("{{$mode {mode}}}{{$H+}}\n{}", include_str!("checks.inc"));
    for (index, ty) in INTEGERS.iter().enumerate() {
        if !INTEGERS[..index].contains(ty) {
            writeln!(text, "function Passed{ty}(V: {ty}): {ty}; begin Result := V end;").unwrap();
        }
    }
    let mut calls = String::new();
    for number in 0..CASES {
        let (switches, statement) = (random.pick(&SWITCHES), random.pick(&STATEMENTS));
        let [a, b, c] = integer_types(switches, &mut random);
        // Unchecked, an index out of range has no defined effect.
        let switches = if statement.contains("[A") { "{$R+}{$Q-}" } else { switches };
        let x = random.pick(&OTHERS);
        let statement = expand(statement, &mut random).replace("<C>", c);
        let variables = format!("A: {a}; B: {b}; C: {c}; X: {x};");
        let title = quoted(format!("{switches} {variables} {statement}:"));
        let start =
            format!("A := {a}(Pick(I, Low(A), High(A))); B := {b}(Pick(J, Low(B), High(B)));");
        let rest = "C := High(C); if Odd(I) then X := Low(X) else X := High(X);";
        writeln!(text, "{{$R-}}{{$Q-}}{{$B-}} procedure Case{number}(I, J: Byte); var {variables}")
            .unwrap();
        writeln!(
            text,
            "begin {start} {rest} Pause; {switches} Pause;\n{statement}; {DOUBTFUL}\nend;"
        )
        .unwrap();
        writeln!(calls, "Run({title}, TCase(@Case{number}));").unwrap();
    }
    Program::new(format!("{text}begin\nPrepare;\n{calls}end.\n"))
}

/// No subrange is assigned to without range checks.
fn integer_types(switches: &str, random: &mut Random) -> [&'static str; 3] {
    let assigned = &INTEGERS[..INTEGERS.len() - if switches.contains("R+") { 0 } else { 3 }];
    [random.pick(assigned), random.pick(&INTEGERS), random.pick(assigned)]
}

fn expand(statement: &str, random: &mut Random) -> String {
    let holes: [(&str, &[&str]); 3] = [
        ("<o>", &["+", "-", "*", "+", "-", "*", "div", "mod", "and", "or", "xor"]),
        ("<=>", &["=", "<", ">="]),
        ("<c>", &CONSTANTS),
    ];
    let mut statement = statement.to_owned();
    for (hole, choices) in holes {
        while statement.contains(hole) {
            statement = statement.replacen(hole, random.pick(choices), 1);
        }
    }
    statement
}

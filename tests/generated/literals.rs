//! Constant text goes into every type that holds text, under each mode, code page and string mode.
//! The program prints the bytes and the code page that arrive.

use crate::comparison::compare_with_fpc;
use crate::program::{DOUBTFUL, Program, quoted};
use crate::random::Random;

const CASES: usize = 400;

const MODES: [&str; 9] = [
    "{$mode objfpc}{$H+}",
    "{$mode objfpc}{$H+}",
    "{$mode objfpc}",
    "{$mode objfpc}{$H+}{$modeswitch unicodestrings}",
    "{$mode fpc}",
    "{$mode delphi}",
    "{$mode delphiunicode}",
    "{$mode tp}",
    "{$mode macpas}",
];

/// What starts the file, an option, and whether the file is in UTF-8.
const CODE_PAGES: [(&str, Option<&str>, bool); 8] = [
    ("", None, true),
    ("", None, false),
    ("\u{FEFF}", None, true),
    ("{$codepage utf8}", None, true),
    ("", Some("-FcUTF8"), true),
    ("{$codepage cp1252}", None, false),
    ("{$codepage cp866}", None, false),
    ("", Some("-Fccp1251"), false),
];

const ASCII: [&str; 6] = ["'a'", "'xyz'", "''", "#65", "#9", "#$0041"];
const CODES: [&str; 8] =
    ["#$E9", "#$E9#$E7", "#$C3#$A9", "#255", "#$00E9", "#$20AC", "#1078", "#$1F600"];
const UTF8: [&str; 5] = ["'é'", "'déjà'", "'€'", "'жук'", "'😀'"];
const SINGLE_BYTES: [&[u8]; 3] = [b"'\xE9'", b"'d\xE9j\xE0'", b"'\x80\xA6'"];

/// Each type, and the routine of `showing.pas` that prints it. fpc puts garbage into typed
/// constants of the last four, so they get none.
const TYPES: [(&str, &str); 16] = [
    ("ShortString", "ShowShort"),
    ("TBrief", "ShowShort"),
    ("AnsiString", "ShowAnsi"),
    ("AnsiString", "ShowAnsi"),
    ("UTF8String", "ShowAnsi"),
    ("RawByteString", "ShowAnsi"),
    ("TWestern", "ShowAnsi"),
    ("TCyrillic", "ShowAnsi"),
    ("UnicodeString", "ShowUnicode"),
    ("WideString", "ShowWide"),
    ("AnsiChar", "ShowChar"),
    ("WideChar", "ShowWideChar"),
    ("PAnsiChar", "ShowPointer"),
    ("PWideChar", "ShowWidePointer"),
    ("TLetters", "ShowLetters"),
    ("TWideLetters", "ShowWideLetters"),
];

/// Declarations and statements. `<e>` and `<f>` are texts, `<R>` is a resource string, `<T>` is a
/// type, and `<S>` shows it.
const USES: [(&str, &str); 19] = [
    ("var V: <T>;", "V := <e>; <S>(V)"),
    ("var V: <T>;", "V := <e>; <S>(V)"),
    ("const C = <e>; var V: <T>;", "V := C; <S>(V)"),
    ("const C: <T> = <e>;", "<S>(C)"),
    ("const C: <T> = <e>;", "<S>(C)"),
    ("const C: array[0..1] of <T> = (<e>, <f>);", "<S>(C[0]); <S>(C[1])"),
    ("procedure Take(V: <T>); begin <S>(V) end;", "Take(<e>)"),
    ("procedure Take(V: <T> = <e>); begin <S>(V) end;", "Take"),
    ("var V: <T>;", "V := <T>(<e>); Write(Length(V))"),
    ("var V: <T>;", "V := <e>; V := V + (#122<f>); <S>(V)"),
    ("var V: <T>;", "V := <e>; Write(V = <e>, V < <f>)"),
    ("var V: string;", "V := <e>; ShowAny([V])"),
    ("var V: <T>;", "ShowAnsi(<R>); V := <R>; <S>(V)"),
    ("const C: AnsiString = <R>;", "ShowShort(C)"),
    ("const C = <e>;", "Write(Length(C), ' ', Length(<f>))"),
    ("const C = <e>;", "Write(C = <f>, C < <f>)"),
    ("", "ShowAny([<e>])"),
    ("", "Write(<e>)"),
    ("var V: <T>;", "V := <e>; case V of <f>: Write(1); else Write(0) end"),
];

#[test]
fn behave_as_under_fpc() {
    compare_with_fpc(0..2, program);
}

fn program(seed: u64) -> Program {
    let mut random = Random::new(seed);
    let (start, option, is_utf8) = CODE_PAGES[(seed as usize * 3 + 2) % CODE_PAGES.len()];
    let (mode, manager) = (random.pick(&MODES), random.pick(&["", "cwstring, "]));
    let heading = format!("{start}{mode}{{$modeswitch defaultparameters}} uses {manager}showing;");
    let (mut text, mut calls) = (heading.into_bytes(), String::new());
    for number in 0..CASES {
        let line = case(number, &mut random, is_utf8);
        calls += &format!("Write({}); Case{number}; WriteLn; {DOUBTFUL}\n", quoted(&line));
        text.extend([b"\n", &line[..], DOUBTFUL.as_bytes()].concat());
    }
    text.extend(format!("\nbegin\n{calls}end.\n").bytes());
    let program = Program::new(text).with_file("showing.pas", include_str!("showing.pas"));
    option.into_iter().fold(program, Program::with_option)
}

/// A routine, on one line. A resource string cannot be local, and stands before it.
fn case(number: usize, random: &mut Random, is_utf8: bool) -> Vec<u8> {
    let (declarations, statements) = random.pick(&USES);
    let is_constant = declarations.starts_with("const C:");
    let (ty, show) = random.pick(&TYPES[..TYPES.len() - if is_constant { 4 } else { 0 }]);
    let rule = format!("procedure Case{number}; {declarations} begin {statements} end;");
    let rule =
        if rule.contains("<R>") { format!("resourcestring <R> = <e>; {rule}") } else { rule };
    let line = rule.replace("<T>", ty).replace("<S>", show).replace("<R>", &format!("R{number}"));
    let line = replace(line.as_bytes(), b"<e>", &expression(random, is_utf8));
    replace(&line, b"<f>", &expression(random, is_utf8))
}

/// Only a wide piece is joined with `+`: fpc drops the code page of a sum of narrow ones.
fn expression(random: &mut Random, is_utf8: bool) -> Vec<u8> {
    let mut text = piece(random, is_utf8).to_vec();
    for _ in 0..random.pick(&[0, 0, 1, 1, 2]) {
        let next = piece(random, is_utf8);
        if !(text.ends_with(b"'") && next.starts_with(b"'")) {
            text.extend(next);
        }
    }
    text.extend(random.pick(&["", "", "", "", " + #$00E9", " + 'a'#1078"]).bytes());
    text
}

fn piece(random: &mut Random, is_utf8: bool) -> &'static [u8] {
    match random.below(3) {
        0 => random.pick(&ASCII).as_bytes(),
        1 => random.pick(&CODES).as_bytes(),
        _ if is_utf8 => random.pick(&UTF8).as_bytes(),
        _ => random.pick(&SINGLE_BYTES),
    }
}

fn replace(text: &[u8], hole: &[u8], filling: &[u8]) -> Vec<u8> {
    match text.windows(hole.len()).position(|window| window == hole) {
        Some(at) => {
            [&text[..at], filling, &replace(&text[at + hole.len()..], hole, filling)].concat()
        }
        None => text.to_vec(),
    }
}

//! Sources as editors, other systems and old tools save them.

use std::process::Command;

use crate::workshop::{HELLO, WAGER, Workshop};

const PROGRAM: &str =
    "program P;\n// a comment\n{$define A}\nbegin\n  {$ifdef A} WriteLn('hello'); {$endif}\nend.\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn line_endings_and_byte_order_marks_change_nothing() {
    let shop = Workshop::with(&[]);
    let variants = [
        PROGRAM.replace('\n', "\r\n").into_bytes(),
        PROGRAM.replace('\n', "\r").into_bytes(),
        format!("\u{FEFF}{PROGRAM}").into_bytes(),
        utf16(PROGRAM, u16::to_le_bytes),
        utf16(PROGRAM, u16::to_be_bytes),
    ];
    for variant in variants {
        shop.write("p.dpr", variant);
        shop.wager("run p.dpr").prints("hello\n");
    }
}

#[test]
fn ctrl_z_ends_a_file() {
    let shop =
        Workshop::with(&[("p.lpr", "{$I a}\r\nend.\x1A"), ("a.inc", "begin Write(1)\r\n\x1Ajunk")]);
    shop.wager("run p.lpr").prints("1");
}

#[test]
fn windows_1252_text_keeps_its_bytes() {
    let shop = Workshop::with(&[]);
    shop.write(
        "p.pas",
        b"{ caf\xE9 } const S = '\xE9\x80'; begin Write(Length(S), Ord(S[2]):4) end.",
    );
    shop.wager("run p.pas").prints("2 128");
    shop.write("p.pas", b"begin { caf\xE9 } Oops end.");
    shop.wager("check p.pas").is_refused(&["p.pas:1:16", "café"]);
}

#[test]
fn names_match_in_any_case_and_with_backslashes() {
    let shop = Workshop::with(&[
        (
            "Mes Données/Main.dpr",
            "uses tools, Far in '..\\SHARED\\far.pas'; begin Write(A, B) end.",
        ),
        ("Mes Données/TOOLS.PAS", "unit Tools; interface {$I inc\\Consts.INC} implementation end."),
        ("Mes Données/Inc/consts.inc", "const A = 1;"),
        ("shared/Far.pas", "unit Far; interface {$I 'two words.inc'} implementation end."),
        ("shared/Two Words.inc", "const B = 2;"),
    ]);
    shop.run(Command::new(WAGER).args(["run", "Mes Données/Main.dpr"])).prints("12");
}

#[test]
fn what_is_not_source_is_refused_with_its_cause() {
    let shop = Workshop::with(&[("empty.pas", ""), ("folder.pas/a", "")]);
    shop.write("wide.pas", &utf16(HELLO, u16::to_le_bytes)[2..]);
    shop.wager("check wide.pas").is_refused(&["UTF-16 without a BOM"]);
    shop.wager("check empty.pas").is_refused(&["the end of the file"]);
    shop.wager("check folder.pas").is_refused(&["the folder folder.pas"]);
}

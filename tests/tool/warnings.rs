//! Each warning comes for its mistake, and its name or number turns it off.

use crate::workshop::Workshop;

/// The name for `{$warn}`, a part of the message, and a program in Delphi mode that earns it.
const WARNINGS: [(&str, &str, &str); 19] = [
    ("5025", "`X` is never used", "procedure P; var X: Byte; begin end; begin end."),
    ("5025", "`X` is never used", "var X: Byte; procedure P; begin end; begin P end."),
    (
        "5027",
        "`X` is set, but never read",
        "var X: Byte; procedure P; begin X := 1 end; begin end.",
    ),
    (
        "5061",
        "`X` is read, but never set",
        "var X: Byte; procedure P; begin Write(X) end; begin end.",
    ),
    ("5036", "`X` is read before", "var X: Byte; procedure P; begin end; begin X := not X end."),
    (
        "5036",
        "`X` is read before",
        "procedure P; var X: Byte; begin for X := 1 to X do end; begin end.",
    ),
    ("5089", "`S` is read before", "procedure P; var S: string; begin Write(S) end; begin end."),
    ("5033", "`F` is never set", "function F: Byte; begin end; begin end."),
    ("5043", "deprecated", "const C = 1 deprecated; begin Write(C) end."),
    ("5044", "platform", "const C = 1 platform; begin Write(C) end."),
    (
        "4046",
        "`M` is abstract",
        "type T = class procedure M; virtual; abstract; end; begin T.Create end.",
    ),
    (
        "3057",
        "hides",
        "type T = class function ToString: string; virtual; abstract; end; begin end.",
    ),
    ("4110", "outside the range", "var X: Byte; begin X := 256; Write(X) end."),
    (
        "4040",
        "not related",
        "type A = class end; B = class end; var X: A = nil; begin B(X).Free end.",
    ),
    ("4125", "range is empty", "begin Write(ParamCount in [9..7]) end."),
    ("4090", "stands for `nil`", "var P: Pointer; begin P := 0; FreeMem(P) end."),
    ("6018", "can never run", "const Verbose = False; begin if Verbose then Write(1) end."),
    (
        "7098",
        "taken as 4 bytes",
        "{$asmmode intel} procedure P; assembler; asm bt [rdi], 1 end; begin end.",
    ),
    (
        "overlooked",
        "lets this pass",
        "{$interfaces corba} type I = interface end; begin Write(TObject.Create is I) end.",
    ),
];

fn messages(flags: &str, program: &str) -> String {
    let shop = Workshop::with(&[("p.pas", program)]);
    shop.wager(&format!("check -Mdelphi {flags} p.pas")).succeeds().stderr
}

#[test]
fn each_warning_comes_and_can_be_turned_off() {
    for (name, text, program) in WARNINGS {
        assert!(messages("", program).contains(text), "{program}");
        assert_eq!(messages("", &format!("{{$warn {name} off}} {program}")), "");
    }
}

#[test]
fn an_unknown_mode_is_named() {
    assert!(messages("", "{$mode modula} begin end.").to_lowercase().contains("mode `modula`"));
}

#[test]
fn a_global_may_be_set_by_any_routine_or_through_its_address() {
    for program in [
        "var X: Byte; procedure P; begin X := 1 end; begin P; Write(X) end.",
        "var X: Byte; const P: PByte = @X; begin P^ := 1; Write(X) end.",
        "var X: Byte; Y: Char absolute X; begin Y := 'a'; Write(X) end.",
        "var X: Byte; procedure P<T>; begin X := SizeOf(T) end; begin Write(X) end.",
    ] {
        assert_eq!(messages("", program), "", "{program}");
    }
}

#[test]
fn flow_analysis_follows_every_path() {
    let function = |body: &str| {
        let heading = "function F(A: Byte): Byte; label 1, 2;";
        messages("-Oodfa", &format!("{heading} begin {body} end; begin end."))
    };
    for body in [
        "if A > 0 then Result := 1",
        "for A := 1 to A do Result := 1",
        "goto 1; Result := 1; 1:",
        "repeat if A = 0 then Break; Result := 1 until True",
    ] {
        assert!(function(body).contains("not set on every path"), "{body}");
    }
    for body in [
        "if A > 0 then Result := 1 else Halt",
        "for A := 1 to 2 do Result := A",
        "case A > 0 of False: Result := 0; True: Result := 1 end",
        "goto 2; 1: Exit(Result + 1); 2: Result := 1; goto 1",
        "while True do if A > 0 then Exit(A)",
    ] {
        assert_eq!(function(body), "", "{body}");
    }
}

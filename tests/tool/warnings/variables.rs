//! Which uses count as reading or setting a variable.

use super::{assert_silent, messages};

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

#[test]
fn a_use_counts_though_it_leaves_no_code() {
    assert_silent(&[
        "procedure P; var X: Byte; begin X := 1; Assert(X = 1) end; begin end.",
        "function F(out X: Byte): Boolean; begin X := 1; F := True end;
         procedure P; var X: Byte; begin Assert(F(X)); Write(X) end; begin end.",
        "{$warn 6018 off} function F: Byte; begin if False then Exit(1) end; begin end.",
        "procedure P; var X: Byte; begin X := 1; Write(TypeInfo(X) = nil) end; begin end.",
        "procedure P; var E: TObject; begin try except on E: TObject do end end; begin end.",
    ]);
}

#[test]
fn what_fpc_takes_for_a_use_is_one() {
    assert_silent(&[
        "procedure P; var S: string; begin Str(1, S) end; begin end.",
        "procedure P; var S: string; begin Read(S) end; begin end.",
        "procedure P(T: string); var S: string; begin S := T + T end; begin end.",
        "procedure P; var C: Char; begin for C in 'ab' do Write(1) end; begin end.",
        "procedure Q(constref X: Byte); begin end; procedure P; var X: Byte; begin Q(X) end; begin end.",
        "type T = class F: Byte end; procedure P; var X: T; begin Write(@X.F = nil) end; begin end.",
        "var S: ShortString; begin S := 'a' end.",
        "procedure P(A: Byte; B: PByte); begin end; var X: Byte; begin P(X, @X) end.",
        "var S: string; procedure P; begin Write(S) end; begin end.",
        "var S: string; procedure P; begin S := 'a' end; begin end.",
    ]);
}

#[test]
fn the_switches_at_the_end_of_a_routine_count() {
    assert_silent(&[
        "function F: Byte; var X: Byte; begin {$warnings off} {$notes off} end; begin end.",
    ]);
}

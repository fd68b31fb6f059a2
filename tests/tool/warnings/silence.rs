//! Code that resembles a mistake, of which fpc says nothing; and its neighbours, which earn a warning.

use super::{assert_silent, messages};

const BASE: &str = "{$mode objfpc} type A = class procedure M(X: Byte); virtual; abstract; end;";

#[track_caller]
fn assert_warned(number: u32, programs: &[&str]) {
    for program in programs {
        assert!(messages("", program).contains(&format!("[{number}]")), "{program}");
    }
}

#[test]
fn assembler_may_use_any_local() {
    assert_silent(&["procedure P; var Spare: LongInt; begin asm nop end end; begin P end."]);
}

#[test]
fn methods_of_one_name_in_one_class_overload_and_hide_nothing() {
    let child = |members: &str| {
        let members = members.replace(");", "); virtual; abstract;");
        format!("{BASE} B = class(A) {members} end; begin end.")
    };
    assert_silent(&[
        &child("procedure M(X: Char); procedure M(X, Y: Byte);"),
        &child("procedure M(X: Char); procedure M(X: Byte) ; override; abstract;"),
    ]);
    assert_warned(
        3057,
        &[&child("procedure M(X: Char);"), &child("procedure M(X: Char); procedure M(X: Byte);")],
    );
}

#[test]
fn a_method_that_is_hidden_already_is_neither_hidden_again_nor_missed() {
    assert_silent(&[&format!(
        "{BASE} B = class(A) procedure M(X: Byte); reintroduce; end;
         C = class(B) procedure M(X: Byte); end;
         procedure B.M(X: Byte); begin end; procedure C.M(X: Byte); begin end;
         begin C.Create end."
    )]);
}

#[test]
fn a_marked_type_is_heeded_only_where_any_type_may_stand() {
    let with = |text: &str| format!("type T = class end deprecated; {text} begin end.");
    for text in [
        "function F(X: T): T; begin Result := Default(T) end;",
        "A = class(T) end; B = class of T; C = ^T; D = procedure(X: array of T);",
        "A = interface function G: T; property P: T read G; end;",
        "procedure P; begin try except on E: T do end end;",
    ] {
        assert_silent(&[&with(text)]);
    }
    for text in ["A = T;", "A = record F: T end;", "A = TArray<T>;", "const C: T = nil;"] {
        assert_warned(5043, &[&with(text)]);
    }
}

#[test]
fn text_changes_its_width_unremarked_where_nothing_is_lost_or_it_is_asked_for() {
    let with = |text: &str| {
        format!(
            "var U: UnicodeString; S: string; I: Byte; procedure P; begin {text}; Write(U, S, I) end; begin U := ''; S := ''; I := 0 end."
        )
    };
    for text in [
        "U := 'abc' + U",
        "S := string(U)",
        "U := PChar(S)",
        "Str(I, U); Val(U, I, I); WriteStr(U, S)",
    ] {
        assert_silent(&[&with(text)]);
    }
    assert_warned(4105, &[&with("S := U[1]"), &with("Insert(U, S, 1)"), &with("S := S + U")]);
    assert_warned(4104, &[&with("Write(U = S)"), &with("U := S[1]")]);
}

#[test]
fn a_comparison_is_judged_by_the_range_of_its_operand() {
    let with = |test: &str| {
        format!("var B: Byte = 0; R: 1..9 = 1; Q: QWord = 0; begin Write({test}, B, R, Q) end.")
    };
    for test in
        ["B = 255", "B > 0", "B - 1 < 0", "Integer(B) < 0", "R <> 5", "Length(ParamStr(0)) < 0"]
    {
        assert_silent(&[&with(test)]);
    }
    assert_warned(4044, &[&with("B = -1"), &with("R > 9"), &with("Q - 1 < 0")]);
    assert_warned(4045, &[&with("Q >= 0"), &with("R <> 0")]);
}

#[test]
fn code_is_unreachable_only_if_fpc_folds_the_condition() {
    let with =
        |text: &str| format!("const Debug = False; var X: Byte = 0; begin {text} Write(X) end.");
    for text in [
        "if Debug and (Random(2) = 0) then",
        "if GetTypeKind(Byte) = tkChar then",
        "if Debug then;",
    ] {
        assert_silent(&[&with(text)]);
    }
    for text in ["if (X > 0) and Debug then", "if SizeOf(X) = 1 then else", "while Debug do"] {
        assert_warned(6018, &[&with(text)]);
    }
}

#[test]
fn a_cast_of_a_constant_may_change_its_sign_but_not_drop_bits() {
    assert_silent(&["begin Write(Byte(-1), ShortInt(255), Integer($FFFFFFFF), QWord(-1)) end."]);
    assert_warned(
        4110,
        &["begin Write(Byte(300)) end.", "type E = (A, B); begin Write(Ord(E(2))) end."],
    );
}

#[test]
fn the_address_of_one_byte_steps_alike_in_every_mode() {
    assert_silent(&["{$mode objfpc} var S: string = 'ab'; begin FreeMem(@S[1] + 1) end."]);
}

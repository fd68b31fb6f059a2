//! Quick fixes.

use serde_json::json;

use crate::editor::{Editor, MODE, NONE, assert_has, items};

/// Applies the fix with this title, after which the file must have no error.
#[track_caller]
fn fix(editor: &mut Editor, marked: &str, title: &str) {
    let place = editor.place(marked);
    let params = json!({"range": {"start": place, "end": place}, "context": {"diagnostics": []}});
    let actions = editor.try_ask("codeAction", marked, params).unwrap();
    let action = items(&actions).iter().find(|it| it["title"] == title);
    editor.apply(&action.unwrap_or_else(|| panic!("no `{title}` in {actions:#}"))["edit"]);
    assert_eq!(editor.errors(), NONE);
}

#[test]
fn a_missing_unit_is_added_to_the_right_clause() {
    let own = ("own.pas", "unit Own; interface type TKind = (Plain); implementation end.");
    for (before, marked, unit, after) in [
        (
            "uses Math {$ifdef X}, Other{$endif}; begin IntToStr(1) end.",
            "‸IntToStr",
            "SysUtils",
            "Other{$endif}, SysUtils;",
        ),
        (
            "program A;\r\nMODE\r\nvar L: TStringList; begin end.",
            "TStr‸ingList",
            "Classes",
            "MODE\r\n\r\nuses\r\n  Classes;\r\nvar",
        ),
        ("begin WriteLn(Plain) end.", "‸Plain", "Own", "uses\n  Own;\n\nbegin"),
        (
            "unit A; interface var K: TKind; implementation end.",
            "‸TKind",
            "Own",
            "interface\n\nuses\n  Own; var",
        ),
        (
            "unit A; interface implementation begin Power(1, 2) end.",
            "‸Power",
            "Math",
            "implementation\n\nuses\n  Math; begin",
        ),
    ] {
        let mut editor = Editor::with(&[("a.pas", before), own]);
        fix(&mut editor, marked, &format!("Add `{unit}` to `uses`"));
        assert_has(&editor.text("a.pas"), &[&after.replace("MODE", MODE)]);
    }
}

#[test]
fn a_suggested_spelling_is_taken() {
    let mut editor = Editor::with(&[("a.pas", "var Total: Integer; begin Totl := 1 end.")]);
    fix(&mut editor, "‸Totl", "Change to `Total`");
    editor.replace("var", "uses SysUtil; var");
    fix(&mut editor, "‸SysUtil", "Change to `sysutils`");
}

#[test]
fn bodies_are_written_for_declared_routines() {
    let text = "unit A; MODE
interface
type
  TOuter = class
  type TInner = class procedure Run; cdecl; end;
  public
    procedure Done;
    constructor Create(Size: Integer = (1 + 2); const Name: string = 'a;b'); virtual;
    class function Count: Integer; static;
    procedure Left; virtual; abstract;
  end;
implementation
procedure TOuter.Done; begin end;
procedure TOuter.TInner.Run; cdecl; begin end;
end.";
    let mut editor = Editor::with(&[("a.pas", text)]);
    fix(&mut editor, "procedure ‸Done", "Write the 2 missing bodies");
    let written = "begin end;\n\nconstructor TOuter.Create(Size: Integer; const Name: string);\nbegin\n\nend;\n\n\
                   class function TOuter.Count: Integer;\nbegin\n\nend;\nprocedure TOuter.TInner";
    assert_has(&editor.text("a.pas"), &[written]);
    editor.replace("procedure TOuter.TInner.Run; cdecl; begin end;", "");
    fix(&mut editor, "‸Run", "Write the body of `Run`");
    editor.replace("implementation", "function Free(var X): Byte;\nimplementation");
    fix(&mut editor, "function ‸Free", "Write the body of `Free`");
}

#[test]
fn the_header_of_a_generics_method_suits_the_mode() {
    for (declaration, header) in [
        (
            "{$mode delphi} type TBox<K; V: class> = class procedure Put(Key: K); end;",
            "procedure TBox<K, V>.Put(Key: K);",
        ),
        (
            "MODE type generic TBox<T> = class procedure Put(Key: T); end;",
            "procedure TBox.Put(Key: T);",
        ),
        (
            "{$mode delphi} type TBox = class procedure Put<T: class>(Key: T); end;",
            "procedure TBox.Put<T>(Key: T);",
        ),
    ] {
        let mut editor = Editor::with(&[("a.pas", &format!("{declaration}\nbegin end."))]);
        fix(&mut editor, "‸Put", "Write the body of `Put`");
        assert_has(&editor.text("a.pas"), &[header]);
    }
}

#[test]
fn a_unit_is_added_where_it_upsets_nothing() {
    let own = (
        "own.pas",
        "unit Own; interface function Max(A, B: Byte): Byte; implementation function Max(A, B: Byte): Byte; begin Max := 0 end; end.",
    );
    for (before, marked, unit, after) in [
        ("uses Own; begin Max(1, 2); Power(1, 2) end.", "‸Power", "Math", "uses Math, Own;"),
        (
            "uses Own, {$ifdef UNIX} Types; {$else} Windows; {$endif} begin Math.Power(1, 2) end.",
            "‸Math",
            "Math",
            "uses Math, Own,",
        ),
        (
            "MODE uses Own; var S: string; begin S.ToUpper end.",
            "‸ToUpper",
            "SysUtils",
            "uses Own, SysUtils;",
        ),
        (
            "unit A; interface var L: TList; implementation uses Own, Classes; end.",
            "‸TList",
            "Classes",
            "uses Own; end.",
        ),
        (
            "unit A; interface var L: TList; implementation uses Classes; end.",
            "‸TList",
            "Classes",
            "implementation  end.",
        ),
    ] {
        let mut editor = Editor::with(&[("a.pas", before), own]);
        fix(&mut editor, marked, &format!("Add `{unit}` to `uses`"));
        assert_has(&editor.text("a.pas"), &[after]);
    }
    let user = ("user.pas", "unit User; interface uses A; type TUser = Byte; implementation end.");
    let mut editor =
        Editor::with(&[("a.pas", "unit A; interface var U: TUser; implementation end."), user]);
    let place = editor.place("‸TUser");
    let params = json!({"range": {"start": place, "end": place}, "context": {"diagnostics": []}});
    assert!(
        !editor.try_ask("codeAction", "‸TUser", params).unwrap().to_string().contains("Add `User`")
    );
}

#[test]
fn a_body_keeps_the_conditionals_of_its_header_and_no_others() {
    let text = "unit A; MODE interface type TA = class procedure Old;
        procedure New(N: {$ifdef CPU64} Int64 = 0 {$else} Byte = 1 {$endif}); virtual; {$ifdef WINDOWS} stdcall {$else} cdecl {$endif};
        end; implementation {$ifdef UNIX} procedure TA.Old; begin end; {$endif} // Old
        end.";
    let mut editor = Editor::with(&[("a.pas", text)]);
    fix(&mut editor, "‸New", "Write the body of `New`");
    let header = "// Old\n\nprocedure TA.New(N: {$ifdef CPU64} Int64 = 0 {$else} Byte = 1 {$endif}); \
                  {$ifdef WINDOWS} stdcall {$else} cdecl {$endif};\nbegin";
    assert_has(&editor.text("a.pas"), &[header]);
    let conventions = "; {$ifdef WINDOWS} stdcall; {$else} cdecl; {$endif}\n";
    editor.replace(" implementation", &format!("procedure Plain{conventions}implementation"));
    fix(&mut editor, "‸Plain", "Write the body of `Plain`");
    assert_has(&editor.text("a.pas"), &[&format!("procedure Plain{conventions}begin")]);
}

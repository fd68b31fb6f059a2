//! Errors and warnings for unsaved text.

use serde_json::json;

use crate::editor::{Editor, NONE, assert_has};

const TOOLS: &str = "unit Tools; MODE
interface
function Double(X: Integer): Integer;
implementation
var Calls: Integer;
function Double(X: Integer): Integer;
begin
  Inc(Calls);
  Result := 2 * X;
end;
procedure Other;
begin
  WriteLn(Double(1));
end;
end.";

const MAIN: &str = "program Main; uses Tools; begin WriteLn(Double(2)) end.";

fn editor() -> Editor {
    Editor::with(&[("tools.pas", TOOLS), ("main.pas", MAIN)])
}

#[test]
fn errors_come_and_go_with_the_text() {
    let mut editor = editor();
    assert_eq!(editor.errors(), NONE);
    editor.replace("2 * X", "2 * Y");
    assert_eq!(editor.errors(), ["Y: unknown identifier `Y`"]);
    editor.replace("Double(1)", "Double('a')");
    assert_eq!(editor.errors().len(), 2);
    editor.replace("2 * Y", "\n\n2 * X");
    assert_has(&editor.errors().join("\n"), &["'a': incompatible types"]);
    editor.replace("'a'", "1");
    assert_eq!(editor.errors(), NONE);
}

#[test]
fn warnings_follow_an_edit_of_a_body() {
    let mut editor = editor();
    editor.replace("Result := 2 * X;", "");
    assert_has(&editor.messages("tools.pas", 2).concat(), &["Double: ", "result"]);
    editor.replace("Inc(Calls);", "Result := X;");
    assert_eq!(editor.messages("tools.pas", 2), NONE);
    assert_has(&editor.messages("tools.pas", 3).concat(), &["Calls: ", "never used"]);
    editor.replace("Result := X;", "Inc(Calls); Result := Calls;");
    assert_eq!(editor.diagnostics("tools.pas").len(), 0);
}

#[test]
fn an_edit_shows_its_errors_in_other_files() {
    let mut editor = editor();
    editor.replace("function Double(X: Integer)", "function Double(X, Y: Integer)");
    assert_eq!(editor.messages("main.pas", 1).len(), 1);
    editor.close("tools.pas");
    assert_eq!(editor.messages("main.pas", 1), NONE);
    assert_eq!(editor.messages("tools.pas", 1), NONE);
}

#[test]
fn a_missing_unit_hides_only_what_it_may_declare() {
    let mut editor = editor();
    editor.replace("interface", "interface uses Nowhere;");
    editor.replace("Inc(Calls);", "Calls := 'x'; FromNowhere(Calls);");
    assert_has(
        &editor.errors().join("\n"),
        &["Nowhere: cannot find the unit", "'x': incompatible types"],
    );
    assert_eq!(editor.errors().len(), 2);
    assert_has(&editor.messages("tools.pas", 4).concat(), &["FromNowhere: ", "a missing unit"]);
    assert_has(&editor.hover("FromNowhere(‸Calls"), &["var Calls: Integer"]);
    editor.open_with("main.pas", "program Main; uses Tools; begin Unknown end.");
    assert_eq!(editor.errors(), ["Unknown: unknown identifier `Unknown`"]);
}

#[test]
fn half_written_code_does_not_blind_the_rest() {
    for unfinished in [
        "if",
        "begin",
        "for Calls :=",
        "Double(",
        "case Calls of",
        "try",
        "'open",
        "Calls.",
        "with",
    ] {
        let mut editor = editor();
        editor.replace("Double(1)", "Double(Missing)");
        editor.replace("Inc(Calls);", unfinished);
        assert_has(&editor.errors().join("\n"), &["Missing: unknown identifier"]);
        assert_has(&editor.hover("WriteLn(‸Double"), &["function Double(X: Integer)"]);
    }
}

#[test]
fn a_header_without_a_body_does_not_swallow_the_methods_after_it() {
    let text = "MODE type TA = class X: Byte; procedure One; procedure Two; end;
        procedure TA.One;
        procedure TA.Two; begin X := Missing end;
        begin end.";
    let errors =
        ["procedure: expected `begin`, found `procedure`", "Missing: unknown identifier `Missing`"];
    assert_eq!(Editor::with(&[("a.pas", text)]).errors(), errors);
}

#[test]
fn a_half_written_declaration_does_not_swallow_the_next() {
    let text = "unit A; MODE\ninterface\ntype\n{type}\n  TA = class\n{member}\n    procedure One(X: Byte);\n  end;
var\n{var}\n  G: TA;\nimplementation\nprocedure Zero; begin {statement} end;
procedure TA.One(X: Byte); begin G.One(Missing) end;\nend.";
    let mut editor = Editor::with(&[("a.pas", text)]);
    for (slot, whole) in [
        ("{type}", "TN = class(TObject) X: Byte; end;"),
        ("{type}", "TN = array[0..1] of procedure(A: Byte);"),
        ("{type}", "TN = (Up, Down);"),
        ("{member}", "Field: Byte;"),
        ("{member}", "function Two(A: Byte): Byte;"),
        ("{var}", "N: array of Byte;"),
        ("{statement}", "end; if G = nil then begin G.Free end;"),
    ] {
        for typed in (1..=whole.len()).map(|end| format!("{slot}{}", &whole[..end])) {
            editor.replace(slot, &typed);
            let errors = editor.errors().join("\n");
            assert!(
                errors.contains("Missing: unknown") && !errors.contains("unknown identifier `G`"),
                "after `{typed}`:\n{errors}"
            );
            editor.replace(&typed, slot);
        }
    }
}

#[test]
fn a_missing_body_is_told_whatever_the_other_bodies_hold() {
    let mut editor = Editor::with(&[(
        "a.pas",
        "procedure P; forward; procedure Q; begin if end; begin WriteLn(1)",
    )]);
    editor.replace("WriteLn(1)", "WriteLn(1) end.");
    editor.replace("if end", "end");
    assert_has(&editor.errors().concat(), &["P: `P()` is declared, but has no implementation"]);
    editor.replace(" end.", "");
    editor.replace("(1)", "(2)");
    assert_has(&editor.errors().concat(), &["found the end of the file"]);
}

#[test]
fn a_file_is_checked_when_it_leaves_or_joins_a_program() {
    let mut editor = editor();
    editor.replace("2 * X", "2 * Y");
    editor.open_with("part.inc", "const A = Missing;");
    editor.write("part.inc", "");
    assert_has(
        &editor.messages("part.inc", 3).concat(),
        &["no unit or program takes in this file"],
    );
    editor.open("main.pas");
    editor.replace("uses Tools;", "{$I part.inc}");
    assert_eq!(editor.messages("tools.pas", 1), ["Y: unknown identifier `Y`"]);
    let uri = editor.uri("part.inc");
    editor.wait(|it| it["params"]["uri"] == uri && it["params"]["diagnostics"][0]["severity"] == 1);
    assert_eq!(editor.messages("part.inc", 1), ["Missing: unknown identifier `Missing`"]);
}

#[test]
fn inactive_text_is_dimmed() {
    let mut editor = editor();
    editor.replace("Inc(Calls);", "{$ifdef WINDOWS} Beep; {$else} Inc(Calls); {$endif} {$if 1 > 2} A; {$elseif 1 > 3} B; {$endif}");
    let dimmed = editor.messages("tools.pas", 4);
    assert_eq!(
        dimmed,
        ["Beep;", "A;", "B;"].map(|it| format!("{it}: inactive with these defines"))
    );
    assert!(editor.diagnostics("tools.pas").iter().all(|it| it["tags"] == json!([1])));
}

#[test]
fn an_error_in_an_instance_goes_with_its_cause() {
    let text = "MODE type generic TSum<T> = class function Add(A: T): T; end;
        function TSum.Add(A: T): T; begin Result := A + A end;
        procedure Use; begin {here} end;
        begin Use end.";
    let mut editor = Editor::with(&[("a.pas", text)]);
    editor.replace("{here}", "specialize TSum<Boolean>.Create;");
    assert_has(&editor.errors().concat(), &["A + A: "]);
    editor.replace("Boolean", "Integer");
    assert_eq!(editor.errors(), NONE);
}

#[test]
fn a_file_that_changes_on_the_disk_is_read_again() {
    let mut editor = Editor::with(&[("main.pas", MAIN)]);
    assert_has(&editor.errors().concat(), &["Tools: cannot find the unit"]);
    editor.write("tools.pas", TOOLS.replace("MODE", crate::editor::MODE));
    // No one tells the server, which looks again in a pause.
    editor.wait(|it| it["params"]["diagnostics"] == json!([]));
    assert_eq!(editor.errors(), NONE);
}

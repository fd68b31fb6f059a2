//! Closures and inline declarations, whose scopes begin among statements.

use serde_json::json;

use crate::completion::check;
use crate::editor::{Editor, NONE, assert_has};

const TILL: &str = "program Till; {$mode delphi}
uses System.SysUtils, Classes;
type TStep = reference to function(Amount: Integer): Integer;
procedure Run(Opening: Integer);
begin
  {first}
  var Total := Opening;
  const Limit = 2.5;
  for var Turn := 1 to 3 do
  begin
    var Lines := TStringList.Create;
    var Step: TStep :=
      function(Amount: Integer): Integer
      var Doubled: Integer;
      begin
        {closure}
        Doubled := 2 * Amount;
        Inc(Total, Doubled + Lines.Count);
        Result := if Total > Limit then Total else 0;
      end;
    {loop}
    Step(Turn);
  end;
  begin
    var Lines := NameOf(Total);
    WriteLn(Lines);
  end;
  {last}
end;
begin
  Run(1);
end.";

fn editor() -> Editor {
    let mut editor = Editor::with(&[("till.pas", TILL)]);
    assert_eq!(editor.errors(), NONE);
    editor
}

#[test]
fn a_name_is_offered_from_its_declaration_to_the_end_of_its_block() {
    let editor = &mut editor();
    check(editor, "first", "‸", "Opening -Total -Limit -Turn -Lines -Amount");
    check(editor, "closure", "‸", "Amount Doubled Result Total Limit Turn Lines Opening");
    check(editor, "closure", "Lines.‸", "Count Add -Total");
    check(editor, "loop", "if ‸", "Step Lines Turn -Amount -Doubled");
    check(editor, "last", "‸", "Total Limit -Turn -Lines -Step");
    check(editor, "last", "var Other := To‸", "Total");
    check(editor, "last", "SysUtils.‸", "TProc IntToStr");
    check(editor, "last", "TThread.Queue(nil, procedure var Own: Byte; begin ‸ end);", "Own Total");
}

#[test]
fn hover_shows_the_inferred_type() {
    let mut editor = editor();
    assert_has(&editor.hover("Inc(‸Total"), &["Total: LongInt"]);
    assert_has(&editor.hover("var ‸Lines := TStr"), &["Lines: TStringList"]);
    assert_has(&editor.hover("WriteLn(‸Lines"), &["Lines: AnsiString"]);
    assert_has(&editor.hover("Step(‸Turn"), &["Turn: LongInt"]);
    assert_has(&editor.hover("type ‸TStep"), &["reference to function(Amount: Integer): Integer"]);
}

#[test]
fn references_cross_into_closures_and_tell_namesakes_apart() {
    let mut editor = editor();
    assert_eq!(
        editor.locations("references", "+ ‸Lines.Count"),
        [
            "till.pas: var «Lines» := TStringList.Create;",
            "till.pas: Inc(Total, Doubled + «Lines».Count);"
        ]
    );
    assert_eq!(
        editor.locations("definition", "2 * ‸Amount"),
        ["till.pas: function(«Amount»: Integer): Integer"]
    );
}

#[test]
fn a_captured_variable_is_renamed_unless_the_closure_would_hide_it() {
    let mut editor = editor();
    let hidden = editor.try_ask("rename", "var ‸Total", json!({"newName": "Doubled"}));
    assert!(hidden.is_err());
    let edit = editor.try_ask("rename", "var ‸Total", json!({"newName": "Sum"})).unwrap();
    editor.apply(&edit);
    assert_eq!(editor.errors(), NONE);
    assert!(!editor.text("till.pas").contains("Total"));
}

#[test]
fn signature_help_knows_a_function_reference() {
    let help = editor().ask("signatureHelp", "Step(‸Turn)");
    assert_has(help["signatures"][0]["label"].as_str().unwrap(), &["Step(Amount: Integer)"]);
}

#[test]
fn a_half_written_declaration_or_closure_is_one_error() {
    let mut editor = editor();
    for text in [
        "var",
        "var Sum",
        "var Sum :=",
        "var Sum: ",
        "const",
        "for var",
        "Total := if Total > 1 then",
        "TThread.Queue(nil, procedure",
        "TThread.Queue(nil, procedure begin end",
        "Step := function(Amount: Integer): Integer",
    ] {
        let typed = format!("{{loop}}{text}\n;");
        editor.replace("{loop}", &typed);
        assert_eq!(editor.errors().len(), 1, "{text}: {:?}", editor.errors());
        assert_has(&editor.hover("WriteLn(‸Lines"), &["Lines: AnsiString"]);
        editor.replace(&typed, "{loop}");
    }
}

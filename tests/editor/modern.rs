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

const STORE: &str = "program Store; {$mode delphi}
uses Reflection;
const Width = 1_000;
  Query = '''
    select 'é'
    ''';
type
  KeyAttribute = class(TCustomAttribute) constructor Create(Number: Integer); end;
  TNode<T> = class;
  TRing<T; const Size: Integer> = record
    Items: array[0..Size - 1] of TNode<T>;
    function Map<R>([Key(Size)] const Seed: R): TNode<R>;
  end;
  TNode<T> = class
    {member}
    [Key(Width)] Value: T;
    [Weak] Owner: IInterface;
  end;
  TVisit = procedure([Key(Width + 1)] Depth: Integer);
constructor KeyAttribute.Create(Number: Integer); begin end;
function TRing<T, Size>.Map<R>(const Seed: R): TNode<R>;
begin
  {map}
  Result := nil;
end;
var Ring: TRing<Byte, Width>;
begin
  {main}
  WriteLn(Ring.Map(Query).Value, AtomicIncrement(Ring.Items[0].Value));
end.";

#[test]
fn attributes_and_newer_generics_are_understood() {
    let editor = &mut Editor::with(&[("store.pas", STORE)]);
    assert_eq!(editor.errors(), NONE);
    check(editor, "map", "‸", "Size Seed R T Items");
    check(editor, "main", "Ring.Map(1).‸", "Value Owner");
    check(editor, "main", "Ring.Items[0].Owner.‸", "QueryInterface");
    check(editor, "main", "ReflectType(TObject).Fields[0].‸", "Find GetObject -FEntry");
    check(editor, "member", "[‸] Other: Byte;", "KeyAttribute");
    check(editor, "member", "[Key(Wi‸)] Other: Byte;", "Width");
    assert_has(&editor.hover("[Weak] ‸Owner"), &["Owner: IInterface"]);
    assert_has(&editor.hover("Ring.‸Map(Query)"), &["Map"]);
    assert_eq!(editor.locations("references", "const ‸Width").len(), 4);
    assert_eq!(editor.locations("references", "const ‸Size").len(), 4);
    assert_eq!(editor.locations("references", "‸KeyAttribute = class").len(), 5);
    assert_eq!(editor.locations("references", "‸TNode<T> = class;").len(), 5);
}

#[test]
fn a_hidden_helper_names_the_switch_that_shows_it() {
    let source = "program Helped; {$mode delphi}
type TFirst = record helper for Byte const One = 1; end;
  TSecond = record helper for Byte const Two = 2; end;
begin WriteLn(Byte.Two, Byte.One) end.";
    let errors = Editor::with(&[("helped.pas", source)]).diagnostics("helped.pas");
    assert_has(
        errors[0]["message"].as_str().unwrap(),
        &["`TFirst` has it", "{$modeswitch multihelpers}"],
    );
}

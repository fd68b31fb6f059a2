//! An edit within a body is checked on its own. That must tell what a whole analysis would.

use serde_json::{Value, json};

use crate::editor::{Editor, items, position};

const UNIT: &str = "unit Stock; MODE
interface
type
  TItem = class
    Name: string;
    function Weight(Scale: Integer): Integer;
    procedure Print;
  end;
implementation
var Calls: Integer;

function TItem.Weight(Scale: Integer): Integer;
var Index: Integer;
  procedure Note; begin Inc(Calls) end;
begin
  Result := 0;
  for Index := 1 to Length(Name) do begin Note; Result := Result + Scale end;
end;

// Between two bodies.
procedure TItem.Print;
begin
  {$ifdef NEVER} Beep; {$endif}
  with Self do WriteLn(Name, Weight(2), Calls);
end;
{$ifdef UNIX}
procedure Last; begin try Calls := 0 except on E: TObject do E.Free end end;
{$endif}
initialization
  Calls := 1;
finalization
  Last
end.";

const WORDS: [&str; 24] = [
    "begin ",
    "end;",
    "Name.",
    "Calls",
    " := ",
    ";",
    "(",
    ")",
    "'é😀'",
    "'",
    "{",
    "}",
    "\n",
    "var Z: Byte; ",
    "Missing ",
    "if Calls > 0 then ",
    "{$ifdef NEVER}",
    "{$endif}",
    "{$R+}",
    "procedure ",
    "Inc(Calls);",
    "WriteLn(Name);",
    "// ",
    "asm end;",
];

/// All that the server says of the open file.
fn knowledge(editor: &mut Editor, cursor: usize) -> Value {
    let mut diagnostics: Vec<_> =
        editor.diagnostics("stock.pas").iter().map(Value::to_string).collect();
    diagnostics.sort();
    let place = json!({"textDocument": {"uri": editor.uri("stock.pas")}, "position": position(&editor.text("stock.pas"), cursor)});
    let mut ask =
        |method: &str| editor.request(&format!("textDocument/{method}"), place.clone()).unwrap();
    let mut offered: Vec<_> =
        items(&ask("completion")["items"]).iter().map(|it| it["label"].to_string()).collect();
    offered.sort();
    json!([diagnostics, ask("semanticTokens/full"), ask("definition"), ask("hover"), offered])
}

#[test]
fn random_edits_give_what_a_whole_analysis_does() {
    let (mut editor, mut seed) = (Editor::with(&[("stock.pas", UNIT)]), 20261231u64);
    let mut random = |bound: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % bound
    };
    let original = editor.text("stock.pas");
    let first = original.find("var Index").unwrap();
    for _ in 0..150 {
        let mut cursor = 0;
        for _ in 0..=random(3) {
            editor.diagnostics("stock.pas");
            let text = editor.text("stock.pas");
            let start = text.floor_char_boundary(first + random(text.len() - first));
            let end = text.floor_char_boundary(start + random(2) * random(8));
            let word = WORDS[random(WORDS.len())];
            editor.splice(start..end, word);
            cursor = start + word.len();
        }
        let quick = knowledge(&mut editor, cursor);
        editor.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
        let (whole, text) = (knowledge(&mut editor, cursor), editor.text("stock.pas"));
        for (quick, whole) in items(&quick).iter().zip(items(&whole)) {
            assert_eq!(quick, whole, "at {cursor} in:\n{text}");
        }
        editor.splice(0..text.len(), &original);
    }
}

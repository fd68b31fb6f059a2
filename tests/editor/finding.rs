//! Definitions, references, hover, signatures, symbols and tokens.

use serde_json::{Value, json};

use crate::editor::{Editor, assert_has, items};

const SHAPES: &str = "unit Shapes; MODE
interface
type
  TShape = class;
  IDrawable = interface
    procedure Draw;
  end;

  { Anything that has an area.
    It may be *empty*. }
  TShape = class(TInterfacedObject, IDrawable)
  private
    FName: string; // As it is shown.
    function GetSide(Index: Integer): Double;
  public
    procedure Draw; virtual; abstract;
    function Area: Double; virtual;
    procedure Scale(Factor: Double); overload;
    procedure Scale(X, Y: Double; const Why: string = 'none'); overload;
    property Name: string read FName write FName;
    property Sides[Index: Integer]: Double read GetSide; default;
  end;

  TSquare = class(TShape)
    procedure Draw; override;
    function Area: Double; override;
    property Name;
  end;

  generic TBox<T> = class
    Item: T;
    procedure Put(Value: T);
  end;

  {$scopedenums on}
  TColour = (Red, Green);
implementation
function TShape.GetSide(Index: Integer): Double; begin Result := Index end;
function TShape.Area: Double; begin Area := 0 end;
procedure TShape.Scale(Factor: Double); begin Scale(Factor, Factor) end;
procedure TShape.Scale(X, Y: Double; const Why: string); begin FName := Why end;
procedure TSquare.Draw; begin end;
function TSquare.Area: Double; begin Result := inherited; Self.Draw end;
procedure TBox.Put(Value: T); begin Item := Value end;
end.";

const MAIN: &str = "program Main; MODE
uses SysUtils, Shapes;
type TPair = record Left, Right: Integer end;
const Origin: TPair = (Left: 0; Right: 0);
var Square: TSquare; Box: specialize TBox<string>; Colour: TColour;
begin
  Square := TSquare.Create;
  Square.Scale(2);
  Square.Scale(1, 2);
  with Square do WriteLn(Name, Area, Square[1]);
  Box.Put(IntToStr(Length('a')));
  Colour := TColour.Green;
  {$if declared(Origin)} try except on E: Exception do WriteLn(E.Message) end {$endif}
end.";

fn editor() -> Editor {
    Editor::with(&[("main.pas", MAIN), ("shapes.pas", SHAPES)])
}

#[test]
fn a_name_leads_to_what_the_compiler_took_it_for() {
    let mut editor = editor();
    for (place, wanted) in [
        ("Square.Sc‸ale(2", "shapes.pas: procedure TShape.«Scale»(Factor: Double); begin"),
        ("Square.Scale‸(1", "shapes.pas: procedure TShape.«Scale»(X, Y"),
        ("WriteLn(‸Name", "shapes.pas: property «Name»;"),
        ("Name, ‸Area", "shapes.pas: function TSquare.«Area»"),
        ("Box.‸Put", "shapes.pas: procedure TBox.«Put»"),
        ("TColour.‸Green", "shapes.pas: TColour = (Red, «Green»);"),
        ("(‸Left: 0", "main.pas: type TPair = record «Left»"),
        ("declared(‸Origin", "main.pas: const «Origin»"),
        ("(‸E.Message", "main.pas: {$if declared(Origin)} try except on «E»"),
        (", ‸Shapes", "shapes.pas: unit «Shapes»;"),
        ("‸IntToStr", "sysstr.inc: function «IntToStr»"),
        ("‸Length", "builtins.inc: function «Length»"),
    ] {
        let found = editor.locations("definition", place);
        assert!(matches!(&found[..], [only] if only.starts_with(wanted)), "{place}: {found:?}");
    }
}

#[test]
fn a_macro_leads_to_its_directive_and_so_does_what_it_declares() {
    let text = "{$macro on} {$define PAIR := Left, Right}\nvar PAIR: Byte; begin Right := 1 end.";
    let mut editor = Editor::with(&[("a.pas", text)]);
    assert_has(&editor.locations("definition", "var ‸PAIR")[0], &["{$define «PAIR» := "]);
    assert_has(&editor.locations("definition", "‸Right := 1")[0], &[":= Left, «Right»}"]);
    assert_has(&editor.hover("‸Right := 1"), &["{$define PAIR := Left, Right}"]);
}

#[test]
fn system_can_be_opened_and_asked_about() {
    let mut editor = editor();
    let target = editor.ask("declaration", "TSquare.‸Create");
    let name = editor.name(&target[0]["uri"]);
    assert_eq!(Editor::quote(&editor.text(&name), &target[0]["range"]), "Create");
    editor.open(&name);
    assert_eq!(editor.errors(), crate::editor::NONE);
    assert_has(&editor.locations("definition", "constructor ‸Create")[0], &["TObject.«Create»"]);
}

#[test]
fn a_declaration_and_its_body_lead_to_each_other() {
    let mut editor = editor();
    assert_eq!(
        editor.locations("declaration", "Name, ‸Area"),
        ["shapes.pas: function «Area»: Double; override;"]
    );
    editor.open("shapes.pas");
    assert_eq!(
        editor.locations("definition", "TSquare.‸Draw"),
        ["shapes.pas: procedure «Draw»; override;"]
    );
    assert_eq!(
        editor.locations("definition", "‸Draw; override"),
        ["shapes.pas: procedure TSquare.«Draw»; begin end;"]
    );
    assert_has(
        &editor.locations("definition", "class(‸TShape)")[0],
        &["«TShape» = class(TInterfacedObject"],
    );
    assert_has(&editor.locations("definition", "‸inherited;")[0], &["TShape.«Area»"]);
}

#[test]
fn implementations_are_bodies_overrides_and_descendants() {
    let mut editor = editor();
    assert_has(&editor.locations("typeDefinition", "with ‸Square")[0], &["«TSquare» = class"]);
    editor.open("shapes.pas");
    let draws = editor.locations("implementation", "procedure ‸Draw;\n");
    assert_has(&draws.join("\n"), &["«Draw»; virtual; abstract", "TSquare.«Draw»"]);
    let areas = editor.locations("implementation", "‸Area: Double; virtual");
    assert_has(&areas.join("\n"), &["TShape.«Area»", "TSquare.«Area»"]);
    editor.write("other.pas", "program Other; {$mode objfpc} uses Shapes; type TAlias = TSquare; TTile = class(TAlias) end; begin end.");
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    assert_eq!(editor.locations("implementation", "‸TSquare = ").len(), 1);
    let heirs = editor.locations("implementation", "‸IDrawable = ");
    assert_eq!(heirs.len(), 2);
    assert_has(&heirs.join("\n"), &["«TShape» = class(", "«TSquare» = class("]);
}

#[test]
fn references_tell_overloads_apart_and_reach_other_programs() {
    let mut editor = editor();
    editor.write(
        "tests/check.pas",
        "program Check; uses Shapes; var S: TShape; begin S.scale(1, 1); S.Scale(3) end.",
    );
    editor.write("other/alone.pas", "program Alone; procedure Scale; begin end; begin Scale end.");
    let found = editor.locations("references", "Square.‸Scale(1");
    assert_eq!(found.len(), 5, "{found:#?}");
    assert_has(
        &found.join("\n"),
        &["«Scale»(1, 2)", "procedure «Scale»(X", "«Scale»(Factor, Factor)", "S.«scale»(1, 1)"],
    );
    let uses =
        editor.try_ask("references", "‸Colour:", json!({"context": {"includeDeclaration": false}}));
    assert_eq!(items(&uses.unwrap()).len(), 1);
    assert_eq!(items(&editor.ask("documentHighlight", "with ‸Square")).len(), 6);
}

#[test]
fn hover_shows_the_declaration_and_its_comment() {
    let mut editor = editor();
    assert_has(
        &editor.hover("WriteLn(‸Name"),
        &["property TShape.Name: string read FName write FName"],
    );
    assert_has(&editor.hover("with ‸Square"), &["var Square: TSquare"]);
    assert_has(&editor.hover("‸Length"), &["function Length(", "number of"]);
    editor.open("shapes.pas");
    let class = "type TShape = class(TInterfacedObject, IDrawable)\n```\n\nAnything that has an area.\nIt may be \\*empty\\*.";
    assert_has(&editor.hover("class(‸TShape)"), &[class]);
    assert_has(&editor.hover("‸FName := "), &["TShape.FName: string", "As it is shown."]);
    assert!(!editor.hover("read ‸GetSide").contains("shown"));
    assert_has(&editor.hover("‸Self.Draw"), &["Self: TSquare"]);
    assert_has(&editor.hover("‸Result := Index"), &["Result: Double"]);
}

/// The active signature, and its active parameter.
fn signature(editor: &mut Editor, statement: &str) -> String {
    let text = statement.replace('‸', "");
    editor.replace("Square.Scale(2);", &text);
    let help = editor.ask("signatureHelp", statement);
    editor.replace(&text, "Square.Scale(2);");
    let active = &help["signatures"][help["activeSignature"].as_u64().unwrap() as usize];
    let parameter = &active["parameters"][help["activeParameter"].as_u64().unwrap() as usize];
    format!("{} / {}", active["label"].as_str().unwrap(), parameter["label"].as_str().unwrap())
}

#[test]
fn signature_help_follows_a_half_written_call() {
    let mut editor = editor();
    for (statement, wanted) in [
        ("Square.Scale( ‸", "Scale(Factor: Double) / Factor: Double"),
        (
            "Square.Scale(Abs(1), (2 + ‸",
            "Scale(X: Double; Y: Double; const Why: string = 'none') / Y: Double",
        ),
        ("Box.Put( ‸", "Put(Value: AnsiString) / Value: AnsiString"),
        (
            "WriteLn(Square[ ‸",
            "Sides[Index: Integer]: Double / Index: Integer".trim_start_matches("Sides"),
        ),
        ("WriteLn('a, b', 2, ‸", "WriteLn(const Values: ValueList) / const Values: ValueList"),
    ] {
        assert_has(&signature(&mut editor, statement), &[wanted]);
    }
}

fn tree(symbols: &Value) -> String {
    let show = |it: &Value| match tree(&it["children"]) {
        inner if inner.is_empty() => it["name"].as_str().unwrap().to_owned(),
        inner => format!("{}({inner})", it["name"].as_str().unwrap()),
    };
    items(symbols).iter().map(show).collect::<Vec<_>>().join(" ")
}

#[test]
fn symbols_are_nested_and_found_in_all_files() {
    let mut editor = editor();
    assert_eq!(
        tree(&editor.ask_of_file("documentSymbol")),
        "Main TPair(Left Right) Origin Square Box Colour E"
    );
    editor.open("shapes.pas");
    let outline = tree(&editor.ask_of_file("documentSymbol"));
    assert_has(
        &outline,
        &["TSquare(Draw Area Name) TBox(Item Put) TColour(Red Green) TShape.GetSide TShape.Area"],
    );
    editor.write(
        "far/away.pas",
        "unit Away; interface type TSquareRoot = Double; implementation end.",
    );
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    assert_eq!(
        tree(&editor.request("workspace/symbol", json!({"query": "tsquare"})).unwrap()),
        "TSquare TSquareRoot"
    );
}

#[test]
fn tokens_tell_what_each_name_is() {
    let text = "const C = 1;\nprocedure P(A: Integer);\nbegin\n{$ifdef NO}\n  gone;\n{$endif} P(A + C) end;\nbegin end.";
    let mut editor = Editor::unopened(&[("a.pas", text)]);
    let offered = editor.request("initialize", json!({"capabilities": {}})).unwrap();
    let types = &offered["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"];
    editor.open("a.pas");
    let data: Vec<usize> =
        serde_json::from_value(editor.ask_of_file("semanticTokens/full")["data"].clone()).unwrap();
    let (mut line, mut column) = (0, 0);
    let show = |token: &[usize]| {
        (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
        let word = &text.lines().nth(line).unwrap()[column..column + token[2]];
        format!("{word}:{}{}", types[token[3]].as_str().unwrap(), token[4])
    };
    assert_eq!(
        data.chunks(5).map(show).collect::<Vec<_>>().join(" "),
        "C:variable3 P:function1 A:parameter1 Integer:type4 gone;:comment0 P:function0 A:parameter0 C:variable2"
    );
}

//! Renaming, and when it is refused.

use serde_json::json;

use crate::editor::{Editor, NONE, assert_has};

const ANIMALS: &str = "unit Animals; MODE
interface
type
  IVoice = interface procedure Speak(Volume: Integer); end;
  TAnimal = class(TInterfacedObject, IVoice)
    Legs: Integer;
    constructor Hatch;
    procedure Speak(Volume: Integer); virtual;
    function ToString: string; override;
  end;
var Count: Integer;
procedure puts(Text: PChar); cdecl; external 'c';
implementation
constructor TAnimal.Hatch; begin Inc(Count) end;
procedure TAnimal.Speak(Volume: Integer);
var Times: Integer;
begin
  for Times := 1 to Volume do Inc(Count, Legs);
  {$ifdef WINDOWS} Beep(Volume); Self.Legs := Count; {$endif}
end;
function TAnimal.ToString: string; begin ToString := '' end;
end.";

const ZOO: &str = "program Zoo; MODE
uses Animals;
type TDog = class(TAnimal) constructor Hatch; procedure Speak(Volume: Integer); override; end;
constructor TDog.Hatch; begin inherited end;
procedure TDog.Speak(Volume: Integer); begin inherited speak(Volume) end;
var Voice: IVoice; Total: Integer;
begin Voice := TDog.Hatch; Voice.Speak(Count); Total := Count; WriteLn(Total) end.";

fn editor() -> Editor {
    Editor::with(&[("animals.pas", ANIMALS), ("zoo.pas", ZOO)])
}

fn rename(editor: &mut Editor, marked: &str, name: &str) {
    let edit = editor.try_ask("rename", marked, json!({"newName": name})).unwrap();
    editor.apply(&edit);
    assert_eq!(editor.errors(), NONE);
}

#[track_caller]
fn refusal(editor: &mut Editor, marked: &str, name: &str) -> String {
    editor.try_ask("rename", marked, json!({"newName": name})).unwrap_err()["message"].to_string()
}

#[test]
fn a_method_is_renamed_with_its_overrides_and_interfaces_in_every_program() {
    let mut editor = editor();
    editor.write("tests/test.pas", "program Test; uses Animals; begin TAnimal.Hatch.Speak(1) end.");
    rename(&mut editor, "TAnimal.‸Speak", "Talk");
    for (file, count) in [("animals.pas", 3), ("zoo.pas", 4), ("tests/test.pas", 1)] {
        let text = editor.text(file);
        assert_eq!(
            (text.matches("Talk").count(), text.to_lowercase().contains("speak")),
            (count, false),
            "{file}"
        );
    }
}

#[test]
fn a_parameter_is_renamed_in_both_headers_and_in_inactive_text() {
    let mut editor = editor();
    rename(&mut editor, "to ‸Volume", "Level");
    rename(&mut editor, "‸Legs: Integer", "Feet");
    let wanted = [
        "procedure Speak(Volume: Integer); end",
        "Speak(Level: Integer); virtual",
        "Beep(Level); Self.Feet",
    ];
    assert_has(&editor.text("animals.pas"), &wanted);
}

#[test]
fn a_change_of_meaning_is_refused() {
    let mut editor = editor();
    for (marked, name, cause) in [
        ("var ‸Count", "Legs", "`Count` at animals.pas:14 would mean something else"),
        ("var ‸Count", "Total", "zoo.pas:7 would mean something else"),
        ("var ‸Times", "Volume", "already declared"),
        ("constructor ‸Hatch", "Make", "`inherited` at zoo.pas:4 would mean something else"),
        ("‸ToString: string; override", "Show", "is declared in the library"),
        ("Legs: ‸Integer", "Whole", "is declared in the library"),
        ("procedure ‸puts", "Put", "known to the linker"),
        ("unit ‸Animals", "Beasts", "name of its file"),
        ("‸Legs: Integer", "begin", "reserved word"),
        ("‸Legs: Integer", "two words", "not a name"),
    ] {
        assert_has(&refusal(&mut editor, marked, name), &[cause]);
    }
    editor.replace("Self.Legs", "Handle(1).Legs");
    editor.replace("var Count", "var Legs, Count");
    assert_has(&refusal(&mut editor, "‸Legs: Integer", "Feet"), &["animals.pas:19", "cannot tell"]);
}

const PANEL: &str = "unit Panel; MODE
interface
uses Classes;
type
  TMood = (moCalm, moWild);
  TLamp = class(TComponent)
  private
    FMood: TMood; FOnFlash: TNotifyEvent; FTwin: TLamp;
  published
    property Mood: TMood read FMood write FMood;
    property Twin: TLamp read FTwin write FTwin;
    property OnFlash: TNotifyEvent read FOnFlash write FOnFlash;
  end;
  TBoard = class(TDataModule)
    Left1, Right1: TLamp;
    procedure Flash(Sender: TObject);
  end;
var Board: TBoard;
implementation
{$R *.lfm}
procedure TBoard.Flash(Sender: TObject); begin Left1.Mood := moCalm end;
end.";

const FORM: &str = "object Board: TBoard
  object Left1: TLamp
    Mood = moWild
    Tag = 1
    OnFlash = Flash
  end
  object Right1: TLamp
    Twin = Left1
    Name = 'Left1 Flash'
  end
end
";

#[test]
fn a_form_is_renamed_with_its_unit() {
    let mut editor = Editor::with(&[("panel.pas", PANEL), ("panel.lfm", FORM)]);
    let changes = [
        ("‸Left1,", "Port"),
        ("TBoard.‸Flash", "Blink"),
        ("‸TLamp = ", "TLight"),
        ("property ‸Mood", "Temper"),
        (", ‸moWild", "moFierce"),
        ("‸TBoard = ", "TDesk"),
        ("var ‸Board", "Desk"),
    ];
    changes.iter().for_each(|(marked, new)| rename(&mut editor, marked, new));
    let form = editor.text("panel.lfm").split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(
        form,
        "object Desk: TDesk object Port: TLight Temper = moFierce Tag = 1 OnFlash = Blink end \
         object Right1: TLight Twin = Port Name = 'Left1 Flash' end end"
    );
    editor.turn_to("panel.lfm");
    assert_has(&editor.locations("definition", "= ‸Blink")[0], &["TDesk.«Blink»"]);
}

#[test]
fn a_program_that_has_only_the_new_name_is_checked_too() {
    let mut editor = Editor::with(&[
        ("a/tools.pas", "unit Tools; interface const Helper = 1; implementation end."),
        ("a/one.pas", "program One; uses Tools; begin WriteLn(Helper) end."),
        ("b/two.pas", "program Two; uses Math, Tools; begin WriteLn(MaxDouble) end."),
    ]);
    assert_has(
        &refusal(&mut editor, "‸Helper", "MaxDouble"),
        &["two.pas:1 would mean something else"],
    );
}

#[test]
fn text_for_other_defines_is_changed_or_respected() {
    let text = "program A; MODE uses {$ifdef WINDOWS} Win {$else} Lin {$endif};
        const Opt = 1; {$if declared(Opt) and not declared(Later)} {$endif}
        var Total, Name: Integer; R: record Total: Byte end;
        procedure P(X: Byte); begin {$ifdef DEBUG} Name := X + Opt; {$endif} end;
        {$ifdef WINDOWS} {$I win.inc} {$endif}
        begin {$ifdef DEBUG} with R do Total := 3; {$endif} WriteLn(Sep) end.";
    let unit = |name| format!("unit {name}; interface const Sep = '/'; implementation end.");
    let mut editor = Editor::with(&[
        ("a.pas", text),
        ("win.inc", "const B = Opt;"),
        ("lin.pas", &unit("Lin")),
        ("win.pas", &unit("Win")),
    ]);
    for (marked, name, cause) in [
        ("var ‸Total", "Sum", "cannot tell"),
        ("P(‸X", "Opt", "`Opt` at a.pas:4 would mean something else"),
        ("const ‸Opt", "Later", "a.pas:2 would mean something else"),
        ("(‸Sep", "Slash", "win.pas has the name too"),
    ] {
        assert_has(&refusal(&mut editor, marked, name), &[cause]);
    }
    rename(&mut editor, "const ‸Opt", "Choice");
    assert_has(&editor.text("a.pas"), &["declared(Choice)", "X + Choice"]);
    assert_eq!(editor.text("win.inc"), "const B = Choice;");
    editor.replace("{$I win.inc}", "");
    rename(&mut editor, ", ‸Name", "Title");
    assert_has(&editor.text("a.pas"), &["Title := X"]);
}

#[test]
fn a_form_names_components_of_itself_its_frames_and_other_forms() {
    let unit = "unit Forms1; MODE interface uses Classes; type
        TLink = class(TCollectionItem) private FPeer: TComponent; published property Peer: TComponent read FPeer write FPeer; end;
        TPart = class(TComponent) private FLinks: TCollection; FPeer: TComponent; FSize: Byte;
          published property Links: TCollection read FLinks; property Mate: TComponent read FPeer write FPeer; end;
        TPlain = class FSize: Byte; property Unknown: Byte read FSize; end;
        TInner = class(TPart) Panel1: TPart; end;
        TOuter = class(TDataModule) Panel1: TPart; Inner1: TInner; end;
        implementation {$R *.lfm} end.";
    let form = "object Outer: TOuter Unknown = 1 object Panel1: TPart Links = <item Peer = Store.Source end> end
        inline Inner1: TInner Mate = Panel1 inherited Panel1: TPart Mate = Inner1.Panel1 end end end";
    let mut editor = Editor::with(&[
        ("forms1.pas", unit),
        ("forms1.lfm", form),
        (
            "data.pas",
            "unit Data; MODE interface uses Classes; type TStore = class(TDataModule) Source: TComponent; end; implementation end.",
        ),
        ("data.lfm", "object Store: TStore object Source: TComponent end end"),
        ("first.pas", "program First; uses Data; begin end."),
        ("main.pas", "uses Forms1, Data; begin end."),
    ]);
    rename(&mut editor, "TPart) ‸Panel1", "Deep");
    rename(&mut editor, "Module) ‸Panel1", "Top1");
    rename(&mut editor, "property ‸Peer", "Other");
    rename(&mut editor, "property ‸Unknown", "Known");
    editor.open("data.pas");
    rename(&mut editor, "‸Source", "Spring");
    assert_eq!(
        editor.text("forms1.lfm"),
        "object Outer: TOuter Unknown = 1 object Top1: TPart Links = <item Other = Store.Spring end> end
        inline Inner1: TInner Mate = Top1 inherited Deep: TPart Mate = Inner1.Deep end end end"
    );
}

#[test]
fn an_attribute_is_found_and_renamed_without_its_suffix() {
    let source = "program Marks; {$mode delphi}
const Port = 80;
type KeyAttribute = class(TCustomAttribute) constructor Create(Number: Integer); end;
  [Key(Port)] TServer = class [KeyAttribute(1)] Size: Integer; end;
constructor KeyAttribute.Create(Number: Integer); begin end;
begin end.";
    let mut editor = Editor::with(&[("marks.pas", source)]);
    assert_has(&editor.hover("[‸Key(Port)"), &["KeyAttribute = class"]);
    rename(&mut editor, "Key(‸Port)", "Gate");
    rename(&mut editor, "type ‸KeyAttribute", "Tag");
    assert_has(&editor.text("marks.pas"), &["[Tag(Gate)] TServer = class [Tag(1)]"]);
}

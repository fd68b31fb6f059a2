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

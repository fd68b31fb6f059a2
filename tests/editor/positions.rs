//! Positions in UTF-16, however a file is stored.

use serde_json::json;

use crate::editor::{Editor, NONE};

const UNIT: &str = "unit Texts; interface\r\nconst {é} Greeting = 'é';\r\nimplementation end.";
const MAIN: &str =
    "uses Texts; {é} var {é} S: string;\r\nbegin\r\n  S := {é} Greeting; {é} Missing\r\nend.";

fn latin(text: &str) -> Vec<u8> {
    text.chars().map(|it| it as u8).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_places() {
    let ways: [fn(&str) -> Vec<u8>; 4] = [
        |it| it.into(),
        |it| it.replace('é', "é😀").into(),
        |it| format!("\u{FEFF}{it}").into(),
        latin,
    ];
    for save in ways {
        let mut editor = Editor::with(&[]);
        editor.write("texts.pas", save(UNIT));
        editor.write("main.pas", save(MAIN));
        editor.open("main.pas");
        assert_eq!(editor.errors(), ["Missing: unknown identifier `Missing`"]);
        assert!(editor.locations("definition", "‸Greeting")[0].contains("} «Greeting» = "));
        editor.replace("Missing", "S := S");
        assert_eq!(editor.errors(), NONE);
        let edit = editor.try_ask("rename", "‸S: string", json!({"newName": "Text1"})).unwrap();
        editor.apply(&edit);
        assert_eq!(editor.text("main.pas").matches("Text1").count(), 4);
        assert_eq!(editor.errors(), NONE);
    }
}

#[test]
fn a_literal_means_what_it_will_when_the_file_is_saved() {
    let text = "const C: Char = 'é'; begin end.";
    let mut editor = Editor::with(&[("plain.pas", text)]);
    assert_eq!(editor.errors().len(), 1);
    editor.write("latin.pas", latin(text));
    editor.open("latin.pas");
    assert_eq!(editor.errors(), NONE);
}

#[test]
fn a_comment_is_read_in_the_stated_code_page() {
    let mut editor = Editor::with(&[("a.pas", "uses Russian; begin WriteLn(Yes) end.")]);
    editor.write("russian.pas", b"unit Russian; {$codepage cp1251} interface const\n// \xE4\xE0\nYes = 1; implementation end.");
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    assert!(editor.hover("‸Yes").contains("да"));
}

//! Finding a file's program, with no set-up.

use serde_json::json;

use crate::editor::{Editor, NONE, assert_has, project};

/// It compiles only with the project's define and folders.
const CORE: &str = "unit Core; interface uses Helper; {$I limits.inc}
    {$ifndef FROM_PROJECT}{$error no define}{$endif}
    function Size: Integer;
    implementation {$I bodies.inc} end.";

const SETTINGS: &str = r#"<SearchPaths><IncludeFiles Value="inc"/><OtherUnitFiles Value="src;lib"/></SearchPaths>
    <Other><CustomOptions Value="-dFROM_PROJECT"/></Other>"#;

fn shop(first: &str) -> Editor {
    let mut editor = Editor::unopened(&[
        ("shop/shop.lpi", &project(&["shop.lpr"], SETTINGS)),
        ("shop/shop.lpr", "program Shop; uses Core; begin WriteLn(Size) end."),
        ("shop/src/core.pas", CORE),
        (
            "shop/src/spare.pas",
            "unit Spare; interface uses Core; const Twice = 2 * Limit; implementation end.",
        ),
        ("shop/lib/helper.pas", "unit Helper; interface const Base = 3; implementation end."),
        ("shop/inc/limits.inc", "const Limit = Base + 1;"),
        ("shop/inc/bodies.inc", "function Size: Integer; begin Result := Limit end;"),
    ]);
    editor.initialize(json!(null));
    editor.open(first);
    editor
}

#[test]
fn a_unit_gets_its_projects_paths_and_defines() {
    for file in ["shop.lpr", "src/core.pas", "src/spare.pas", "inc/limits.inc", "inc/bodies.inc"] {
        assert_eq!(shop(&format!("shop/{file}")).errors(), NONE, "{file}");
    }
}

#[test]
fn an_include_file_is_checked_in_its_unit() {
    let mut editor = shop("shop/inc/bodies.inc");
    assert_eq!(editor.locations("definition", "‸Limit"), ["limits.inc: const «Limit» = Base + 1;"]);
    editor.replace("Limit", "Limits");
    assert_eq!(editor.errors(), ["Limits: unknown identifier `Limits`"]);
}

#[test]
fn a_package_gives_its_units_their_settings() {
    let package = r#"<CONFIG><Package Version="4"><Name Value="Kit"/>
        <CompilerOptions><Version Value="11"/><Other><CustomOptions Value="-dIN_KIT"/></Other></CompilerOptions>
        <Files><Item><Filename Value="part.pas"/></Item></Files></Package></CONFIG>"#;
    let part =
        "unit Part; interface {$ifdef IN_KIT} const A = Missing; {$endif} implementation end.";
    assert_eq!(
        Editor::with(&[("part.pas", part), ("kit.lpk", package)]).errors(),
        ["Missing: unknown identifier `Missing`"]
    );
}

#[test]
fn without_a_project_units_are_found_in_any_folder() {
    let mut editor = Editor::with(&[
        ("units/low.pas", "unit Low; interface {$I config.inc} implementation end."),
        ("include/config.inc", "const Depth = 1;"),
        ("src/main.pas", "program Main; uses Low; begin WriteLn(Depth) end."),
    ]);
    assert_eq!(editor.errors(), NONE);
    editor.open("include/config.inc");
    assert_eq!(editor.locations("references", "‸Depth").len(), 2);
}

#[test]
fn a_file_needs_no_root_and_no_place_on_the_disk() {
    let mut editor = Editor::unopened(&[]);
    editor.request("initialize", json!({"rootUri": null, "capabilities": {}})).unwrap();
    editor.open_with("new unit.pas", "begin WriteLn(Missing) end.");
    assert_eq!(editor.errors(), ["Missing: unknown identifier `Missing`"]);
    editor.open_with("fresh.pas", "unit Fresh; interface const A = 1; implementation end.");
    editor.open_with("user.pas", "uses Fresh; begin WriteLn(A) end.");
    assert_eq!(editor.errors(), NONE);
    editor.open_with("stray.inc", "procedure P; begin end;");
    assert_eq!(editor.errors(), NONE);
}

#[test]
fn settings_override_what_was_found() {
    let text = "{$ifndef WANTED}{$error unwanted}{$endif} {$ifndef CPUAARCH64}{$error elsewhere}{$endif} begin end.";
    let mut editor = Editor::unopened(&[("a.pas", text)]);
    editor.initialize(json!({"flags": ["-dWANTED"], "target": ""}));
    editor.open("a.pas");
    assert_eq!(editor.errors(), ["{$error elsewhere}: elsewhere"]);
    let settings = |it| json!({"settings": {"wager": it}});
    editor.notify(
        "workspace/didChangeConfiguration",
        settings(json!({"flags": ["-dWANTED"], "target": "aarch64"})),
    );
    assert_eq!(editor.errors(), NONE);
    editor.notify("workspace/didChangeConfiguration", settings(json!({"target": "z80"})));
    assert_has(&editor.errors().concat(), &["z80", "unwanted"]);
}

#[test]
fn a_project_keeps_its_settings_without_a_package_or_a_build_mode() {
    let needs =
        r#"<RequiredPackages><Item><PackageName Value="Kit"/></Item></RequiredPackages><Units>"#;
    let text = "program A; {$ifdef FROM_PROJECT} const B = Missing; {$endif} begin end.";
    let mut editor = Editor::with(&[
        ("app/a.lpr", text),
        ("app/a.lpi", &project(&["a.lpr"], SETTINGS).replace("<Units>", needs)),
    ]);
    assert_has(&editor.errors().concat(), &["a.lpi:1: cannot find the package `Kit`", "`Missing`"]);
    editor.write(
        "kit/kit.lpk",
        r#"<CONFIG><Package Version="4"><Name Value="Kit"/></Package></CONFIG>"#,
    );
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    assert_eq!(editor.errors(), ["Missing: unknown identifier `Missing`"]);
    editor.notify(
        "workspace/didChangeConfiguration",
        json!({"settings": {"wager": {"buildMode": "Other"}}}),
    );
    assert_has(&editor.errors().concat(), &["`Other`", "`Missing`"]);
    editor.notify("workspace/didChangeConfiguration", json!({"settings": {"wager": {}}}));
    assert_eq!(editor.errors().len(), 1);
}

#[test]
fn links_are_followed() {
    let mut editor = Editor::with(&[(
        ".outside/far.pas",
        "unit Far; interface const A = 1; implementation end.",
    )]);
    std::os::unix::fs::symlink(".outside", editor.path("lib")).unwrap();
    editor.write("main.pas", "program Main; uses Far; begin WriteLn(A) end.");
    editor.open("main.pas");
    assert_eq!(editor.errors(), NONE);
    editor.open("lib/far.pas");
    editor.close("lib/far.pas");
    editor.turn_to(".outside/far.pas");
    editor.replace("A = 1", "B = 1");
    assert_eq!(editor.messages("main.pas", 1), ["A: unknown identifier `A`"]);
}

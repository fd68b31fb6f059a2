//! Forms: the faults in their files, and the LCL under a virtual X server.

use crate::workshop::Workshop;

#[test]
fn a_malformed_form_is_an_error_at_its_line() {
    let shop = Workshop::with(&[("p.pas", "{$R *.lfm} begin end.")]);
    shop.wager("check p.pas").is_refused(&["p.pas:1:1", "cannot find the resource file `p.lfm`"]);
    for (line, complaint) in [
        ("Caption = 'open", "closing quote"),
        ("Width 5", "expected `=`"),
        ("Width = 5x", "not a number"),
        ("Anchors = [akTop akLeft]", "expected `,`"),
        ("Data = {ABC}", "pairs of hexadecimal digits"),
        ("Items = <Width = 1>", "expected `item`"),
        (&format!("Lines = {}", "(".repeat(100_000)), "nested more than"),
    ] {
        shop.write("p.lfm", format!("object Form: TForm\r\n  Left = 1\r\n  {line}\r\nend\r\n"));
        shop.wager("check p.pas").is_refused(&["p.lfm:3:", complaint]);
    }
}

#[test]
fn a_damaged_resource_file_is_an_error() {
    let shop =
        Workshop::with(&[("p.pas", "{$R p.res} begin end."), ("p.res", "\0\0\0\0\x20\0\0\0\x01")]);
    shop.wager("check p.pas").is_refused(&["`p.res` is damaged"]);
}

/// Starts the command in its arguments, and clicks on Convert until the title shows the result.
const CLICK: &str = r#""$@" >/dev/null & program=$!
    trap 'kill $program' EXIT
    for attempt in $(seq 120); do
      xdotool search --all --onlyvisible --name '^Converter: ' getwindowname && exit 0
      xdotool search --all --onlyvisible --name '^Converter$' mousemove --window %1 250 70 click 1
      sleep 1
    done
    exit 1"#;

/// The form is streamed from its `.lfm`, and a real click reaches the handler that it names.
fn click_reaches_a_streamed_handler(widgetset: &str) {
    let shop = Workshop::with(&[("click.sh", CLICK)]);
    let build = format!(
        "$WAGER build -g- --widgetset={widgetset} \"$ROOT/examples/converter\" -o converter"
    );
    shop.shell(&build).succeeds();
    shop.shell("xvfb-run -a -s -noreset sh click.sh ./converter --disableaccurateframe")
        .prints("Converter: 212.0\n");
}

/// It has a prefix of its own, as Wine's desktop stays with the display that it started on.
#[test]
fn the_example_works_on_windows() {
    let shop = Workshop::with(&[("click.sh", CLICK)]);
    let line = r#"WAGER_WINE_PREFIX=$PWD/wine xvfb-run -a -s -noreset sh click.sh \
            "$WAGER" run -g- --target=win64 "$ROOT/examples/converter"
        WINEPREFIX=$PWD/wine /usr/lib/wine/wineserver -k"#;
    shop.shell(line).prints("Converter: 212.0\n");
}

#[test]
fn the_example_works_with_gtk2() {
    click_reaches_a_streamed_handler("gtk2");
}

#[test]
fn the_example_works_with_gtk3() {
    click_reaches_a_streamed_handler("gtk3");
}

#[test]
fn the_example_works_with_qt5() {
    click_reaches_a_streamed_handler("qt5");
}

/// It came with Lazarus 3.
#[test]
fn the_example_works_with_qt6_where_the_sources_have_it() {
    let shop = Workshop::with(&[("p.pas", "uses Interfaces; begin end.")]);
    match shop.wager("check --widgetset=qt6 p.pas") {
        checked if checked.status == Some(0) => click_reaches_a_streamed_handler("qt6"),
        checked => checked.is_refused(&["do not have the widgetset qt6"]),
    }
}

#[test]
fn a_plain_program_takes_its_widgetset_from_an_option_or_from_lazaruss_symbol() {
    let program = "uses Interfaces, InterfaceBase; begin Write(WidgetSet.ClassName) end.";
    let shop = Workshop::with(&[("p.pas", program)]);
    shop.wager("run --widgetset=nogui p.pas").prints("TNoGUIWidgetSet");
    shop.wager("run -dLCLnogui p.pas").prints("TNoGUIWidgetSet");
    shop.wager("run --widgetset=cocoa p.pas")
        .is_refused(&["`cocoa`", "gtk2, gtk3, qt5, qt6, win32, nogui"]);
}

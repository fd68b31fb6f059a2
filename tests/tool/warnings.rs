//! Each warning comes for its mistake and shows its number, which turns it off.

mod places;
mod samples;
mod silence;
mod variables;

use pascal_syntax::Warning;

use crate::workshop::{Finished, Workshop};
use samples::{COMPANIONS, SAMPLES};

fn check(flags: &str, program: &str) -> Finished {
    let shop = Workshop::with(&COMPANIONS);
    shop.write("p.pas", program);
    let command = if program.contains("{ linked }") { "build" } else { "check" };
    shop.wager(&format!("{command} -Mdelphi {flags} p.pas"))
}

fn messages(flags: &str, program: &str) -> String {
    check(flags, program).succeeds().stderr
}

#[track_caller]
fn assert_silent(programs: &[&str]) {
    for program in programs {
        assert_eq!(messages("", program), "", "{program}");
    }
}

/// Every warning with its sample, and the flags that show it even if it is off by default.
fn samples() -> impl Iterator<Item = (Warning, String, &'static str, &'static str)> {
    Warning::all().map(|warning| {
        let number = warning.number();
        let sample = SAMPLES.iter().find(|row| row.0 == number);
        let &(_, text, program) = sample.unwrap_or_else(|| panic!("{number} has no sample"));
        (warning, format!("-vh -vm-{number}"), text, program)
    })
}

#[test]
fn each_warning_shows_its_number_in_every_format() {
    for (warning, flags, text, program) in samples() {
        let number = warning.number();
        let formats = [
            ("human", format!("[{number}]")),
            ("fpc", format!(": ({number}) ")),
            ("json", format!("\"number\":{number}")),
        ];
        for (format, tag) in formats {
            let flags = format!("{flags} --message-format={format}");
            check(&flags, program).succeeds().mentions(&[&tag, text]);
        }
    }
}

#[test]
fn each_warning_is_turned_off_by_its_number_and_its_name() {
    for (warning, flags, _, program) in samples() {
        let number = warning.number().to_string();
        assert_eq!(messages(&format!("{flags} -vm{number}"), program), "");
        for word in warning.name().into_iter().chain([&*number]) {
            assert_eq!(messages(&flags, &format!("{{$warn {word} off}} {program}")), "");
        }
    }
}

#[test]
fn each_warning_can_be_made_an_error() {
    for (warning, _, text, program) in samples() {
        check("", &format!("{{$warn {} error}} {program}", warning.number())).is_refused(&[text]);
    }
}

#[test]
fn each_warning_is_in_the_manual() {
    let manual = include_str!("../../docs/messages.md").split_once("## Warnings").unwrap().1;
    for warning in Warning::all() {
        let number = warning.number().to_string();
        let row = manual.lines().find(|line| line.starts_with('|') && line.contains(&number));
        assert!(row.is_some_and(|row| row.contains(warning.name().unwrap_or(""))), "{number}");
    }
}

#[test]
fn pop_ends_a_setting() {
    let program = "const C = 1 deprecated; begin {$push}{$warn 5043 off} Write(C); {$pop}
Write({%H-}C) end.";
    check("--message-format=fpc", program)
        .prints("p.pas(2,12) Warning: (5043) `C` is deprecated\n");
}

#[test]
fn a_number_stands_for_one_warning() {
    let program = "{$warn 5089 error} {$warn 5057 off} procedure P; var X: Byte; begin Write(X) end; begin end.";
    assert!(
        messages("", program).starts_with("warning: `X` is read before anything sets it [5036]")
    );
}

#[test]
fn settings_for_messages_that_only_fpc_has_are_accepted() {
    assert_eq!(
        messages("-vm6058,5024", "{$warn 6058 off} {$warn implicit_variants on} begin end."),
        ""
    );
}

#[test]
fn hints_and_explicit_casts_are_shown_on_request() {
    assert_silent(&["{$hint x} begin end.", "begin Write(UnicodeString(ParamStr(0))) end."]);
    assert_eq!(messages("-vh", "{$hints off} {$hint x} begin end."), "");
    assert!(
        messages("-vh", "{$hints off} {$hints on} {$hint x} begin end.").starts_with("hint: x")
    );
}

#[test]
fn only_the_classes_that_are_named_and_shown_stop_a_build() {
    for (flags, directive, stops) in [
        ("-Sew", "warning", true),
        ("-Sew", "note", false),
        ("-Sen", "note", true),
        ("-Sen", "warning", false),
        ("-Sewn -vh", "hint", false),
        ("-Seh", "hint", true),
        ("-Sew -v0", "warning", false),
        ("-v0 -Sew", "warning", true),
    ] {
        let status = check(flags, &format!("{{${directive} x}} begin end.")).status;
        assert_eq!(status, Some(stops.into()), "{flags} with {directive}");
    }
}

#[test]
fn the_source_can_bring_back_a_class_that_a_flag_hides() {
    check("-Sew -vw-", "{$warnings on} {$warning x} begin end.").is_refused(&["[2024]"]);
}

#[test]
fn a_warning_that_fpc_lacks_stops_no_build() {
    for (_, _, text, program) in samples().filter(|sample| sample.0.is_own()) {
        assert!(messages("-Sewn", program).contains(text));
    }
}

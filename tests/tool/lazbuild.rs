//! The projects in `tests/projects`, which must come out as they do from lazbuild.
//!
//! Each is one file: a remark, and then parts that start with `--- NAME`. The part `expected` has
//! the path of the output, and what that prints unless it is a library. `suites/lazbuild` checks
//! those parts against lazbuild itself.

use std::fs;
use std::path::Path;

use crate::workshop::Workshop;

/// `save` changes the text of the files that Lazarus reads.
fn check_all(save: fn(&str) -> String) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/projects");
    let mut failures = Vec::new();
    for case in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let (text, shop) = (fs::read_to_string(&case).unwrap(), Workshop::with(&[]));
        let (files, expected) = text.split_once("--- expected\n").unwrap();
        for part in files.split("\n--- ").skip(1) {
            let (name, content) = part.split_once('\n').unwrap_or((part, ""));
            let content = format!("{}\n", content.trim_end());
            let is_lazaruss = [".lpi", ".lpk", ".lps", ".cfg"].iter().any(|it| name.ends_with(it));
            shop.write(name, if is_lazaruss { save(&content) } else { content });
        }
        let (output, printed) = expected.split_once('\n').unwrap();
        let run = if output.contains('.') { "test -f" } else { "" };
        let line = format!("HOME=$PWD; cd / && $WAGER build ~/app.lpi && {run} ~/{output}");
        let finished = shop.shell(&line);
        if (finished.status, &*finished.stdout) != (Some(0), printed) {
            failures.push(format!("{}:\n{}{}", case.display(), finished.stdout, finished.stderr));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn projects_come_out_as_from_lazbuild() {
    check_all(str::to_owned);
}

#[test]
fn so_do_those_saved_on_windows() {
    check_all(|text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")));
}

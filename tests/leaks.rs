//! The Python test programs make no cycles, so under `-gh` each frees all that it allocates.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

fn heap_report(source: &Path) -> String {
    let folder = TempDir::new().unwrap();
    let mut run = Command::new(env!("CARGO_BIN_EXE_wager"));
    run.args(["run", "-v0", "-gh"]).arg(source).current_dir(&folder);
    String::from_utf8_lossy(&run.output().unwrap().stderr).into()
}

#[test]
fn python_programs_leave_nothing_unfreed() {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    let files = ["python", "mixed"].map(|topic| std::fs::read_dir(tests.join(topic)).unwrap());
    let sources = files.into_iter().flatten().map(|entry| entry.unwrap().path());
    let programs: Vec<_> = sources
        .filter(|path| path.extension().is_some_and(|it| it == "py" || it == "pas"))
        .filter(|path| path.with_extension("out").exists())
        .collect();
    assert!(!programs.is_empty());
    for program in programs {
        let report = heap_report(&program);
        assert!(report.contains("\n0 unfreed memory blocks"), "{}:\n{report}", program.display());
    }
}

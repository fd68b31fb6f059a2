//! What `-g` and `-gh` give: a session of a real gdb, back traces, and reports of leaks.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

const SOURCE: &str = "tests/debugging/inventory.pas";

struct Program {
    path: PathBuf,
    _folder: TempDir,
}

impl Program {
    fn build(options: &[&str]) -> Program {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("inventory");
        let mut command = Command::new(env!("CARGO_BIN_EXE_wager"));
        command.args(["build", "-v0"]).args(options).arg(SOURCE).arg("-o").arg(&path);
        assert!(command.status().unwrap().success());
        Program { path, _folder: folder }
    }

    /// The exit status, and what was written to standard error.
    fn run(&self, argument: &str) -> (Option<i32>, String) {
        let Output { status, stderr, .. } =
            Command::new(&self.path).arg(argument).output().unwrap();
        (status.code(), String::from_utf8_lossy(&stderr).into())
    }

    fn debug(&self, commands: &[&str]) -> String {
        let mut gdb = Command::new("gdb");
        gdb.args(["-nx", "-batch", "-iex", "set debuginfod enabled off"])
            .current_dir(Path::new("/"));
        gdb.args(commands.iter().flat_map(|command| ["-ex", command])).arg(&self.path);
        let Output { stdout, stderr, .. } = gdb.output().expect("gdb is installed");
        String::from_utf8_lossy(&[stdout, stderr].concat()).into()
    }
}

fn line_of(comment: &str) -> usize {
    let source = std::fs::read_to_string(SOURCE).unwrap();
    1 + source.lines().position(|line| line.ends_with(&format!("// {comment}"))).unwrap()
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| match rest.split_once(part) {
        Some((_, rest)) => rest,
        None => panic!("`{part}` is missing or out of order in:\n{text}"),
    });
}

#[test]
fn gdb_breaks_on_a_line_and_prints_values() {
    let (questions, answers): (Vec<_>, Vec<_>) = [
        ("print Item", "'tea', Code = 'T1', Price = 2.5}"),
        ("print Basket^", "{Depth = 4, Count = 0, Next = 0x"),
        ("print Basket.Next.Depth", "= 4\n"),
        ("print Prices", "= {1, 2, 3}"),
        ("print Prices[1]", "= 2\n"),
        ("print None", "= {}"),
        ("print Grid", "= 'ab'"),
        ("print Days", "= [Mon, Wed]"),
        ("print Opened", "= true"),
    ]
    .into_iter()
    .unzip();
    let stop = format!("break inventory.pas:{}", line_of("calling"));
    let session = Program::build(&["-g"]).debug(&[&[&*stop, "run"], &questions[..]].concat());
    assert_in_order(&session, &[&["Shop ()", "// calling"], &answers[..]].concat());
}

#[test]
fn gdb_breaks_on_a_method_and_steps() {
    let commands = [
        "break TBasket.Add",
        "run",
        "next",
        "next",
        "print Self.Count",
        "print Total",
        "next",
        "up",
    ];
    let session = Program::build(&["-g"]).debug(&commands);
    let expected =
        ["Amount=2, Total=10", "// adding", "Total + Count", "= 2\n", "= 12\n", "// calling"];
    assert_in_order(&session, &expected);
    assert!(!session.contains("// raising"), "a step went to a line that did not run:\n{session}");
}

#[test]
fn an_unhandled_exception_names_routines_and_lines() {
    let (status, report) = Program::build(&["-g"]).run("raise");
    let raised = format!("TBasket.Add,  line {} of inventory.pas", line_of("raising"));
    let called = format!("Shop,  line {} of inventory.pas", line_of("calling"));
    assert_eq!(status, Some(217));
    assert_in_order(&report, &[&raised, &called]);
}

#[test]
fn leaks_and_double_frees_are_reported() {
    let program = Program::build(&["-gh"]);
    assert_in_order(&program.run("tidy").1, &["\n0 unfreed memory blocks"]);
    let origin = format!("Shop,  line {} of inventory.pas", line_of("allocating"));
    assert_in_order(&program.run("leak").1, &["\n1 unfreed memory blocks", &origin]);
    let (status, report) = program.run("twice");
    assert_eq!(status, Some(1));
    assert_in_order(&report, &["it was freed before", "Shop,  line"]);
}

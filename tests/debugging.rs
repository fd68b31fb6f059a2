//! What `-g` and `-gh` give: a run under a real gdb and under Lazarus's debugger, back traces, and reports of leaks.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

const SOURCE: &str = "tests/debugging/inventory.pas";
const ZOO: &str = "suites/ide/zoo.lpr";

struct Program {
    path: PathBuf,
    _folder: TempDir,
}

impl Program {
    fn build(options: &[&str]) -> Program {
        Program::of(SOURCE, options)
    }

    fn of(source: &str, options: &[&str]) -> Program {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("program");
        let mut command = Command::new(env!("CARGO_BIN_EXE_wager"));
        command.args(["build", "-v0"]).args(options).arg(source).arg("-o").arg(&path);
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
    line_in(SOURCE, comment)
}

fn line_in(path: &str, comment: &str) -> usize {
    let source = std::fs::read_to_string(path).unwrap();
    1 + source.lines().position(|line| line.ends_with(&format!("// {comment}"))).unwrap()
}

/// Puts a place in the zoo for each `@` and the comment after it.
fn with_places(text: &str) -> String {
    let word = |word: &str| match word.strip_prefix('@') {
        Some(comment) => format!("zoo.lpr:{}", line_in(ZOO, comment)),
        None => word.into(),
    };
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// Runs the zoo under FpDebug. Each answer must hold its parts, which ` .. ` separates, in order.
#[track_caller]
fn assert_lazarus_sees(options: &[&str], dialogue: &[(&str, &str)]) {
    let (probe, zoo) = (Program::of("suites/ide/probe.lpi", &["-g-"]), Program::of(ZOO, options));
    let commands = dialogue.iter().map(|(command, _)| with_places(command));
    let output = Command::new(&probe.path).arg(&zoo.path).args(commands).output().unwrap();
    let transcript = String::from_utf8_lossy(&output.stdout);
    let answers: Vec<_> = transcript.lines().skip(1).step_by(2).collect();
    assert_eq!(answers.len(), dialogue.len(), "{transcript}");
    for ((command, expected), answer) in dialogue.iter().zip(answers) {
        let expected = with_places(expected);
        assert_in_order(
            &format!("{command}: {answer}"),
            &[&[*command][..], &expected.split(" .. ").collect::<Vec<_>>()].concat(),
        );
    }
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| match rest.split_once(part) {
        Some((_, rest)) => rest,
        None => panic!("`{part}` is missing or out of order in:\n{text}"),
    });
}

#[test]
fn gdb_sees_captured_variables_and_tells_namesakes_apart() {
    const CLOSURES: &str = "tests/debugging/closures.pas";
    let [call, captured, namesake] = ["call", "captured", "namesake"]
        .map(|it| format!("break closures.pas:{}", line_in(CLOSURES, it)));
    let questions = [
        "print Note",
        "continue",
        "print Total + Note + Opening",
        "continue",
        "print Note",
        "print Total",
    ];
    let session = Program::of(CLOSURES, &["-g"])
        .debug(&[&[&*call, &captured, &namesake, "run"], &questions[..]].concat());
    assert_in_order(
        &session,
        &["= 7\n", "TTill.Run.(anonymous) (Amount=1)", "= 137\n", "= 2.5\n", "= 138\n"],
    );
}

#[test]
fn gdb_breaks_on_a_line_and_prints_values() {
    let (questions, answers): (Vec<_>, Vec<_>) = [
        ("print Item", "'tea', Code = 'T1', Price = 2.5}"),
        ("print Basket^", "Depth = 4}, Count = 0, Next = 0x"),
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

#[test]
fn gdb_reads_properties_casts_and_method_pointers() {
    let stop = with_places("break @calling");
    let (questions, answers): (Vec<_>, Vec<_>) = [
        ("print Animal.Name", "'Leo'"),
        ("print Animal.Food", "'zebra'"),
        ("print TLion(Animal).Teeth", "= 30\n"),
        ("print Alarm", "Self = 0x"),
        ("print Grid[1]^[1]", "= 3\n"),
        ("print Flags", "{Open = true, Level = 5}"),
        ("print Keepers", "= 3\n"),
        ("break FPC_RAISEEXCEPTION", "Breakpoint 2"),
        ("continue", "RaiseObjectAt"),
        ("backtrace", "TStringList.Add ("),
        ("frame 3", "FOnchange(Self)"),
    ]
    .into_iter()
    .unzip();
    let session = Program::of(ZOO, &["-g"]).debug(&[&[&*stop, "run"], &questions[..]].concat());
    assert_in_order(&session, &answers);
    assert_in_order(&session, &["{Proc = 0x", "<TLion.Roar>"]);
}

/// LLVM describes optimised code, and all code for other processors.
#[test]
fn gdb_reads_the_types_of_an_optimised_program() {
    let commands =
        ["ptype TLion", "ptype TAnimal", "print Visitors", "info line TStringList.Changed"];
    let session = Program::of(ZOO, &["-g", "-O2"]).debug(&commands);
    assert_in_order(
        &session,
        &["TAnimal", "LongInt Teeth", "AnsiString Name", "= 7\n", "stringl.inc"],
    );
}

#[test]
fn a_back_trace_has_the_lines_of_the_library() {
    let folder = TempDir::new().unwrap();
    let source = folder.path().join("p.pas");
    std::fs::write(&source, "uses Classes; begin TList.Create.Delete(1) end.").unwrap();
    let (_, report) = Program::of(source.to_str().unwrap(), &["-gl"]).run("");
    assert_in_order(&report, &["TList.Delete,  line ", " of lists.inc", "line 1 of p.pas"]);
}

#[test]
fn lazarus_shows_values() {
    let texts = "Motto = 'Roam'; Code = 'Z1'; Diets = [Grass, Meat]; Diet = Fish; Gates = [2, 17];";
    let arrays = "Level = 5); Grid = ((1), (2, 3)); None = nil; Meals = (TMeal (Food = 'zebra'; Portions = (4, 5)))";
    let dialogue = [
        ("break @calling", "set"),
        ("run", "Visit @calling"),
        ("locals", texts),
        ("locals", arrays),
        ("print Lion", "FRefCount = 1; .. FName = 'Leo'; .. Teeth = 30"),
        ("print ANIMAL.name", "'Leo'"),
        ("class Animal", "TLion"),
        ("print TLion(Animal).Teeth", "30"),
        ("print visitors", "7"),
        ("break @chewing", "set"),
        ("run", "Chew @chewing"),
        ("print Teeth + Total", "40"),
        ("frame 1", ""),
        ("locals", "Amounts = (1, 2); Total = 10; Result = 3;"),
        ("print Self.FName + FName", "'LeoLeo'"),
    ];
    assert_lazarus_sees(&["-O1", "-gw3", "-gl"], &dialogue);
}

#[test]
fn lazarus_shows_values_in_dwarf_2() {
    let dialogue = [
        ("break @calling", "set"),
        ("run", "Visit @calling"),
        ("locals", "'Roam'; Code = 'Z1'; Diets = [Grass, Meat]; .. Grid = ((1), (2, 3));"),
        ("print Animal.Name", "'Leo'"),
        ("class Animal", "TLion"),
    ];
    assert_lazarus_sees(&["-O1", "-gw2", "-godwarfsets", "-gl"], &dialogue);
}

#[test]
fn lazarus_steps() {
    let dialogue = [
        ("break @calling", "set"),
        ("run", "@calling"),
        ("into", "TLion.Feed @entering"),
        ("over", "@adding"),
        ("over", "@feeding"),
        ("over", "@fed"),
        ("over", "Visit @looping"),
        ("break @renaming", "set"),
        ("run", "@renaming"),
        ("print Round", "1"),
        ("run", "@renaming"),
        ("print Round", "2"),
        ("over", "@looping"),
        ("over", "@dispatching"),
        ("into", "IFed.Feed"),
        ("into", "TLion.Feed @entering"),
    ];
    assert_lazarus_sees(&["-O1", "-gw3"], &dialogue);
}

/// The IDE sets these two breakpoints by itself.
#[test]
fn lazarus_follows_an_exception() {
    let dialogue = [
        ("break FPC_RAISEEXCEPTION", "set"),
        ("run", ""),
        ("raised", "EEscape: 'Leo00 is out'"),
        ("stack 9", "TLion.Roar @raising .. TStringList.Add stringl.inc: .. Watch @changing"),
        ("break FPC_POPADDRSTACK", "set"),
        ("run", ""),
        ("out", "@counting"),
        ("run", ""),
        ("out", "@handling"),
        ("print Escape.Message", "'Leo00 is out'"),
        ("over", "@freeing"),
    ];
    assert_lazarus_sees(&["-O1", "-gw3"], &dialogue);
}

//! The programs of `tests/standard_units` run every routine of SysUtils and Classes on each chip.
//!
//! What the units declare is read from their interfaces. What ran is read from qemu's log of the
//! code that it translates, so a routine that is merely linked does not count.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pascal_syntax::ast::{
    BlockKind, Body, Declaration, Ident, MemberKind, ModuleHeader, RoutineDecl, RoutineFlags,
    Section, StructureKind, TypeDecl, TypeKind, UsedUnit, Visibility,
};
use pascal_syntax::{
    Answer, Host, IncludeRequest, ModuleSettings, OpenScope, Options, Parser, Question,
};
use source::{Diagnostic, FileId, Names, Sources};
use target::Target;

use crate::workshop::Workshop;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const RTL: &str = "/usr/share/fpcsrc/3.2.2/rtl";

#[test]
fn every_routine_runs_on_the_esp32c3() {
    check("esp32c3", "qemu-system-riscv32 -M virt -bios none");
}

#[test]
fn every_routine_runs_on_the_esp32() {
    check("esp32", "qemu-system-xtensa -M sim -cpu de233_fpu");
}

fn check(chip: &str, emulator: &str) {
    let folder = Path::new(ROOT).join("tests/standard_units");
    let declared = declared_routines(Target::by_name(chip).unwrap());
    let files = fs::read_dir(&folder).unwrap().map(|it| it.unwrap().path());
    let outputs = files.filter(|it| it.extension().is_some_and(|it| it == "out"));
    let run: BTreeSet<String> =
        outputs.flat_map(|it| routines_run_by(&it.with_extension("pas"), chip, emulator)).collect();
    let missed = Vec::from_iter(declared.iter().filter(|it| !run.contains(&it.to_lowercase())));
    println!("{chip}: {} of {} routines ran", declared.len() - missed.len(), declared.len());

    let list = fs::read_to_string(folder.join("left_out.txt")).unwrap();
    let excused = Vec::from_iter(list.lines().filter(|it| !it.is_empty() && !it.starts_with('#')));
    let unexcused = Vec::from_iter(missed.iter().filter(|it| !excused.contains(&it.as_str())));
    let needless =
        Vec::from_iter(excused.iter().filter(|it| !missed.iter().any(|name| name == *it)));
    assert!(unexcused.is_empty(), "no program runs these: {unexcused:#?}");
    assert!(needless.is_empty(), "left_out.txt need not list these: {needless:#?}");
}

/// Their symbols, in lower case. Nothing is inlined at `-O0`.
fn routines_run_by(program: &Path, chip: &str, emulator: &str) -> Vec<String> {
    let input = fs::read_to_string(program.with_extension("in")).unwrap_or_default();
    let workshop = Workshop::with(&[("input", &input)]);
    let options = format!("-O0 -v0e --no-compact-classes --target={chip} --board=qemu");
    workshop
        .shell(&format!("$WAGER build {options} -o program '{}'", program.display()))
        .succeeds();
    let console = "-display none -monitor none -serial none -nic none -semihosting";
    let line = format!("timeout 60 {emulator} {console} -kernel program -d in_asm -D log < input");
    workshop.shell(&line).succeeds();
    let log = String::from_utf8(workshop.read("log")).unwrap();
    log.lines().filter_map(|it| it.strip_prefix("IN: ")).map(str::to_lowercase).collect()
}

/// The symbols of the global routines, and of the methods that are not private.
fn declared_routines(target: &Target) -> Vec<String> {
    let units = [
        ("SysUtils", Path::new(ROOT).join("runtime/replacements/sysutils.pp")),
        ("Classes", Path::new(RTL).join("embedded/classes.pp")),
    ];
    let defines = target
        .defines(Default::default())
        .into_iter()
        .map(|it| (it.name.into(), it.value))
        .collect();
    let options = Options { defines, ..Options::default() };
    let (names, sources) = (&Names::new(), &Sources::new());
    let declared = |(unit, path): (&'static str, PathBuf)| {
        let file = sources.add(&path, fs::read(&path).unwrap());
        let mut reader =
            Interface { names, sources, unit, overloads: HashMap::new(), symbols: Vec::new() };
        Parser::new(names, sources, file, &options).parse_interface(&mut reader);
        reader.symbols
    };
    units.into_iter().flat_map(declared).collect()
}

struct Interface<'a> {
    names: &'a Names,
    sources: &'a Sources,
    unit: &'static str,
    /// How many routines have had each name so far.
    overloads: HashMap<String, u32>,
    symbols: Vec<String>,
}

impl Interface<'_> {
    fn routine(&mut self, owner: &str, routine: &RoutineDecl, is_visible: bool) {
        let name = format!("{owner}.{}", self.names.text(routine.name.spelling));
        let count = self.overloads.entry(name.to_lowercase()).or_default();
        let symbol = if *count == 0 { name } else { format!("{name}${count}") };
        *count += 1;
        let has_code = !routine.directives.flags.contains(RoutineFlags::ABSTRACT)
            && routine.directives.linkage.external.is_none()
            && routine.type_parameters.is_empty();
        self.symbols.extend((is_visible && has_code).then_some(symbol));
    }

    fn methods(&mut self, declared: &TypeDecl) {
        let TypeKind::Structure(structure) = &declared.ty.kind else { return };
        let owner = format!("{}.{}", self.unit, self.names.text(declared.name.spelling));
        for member in &structure.members {
            if let MemberKind::Method(method) = &member.kind {
                let is_private =
                    matches!(member.visibility, Visibility::Private | Visibility::StrictPrivate);
                let is_interface = structure.kind == StructureKind::Interface;
                self.routine(&owner, method, !is_private && !is_interface);
            }
        }
    }
}

impl Host for Interface<'_> {
    fn declaration(&mut self, declaration: Declaration, _: &ModuleSettings) {
        match declaration {
            Declaration::Routine(routine) => self.routine(self.unit, &routine, true),
            Declaration::Type(declared) => self.methods(&declared),
            _ => {}
        }
    }

    fn include(&mut self, request: &IncludeRequest) -> Option<FileId> {
        let path = Path::new(RTL).join("objpas").join(self.unit.to_lowercase()).join(request.name);
        Some(self.sources.add(&path, fs::read(&path).ok()?))
    }

    fn build_fact(&mut self, _: &str) -> String {
        String::new()
    }

    /// The interfaces ask only whether an Integer is as large as a SizeInt, which it is here.
    fn ask(&mut self, question: Question, _: &[Ident], _: &[OpenScope]) -> Option<Answer> {
        (question == Question::SizeOf).then_some(Answer::Integer(4))
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        assert!(!diagnostic.is_error(), "{diagnostic:?}");
    }

    fn header(&mut self, _: ModuleHeader) {}

    fn uses(&mut self, _: Section, _: Vec<UsedUnit>, _: &ModuleSettings) {}

    fn block(&mut self, _: BlockKind, _: Arc<Body>) {}
}

//! A project's or package's `CompilerOptions`, as the flags and folders that Lazarus gives fpc.

use std::path::Path;

use target::Target;

use super::document::Element;
use super::text;
use super::view::{CUSTOM, INCLUDES, LIBRARIES, LINKER, NAMESPACES, OBJECTS, Piece, View};
use crate::fault::Fault;
use crate::{Job, flags};

/// A setting that is one flag, and the version of the format from which it is on unless stated.
type Row = (&'static str, usize, &'static str);

const ALWAYS: usize = 0;
const NEVER: usize = usize::MAX;

const SYNTAX: [Row; 7] = [
    ("CStyleOperator", ALWAYS, "-Sc"),
    ("IncludeAssertionCode", NEVER, "-Sa"),
    ("AllowLabel", ALWAYS, "-Sg"),
    ("UseAnsiStrings", 9, "-Sh"),
    ("CPPInline", ALWAYS, "-Si"),
    ("CStyleMacros", NEVER, "-Sm"),
    ("TypedAddress", NEVER, "-Sy"),
];

/// How the mode was stated before version 6. The last that is on holds.
const OLD_MODES: [Row; 4] = [
    ("D2Extensions", ALWAYS, "-MObjFPC"),
    ("TPCompatible", NEVER, "-MTP"),
    ("DelphiCompat", NEVER, "-MDelphi"),
    ("GPCCompat", NEVER, "-MGPC"),
];

const CODE: [Row; 7] = [
    ("CodeGeneration/Checks/IOChecks", NEVER, "-Ci"),
    ("CodeGeneration/Checks/RangeChecks", NEVER, "-Cr"),
    ("CodeGeneration/Checks/OverflowChecks", NEVER, "-Co"),
    ("CodeGeneration/Checks/StackChecks", NEVER, "-Ct"),
    ("CodeGeneration/VerifyObjMethodCallValidity", NEVER, "-CR"),
    ("Linking/Debugging/GenGProfCode", NEVER, "-pg"),
    ("Linking/Debugging/TrashVariables", NEVER, "-gt"),
];

const LINKING: [Row; 4] = [
    ("Linking/Options/Win32/GraphicApplication", NEVER, "-WG"),
    ("Linking/Debugging/UseHeaptrc", NEVER, "-gh"),
    ("Linking/Debugging/StripSymbols", NEVER, "-Xs"),
    ("Linking/LinkSmart", NEVER, "-XX"),
];

/// These count only with debug information.
const DEBUGGING: [Row; 2] = [
    ("Linking/Debugging/UseValgrind", NEVER, "-gv"),
    ("Linking/Debugging/UseExternalDbgSyms", NEVER, "-Xg"),
];

const ASSEMBLER_STYLES: [&str; 4] = ["-Rdefault", "-Rintel", "-Ratt", "-Rdirect"];

/// Gives the job the member's settings.
pub fn apply(view: View, job: &mut Job) -> Result<(), Fault> {
    refuse_other_compiler(view)?;
    let (folder, root) = (&view.member.folder, view.member.options);
    job.units.current_folder.clone_from(folder);
    job.units.unit_folders.extend(view.source_folders()?);
    job.units.include_folders.extend(view.search_path(&INCLUDES)?);
    job.units.language.namespaces.extend(view.entries(&NAMESPACES)?);
    job.backend.library_folders.extend(view.search_path(&LIBRARIES)?);
    job.object_folders.extend(view.search_path(&OBJECTS)?);
    let options = Options { root, version: root.number("Version").unwrap_or(0) };
    let stated = [options.language(), options.code(job.target()), options.messages()].concat();
    let given =
        [stated, linker_flags(view)?, options.custom_file(view)?, custom_flags(view)?].concat();
    let all = [options.usual_file(folder, &given), given].concat();
    let mut reader = flags::OptionFiles::new(folder, job, all.iter().map(|it| &*it.0));
    for (word, element) in &all {
        let refuse = |cause| element.fault(format!("{}: {cause}", element.name()));
        for flag in reader.expand(word).map_err(refuse)? {
            flags::apply_in(&flag, folder, job).map_err(refuse)?;
        }
    }
    Ok(())
}

fn refuse_other_compiler(view: View) -> Result<(), Fault> {
    let setting = view.member.options.at("Other/CompilerPath");
    let command = setting.attribute("Value").unwrap_or("fpc");
    if ["comppath", "fpc", "ppc", "wager"].iter().any(|it| command.to_lowercase().contains(it)) {
        return Ok(());
    }
    Err(setting.fault(format!("CompilerPath: this is built by `{command}`, not by fpc")))
}

fn linker_flags<'a>(view: View<'a>) -> Result<Vec<Piece<'a>>, Fault> {
    let is_passed = view.member.options.is_on("Linking/Options/PassLinkerOptions");
    let own = view.own(&LINKER)?.into_iter().filter(|_| is_passed);
    let flag = |(text, element): Piece<'a>| match text::for_shell(&text) {
        Some(text) => Ok((format!("-k{text}"), element)),
        None => Err(element.fault("a quote in these linker options is never closed")),
    };
    own.chain(view.inherited(&LINKER)?).map(flag).collect()
}

/// Those that it inherits, its own, and those of the build mode. fpc drops a word that is no flag.
fn custom_flags<'a>(view: View<'a>) -> Result<Vec<Piece<'a>>, Fault> {
    let mut pieces = view.inherited(&CUSTOM)?;
    pieces.extend(view.own(&CUSTOM)?);
    for addition in view.workspace.mode.additions("Custom", view.member.name) {
        pieces.push(view.piece(addition)?);
    }
    let words =
        pieces.iter().flat_map(|(text, at)| text::words(text).into_iter().map(|it| (it, *at)));
    Ok(words.filter(|it| it.0.starts_with(['-', '@'])).collect())
}

#[derive(Clone, Copy)]
struct Options<'a> {
    root: Element<'a>,
    version: usize,
}

impl<'a> Options<'a> {
    fn flags(self, parent: Element<'a>, rows: &[Row]) -> Vec<Piece<'a>> {
        let flag = |&(path, since, flag): &Row| {
            let element = parent.at(path);
            element.truth("Value").unwrap_or(self.version >= since).then(|| (flag.into(), element))
        };
        rows.iter().filter_map(flag).collect()
    }

    fn language(self) -> Vec<Piece<'a>> {
        let path = if self.version >= 5 { "Parsing/SyntaxOptions" } else { "SymantecChecking" };
        let (syntax, style) = (self.root.at(path), self.root.at("Parsing/Style"));
        let mode = syntax.at("SyntaxMode");
        let mut flags = match self.version {
            ..6 if !mode.exists => self.flags(syntax, &OLD_MODES),
            _ => vec![(format!("-M{}", mode.attribute("Value").unwrap_or("ObjFPC")), mode)],
        };
        let named = self.root.number("Parsing/Style").and_then(|it| ASSEMBLER_STYLES.get(it));
        flags.extend(named.map(|&flag| (flag.into(), style)));
        [flags, self.flags(syntax, &SYNTAX)].concat()
    }

    fn code(self, target: &Target) -> Vec<Piece<'a>> {
        let root = self.root;
        let is_small = root.is_on("CodeGeneration/SmallerCode")
            || matches!(root.value("CodeGeneration/Generate"), Some("Smaller" | "2"));
        // Lazarus's default, level 1, means quick to build and easy to debug.
        let level = root.number("CodeGeneration/Optimizations/OptimizationLevel");
        let processor = root.value("CodeGeneration/TargetProcessor");
        let processor = processor.filter(|it| it.starts_with(char::is_alphabetic));
        let stack = root.number("CodeGeneration/StackSize").filter(|&it| it > 0);
        let is_dwarf_3 = root.value("Linking/Debugging/DebugInfoType") == Some("dsDwarf3");
        let general = [
            // Lazarus asks for this on its own, and so defines FPC_PIC.
            target.is_x86_64_linux().then(|| "-Cg".into()),
            level.filter(|&it| it > 1).map(|level| format!("-O{}", level.min(4))),
            processor.filter(|it| !it.eq_ignore_ascii_case("default")).map(|it| format!("-Cp{it}")),
            stack.map(|size| format!("-Cs{size}")),
            is_small.then(|| "-Os".into()),
            self.has_debug_info().then(|| if is_dwarf_3 { "-gw3" } else { "-g" }.into()),
        ];
        let general = general.into_iter().flatten().map(|flag| (flag, root)).collect();
        let debugging = if self.has_debug_info() { &DEBUGGING[..] } else { &[] };
        [general, self.flags(root, &[&CODE[..], &LINKING, debugging].concat())].concat()
    }

    /// Before version 11 it was off unless stated, but each of several other settings implied it.
    fn has_debug_info(self) -> bool {
        let group = self.root.at("Linking/Debugging");
        let is_old = self.version < 11;
        let is_implied = group.at("UseLineInfoUnit").truth("Value") != Some(false)
            || ["UseHeaptrc", "UseValgrind", "GenerateDwarf"].iter().any(|it| group.is_on(it));
        is_old && group.value("DebugInfoType").is_none() && is_implied
            || group.at("GenerateDebugInfo").truth("Value").unwrap_or(!is_old)
    }

    fn messages(self) -> Vec<Piece<'a>> {
        let hidden = [("ShowNotes", "-vn-"), ("ShowWarn", "-vw-")].into_iter().filter_map(|row| {
            let element = self.root.at("Other/Verbosity").at(row.0);
            (element.truth("Value") == Some(false)).then(|| (row.1.into(), element))
        });
        let numbered = [("IgnoredMessages", "-vm"), ("NonIgnoredMessages", "-vm-")].map(|row| {
            let element = self.root.at("Other/CompilerMessages").at(row.0);
            let numbers = element.attributes().filter(|it| it.1 == "True");
            let numbers = numbers.filter_map(|it| it.0.strip_prefix("idx")?.parse::<u16>().ok());
            numbers.filter(|&it| it >= 1000).map(move |it| (format!("{}{it}", row.1), element))
        });
        hidden.chain(numbered.into_iter().flatten()).collect()
    }

    /// The `fpc.cfg` that fpc finds in the folder where it runs comes before all else. Without one,
    /// the file that is installed with fpc turns checks on if the flags define DEBUG.
    fn usual_file(self, folder: &Path, given: &[Piece]) -> Vec<Piece<'a>> {
        let mut words = given.iter().rev().filter_map(|it| it.0.split_at_checked(2));
        let verdict =
            words.find(|it| matches!(it.0, "-d" | "-u") && it.1.eq_ignore_ascii_case("DEBUG"));
        let flags: &[&str] = match verdict {
            _ if self.root.is_on("Other/ConfigFile/DontUseConfigFile") => &[],
            _ if folder.join("fpc.cfg").is_file() => &["@fpc.cfg"],
            Some(("-d", _)) => &["-gl", "-Crtoi"],
            _ => &[],
        };
        flags.iter().map(|&flag| (flag.into(), self.root)).collect()
    }

    fn custom_file(self, view: View<'a>) -> Result<Vec<Piece<'a>>, Fault> {
        let group = self.root.at("Other/ConfigFile");
        if !group.is_on(if self.version > 3 { "CustomConfigFile" } else { "AdditionalConfigFile" })
        {
            return Ok(Vec::new());
        }
        let setting = group.at("ConfigFilePath");
        let path = view.path(setting.attribute("Value").unwrap_or("extrafpc.cfg"), setting)?;
        Ok(vec![(format!("@{}", path.display()), setting)])
    }
}

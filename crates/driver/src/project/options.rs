//! A project's or package's `CompilerOptions`, as fpc flags and folders.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use target::Target;

use super::additions::Additions;
use super::document::Element;
use super::script::{self, Variables};
use crate::UnitSettings;
use crate::facts::FPC_VERSION;
use crate::search::{Files, decode, read};

/// The widgetset that wager builds the LCL with.
pub const WIDGETSET: &str = "gtk2";

/// Each setting that is one flag, and whether it is on when the file does not mention it.
const SWITCHES: [(&str, bool, &str); 11] = [
    ("Parsing/SyntaxOptions/CStyleOperator", true, "-Sc"),
    ("Parsing/SyntaxOptions/IncludeAssertionCode", false, "-Sa"),
    ("Parsing/SyntaxOptions/AllowLabel", true, "-Sg"),
    ("Parsing/SyntaxOptions/CPPInline", true, "-Si"),
    ("Parsing/SyntaxOptions/CStyleMacros", false, "-Sm"),
    ("Parsing/SyntaxOptions/UseAnsiStrings", true, "-Sh"),
    ("CodeGeneration/Checks/IOChecks", false, "-Ci"),
    ("CodeGeneration/Checks/RangeChecks", false, "-Cr"),
    ("CodeGeneration/Checks/OverflowChecks", false, "-Co"),
    ("CodeGeneration/Checks/StackChecks", false, "-Ct"),
    ("CodeGeneration/VerifyObjMethodCallValidity", false, "-CR"),
];

/// Makes sense of the paths and options in one file.
pub struct Place<'a> {
    pub folder: PathBuf,
    pub files: &'a Files<'a>,
    pub target: &'static Target,
    pub lazarus: Option<&'a Path>,
    /// The project's `.lpi` file.
    pub project: &'a Path,
    pub additions: Additions<'a>,
}

impl Place<'_> {
    /// Fills in macros like `$(TargetCPU)` and `$NameOnly($(ProjFile))`, from the inside out.
    pub fn expand(&self, text: &str) -> String {
        let mut pieces = text.rsplit('$');
        let mut expanded = pieces.next().unwrap_or_default().to_string();
        for before in pieces {
            let call = expanded.split_once('(').and_then(|(function, rest)| {
                let (argument, rest) = rest.split_once(')')?;
                Some(self.macro_value(function, argument)? + rest)
            });
            expanded = before.to_string() + &call.unwrap_or_else(|| format!("${expanded}"));
        }
        expanded
    }

    fn macro_value(&self, function: &str, argument: &str) -> Option<String> {
        let part = |part: Option<&OsStr>| part.unwrap_or_default().to_string_lossy().into();
        Some(match function.to_lowercase().as_str() {
            // Those that only the IDE knows are empty.
            "" => self.variable(argument).unwrap_or_default(),
            "env" => std::env::var(argument).unwrap_or_default(),
            "name" => part(Path::new(argument).file_name()),
            "nameonly" => part(Path::new(argument).file_stem()),
            _ => return None,
        })
    }

    fn variable(&self, name: &str) -> Option<String> {
        Some(match name.to_lowercase().as_str() {
            "laz_fullversion" | "lcl_fullversion" => self.lazarus_version()?,
            "fpc_fullversion" => full_version(FPC_VERSION.split('.')),
            "os" => Target::host().fpc_os.to_lowercase(),
            "cpu" => Target::host().fpc_cpu.into(),
            "targetcpu" => self.target.fpc_cpu.into(),
            "targetos" => self.target.fpc_os.to_lowercase(),
            "srcos" => "unix".into(),
            "fpcver" => FPC_VERSION.into(),
            "lclwidgettype" => WIDGETSET.into(),
            "buildmode" => self.additions.mode.into(),
            "projfile" => self.project.file_name().unwrap_or_default().to_string_lossy().into(),
            "projpath" | "pkgdir" | "projoutdir" | "pkgoutdir" => ".".into(),
            "lazarusdir" => self.lazarus.unwrap_or(Path::new(".")).display().to_string(),
            _ => self.additions.macro_value(name)?.into(),
        })
    }

    fn lazarus_version(&self) -> Option<String> {
        let text = decode(&read(&self.lazarus?.join("ide/version.inc")).ok()?);
        Some(full_version(
            text.split(['\'', '+', '-', 'R']).nth(1)?.split('.').chain(["0"]).take(4),
        ))
    }

    /// Runs the script of these options.
    pub fn conditionals(&self, options: Element) -> Variables {
        script::run(&options.lines("Conditionals").unwrap_or_default(), &|it| self.variable(it))
    }

    /// The file or folder that a setting names, whether or not it exists.
    pub fn path(&self, text: &str) -> PathBuf {
        let name = self.expand(text.trim());
        let path = self.files.resolve(&self.folder, &name);
        let path = path.unwrap_or_else(|| self.folder.join(name.replace('\\', "/")));
        path.strip_prefix(".").map_or(path.clone(), Path::to_path_buf)
    }

    pub fn folders(&self, list: Option<&str>) -> Vec<PathBuf> {
        let names = list.unwrap_or_default().split(';').filter(|it| !it.trim().is_empty());
        names.map(|name| self.path(name)).collect()
    }

    pub fn add_folders(&self, options: Element, units: &mut UnitSettings) {
        units.unit_folders.extend(self.folders(options.value("SearchPaths/OtherUnitFiles")));
        units.include_folders.extend(self.folders(options.value("SearchPaths/IncludeFiles")));
        let script = self.conditionals(options);
        units.unit_folders.extend(self.folders(script.get("unitpath").map(String::as_str)));
        units.include_folders.extend(self.folders(script.get("incpath").map(String::as_str)));
    }

    /// The flags for the mode, the syntax and the checks, and then the custom and added ones.
    pub fn flags(&self, options: Element, owner: &str) -> Vec<String> {
        let mode = options.value("Parsing/SyntaxOptions/SyntaxMode").unwrap_or("ObjFPC");
        let switches =
            SWITCHES.iter().filter(|row| options.is_on(row.0, row.1)).map(|row| row.2.into());
        let mut custom = self.custom_flags(options.value("Other/CustomOptions"));
        custom.extend(self.scripted_flags(&self.conditionals(options), ""));
        let added = self.additions.flags(owner).flat_map(|text| self.custom_flags(Some(text)));
        [format!("-M{mode}")].into_iter().chain(switches).chain(custom).chain(added).collect()
    }

    /// The flags that a script's variables stand for, of those whose names have this prefix.
    pub fn scripted_flags(&self, script: &Variables, prefix: &str) -> Vec<String> {
        let value = |name| script.get(&format!("{prefix}{name}")).map(String::as_str);
        let mut flags = self.custom_flags(value("customoptions"));
        flags.extend(self.link_flags(value("librarypath"), value("linkeroptions")));
        flags
    }

    pub fn link_flags(&self, folders: Option<&str>, arguments: Option<&str>) -> Vec<String> {
        let folders = self.folders(folders).into_iter().map(|it| format!("-Fl{}", it.display()));
        folders.chain(arguments.map(|it| format!("-k{}", self.expand(it)))).collect()
    }

    /// Flags between blanks, which quotes may protect. Folders in them start from this place.
    pub fn custom_flags(&self, text: Option<&str>) -> Vec<String> {
        let text = self.expand(text.unwrap_or_default());
        let mut is_quoted = false;
        let words = text.split(|letter: char| {
            is_quoted ^= letter == '"';
            letter.is_whitespace() && !is_quoted
        });
        let anchored = |flag: String| match flag.split_at_checked(3) {
            Some((name @ ("-Fu" | "-Fi" | "-Fl" | "-Fo"), folder)) => {
                format!("{name}{}", self.path(folder).display())
            }
            _ => flag,
        };
        words
            .map(|word| word.replace('"', ""))
            .filter(|it| it.starts_with('-'))
            .map(anchored)
            .collect()
    }
}

/// 3.2.2 is 30202, and 2.2.6.0 is 2020600.
fn full_version<'a>(parts: impl Iterator<Item = &'a str>) -> String {
    parts.fold(0, |sum: u64, part| sum * 100 + part.parse::<u8>().map_or(0, u64::from)).to_string()
}

/// The flags for optimising, debugging and linking, which only a project has.
pub fn program_flags(options: Element) -> Vec<String> {
    // Lazarus's default, level 1, means quick to build and easy to debug.
    let level =
        options.number("CodeGeneration/Optimizations/OptimizationLevel").filter(|&it| it > 1);
    let debugs =
        options.is_on("Linking/Debugging/GenerateDebugInfo", options.number("Version") >= Some(11));
    let passes_options = options.is_on("Linking/Options/PassLinkerOptions", false);
    let flags = [
        level.map(|level| format!("-O{}", level.min(3))),
        debugs.then(|| "-g".into()),
        options.is_on("Linking/Debugging/UseHeaptrc", false).then(|| "-gh".into()),
        (!debugs && options.is_on("Linking/Debugging/StripSymbols", false)).then(|| "-Xs".into()),
        options
            .value("Linking/Options/LinkerOptions")
            .filter(|_| passes_options)
            .map(|it| format!("-k{it}")),
        options.value("CodeGeneration/TargetCPU").map(|cpu| format!("-P{cpu}")),
        options.value("CodeGeneration/TargetOS").map(|system| format!("-T{system}")),
    ];
    flags.into_iter().flatten().collect()
}

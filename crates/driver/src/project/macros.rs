//! Lazarus's macros, such as `$(TargetCPU)` and `$NameOnly($(ProjFile))`.

use std::path::{Path, PathBuf};

use target::{System, Target};

use super::document::{Element, settings_folder};
use super::graph::{Member, TOP};
use super::text::{protect, protect_all};
use super::view::{INCLUDES, NAMESPACES, SOURCES, UNITS, View};
use super::workspace::source_system;
use crate::fault::Fault;

/// How deeply macros may use one another.
const DEEPEST: usize = 20;

/// How many macros a whole project may expand, and how long a setting may grow, in bytes.
const MOST: usize = 200_000;
const LONGEST: usize = 4 << 20;

/// The arguments of `$Project()`, and the macros that mean the same.
const PROJECT_PROPERTIES: [(&str, &str); 6] = [
    ("srcpath", "projsrcpath"),
    ("incpath", "projincpath"),
    ("unitpath", "projunitpath"),
    ("namespaces", "projnamespaces"),
    ("outputdir", "projoutdir"),
    ("infofile", "projinfofile"),
];

/// Fills in the macros of a text that stands in `element`. `$$` is a plain `$`.
pub fn expand(text: &str, view: View, element: Element) -> Result<String, Fault> {
    let (mut expanded, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('$') {
        expanded += before;
        let Some((name, argument, tail)) = call(after) else {
            expanded += &protect(Path::new("$"));
            rest = after.strip_prefix('$').unwrap_or(after);
            continue;
        };
        let count = &view.workspace.expansions;
        if view.depth == DEEPEST
            || count.replace(count.get() + 1) > MOST
            || expanded.len() > LONGEST
        {
            let shown = if name.is_empty() { argument } else { name };
            return Err(element.fault(format!("the macro `{shown}` expands without end")));
        }
        let view = view.deeper();
        let argument = expand(argument, view, element)?;
        let (name, argument) = if name.is_empty() { (&*argument, "") } else { (name, &*argument) };
        expanded += &match view.variable(name) {
            Some(value) => expand(&value, view, element)?,
            None => built_in(&name.to_lowercase(), argument, view)?,
        };
        rest = tail;
    }
    Ok(expanded + rest)
}

/// After a `$`: the name, what stands in brackets, and the text that follows.
fn call(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) =
        text.split_at(text.find(|it: char| !it.is_ascii_alphanumeric() && it != '_')?);
    let (inside, mut depth) = (rest.strip_prefix(['(', '{'])?, 1);
    let (argument, rest) = inside.split_at(inside.find(|letter| {
        depth += i32::from(matches!(letter, '(' | '{')) - i32::from(matches!(letter, ')' | '}'));
        depth == 0
    })?);
    Some((name, argument, &rest[1..]))
}

/// As in lazbuild, a macro that is unknown, or that only the IDE's editor knows, is empty.
fn built_in(name: &str, argument: &str, view: View) -> Result<String, Fault> {
    if let Some(property) = name.strip_prefix("pkg") {
        let named = view.workspace.graph.named(argument).map(|index| view.of(index));
        let package = if argument.is_empty() { Some(view) } else { named };
        let package = package.filter(|it| !it.member.is_project());
        return package.map_or(Ok(String::new()), |it| of_package(property, it));
    }
    let is_asked = |row: &&(&str, _)| name == "project" && argument.eq_ignore_ascii_case(row.0);
    let name = PROJECT_PROPERTIES.iter().find(is_asked).map_or(name, |row| row.1);
    let simple = of_text(name, argument)
        .or_else(|| of_output(name, argument, view.workspace.target))
        .or_else(|| of_build(name, argument, view));
    match simple.or_else(|| installed(name, view).as_deref().map(protect)) {
        Some(value) => Ok(value),
        None if view.of(TOP).member.is_project() => of_project(name, view.of(TOP)),
        None => Ok(String::new()),
    }
}

fn of_text(name: &str, text: &str) -> Option<String> {
    let (folder, file) = text.split_at(text.rfind(['/', '\\']).map_or(0, |at| at + 1));
    let (stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    let without_slash = text.trim_end_matches(['/', '\\']);
    Some(match name {
        "env" => std::env::var(text).unwrap_or_default(),
        "ext" => extension.into(),
        "path" => folder.into(),
        "name" => file.into(),
        "nameonly" => stem.into(),
        "makedir" if !text.is_empty() => format!("{without_slash}/"),
        "makefile" => without_slash.into(),
        "enclosebracket" if !text.is_empty() => format!("({text})"),
        _ => return None,
    })
}

/// The name of a program or a library, on the system that stands before a comma or on the target's.
fn of_output(name: &str, text: &str, target: &Target) -> Option<String> {
    let is_system = |it: &(&str, _)| it.0.chars().all(|it| it.is_ascii_alphanumeric());
    let (system, path) = text.split_once(',').filter(is_system).unwrap_or(("", text));
    let system = match source_system(system) {
        _ if system.is_empty() => target.system,
        "win" => System::Windows,
        _ => System::Linux,
    };
    let [folder, stem] = ["path", "nameonly"].map(|part| of_text(part, path).unwrap_or_default());
    match (name, system.library_affixes(), system.program_suffix()) {
        ("makeexe", _, "") => Some(path.into()),
        ("makeexe", _, suffix) => Some(format!("{folder}{stem}{suffix}")),
        ("makelib", ("", suffix), _) => Some(format!("{folder}{stem}{suffix}")),
        ("makelib", (prefix, suffix), _) => {
            Some(format!("{folder}{prefix}{}{suffix}", stem.to_lowercase()))
        }
        _ => None,
    }
}

fn of_build(name: &str, argument: &str, view: View) -> Option<String> {
    let workspace = view.workspace;
    let target =
        if argument.eq_ignore_ascii_case("ide") { Target::host() } else { workspace.target };
    let system = target.fpc_os.to_lowercase();
    Some(match name {
        "targetcpu" => target.fpc_cpu.into(),
        "targetos" => system,
        "fpctarget" => format!("{}-{system}", target.fpc_cpu),
        "srcos" => source_system(if argument.is_empty() { &system } else { argument }).into(),
        "lclwidgettype" => workspace.widgetset_name(),
        "buildmode" | "buildmodecaption" => workspace.mode.name.into(),
        "fpcver" => workspace.library.to_string(),
        "fpc_fullversion" => workspace.answer(name).to_string(),
        "lazver" => workspace.lazarus_version(),
        _ => return None,
    })
}

fn installed(name: &str, view: View) -> Option<PathBuf> {
    match name {
        "lazarusdir" => view.workspace.lazarus.as_ref().map(|it| it.join("")),
        "fpcsrcdir" => view.workspace.fpc_source.as_ref().map(|it| it.join("")),
        "comppath" => std::env::current_exe().ok(),
        "make" => Some("make".into()),
        "home" => std::env::home_dir(),
        "testdir" => Some(std::env::temp_dir().join("")),
        "confdir" | "primaryconfigpath" => settings_folder(),
        "fallbackoutputroot" => Some(settings_folder()?.join("lib")),
        "secondaryconfigpath" => Some("/etc/lazarus".into()),
        _ => None,
    }
}

fn of_project(name: &str, project: View) -> Result<String, Fault> {
    let Member { folder, body, .. } = project.member;
    Ok(match name {
        "projpath" => protect(&folder.join("")),
        "projfile" => protect(&project.main_file()?),
        "projinfofile" => protect(&folder.join(body.file().file_name().unwrap_or_default())),
        "projoutdir" => protect(&project.output_folder()?.join("")),
        "projunitpath" => protect_all(&project.search_path(&UNITS)?),
        "projincpath" => protect_all(&project.search_path(&INCLUDES)?),
        "projsrcpath" => protect_all(&project.search_path(&SOURCES)?),
        "projnamespaces" => protect_all(&project.entries(&NAMESPACES)?),
        "targetfile" | "outputfile" | "targetcmdline" | "runcmdline" => protect(
            &project.workspace.output.get().cloned().map_or_else(|| project.target_file(), Ok)?,
        ),
        _ => String::new(),
    })
}

fn of_package(property: &str, package: View) -> Result<String, Fault> {
    Ok(match property {
        "name" => package.member.name.into(),
        "dir" => protect(&package.member.folder.join("")),
        "outdir" => protect(&package.output_folder()?.join("")),
        "unitpath" => protect_all(&package.search_path(&UNITS)?),
        "srcpath" => protect_all(&package.source_folders()?),
        "incpath" => protect_all(&package.search_path(&INCLUDES)?),
        _ => String::new(),
    })
}

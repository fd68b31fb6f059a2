//! A package's files, and the settings that its units are compiled with.

use std::path::PathBuf;

use super::document::Element;
use super::options;
use super::view::{UNITS, View};
use crate::Job;
use crate::fault::Fault;
use crate::flags::located;
use crate::search::Package;

/// Describes a required package. The program is also linked with the package's own folders.
pub fn describe(view: View, job: &mut Job) -> Result<Package, Fault> {
    let mut own = Job::default();
    own.backend.target = job.target();
    options::apply(view, &mut own)?;
    job.object_folders.extend(own.object_folders);
    job.backend.library_folders.extend(own.backend.library_folders);
    let mut settings = own.units;
    settings.unit_folders = settings.unit_folders.iter().flat_map(|it| it.canonicalize()).collect();
    let lazarus = view.workspace.lazarus.as_ref();
    let is_library = lazarus.is_some_and(|root| view.member.folder.starts_with(root));
    let mut package = Package::new(settings, is_library);
    package.messages = Some(own.messages);
    package.lent_folders =
        view.usage_folders(&UNITS)?.iter().flat_map(|it| it.canonicalize()).collect();
    let names = units(view).filter_map(|unit| unit.value("Filename"));
    package.listed_units = names.map(|it| view.member.folder.join(it.replace('\\', "/"))).collect();
    if !is_library
        && let (path, Some(text)) = main_unit(view)
        && !package.listed_units.contains(&path)
    {
        package.generated_unit = Some((path, text));
    }
    Ok(package)
}

fn units<'a>(view: View<'a>) -> impl Iterator<Item = Element<'a>> {
    let is_unit = |file: &Element| {
        let name = file.value("Filename").unwrap_or_default().to_lowercase();
        file.value("Type").is_none_or(|kind| kind == "Unit")
            && [".pas", ".pp", ".p"].iter().any(|extension| name.ends_with(extension))
    };
    view.member.body.at("Files").list("Item").filter(is_unit)
}

/// The unit that uses all the others. Unless one is marked as such, Lazarus writes it anew for
/// each build, and so its text is given too.
pub fn main_unit(view: View) -> (PathBuf, Option<String>) {
    let (folder, name) = (&view.member.folder, view.member.name);
    let mut files = view.member.body.at("Files").list("Item");
    let marked = files.find(|file| file.value("Type") == Some("Main Unit"));
    if let Some(file) = marked.and_then(|it| it.value("Filename")) {
        return (located(folder, file), None);
    }
    let is_used = |it: &Element| it.at("AddToUsesPkgSection").truth("Value") != Some(false);
    let kind = view.member.body.value("Type");
    let is_for_designer = matches!(kind, Some("DesignTime" | "RunAndDesignTime"));
    let registers = |it: &Element| is_for_designer && it.is_on("HasRegisterProc");
    let (mut used, mut calls) = (Vec::new(), String::new());
    for file in units(view).filter(|it| is_used(it) || registers(it)) {
        let Some(unit) = unit_name(file).filter(|it| !it.eq_ignore_ascii_case(name)) else {
            continue;
        };
        if registers(&file) {
            calls += &format!("  RegisterUnit('{}', @{unit}.Register);\n", unit.replace('&', ""));
        }
        used.push(unit);
    }
    used.extend(is_for_designer.then(|| "LazarusPackageIntf".into()));
    let uses =
        if used.is_empty() { "".into() } else { format!("uses\n  {};\n", used.join(",\n  ")) };
    let name = crate::unit_name(name).unwrap_or("Package".into());
    let body =
        if is_for_designer { registration(&name.replace('&', ""), &calls) } else { "".into() };
    let text = format!("unit {name};\ninterface\n{uses}implementation\n{body}end.\n");
    (folder.join(format!("{}.pas", name.replace('&', "").to_lowercase())), Some(text))
}

fn unit_name(file: Element) -> Option<String> {
    crate::unit_name(file.value("Filename")?.rsplit(['/', '\\']).next()?.rsplit_once('.')?.0)
}

/// How a package that is built into the IDE offers its components.
fn registration(package: &str, calls: &str) -> String {
    let start = format!("initialization\n  RegisterPackage('{package}', @Register);\n");
    format!("procedure Register;\nbegin\n{calls}end;\n{start}")
}

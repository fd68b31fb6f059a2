//! The resources that a project describes, and that Lazarus would write to its `.res` file.

use super::document::Element;
use super::text::plain;
use super::view::View;
use crate::fault::Fault;
use crate::flags::located;
use crate::resources::{Described, FileKind, Manifest, Version};

const FILE_KINDS: [(&str, FileKind); 5] = [
    ("ICON", FileKind::Icon),
    ("CURSOR", FileKind::Cursor),
    ("BITMAP", FileKind::Bitmap),
    ("HTML", FileKind::Html),
    ("RCDATA", FileKind::Raw),
];

/// The names of a version's four numbers, now and in old projects.
const NUMBERS: [[&str; 2]; 4] = [
    ["MajorVersionNr", "CurrentVersionNr"],
    ["MinorVersionNr", "CurrentMajorRevNr"],
    ["RevisionNr", "CurrentMinorRevNr"],
    ["BuildNr", "CurrentBuildNr"],
];

const FLAGS: [(&str, u32); 5] = [
    ("pvaDebug", 1),
    ("pvaPreRelease", 2),
    ("pvaPatched", 4),
    ("pvaPrivateBuild", 8),
    ("pvaSpecialBuild", 32),
];

/// The texts that a version always has.
const TEXTS: &str = "Comments CompanyName FileDescription FileVersion InternalName LegalCopyright \
    LegalTrademarks OriginalFilename ProductName ProductVersion";

const PRIVILEGES: [&str; 3] = ["asInvoker", "highestAvailable", "requireAdministrator"];

pub fn described(view: View) -> Result<Vec<Described>, Fault> {
    let (general, info) = (view.member.body.at("General"), view.member.body.at("VersionInfo"));
    let mut all = Vec::new();
    if info.is_on("UseVersionInfo") {
        all.push(Described::Version(version(info, view)?));
    }
    all.extend(general.is_on("UseXPManifest").then(|| manifest(general.at("XPManifest"))));
    all.extend(icon(general, view));
    let listed = general.at("Resources").list("Resource_").map(|item| listed_file(item, view));
    all.into_iter().map(Ok).chain(listed).collect()
}

/// The setting says whether the icon is empty.
fn icon(general: Element, view: View) -> Option<Described> {
    let name = general.file().with_extension("ico");
    let path = located(&view.member.folder, &name.file_name()?.to_string_lossy());
    let is_wanted = matches!(general.value("Icon"), Some("0" | "False")) && path.is_file();
    is_wanted.then(|| Described::File { kind: FileKind::Icon, name: "MAINICON".into(), path })
}

fn manifest(settings: Element) -> Described {
    let text = |name, default: &str| settings.value(name).unwrap_or(default).into();
    let by_number = settings.number("ExecutionLevel").and_then(|it| PRIVILEGES.get(it).copied());
    Described::Manifest(Manifest {
        name: text("TextName", "CompanyName.ProductName.AppName"),
        description: text("TextDesc", "Your application description."),
        privileges: by_number.map_or_else(|| text("ExecutionLevel", PRIVILEGES[0]), String::from),
        dpi_awareness: text("DpiAware", "False"),
        has_ui_access: settings.is_on("UIAccess"),
        has_long_paths: settings.is_on("LongPathAware"),
        is_utf8: settings.is_on("AnsiUTF8"),
    })
}

fn listed_file(item: Element, view: View) -> Result<Described, Fault> {
    let [file, kind, name] =
        ["FileName", "Type", "ResourceName"].map(|it| item.attribute(it).unwrap_or_default());
    let row = FILE_KINDS.iter().find(|row| row.0.eq_ignore_ascii_case(kind));
    let unknown = || item.fault(format!("the resource `{name}` has the unknown type `{kind}`"));
    Ok(Described::File {
        kind: row.ok_or_else(unknown)?.1,
        name: name.into(),
        path: view.path(file, item)?,
    })
}

fn version(info: Element, view: View) -> Result<Version, Fault> {
    let number =
        |names: [&str; 2]| names.iter().rev().find_map(|it| info.number(it)).unwrap_or(0) as u16;
    let code = |name, default| {
        info.value(name).and_then(|it| u16::from_str_radix(it, 16).ok()).unwrap_or(default)
    };
    let is_set = |name| info.at("Attributes").truth(name) == Some(true);
    let numbers = NUMBERS.map(number);
    let usual = TEXTS.split_whitespace().map(|name| (name, info.value(name).unwrap_or_default()));
    let texts = usual.chain(info.at("StringTable").attributes());
    let texts = texts.map(|(name, text)| Ok((name.into(), plain(&view.expand(text, info)?.0))));
    let file_version = ("FileVersion".into(), numbers.map(|it| it.to_string()).join("."));
    Ok(Version {
        numbers,
        flags: FLAGS.iter().filter(|row| is_set(row.0)).map(|row| row.1).sum(),
        language: code("Language", 0x0409),
        code_page: code("CharSet", 1252),
        texts: texts.chain([Ok(file_version)]).collect::<Result<_, Fault>>()?,
    })
}

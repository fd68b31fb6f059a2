//! The resources that a project describes, and that Lazarus would write to its `.res` file.

use super::document::Element;
use super::options::Place;
use crate::resources::{Described, FileKind, Version};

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

pub fn described(project: Element, place: &Place) -> Result<Vec<Described>, String> {
    let info = project.at("VersionInfo");
    let version = info.is_on("UseVersionInfo", false).then(|| version(info, place));
    let icon = place.project.with_extension("ico");
    let has_icon = project.value("General/Icon") == Some("0") && icon.is_file();
    let icon = has_icon.then(|| Described::File {
        kind: FileKind::Icon,
        name: "MAINICON".into(),
        path: icon,
    });
    let listed = project.at("General/Resources").items().map(|item| listed_file(item, place));
    version.map(Described::Version).into_iter().chain(icon).map(Ok).chain(listed).collect()
}

fn listed_file(item: Element, place: &Place) -> Result<Described, String> {
    let [file, kind, name] =
        ["FileName", "Type", "ResourceName"].map(|it| item.attribute(it).unwrap_or_default());
    let row = FILE_KINDS.iter().find(|row| row.0.eq_ignore_ascii_case(kind));
    let row = row.ok_or_else(|| format!("the resource `{name}` has the unknown type `{kind}`"))?;
    Ok(Described::File { kind: row.1, name: name.into(), path: place.path(file) })
}

fn version(info: Element, place: &Place) -> Version {
    let number =
        |names: [&str; 2]| names.iter().rev().find_map(|it| info.number(it)).unwrap_or(0) as u16;
    let code = |name, default| {
        info.value(name).and_then(|it| u16::from_str_radix(it, 16).ok()).unwrap_or(default)
    };
    let is_set = |name| {
        info.at("Attributes").attribute(name).is_some_and(|it| it.eq_ignore_ascii_case("true"))
    };
    let numbers = NUMBERS.map(number);
    let usual = TEXTS.split_whitespace().map(|name| (name, info.value(name).unwrap_or_default()));
    let texts = usual.chain(info.at("StringTable").attributes());
    let texts = texts.map(|(name, text)| (name.to_owned(), place.expand(text)));
    let file_version = ("FileVersion".into(), numbers.map(|it| it.to_string()).join("."));
    Version {
        numbers,
        flags: FLAGS.iter().filter(|row| is_set(row.0)).map(|row| row.1).sum(),
        language: code("Language", 0x0409),
        code_page: code("CharSet", 1252),
        texts: texts.chain([file_version]).collect(),
    }
}

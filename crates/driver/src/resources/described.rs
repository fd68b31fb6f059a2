//! Resources that are made from a project's description, not read from a `.res` file.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use source::{Diagnostic, Span};

use super::{
    BITMAP, CURSOR, CURSOR_GROUP, HTML, ICON, ICON_GROUP, Key, Label, MANIFEST, Manifest, RAW_DATA,
    VERSION, Version,
};
use crate::disk::read;
use crate::search::unreadable;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Described {
    Version(Version),
    Manifest(Manifest),
    File { kind: FileKind, name: String, path: PathBuf },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileKind {
    Icon,
    Cursor,
    Bitmap,
    Html,
    Raw,
}

const BITMAP_FILE_HEADER: usize = 14;

type Entries = Vec<(Key, Vec<u8>)>;

fn entry(kind: Label, name: Label, content: Vec<u8>) -> (Key, Vec<u8>) {
    (Key { kind, name, language: 0 }, content)
}

impl Described {
    pub(super) fn entries(&self, span: Span) -> Result<Entries, Diagnostic> {
        let (kind, name, path) = match self {
            Described::Version(it) => {
                return Ok(vec![entry(VERSION, Label::Number(1), it.bytes())]);
            }
            Described::Manifest(it) => {
                return Ok(vec![entry(MANIFEST, Label::Number(1), it.text().into())]);
            }
            Described::File { kind, name, path } => (kind, name, path),
        };
        let name = Label::Text(name.to_ascii_uppercase().into());
        let bytes = read(path).map_err(|error| unreadable(path, &error, span))?;
        let entries = match kind {
            FileKind::Icon => group([ICON_GROUP, ICON], name, &bytes),
            FileKind::Cursor => group([CURSOR_GROUP, CURSOR], name, &bytes),
            FileKind::Bitmap => {
                bytes.get(BITMAP_FILE_HEADER..).map(|it| vec![entry(BITMAP, name, it.into())])
            }
            FileKind::Html => Some(vec![entry(HTML, name, bytes)]),
            FileKind::Raw => Some(vec![entry(RAW_DATA, name, bytes)]),
        };
        entries.ok_or_else(|| Diagnostic::error(span, format!("{} is damaged", path.display())))
    }
}

/// An `.ico` or `.cur` file: a resource for each image, and one that lists them by their numbers.
fn group([group, kind]: [Label; 2], name: Label, file: &[u8]) -> Option<Entries> {
    let (heading, rows) = file.split_at_checked(6)?;
    let count = u16::from_le_bytes([heading[4], heading[5]]);
    let (mut list, mut entries) = (heading.to_vec(), Entries::new());
    for (row, number) in rows.get(..usize::from(count) * 16)?.chunks(16).zip(1..=count) {
        let long = |at: usize| {
            u32::from_le_bytes([row[at], row[at + 1], row[at + 2], row[at + 3]]) as usize
        };
        let mut image = file.get(long(12)..)?.get(..long(8))?.to_vec();
        if kind == CURSOR {
            // The hot spot moves to the image; the list has the sizes in words, and the colour depth.
            list.extend(
                [row[0].into(), u16::from(row[1]) * 2].map(u16::to_le_bytes).as_flattened(),
            );
            list.extend(image.get(12..16)?);
            image.splice(0..0, row[4..8].iter().copied());
        } else {
            list.extend(&row[..8]);
        }
        list.extend((image.len() as u32).to_le_bytes().into_iter().chain(number.to_le_bytes()));
        entries.push(entry(kind.clone(), Label::Number(number), image));
    }
    entries.push(entry(group, name, list));
    Some(entries)
}

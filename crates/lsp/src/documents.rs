//! The texts that are open in the editor.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use driver::analysis::Unsaved;
use lsp_types::{TextDocumentContentChangeEvent as Change, TextDocumentItem, Uri};

use crate::lines::{Lines, Storage};

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    text: String,
    pub storage: Storage,
    /// What the compiler would read if it were saved now. That decides what its literals mean.
    pub bytes: Arc<[u8]>,
}

impl Document {
    pub fn new(item: TextDocumentItem, path: &Path) -> Document {
        let TextDocumentItem { uri, version, text, .. } = item;
        let mut document =
            Document { uri, version, text, storage: Storage::Plain, bytes: Arc::default() };
        document.follow_disk(path);
        document
    }

    /// It is taken to be stored as its file is.
    pub fn follow_disk(&mut self, path: &Path) {
        let saved = path.is_file().then(|| std::fs::read(path).ok()).flatten();
        let has_own_mark = self.text.starts_with('\u{FEFF}');
        self.storage =
            saved.filter(|_| !has_own_mark).map_or(Storage::Plain, |it| Storage::of(&it));
        self.bytes = self.storage.encode(&self.text).into();
    }

    pub fn change(&mut self, version: i32, changes: Vec<Change>) {
        for change in changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => self.text = whole.text,
                Change::TextDocumentContentChangePartial(part) => {
                    let lines = Lines::new(self.text.as_bytes(), Storage::Plain);
                    let [start, end] =
                        [part.range.start, part.range.end].map(|it| lines.offset(it) as usize);
                    self.text.replace_range(start..end.max(start), &part.text);
                }
            }
        }
        (self.version, self.bytes) = (version, self.storage.encode(&self.text).into());
    }
}

/// By their real paths.
#[derive(Default)]
pub struct Documents(pub BTreeMap<PathBuf, Document>);

impl Documents {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, path: &Path) -> Option<&Document> {
        self.0.get(path)
    }

    /// The file may have been moved or deleted since it was opened.
    pub fn path_of(&self, uri: &Uri) -> Option<PathBuf> {
        self.0.iter().find(|it| it.1.uri == *uri).map(|it| it.0.clone())
    }

    /// Any file's text as the compiler has it; empty if it cannot be read.
    pub fn read(&self, path: &Path) -> Vec<u8> {
        let saved = || source::without_utf16(std::fs::read(path).unwrap_or_default());
        self.get(path).map_or_else(saved, |it| it.bytes.to_vec())
    }

    /// Those of a file's text. An open file's storage is known.
    pub fn lines<'a>(&self, path: &Path, text: &'a [u8]) -> Lines<'a> {
        Lines::new(text, self.get(path).map_or_else(|| Storage::of(text), |it| it.storage))
    }

    pub fn unsaved(&self) -> Unsaved {
        let mut unsaved = Unsaved::default();
        self.0.iter().for_each(|(path, document)| unsaved.set(path, document.bytes.clone()));
        unsaved
    }
}

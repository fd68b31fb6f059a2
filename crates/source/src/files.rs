//! The source files of a compilation, and places in them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, Weak};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

/// A file in [`Sources`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct FileId(u32);

impl FileId {
    /// The file of [`Span::NONE`]. It has an empty path and no bytes.
    pub const NONE: FileId = FileId(u32::MAX);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A range of bytes in one file.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Default for Span {
    fn default() -> Self {
        Span::NONE
    }
}

impl Span {
    /// The place of what no source text stands for.
    pub const NONE: Span = Span { file: FileId::NONE, start: 0, end: 0 };

    pub fn is_none(self) -> bool {
        self.file == FileId::NONE
    }

    /// The span that covers both, or this one if `other` lies in another file.
    #[must_use]
    pub fn to(self, other: Span) -> Span {
        if self.file == other.file {
            Span { start: self.start.min(other.start), end: self.end.max(other.end), ..self }
        } else if self.is_none() {
            other
        } else {
            self
        }
    }

    /// Whether the other starts within this one.
    pub fn holds_start(self, other: Span) -> bool {
        self.file == other.file && (self.start..self.end).contains(&other.start)
    }

    /// Likewise, or just at its end.
    pub fn reaches_start(self, other: Span) -> bool {
        self.file == other.file && (self.start..=self.end).contains(&other.start)
    }

    /// The parts of its text between separators.
    pub fn split(self, text: &[u8], separators: &[u8]) -> impl Iterator<Item = Span> {
        text.split(|it| separators.contains(it)).scan(self.start, move |start, part| {
            let span = Span { start: *start, end: *start + part.len() as u32, ..self };
            *start = span.end + 1;
            Some(span)
        })
    }
}

struct File {
    path: PathBuf,
    /// Unset until the present compilation reads the file.
    content: OnceLock<Content>,
    /// What it held in the last compilation that read it, while anything still refers to that.
    earlier: Option<Weak<[u8]>>,
}

#[derive(Default)]
struct Content {
    bytes: Arc<[u8]>,
    line_starts: OnceLock<Vec<u32>>,
}

impl File {
    /// Whether it holds these bytes, which become its content if it has none yet. Bytes that have
    /// not changed are the very ones that it had before.
    fn takes(&self, bytes: &[u8]) -> bool {
        let mut is_first = false;
        let content = self.content.get_or_init(|| {
            is_first = true;
            let earlier = self.earlier.as_ref().and_then(Weak::upgrade).filter(|it| **it == *bytes);
            Content::of(earlier.unwrap_or_else(|| bytes.into()))
        });
        is_first || *content.bytes == *bytes
    }
}

impl Content {
    fn of(bytes: Arc<[u8]>) -> Content {
        Content { bytes, line_starts: OnceLock::new() }
    }

    /// A line ends in LF, CR LF or a lone CR.
    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = &*self.bytes;
            let ends_line = |&at: &usize| {
                bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
            };
            let later = (0..bytes.len()).filter(ends_line).map(|at| at as u32 + 1);
            std::iter::once(0).chain(later).collect()
        })
    }
}

/// Every file read so far. Source is bytes, in any 8-bit encoding.
///
/// A file keeps its number from one compilation to the next, so the spans in what is remembered of
/// it hold for as long as its text does.
#[derive(Default)]
pub struct Sources {
    files: boxcar::Vec<File>,
    /// By folder and path. One compilation may give a path several contents.
    numbers: Mutex<FxHashMap<(OsString, OsString), Vec<FileId>>>,
    none: Content,
}

impl Sources {
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file whose path means the same in any working folder.
    pub fn add(&self, path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> FileId {
        self.add_in(Path::new(""), path.into(), bytes.into())
    }

    /// Adds a file whose path starts from a folder.
    pub fn add_in(&self, folder: &Path, path: PathBuf, bytes: Vec<u8>) -> FileId {
        let bytes = without_utf16(bytes);
        let key = (folder.as_os_str().into(), path.as_os_str().into());
        let known = self.numbers.lock().get(&key).cloned().unwrap_or_default();
        let taker = known.iter().copied().find(|it| self.files[it.index()].takes(&bytes));
        taker.unwrap_or_else(|| {
            let mut numbers = self.numbers.lock();
            let known = numbers.entry(key).or_default();
            // Another thread may have added it meanwhile.
            let taker = known.iter().copied().find(|it| self.files[it.index()].takes(&bytes));
            taker.unwrap_or_else(|| {
                let content = Content::of(bytes.into()).into();
                *known
                    .push_mut(FileId(self.files.push(File { path, content, earlier: None }) as u32))
            })
        })
    }

    /// Makes way for the next compilation, which reads its files anew.
    pub fn forget_contents(&mut self) {
        for index in 0..self.files.count() {
            let Some(file) = self.files.get_mut(index) else { continue };
            let last = file.content.take().map(|content| Arc::downgrade(&content.bytes));
            file.earlier = last.or(file.earlier.take()).filter(|it| it.strong_count() > 0);
        }
    }

    pub fn path(&self, file: FileId) -> &Path {
        self.files.get(file.index()).map_or(Path::new(""), |file| &file.path)
    }

    pub fn bytes(&self, file: FileId) -> &[u8] {
        &self.content(file).bytes
    }

    /// The bytes of a file, for a holder that does not borrow the table.
    pub fn shared_bytes(&self, file: FileId) -> Arc<[u8]> {
        self.content(file).bytes.clone()
    }

    /// The bytes that a span covers.
    pub fn text(&self, span: Span) -> &[u8] {
        self.bytes(span.file).get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    /// Where a span starts. Both count from 1, and the column counts bytes.
    pub fn line_column(&self, span: Span) -> (u32, u32) {
        let starts = self.content(span.file).line_starts();
        let line = starts.partition_point(|&start| start <= span.start);
        (line as u32, span.start - starts[line - 1] + 1)
    }

    /// The whole lines that a span touches, with the last one's line ending.
    pub fn lines(&self, span: Span) -> Span {
        let file = self.content(span.file);
        let starts = file.line_starts();
        let line_after = |offset: u32| starts.partition_point(|&start| start <= offset);
        let last = span.end.saturating_sub(1).max(span.start);
        let end = starts.get(line_after(last)).copied().unwrap_or(file.bytes.len() as u32);
        Span { file: span.file, start: starts[line_after(span.start) - 1], end }
    }

    /// The paths of the files that this compilation has read.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let read = self.files.iter().filter(|(_, file)| file.content.get().is_some());
        read.map(|(_, file)| file.path.as_path())
    }

    fn content(&self, file: FileId) -> &Content {
        self.files.get(file.index()).and_then(|file| file.content.get()).unwrap_or(&self.none)
    }
}

/// UTF-16 with a byte order mark is stored as UTF-8 with one.
pub fn without_utf16(bytes: Vec<u8>) -> Vec<u8> {
    match bytes[..] {
        [0xFF, 0xFE, ..] => utf16_to_utf8(&bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] => utf16_to_utf8(&bytes, u16::from_be_bytes),
        _ => bytes,
    }
}

fn utf16_to_utf8(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units).into_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ending_counts_once() {
        let sources = Sources::new();
        let file = sources.add("a.pas", "a\r\nb\rc\n d");
        assert_eq!(sources.line_column(Span { file, start: 8, end: 9 }), (4, 2));
        assert_eq!(sources.text(sources.lines(Span { file, start: 3, end: 4 })), b"b\r");
        assert_eq!(sources.line_column(Span::NONE), (1, 1));
    }

    #[test]
    fn utf16_is_stored_as_utf8() {
        let sources = Sources::new();
        let file = sources.add("a.pas", [0xFF, 0xFE, 0xE9, 0x00]);
        assert_eq!(sources.bytes(file), "\u{FEFF}é".as_bytes());
    }
}

//! A compilation that stays open, for an editor to ask about.
//!
//! An [`Analysis`] checks what `wager check` does, and keeps the front end's notes. It is made anew,
//! from the layers of the last one, whenever a file changes; but an edit within one body only has that
//! body checked again (`revisions`). All spans that go in or out are in the present text.

mod catalogue;
mod forms;
mod homes;
mod messages;
mod names;
mod revisions;
mod runtime_copy;
mod session;
mod shelf;
mod sight;
mod skimming;
mod survey;

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use model::UnitId;
use parking_lot::Mutex;
use pascal_check::editor::{Desk, Notes};
use pascal_check::{Checker, Tables};
use rustc_hash::FxHashMap;
use source::{Diagnostic, FileId, Span};

pub use self::catalogue::{Catalogue, Listed};
use self::forms::Forms;
pub use self::homes::{Home, Preferences};
use self::messages::Messages;
pub use self::messages::is_doubt;
pub use self::names::Layout;
use self::revisions::Revisions;
pub use self::runtime_copy::RuntimeCopy;
use self::session::{Closed, Session};
use self::shelf::Shelf;
pub use self::sight::{Lead, Meaning, Offers};
pub use self::skimming::outline_of;
pub use self::survey::{Kind, Survey};
use crate::Job;
use crate::search::Holdings;
pub use crate::search::{Unsaved, real_path};

pub struct Analysis {
    session: Session,
    tables: Tables,
    found: Found,
    files_by_name: FxHashMap<OsString, Vec<FileId>>,
    shelf: Shelf,
    revisions: Revisions,
    real_paths: Mutex<FxHashMap<FileId, Arc<Path>>>,
}

/// What a compilation has found, other than the front end's tables.
#[derive(Default)]
struct Found {
    files: Vec<FileId>,
    holdings: Holdings,
    messages: Messages,
    modules: Vec<UnitId>,
    forms: Forms,
    /// By their names in lower case.
    builtins: FxHashMap<Vec<u8>, Span>,
}

impl Analysis {
    /// It takes over what it can from an earlier one, of any program.
    pub fn new(job: &Job, unsaved: &Unsaved, earlier: Option<Analysis>) -> Analysis {
        let (session, tables, found, notes) =
            Session::analyse(earlier.map(|it| it.session), job, unsaved);
        let (mut shelf, revisions, real_paths): (Shelf, _, _) = Default::default();
        shelf.add(notes);
        let mut files_by_name = FxHashMap::<_, Vec<_>>::default();
        for &file in &found.files {
            let name = session.model.sources.path(file).file_name().unwrap_or_default();
            files_by_name.entry(name.into()).or_default().push(file);
        }
        Analysis { session, tables, found, files_by_name, shelf, revisions, real_paths }
    }

    fn notes_of(&self, file: FileId) -> &[Arc<Notes>] {
        self.shelf.notes_of(file)
    }

    fn at_desk<T>(&self, work: impl FnOnce(Desk) -> T) -> T {
        let Session { model, pascal, .. } = &self.session;
        work(Desk(&Checker::new(model, pascal, &self.tables, &Closed)))
    }

    /// The files of the program, those of the library included.
    pub fn files(&self) -> &[FileId] {
        &self.found.files
    }

    /// The program may reach one real file by several paths.
    pub fn files_at(&self, real: &Path) -> Vec<FileId> {
        let namesakes = real.file_name().and_then(|name| self.files_by_name.get(name));
        let mut files: Vec<_> = namesakes
            .into_iter()
            .flatten()
            .copied()
            .filter(|&it| *self.path(it) == *real)
            .collect();
        files.sort_by_key(|&file| (self.notes_of(file).is_empty(), file.index()));
        files
    }

    /// Its real path.
    pub fn path(&self, file: FileId) -> Arc<Path> {
        let real = || real_path(self.session.model.sources.path(file)).into();
        self.real_paths.lock().entry(file).or_insert_with(real).clone()
    }

    pub fn text(&self, file: FileId) -> &[u8] {
        self.revisions.text(file).unwrap_or_else(|| self.session.model.sources.bytes(file))
    }

    pub fn quote(&self, span: Span) -> &[u8] {
        self.text(span.file).get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    pub fn is_library(&self, file: FileId) -> bool {
        self.found.holdings.is_library(file)
            || self.kind(file) == Some(Kind::Form) && !self.found.forms.holds(file)
            || self.session.model.sources.path(file).starts_with(crate::disk::RUNTIME)
    }

    pub fn kind(&self, file: FileId) -> Option<Kind> {
        Kind::of(self.session.model.sources.path(file))
    }

    /// An include file may have any extension.
    pub fn is_pascal(&self, file: FileId) -> bool {
        !matches!(self.kind(file), Some(Kind::Python | Kind::Form))
    }

    /// As the user's settings leave them. What has no place has [`Span::NONE`].
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        messages::present(self)
    }

    /// Takes a file's new text if it differs only within one body. Otherwise only a new analysis will
    /// do, and this one must not be asked anything more.
    #[must_use]
    pub fn revise(&mut self, real: &Path, text: &Arc<[u8]>) -> bool {
        match self.files_at(real)[..] {
            [] => true,
            [file] => self.text(file) == &**text || revisions::revise(self, file, text).is_some(),
            _ => false,
        }
    }
}

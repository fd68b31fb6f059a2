//! All that a section was read from. It can be taken over if each input is still the same.
//!
//! Inputs are kept in order, and each follows from those before it. So while they hold, asking for
//! the next is just what reading the section anew would do. A file is looked for again, since a new
//! one may hide it, and its bytes are compared, since its size and time prove nothing.

use std::sync::Arc;

use model::UnitId;
use pascal_syntax::{IncludeRequest, SourcePath};
use source::{FileId, Span};

use super::UnitRequest;
use crate::Checker;

#[derive(Clone)]
pub(super) enum Input {
    /// Only the first `length` bytes count, if that is given.
    Text {
        file: FileId,
        bytes: Arc<[u8]>,
        length: Option<usize>,
    },
    Include {
        name: String,
        from: FileId,
        paths: Vec<SourcePath>,
        file: FileId,
    },
    BuildFact {
        name: String,
        value: String,
    },
    /// What a name stood for, and the name by which that was found.
    Unit(Use, UnitId, String),
}

/// One name of a `uses` clause, or a unit that the mode implies.
#[derive(Clone)]
pub(super) struct Use {
    pub name: String,
    pub path: Option<String>,
    pub span: Span,
    pub paths: Vec<SourcePath>,
    pub namespaces: Vec<String>,
}

impl Use {
    pub fn implied(name: &str) -> Use {
        let (path, paths, namespaces) = Default::default();
        Use { name: name.into(), path, span: Span::NONE, paths, namespaces }
    }

    pub fn request(&self, module: FileId) -> UnitRequest<'_> {
        let Use { name, path, span, paths, .. } = self;
        UnitRequest { name, path: path.as_deref(), span: *span, module, paths }
    }
}

impl Input {
    pub fn text(checker: &Checker, file: FileId) -> Input {
        Input::Text { file, bytes: checker.model.sources.shared_bytes(file), length: None }
    }

    /// Only [`super::loading::Loading`] can tell of a unit.
    pub fn holds(&self, checker: &Checker, module: FileId) -> bool {
        match self {
            Input::Text { file, bytes, length } => {
                let present = checker.model.sources.bytes(*file);
                match length.and_then(|length| bytes.get(..length)) {
                    _ if std::ptr::eq(present, &**bytes) => true,
                    Some(start) => present.starts_with(start),
                    None => present == &**bytes,
                }
            }
            Input::Include { name, from, paths, file } => {
                let request = IncludeRequest { name, from: *from, module, paths };
                checker.loader.include(&request) == Some(*file)
            }
            Input::BuildFact { name, value } => checker.loader.build_fact(name) == *value,
            Input::Unit(..) => false,
        }
    }
}

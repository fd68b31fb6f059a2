//! A form as an `.lrs` include file, which is how Lazarus embedded forms before `{$R *.lfm}`.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use source::{Diagnostic, Span};

use super::form;
use crate::search::{Files, unreadable};

/// How many bytes go into one literal.
const PIECE: usize = 200;

/// The form beside a module that an include file of this name is made from.
pub fn source(module: &Path, include: &str, files: &Files) -> Option<PathBuf> {
    let stem = module.file_stem()?.to_str()?;
    let is_own = include.eq_ignore_ascii_case(&format!("{stem}.lrs"));
    is_own.then(|| files.find(module.parent()?, &format!("{stem}.lfm")))?
}

/// Lazarus compares whole seconds.
pub fn is_stale(include: &Path, form: &Path) -> bool {
    let second = |path: &Path| {
        Some(path.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_secs())
    };
    second(include) < second(form)
}

pub fn text(path: &Path, files: &Files) -> Result<String, Diagnostic> {
    let file = files.load(path).map_err(|error| unreadable(path, &error, Span::NONE))?;
    let (class, stream) = form::compile(file, files.sources.bytes(file))?;
    let literal = |bytes: &[u8]| bytes.iter().map(|byte| format!("#{byte}")).collect::<String>();
    let pieces: Vec<_> = stream.chunks(PIECE).map(literal).collect();
    Ok(format!(
        "LazarusResources.Add({}, 'FORMDATA', [\n{}]);\n",
        literal(class),
        pieces.join(",\n")
    ))
}

//! Compiles an `.rc` script with LLVM's windres, as fpc does with GNU's.

use std::io;
use std::path::{self, Path};

use source::{Diagnostic, Span};

use crate::Caller;
use crate::backend::resource_compiler;
use crate::disk::read;

/// The content of the `.res` file. `text` is that of the script at `path`.
pub fn compile(
    path: &Path,
    text: &[u8],
    span: Span,
    caller: &Caller,
) -> Result<Vec<u8>, Diagnostic> {
    let failure = format!("cannot compile {}", path.display());
    let tool = resource_compiler(caller).map_err(|missing| {
        Diagnostic::error(span, format!("{failure} without llvm-windres")).with_hint(missing.hint())
    })?;
    let code_page = if str::from_utf8(text).is_ok() { "65001" } else { "1252" };
    let run = || {
        let output = tempfile::NamedTempFile::new_in(&caller.temporary_folder)?;
        let done = caller
            .command(tool)
            .args(["--preprocessor=cpp", "-Jrc", "-Ores", "--codepage", code_page])
            .args([&path::absolute(path)?, output.path()])
            .output()?;
        match done.status.success() {
            true => read(output.path()),
            false => Err(io::Error::other(String::from_utf8_lossy(&done.stderr).trim())),
        }
    };
    run().map_err(|error| Diagnostic::error(span, format!("{failure}: {error}")))
}

//! From a program's IR to the file that the user asked for.

mod boards;
mod cache;
mod link;
mod objects;
mod partitions;
mod settings;
mod toolchain;

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::{Duration, Instant};

use ir::Item;
use llvm::{Format, Generator};
use source::{Diagnostic, Span};
use target::Target;

use boards::Machine;
pub use link::Linker;
use partitions::Program;
pub use settings::{Board, Emit, Settings};
pub use toolchain::{launcher, missing_packages, resource_compiler};

/// Where the back end's time went.
#[derive(Clone, Copy, Debug, Default)]
pub struct Report {
    pub generating: Duration,
    pub linking: Duration,
    pub partitions: usize,
    /// How many of the partitions came from the cache.
    pub cached: usize,
}

/// Compiles a whole program, whose items may come in any order, and replaces `output` atomically.
/// A linker that was started beforehand saves time.
pub fn produce(
    items: &[Item],
    settings: &Settings,
    linker: Option<Linker>,
    output: &Path,
) -> Result<Report, Diagnostic> {
    let start = Instant::now();
    let program = Program::new(items).map_err(defined_twice)?;
    let options = settings.llvm_options();
    let whole = |format| {
        let partition = program.whole(options.optimizes());
        Generator::new(options).and_then(|it| it.generate(&partition, format)).map_err(explain)
    };
    let mut report = Report { partitions: 1, ..Report::default() };
    let content = match settings.emit {
        Emit::Ir => program.items().iter().flat_map(|it| format!("{it}\n").into_bytes()).collect(),
        Emit::Llvm => whole(Format::Llvm)?,
        Emit::Assembly => whole(Format::Assembly)?,
        Emit::Object => whole(Format::Object)?,
        Emit::Executable => {
            let linker = linker.map_or_else(|| Linker::start(settings.target), Ok)?;
            let objects = objects::compile(&program, settings, &mut report).map_err(explain)?;
            let start = Instant::now();
            settings.progress.begin("linking", 0);
            let executable = linker.link(&objects, settings)?;
            report.linking = start.elapsed();
            executable
        }
    };
    let mode = if settings.emit == Emit::Executable { 0o777 } else { 0o666 };
    replace(output, &content, mode).map_err(io_error("write", output))?;
    report.generating = start.elapsed() - report.linking;
    Ok(report)
}

/// Finds the faults in the assembler of routines that are no part of any output.
pub fn check_encoding(items: &[Item], target: &'static Target) -> Result<(), Diagnostic> {
    let partition = Program::new(items).map_err(defined_twice)?.whole(false);
    let generator = Generator::new(Settings::new(target).llvm_options());
    generator.and_then(|it| it.generate(&partition, Format::Object)).map(drop).map_err(explain)
}

fn defined_twice(name: &ir::Symbol) -> Diagnostic {
    Diagnostic::error(Span::NONE, format!("the link name `{name}` is defined twice"))
}

/// A reader sees the old file or the new one, and a running program is left alone. A device such as
/// `/dev/stdout` is written in place.
fn replace(path: &Path, content: &[u8], mode: u32) -> io::Result<()> {
    if path.starts_with("/dev") && !path.starts_with("/dev/shm")
        || fs::metadata(path).is_ok_and(|it| !it.is_file())
    {
        return fs::write(path, content);
    }
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::metadata(folder)?;
    let mut file =
        tempfile::Builder::new().permissions(Permissions::from_mode(mode)).tempfile_in(folder)?;
    file.write_all(content)?;
    file.persist(path)?;
    Ok(())
}

fn explain(error: llvm::Error) -> Diagnostic {
    let message = match error {
        llvm::Error::Refused(faults) => faults.join("\n"),
        llvm::Error::Internal(cause) => format!("cannot generate code: {cause}"),
    };
    Diagnostic::error(Span::NONE, message)
}

fn io_error(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Diagnostic + use<> {
    let attempt = format!("cannot {action} {}", path.display());
    move |error| Diagnostic::error(Span::NONE, format!("{attempt}: {error}"))
}

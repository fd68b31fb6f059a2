//! From a program's IR to the file that the user asked for.

mod boards;
mod cache;
mod debug_file;
mod failure;
mod glibc;
mod hosted;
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
pub use boards::board_defines;
pub use failure::Failure;
pub use glibc::OLDEST as OLDEST_GLIBC;
pub use hosted::stem as library_stem;
pub use link::Linker;
use partitions::Program;
pub use settings::{Board, Emit, Settings};
pub use toolchain::{launcher, missing_packages, program, resource_compiler};

/// What the back end found out, and where its time went.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub generating: Duration,
    pub linking: Duration,
    pub partitions: usize,
    /// How many of the partitions came from the cache.
    pub cached: usize,
    /// The symbols that need a later glibc than [`OLDEST_GLIBC`], each with its release.
    pub newer_symbols: Vec<(String, [u32; 2])>,
}

/// What has been made, and is not written yet.
pub struct Product {
    pub report: Report,
    content: Vec<u8>,
    map: Option<Vec<u8>>,
}

/// Compiles a whole program, whose items may come in any order. A linker that was started
/// beforehand saves time.
pub fn produce(
    items: &[Item],
    settings: &Settings,
    linker: Option<Linker>,
) -> Result<Product, Failure> {
    let start = Instant::now();
    let program = Program::new(items).map_err(defined_twice)?;
    let options = settings.llvm_options();
    let whole = |format| {
        let partition = program.whole(options.optimizes());
        Generator::new(options).and_then(|it| it.generate(&partition, format))
    };
    let mut report = Report { partitions: 1, ..Report::default() };
    let mut map = None;
    let content = match settings.emit {
        Emit::Ir => program.items().iter().flat_map(|it| format!("{it}\n").into_bytes()).collect(),
        Emit::Llvm => whole(Format::Llvm)?,
        Emit::Assembly => whole(Format::Assembly)?,
        Emit::Object => whole(Format::Object)?,
        Emit::Executable => {
            let linker = linker.map_or_else(|| Linker::start(settings), Ok)?;
            let objects = objects::compile(&program, settings, &mut report)?;
            let start = Instant::now();
            settings.progress.begin("linking", 0);
            let linked = linker.link(&objects, settings)?;
            report.linking = start.elapsed();
            report.newer_symbols = glibc::newer_symbols(&linked.executable);
            map = linked.map;
            linked.executable
        }
    };
    report.generating = start.elapsed() - report.linking;
    Ok(Product { report, content, map })
}

impl Product {
    /// Replaces `output` atomically, after the files that go beside it.
    pub fn write(self, output: &Path, settings: &Settings) -> Result<(), Diagnostic> {
        let write = |path: &Path, content: &[u8], mode| {
            replace(path, content, mode).map_err(io_error("write", path))
        };
        if settings.emit != Emit::Executable {
            return write(output, &self.content, 0o666);
        }
        let [map_file, debug_file] = settings.companions(output);
        map_file.zip(self.map).iter().try_for_each(|(path, map)| write(path, map, 0o666))?;
        let Some(path) = debug_file else { return write(output, &self.content, 0o777) };
        let name = path.file_name().unwrap_or_default();
        let rest = debug_file::without_debug_info(&self.content, name, settings.strip).map_err(
            |error| {
                Diagnostic::error(
                    Span::NONE,
                    format!("cannot separate the debug information: {error}"),
                )
            },
        )?;
        write(&path, &self.content, 0o666).and_then(|()| write(output, &rest, 0o777))
    }
}

/// Finds the faults in the assembler of routines that are no part of any output.
pub fn check_encoding(items: &[Item], target: &'static Target) -> Result<(), Failure> {
    let partition = Program::new(items).map_err(defined_twice)?.whole(false);
    let generator = Generator::new(Settings::new(target).llvm_options());
    Ok(generator.and_then(|it| it.generate(&partition, Format::Object)).map(drop)?)
}

fn defined_twice(name: &ir::Symbol) -> Failure {
    Failure::DefinedTwice(vec![name.to_string()])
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

fn io_error(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Diagnostic + use<> {
    let attempt = format!("cannot {action} {}", path.display());
    move |error| Diagnostic::error(Span::NONE, format!("{attempt}: {error}"))
}

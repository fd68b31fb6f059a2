//! From a program's IR to the file that the user asked for.

mod boards;
mod cache;
mod code;
mod debug_file;
mod executable;
mod failure;
mod glibc;
mod hosted;
mod link;
mod objects;
mod own_link;
mod partitions;
mod settings;
mod toolchain;
mod windows;
mod wine;

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ir::Frozen;
use llvm::{Format, Generator};
use nix::fcntl::FallocateFlags;
use source::{Diagnostic, Span};

pub use self::link::Linker;
use boards::Machine;
pub use boards::board_defines;
pub use code::Code;
pub use failure::Failure;
pub use glibc::OLDEST as OLDEST_GLIBC;
pub use hosted::stem as library_stem;
use partitions::Program;
pub use settings::{Board, Emit, Settings};
pub use toolchain::{launcher, missing_packages, resource_compiler};
pub use windows::Image;

/// What the back end found out, and where its time went.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub generating: Duration,
    pub linking: Duration,
    pub partitions: usize,
    /// How many of the partitions were neither in memory nor in the cache.
    pub compiled: usize,
    /// Whether it took the system's linker.
    pub ran_linker: bool,
    /// The symbols that need a later glibc than [`OLDEST_GLIBC`], each with its release.
    pub newer_symbols: Vec<(String, [u32; 2])>,
}

/// What has been made, and is not written yet.
pub struct Product {
    pub report: Report,
    content: Vec<u8>,
    map: Option<Vec<u8>>,
}

/// What the back end keeps from one compilation to the next.
#[derive(Default)]
pub struct Memory {
    /// Those of all machine code.
    pub symbols: Arc<::link::Symbols>,
    debug_units: x64::DebugUnits,
    objects: objects::Objects,
    libraries: own_link::Libraries,
}

impl Memory {
    /// Ends a compilation.
    pub fn sweep(&mut self) {
        self.objects.sweep();
    }
}

/// The system's linker, if the program is sure to need it. Starting it beforehand saves time.
pub fn early_linker(settings: &Settings) -> Option<Linker> {
    let is_needed = settings.emit == Emit::Executable && own_link::recipe(settings).is_none();
    is_needed.then(|| Linker::start(settings).ok())?
}

/// Compiles a whole program, whose pieces may come in any order.
pub fn produce(
    codes: &[Arc<Code>],
    settings: &Settings,
    memory: &mut Memory,
    linker: Option<Linker>,
) -> Result<Product, Failure> {
    let (start, mut report) = (Instant::now(), Report::default());
    let format = match settings.emit {
        Emit::Executable => {
            let linked = executable::make(codes, settings, memory, linker, &mut report)?;
            if let target::LinkRecipe::Glibc(_) = settings.target.link {
                report.newer_symbols = glibc::newer_symbols(&linked.executable);
            }
            return Ok(Product { report, content: linked.executable, map: linked.map });
        }
        Emit::Ir => None,
        Emit::Llvm => Some(Format::Llvm),
        Emit::Assembly => Some(Format::Assembly),
        Emit::Object => Some(Format::Object),
    };
    let items = codes.iter().flat_map(|code| &code.items).map(|item| &**item);
    let (program, options) =
        (Program::new(items.collect()).map_err(defined_twice)?, settings.llvm_options());
    let content = match format {
        Some(format) => {
            Generator::new(options)?.generate(&program.whole(options.optimizes()), format)?
        }
        None => program.items().iter().flat_map(|it| format!("{}\n", ***it).into_bytes()).collect(),
    };
    (report.partitions, report.compiled, report.generating) = (1, 1, start.elapsed());
    Ok(Product { report, content, map: None })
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
        let rest =
            debug_file::without_debug_info(&self.content, name, settings).map_err(|error| {
                Diagnostic::error(
                    Span::NONE,
                    format!("cannot separate the debug information: {error}"),
                )
            })?;
        write(&path, &self.content, 0o666).and_then(|()| write(output, &rest, 0o777))
    }
}

/// Finds the faults in the assembler of routines that are no part of any output.
pub fn check_encoding(
    items: Vec<&Frozen>,
    settings: &Settings,
    memory: &mut Memory,
) -> Result<(), Failure> {
    let partition = Program::new(items).map_err(defined_twice)?.whole(false);
    let plain = Settings { cache: settings.cache.clone(), ..Settings::new(settings.target) };
    Ok(memory.objects.compile(&[partition], &plain).map(drop)?)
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
    // Room that is claimed beforehand need not be written out before the file can replace another.
    _ = nix::fcntl::fallocate(file.as_file(), FallocateFlags::empty(), 0, content.len() as _);
    file.write_all(content)?;
    // Freeing the old file's pages takes time too, and happens when it is last closed.
    let old = fs::File::open(path);
    file.persist(path)?;
    rayon::spawn(move || drop(old));
    Ok(())
}

fn io_error(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Diagnostic + use<> {
    let attempt = format!("cannot {action} {}", path.display());
    move |error| Diagnostic::error(Span::NONE, format!("{attempt}: {error}"))
}

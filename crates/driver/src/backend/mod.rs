//! From a program's IR to the file that the user asked for.

mod boards;
mod cache;
mod link;
mod partitions;
mod settings;
mod toolchain;

use std::cmp::Reverse;
use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::{Duration, Instant};

use ir::Item;
use llvm::{Format, Generator, Partition};
use rayon::prelude::*;
use source::{Diagnostic, Span};

use boards::Machine;
use cache::Cache;
use partitions::Program;
pub use settings::{Board, Emit, Settings};
pub use toolchain::{launcher, missing_packages};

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
pub fn produce(items: &[Item], settings: &Settings, output: &Path) -> Result<Report, Diagnostic> {
    let start = Instant::now();
    let program = Program::new(items).map_err(|name| {
        Diagnostic::error(Span::NONE, format!("the link name `{name}` is defined twice"))
    })?;
    let Settings { target, optimization, native_cpu, .. } = *settings;
    let options = llvm::Options { target, optimization, native_cpu };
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
            let cache = settings.cache.as_ref().and_then(|root| Cache::open(root, &options));
            // Where memory is short, LLVM should see that a routine has only one caller.
            let partitions = match target.bare_metal {
                true => vec![program.whole(options.optimizes())],
                false => program.split(options.optimizes()),
            };
            let mut objects =
                compile(&partitions, options, cache.as_ref(), &mut report).map_err(explain)?;
            if let Some(machine) = Machine::of(settings) {
                let start_up = Generator::new(options).and_then(|it| it.assemble(machine.start_up));
                objects.push(start_up.map_err(explain)?);
            }
            let start = Instant::now();
            let executable = link::link(&objects, settings)?;
            report.linking = start.elapsed();
            executable
        }
    };
    let mode = if settings.emit == Emit::Executable { 0o777 } else { 0o666 };
    replace(output, &content, mode).map_err(io_error("write", output))?;
    report.generating = start.elapsed() - report.linking;
    Ok(report)
}

/// An object for each partition. The largest are started first, so that all cores finish together.
fn compile(
    partitions: &[Partition],
    options: llvm::Options,
    cache: Option<&Cache>,
    report: &mut Report,
) -> Result<Vec<Vec<u8>>, llvm::Error> {
    let mut queue: Vec<_> = partitions.iter().enumerate().collect();
    queue.sort_by_cached_key(|(_, partition)| Reverse(partitions::weight(partition)));
    let mut outcomes: Vec<_> = (queue.into_iter().par_bridge())
        .map_init(
            || None,
            |generator, (index, partition)| {
                let entry = cache.map(|cache| (cache, cache.key(partition)));
                if let Some(object) = entry.and_then(|(cache, key)| cache.load(key)) {
                    return (index, true, Ok(object));
                }
                let generator = generator.get_or_insert_with(|| Generator::new(options));
                let generator = generator.as_ref().map_err(Clone::clone);
                let object = generator.and_then(|it| it.generate(partition, Format::Object));
                if let (Some((cache, key)), Ok(object)) = (entry, &object) {
                    cache.store(key, object);
                }
                (index, false, object)
            },
        )
        .collect();
    outcomes.sort_by_key(|(index, ..)| *index);
    report.partitions = outcomes.len();
    report.cached = outcomes.iter().filter(|(_, was_cached, _)| *was_cached).count();
    outcomes.into_iter().map(|(.., object)| object).collect()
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

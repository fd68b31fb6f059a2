//! Runs the system's linker.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path};
use std::process::{Child, Command, Output, Stdio};
use std::sync::Arc;

use source::Diagnostic;
use target::{LinkRecipe, ObjectFormat};
use tempfile::TempDir;

use super::hosted::HostedLink;
use super::windows::{self, WindowsLink};
use super::{Failure, Machine, Settings, io_error, toolchain};

const EXECUTABLE: &str = "program";
const MAP: &str = "program.map";
const SCRIPT: &str = "board.ld";

/// A linker that may be started long before it is needed, as lld takes longer to load than to link
/// most programs.
pub struct Linker {
    command: Command,
    /// A process that waits for its arguments on standard input.
    waiting: Option<Child>,
    scratch: Scratch,
}

/// The folder of the files that the linker reads and writes.
pub struct Scratch {
    folder: TempDir,
    /// Whether the linker runs there. GNU ld must, as it puts its inputs' names in the output.
    is_current: bool,
}

pub struct ObjectFiles {
    pub program: Vec<Arc<[u8]>>,
    /// What old versions of the C library lack.
    pub shims: Vec<Arc<[u8]>>,
    /// The archive of what DLLs offer.
    pub imports: Vec<u8>,
}

pub struct Linked {
    pub executable: Vec<u8>,
    pub map: Option<Vec<u8>>,
}

impl Scratch {
    /// What the linker calls a file in this folder.
    fn path(&self, name: &str) -> OsString {
        if self.is_current { name.into() } else { absolute(&self.folder.path().join(name)) }
    }

    pub fn write(&self, name: &str, content: &[u8]) -> Result<OsString, Diagnostic> {
        let folder = self.folder.path();
        fs::write(folder.join(name), content).map_err(io_error("write to", folder))?;
        Ok(self.path(name))
    }

    pub fn write_objects(
        &self,
        kind: &str,
        objects: &[Arc<[u8]>],
    ) -> Result<Vec<OsString>, Diagnostic> {
        let numbered = objects.iter().enumerate();
        numbered.map(|(index, object)| self.write(&format!("{kind}{index}.o"), object)).collect()
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, Diagnostic> {
        fs::read(self.folder.path().join(name)).map_err(io_error("read from", self.folder.path()))
    }
}

impl Linker {
    pub fn start(settings: &Settings) -> Result<Linker, Diagnostic> {
        let (target, temporary) = (settings.target, &settings.caller.temporary_folder);
        let folder =
            tempfile::tempdir_in(temporary).map_err(io_error("create a folder in", temporary))?;
        let program = toolchain::linker(target, &settings.caller)
            .map_err(|missing| missing.explain(target))?;
        let scratch = Scratch { folder, is_current: target.is_bare_metal() };
        let users = Path::new(".").join(&settings.current_folder);
        let current = if scratch.is_current { scratch.folder.path() } else { &users };
        let prepared = || {
            let mut command = settings.caller.command(&program);
            command.current_dir(current).stdout(Stdio::null()).stderr(Stdio::piped());
            command
        };
        let emulation = match &target.link {
            LinkRecipe::Glibc(recipe) => Some(recipe.emulation),
            LinkRecipe::Windows(recipe) => Some(recipe.emulation),
            LinkRecipe::BareMetal(_) => None,
        };
        let waiting = emulation.filter(|_| Path::new("/dev/stdin").exists()).and_then(|name| {
            prepared().args(["-m", name, "@/dev/stdin"]).stdin(Stdio::piped()).spawn().ok()
        });
        Ok(Linker { command: prepared(), waiting, scratch })
    }

    pub(super) fn link(
        mut self,
        objects: &ObjectFiles,
        settings: &Settings,
    ) -> Result<Linked, Failure> {
        let Linker { command, scratch, .. } = &mut self;
        let mut inputs = scratch.write_objects("", &objects.program)?;
        inputs.extend(settings.objects.iter().map(|object| absolute(object)));
        if let Some(machine) = Machine::of(settings) {
            let script = machine.linker_script(settings);
            command.arg("-T").arg(scratch.write(SCRIPT, script.as_bytes())?);
        } else if settings.target.format == ObjectFormat::Elf {
            command.args(["-z", "noexecstack"]);
        }
        // A DLL holds the name under which it was linked.
        let name = settings.library_name.as_deref().filter(|_| settings.target.is_windows());
        let output = &name.map_or(EXECUTABLE.into(), OsStr::to_string_lossy);
        command.args(["--gc-sections", "-o"]).arg(scratch.path(output));
        command.args((settings.strip && !settings.separates_debug_info).then_some("--strip-all"));
        if settings.writes_map {
            command.arg("-Map").arg(scratch.path(MAP));
        }
        command.args(&settings.linker_arguments);
        for folder in &settings.library_folders {
            command.arg("-L").arg(absolute(folder));
        }
        match &settings.target.link {
            LinkRecipe::Glibc(recipe) => {
                HostedLink { command, scratch, settings, recipe }.add(inputs, &objects.shims)?
            }
            LinkRecipe::Windows(recipe) => {
                command.args(["-m", recipe.emulation]);
                WindowsLink { command, scratch, settings }.add(inputs, &objects.imports)?
            }
            LinkRecipe::BareMetal(recipe) => _ = command.args(recipe.linker_arguments).args(inputs),
        }
        let outcome = self.run().map_err(io_error("run", self.command.get_program().as_ref()))?;
        if !outcome.status.success() {
            return Err(Failure::of_linker(&String::from_utf8_lossy(&outcome.stderr)));
        }
        let map = settings.writes_map.then(|| self.scratch.read(MAP)).transpose()?;
        let mut executable = self.scratch.read(output)?;
        if settings.target.format == ObjectFormat::Coff {
            if windows::is_too_large(&executable) {
                return Err(Failure::too_large());
            }
            settings.image.stamp(&mut executable);
        }
        Ok(Linked { executable, map })
    }

    fn run(&mut self) -> io::Result<Output> {
        let Some(mut linker) = self.waiting.take() else { return self.command.output() };
        let arguments: Vec<_> = self.command.get_args().flat_map(quoted).collect();
        // If the linker has stopped early, its own message says why.
        _ = linker.stdin.take().map(|mut input| input.write_all(&arguments));
        linker.wait_with_output()
    }
}

impl Drop for Linker {
    fn drop(&mut self) {
        if let Some(mut linker) = self.waiting.take() {
            _ = linker.kill().and_then(|()| linker.wait());
        }
    }
}

/// An argument as a response file holds it.
fn quoted(argument: &OsStr) -> impl Iterator<Item = u8> {
    argument.as_bytes().iter().flat_map(|byte| [b'\\', *byte]).chain([b'\n'])
}

/// Such a path means the same in the linker's folder, and is never taken for an option.
pub fn absolute(path: &Path) -> OsString {
    path::absolute(path).unwrap_or_else(|_| Path::new(".").join(path)).into()
}

//! Links objects into an executable.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path};
use std::process::{Child, Command, Output, Stdio};

use source::{Diagnostic, Span};
use target::{GlibcRecipe, LinkRecipe, Target};
use tempfile::TempDir;

use super::{Machine, Settings, io_error, toolchain};

const EXECUTABLE: &str = "program";
const SCRIPT: &str = "board.ld";
const EXPORTS: &str = "exports.map";

/// A linker that may be started long before it is needed, as lld takes longer to load than to link
/// most programs. It works in a folder of its own, where no file's name depends on the build.
pub struct Linker {
    command: Command,
    /// A process that waits for its arguments on standard input.
    waiting: Option<Child>,
    folder: TempDir,
}

impl Linker {
    pub fn start(target: &Target) -> Result<Linker, Diagnostic> {
        let temporary = std::env::temp_dir();
        let folder = tempfile::tempdir().map_err(io_error("create a folder in", &temporary))?;
        let program = toolchain::linker(target).map_err(|missing| missing.explain(target))?;
        let prepared = || {
            let mut command = Command::new(&program);
            command.current_dir(folder.path()).stdout(Stdio::null()).stderr(Stdio::piped());
            command
        };
        let waiting = match &target.link {
            LinkRecipe::Glibc(recipe) if Path::new("/dev/stdin").exists() => prepared()
                .args(["-m", recipe.emulation, "@/dev/stdin"])
                .stdin(Stdio::piped())
                .spawn()
                .ok(),
            _ => None,
        };
        Ok(Linker { command: prepared(), waiting, folder })
    }

    /// Gives the executable's bytes.
    pub(super) fn link(
        mut self,
        objects: &[Vec<u8>],
        settings: &Settings,
    ) -> Result<Vec<u8>, Diagnostic> {
        let inputs = objects
            .iter()
            .enumerate()
            .map(|(index, object)| self.write(&format!("{index}.o"), object));
        let mut inputs = inputs.collect::<Result<Vec<_>, _>>()?;
        inputs.extend(settings.objects.iter().map(|object| absolute(object)));
        if let Some(machine) = Machine::of(settings) {
            let script =
                self.write(SCRIPT, machine.linker_script(settings.heap_size).as_bytes())?;
            self.command.arg("-T").arg(script);
        }
        if !settings.target.bare_metal {
            self.add_exports(settings)?;
        }
        let command = &mut self.command;
        command.args(["--gc-sections", "-o", EXECUTABLE]);
        command.args(settings.strip.then_some("--strip-all")).args(&settings.linker_arguments);
        for folder in &settings.library_folders {
            command.arg("-L").arg(absolute(folder));
        }
        match &settings.target.link {
            LinkRecipe::Glibc(recipe) => add_glibc(command, recipe, inputs, settings)?,
            LinkRecipe::BareMetal(recipe) => _ = command.args(recipe.linker_arguments).args(inputs),
        }
        let outcome = self.run().map_err(io_error("run", self.command.get_program().as_ref()))?;
        if !outcome.status.success() {
            return Err(explain(&String::from_utf8_lossy(&outcome.stderr)));
        }
        fs::read(self.folder.path().join(EXECUTABLE))
            .map_err(io_error("read from", self.folder.path()))
    }

    fn add_exports(&mut self, settings: &Settings) -> Result<(), Diagnostic> {
        let names = quoted_names(&settings.exports)?;
        let Some(library) = &settings.library_name else {
            let list = self.write(EXPORTS, format!("{{ {names}}};").as_bytes())?;
            self.command.arg("--dynamic-list").arg(list);
            return Ok(());
        };
        let script = self.write(EXPORTS, format!("{{ {names}local: *; }};").as_bytes())?;
        self.command.args(["-shared", "-init", lower::LIBRARY_START, "-fini", lower::LIBRARY_STOP]);
        self.command.args(["-Bsymbolic", "--version-script"]).arg(script);
        self.command.arg("-soname").arg(library);
        Ok(())
    }

    fn write(&self, name: &str, content: &[u8]) -> Result<OsString, Diagnostic> {
        let folder = self.folder.path();
        fs::write(folder.join(name), content)
            .map(|()| name.into())
            .map_err(io_error("write to", folder))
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

fn add_glibc(
    command: &mut Command,
    recipe: &GlibcRecipe,
    inputs: Vec<OsString>,
    settings: &Settings,
) -> Result<(), Diagnostic> {
    let target = settings.target;
    let sysroot = toolchain::sysroot(target, recipe).map_err(|missing| missing.explain(target))?;
    let (libc, libgcc) = (&sysroot.libc, &sysroot.libgcc);
    command.args(["-m", recipe.emulation, "--dynamic-linker", recipe.loader]);
    command.args(["--eh-frame-hdr", "--hash-style=gnu", "-z", "noexecstack", "-O0"]);
    command.arg("-L").arg(libc).arg("-L").arg(libgcc);
    if target.is_host() {
        command.args(["-L/usr/local/lib", "-L/usr/lib"]);
    }
    let (begin, end) = match settings.library_name {
        Some(_) => ("crtbeginS.o", "crtendS.o"),
        None => ("crtbegin.o", "crtend.o"),
    };
    command.args(settings.library_name.is_none().then(|| libc.join("crt1.o")));
    command.args([libc.join("crti.o"), libgcc.join(begin)]);
    command.args(inputs).args(settings.libraries.iter().map(|name| library_argument(name)));
    command.args(["--as-needed", "-lm", "-lc", "-lgcc"]);
    command.args([libgcc.join(end), libc.join("crtn.o")]);
    Ok(())
}

/// The exported names, as a linker script lists them. A name in quotes is no pattern.
fn quoted_names(exports: &[String]) -> Result<String, Diagnostic> {
    if let Some(name) = exports.iter().find(|name| name.contains(['"', '\n', '\0'])) {
        return Err(Diagnostic::error(Span::NONE, format!("the name {name:?} cannot be exported")));
    }
    let names = exports.iter().filter(|&name| name != lower::LIBRARY_STOP);
    Ok(names.map(|name| format!("\"{name}\"; ")).collect())
}

/// `m`, `libm` and `libm.so` are one library. A name with a version means that very file.
fn library_argument(name: &str) -> OsString {
    if name.contains('/') {
        return absolute(Path::new(name));
    }
    if name.contains(".so.") || name.ends_with(".a") {
        return format!("-l:{name}").into();
    }
    let name = name.strip_suffix(".so").unwrap_or(name);
    format!("-l{}", name.strip_prefix("lib").filter(|rest| !rest.is_empty()).unwrap_or(name)).into()
}

/// Such a path means the same in the linker's folder, and is never taken for an option.
fn absolute(path: &Path) -> OsString {
    path::absolute(path).unwrap_or_else(|_| Path::new(".").join(path)).into()
}

fn explain(messages: &str) -> Diagnostic {
    let after = |prefix| messages.lines().filter_map(move |line| Some(line.split_once(prefix)?.1));
    let list = |names: Vec<&str>| format!("`{}`", names.join("`, `"));
    let libraries: Vec<_> =
        after("unable to find library -l").map(|it| it.trim_start_matches(':')).collect();
    let symbols: Vec<_> = after("undefined symbol: ").collect();
    if !libraries.is_empty() {
        Diagnostic::error(Span::NONE, format!("cannot find the library {}", list(libraries)))
            .with_hint("install its development package, or name its folder with `-Fl`")
    } else if !symbols.is_empty() {
        Diagnostic::error(Span::NONE, format!("no library or object defines {}", list(symbols)))
            .with_hint("check the `external` declaration's name, and name the library there or with `{$linklib}`")
    } else {
        Diagnostic::error(Span::NONE, format!("linking failed: {}", messages.trim_end()))
    }
}

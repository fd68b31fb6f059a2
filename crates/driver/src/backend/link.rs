//! Links objects into an executable.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path};
use std::process::Command;

use source::{Diagnostic, Span};
use target::{GlibcRecipe, LinkRecipe};

use super::{Machine, Settings, io_error, toolchain};

const EXECUTABLE: &str = "program";
const SCRIPT: &str = "board.ld";

/// Gives the executable's bytes. The linker works in a folder of its own, where no file's name
/// depends on the build.
pub fn link(objects: &[Vec<u8>], settings: &Settings) -> Result<Vec<u8>, Diagnostic> {
    let target = settings.target;
    let folder =
        tempfile::tempdir().map_err(io_error("create a folder in", &std::env::temp_dir()))?;
    let mut inputs = Vec::new();
    for (index, object) in objects.iter().enumerate() {
        let name = format!("{index}.o");
        fs::write(folder.path().join(&name), object)
            .map_err(io_error("write to", folder.path()))?;
        inputs.push(OsString::from(name));
    }
    inputs.extend(settings.objects.iter().map(|object| absolute(object)));

    let linker = toolchain::linker(target).map_err(|missing| missing.explain(target))?;
    let mut command = Command::new(&linker);
    command.current_dir(folder.path()).args(["--gc-sections", "-o", EXECUTABLE]);
    command.args(settings.strip.then_some("--strip-all"));
    command.args(&settings.linker_arguments);
    for folder in &settings.library_folders {
        command.arg("-L").arg(absolute(folder));
    }
    if let Some(machine) = Machine::of(settings) {
        fs::write(folder.path().join(SCRIPT), machine.linker_script(settings.heap_size))
            .map_err(io_error("write to", folder.path()))?;
        command.args(["-T", SCRIPT]);
    }
    match &target.link {
        LinkRecipe::Glibc(recipe) => add_glibc(&mut command, recipe, inputs, settings)?,
        LinkRecipe::BareMetal(recipe) => _ = command.args(recipe.linker_arguments).args(inputs),
    }
    let outcome = command.output().map_err(io_error("run", &linker))?;
    if !outcome.status.success() {
        return Err(explain(&String::from_utf8_lossy(&outcome.stderr)));
    }
    fs::read(folder.path().join(EXECUTABLE)).map_err(io_error("read from", folder.path()))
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
    command.args([libc.join("crt1.o"), libc.join("crti.o"), libgcc.join("crtbegin.o")]);
    command.args(inputs).args(settings.libraries.iter().map(|name| library_argument(name)));
    command.args(["--as-needed", "-lm", "-lc", "-lgcc"]);
    command.args([libgcc.join("crtend.o"), libc.join("crtn.o")]);
    Ok(())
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

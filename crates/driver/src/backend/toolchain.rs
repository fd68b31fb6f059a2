//! Finds what a target needs besides wager: the linker, the C library and the emulator.

use std::path::{Path, PathBuf};
use std::process::Command;

use source::{Diagnostic, Span};
use target::{Cpu, GlibcRecipe, LinkRecipe, Target};

use super::wine::Wine;
use crate::Caller;

/// The Debian packages that would supply something that was not found.
#[derive(Clone, Copy, Debug)]
pub struct Missing {
    what: &'static str,
    packages: &'static [&'static str],
}

impl Missing {
    pub fn explain(self, target: &Target) -> Diagnostic {
        let message = format!("cannot find {} for target {}", self.what, target.name);
        Diagnostic::error(Span::NONE, message).with_hint(self.hint())
    }

    pub fn hint(self) -> String {
        format!("on Debian, install it with `apt-get install {}`", self.packages.join(" "))
    }
}

/// Where a Linux target's C library is.
pub struct Sysroot {
    /// Holds `crt1.o` and `libc.so`.
    pub libc: PathBuf,
    /// Holds `libgcc.a`.
    pub libgcc: PathBuf,
}

/// `root` holds the target's own `usr`, in place of this machine's.
pub fn sysroot(
    target: &Target,
    recipe: &GlibcRecipe,
    root: Option<&Path>,
) -> Result<Sysroot, Missing> {
    let GlibcRecipe { multiarch, cross_triple, cross_packages, .. } = recipe;
    let mut libc = vec![format!("/usr/{cross_triple}/lib"), format!("/usr/lib/{multiarch}")];
    if target.is_host() || root.is_some() {
        libc.reverse();
        libc.extend(["/usr/lib64".into(), "/usr/lib".into()]);
    }
    let libc = libc.into_iter().map(|it| root.unwrap_or(Path::new("/")).join(&it[1..]));
    let libc = libc.flat_map(std::path::absolute).find(|folder| folder.join("crt1.o").exists());
    let machine = cross_triple.split_inclusive('-').next().unwrap_or_default();
    let libgcc = ["/usr/lib/gcc", "/usr/lib64/gcc", "/usr/lib/gcc-cross"]
        .into_iter()
        .flat_map(|root| children(Path::new(root)))
        .filter(|triple| {
            triple.file_name().is_some_and(|name| {
                let name = name.to_string_lossy();
                name == *cross_triple
                    || (target.is_host() && name.starts_with(machine) && name.contains("linux"))
            })
        })
        .flat_map(|triple| children(&triple))
        .filter(|version| version.join("libgcc.a").exists())
        .max();
    let packages = if target.is_host() { &["libc6-dev", "gcc"] } else { *cross_packages };
    let sysroot = libc.zip(libgcc).map(|(libc, libgcc)| Sysroot { libc, libgcc });
    sysroot.ok_or(Missing { what: "the C library", packages })
}

pub fn linker(target: &Target, caller: &Caller) -> Result<PathBuf, Missing> {
    let (names, packages): (&[&str], _) = match &target.link {
        LinkRecipe::Glibc(_) | LinkRecipe::Windows(_) => {
            (&["ld.lld-22", "ld.lld"], &["lld-22"][..])
        }
        LinkRecipe::BareMetal(recipe) => (&[recipe.linker], recipe.packages),
    };
    names
        .iter()
        .find_map(|name| caller.program(name))
        .ok_or(Missing { what: "the linker", packages })
}

pub fn resource_compiler(caller: &Caller) -> Result<PathBuf, Missing> {
    let found =
        ["llvm-windres-22", "llvm-windres"].into_iter().find_map(|name| caller.program(name));
    found.ok_or(Missing { what: "the resource compiler", packages: &["llvm-22"] })
}

fn wine() -> Result<Wine, Missing> {
    Wine::find(Caller::present()).ok_or(Missing { what: "Wine", packages: &["wine64"] })
}

/// The emulator, unless this machine runs the target's code itself.
fn emulator(target: &Target) -> Result<Option<PathBuf>, Missing> {
    let (name, packages) = match &target.link {
        _ if target.is_host() => return Ok(None),
        LinkRecipe::Windows(_) => return wine().map(|_| None),
        _ if (Target::host().cpu, target.cpu) == (Cpu::X86_64, Cpu::I386) => return Ok(None),
        LinkRecipe::Glibc(recipe) => (recipe.emulator, &["qemu-user"]),
        LinkRecipe::BareMetal(recipe) => (recipe.emulator, &["qemu-system-misc"]),
    };
    Caller::present().program(name).map(Some).ok_or(Missing { what: "the emulator", packages })
}

/// The command that runs an executable, under emulation if need be. Add the program's arguments.
pub fn launcher(target: &Target, executable: &Path) -> Result<Command, Diagnostic> {
    let explain = |missing: Missing| missing.explain(target);
    let mut command = match (&target.link, emulator(target).map_err(explain)?) {
        _ if target.is_host() => return Ok(Command::new(executable)),
        (LinkRecipe::Glibc(recipe), emulator) => {
            let libc = sysroot(target, recipe, None).map_err(explain)?.libc;
            foreign_launcher(recipe, &libc, emulator)
        }
        (LinkRecipe::Windows(_), _) => wine().map_err(explain)?.launcher()?,
        (LinkRecipe::BareMetal(_), emulator) => {
            let mut command = Command::new(emulator.unwrap_or_default());
            command.args(super::boards::emulator_arguments(target.cpu));
            command
        }
    };
    command.arg(executable);
    Ok(command)
}

/// The program's loader and libraries are those of the sysroot.
fn foreign_launcher(recipe: &GlibcRecipe, libc: &Path, emulator: Option<PathBuf>) -> Command {
    let (program, option, folder) = match emulator {
        Some(emulator) => (emulator, "-L", libc.parent().unwrap_or(libc)),
        None => {
            let loader = Path::new(recipe.loader).file_name().unwrap_or_default();
            (libc.join(loader), "--library-path", libc)
        }
    };
    let mut command = Command::new(program);
    command.arg(option).arg(folder);
    command
}

/// The Debian packages that must still be installed to build and run for a target.
pub fn missing_packages(target: &Target) -> Vec<&'static str> {
    let libraries = match &target.link {
        LinkRecipe::Glibc(recipe) => sysroot(target, recipe, None).err(),
        LinkRecipe::Windows(_) | LinkRecipe::BareMetal(_) => None,
    };
    let missing = [linker(target, &Caller::present()).err(), libraries, emulator(target).err()];
    missing.into_iter().flatten().flat_map(|it| it.packages).copied().collect()
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    crate::disk::children(folder).map(|entry| entry.path())
}

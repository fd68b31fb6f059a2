//! The linker's arguments for a program or a library that runs on Linux.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use source::{Diagnostic, Span};
use target::GlibcRecipe;

use super::link::{Scratch, absolute};
use super::toolchain::{self, Sysroot};
use super::{Settings, glibc};

const EXPORTS: &str = "exports.map";

pub struct HostedLink<'a> {
    pub command: &'a mut Command,
    pub scratch: &'a Scratch,
    pub settings: &'a Settings,
    pub recipe: &'a GlibcRecipe,
}

impl HostedLink<'_> {
    /// `shims` are the objects of [`glibc::shims`].
    pub fn add(mut self, inputs: Vec<OsString>, shims: &[Arc<[u8]>]) -> Result<(), Diagnostic> {
        let (target, root) = (self.settings.target, self.settings.system_root.as_deref());
        let sysroot =
            toolchain::sysroot(target, self.recipe, root).map_err(|it| it.explain(target))?;
        let Sysroot { libc, libgcc } = &sysroot;
        self.command.args(["-m", self.recipe.emulation, "--eh-frame-hdr", "--hash-style=gnu"]);
        self.command.arg(if self.settings.prefers_size { "-O1" } else { "-O0" });
        self.command.arg("-L").arg(libc).arg("-L").arg(libgcc);
        if let Some(root) = root {
            self.command.arg("--sysroot").arg(absolute(root));
        } else if target.is_host() {
            self.command.args(["-L/usr/local/lib", "-L/usr/lib"]);
        }
        let (begin, end) = self.add_kind(libc)?;
        self.command.args([libc.join("crti.o"), libgcc.join(begin)]).args(inputs);
        self.add_libraries();
        self.add_c_library(libc, shims)?;
        self.command.args([libgcc.join(end), libc.join("crtn.o")]);
        Ok(())
    }

    /// Says what is to be made, and gives the names of gcc's first and last objects for it.
    fn add_kind(&mut self, libc: &Path) -> Result<(&'static str, &'static str), Diagnostic> {
        let Settings { exports, library_name, loader, .. } = self.settings;
        let names = quoted_names(exports)?;
        if let Some(library) = library_name {
            let script =
                self.scratch.write(EXPORTS, format!("{{ {names}local: *; }};").as_bytes())?;
            self.command.args([
                "-shared",
                "-init",
                lower::LIBRARY_START,
                "-fini",
                lower::LIBRARY_STOP,
            ]);
            self.command
                .args(["-Bsymbolic", "--version-script"])
                .arg(script)
                .arg("-soname")
                .arg(library);
            return Ok(("crtbeginS.o", "crtendS.o"));
        }
        self.command.arg(libc.join("crt1.o"));
        if self.settings.is_static {
            self.command.arg("-static");
            return Ok(("crtbeginT.o", "crtend.o"));
        }
        let list = format!("{{ {names}{}; }};", glibc::SINGLE_THREADED);
        self.command.arg("--dynamic-list").arg(self.scratch.write(EXPORTS, list.as_bytes())?);
        self.command.args(["--dynamic-linker", loader.as_deref().unwrap_or(self.recipe.loader)]);
        Ok(("crtbegin.o", "crtend.o"))
    }

    fn add_libraries(&mut self) {
        let is_static = self.settings.is_static;
        let own = self.settings.libraries.iter().filter(|name| !glibc::is_part(stem(name)));
        self.command.args(is_static.then_some("-Bstatic"));
        self.command.args(own.map(|name| library_argument(name, is_static)));
    }

    fn add_c_library(&mut self, libc: &Path, shims: &[Arc<[u8]>]) -> Result<(), Diagnostic> {
        let Settings { libraries, library_name, .. } = self.settings;
        let named = libraries.iter().map(|name| stem(name)).filter(|name| glibc::is_part(name));
        let usual = named.chain(["m", "c", "gcc"]).map(|name| format!("-l{name}"));
        if self.settings.is_static_program() {
            self.command.args(usual).arg("-lgcc_eh");
            return Ok(());
        }
        self.command.args(["-Bdynamic", "--as-needed"]);
        let Some(stubs) = glibc::stubs(libc) else {
            self.command.args(usual);
            return Ok(());
        };
        self.command.args(library_name.is_none().then(|| format!("--wrap={}", glibc::START)));
        self.command.arg("--start-lib").args(self.scratch.write_objects("shim", shims)?);
        self.command.args(["--end-lib", "-lgcc", "-l:libc_nonshared.a"]);
        for (name, stub) in stubs {
            self.command.arg(self.scratch.write(name, &stub)?);
        }
        // Other libraries may use versions that the stubs leave out.
        self.command.arg("--allow-shlib-undefined");
        let loader = Path::new(self.recipe.loader);
        let beside = libc.join(loader.file_name().unwrap_or_default());
        self.command.args([&beside, loader].into_iter().find(|it| it.exists()));
        Ok(())
    }
}

/// The exported names, as a linker script lists them. A name in quotes is no pattern.
fn quoted_names(exports: &[String]) -> Result<String, Diagnostic> {
    if let Some(name) = exports.iter().find(|name| name.contains(['"', '\n', '\0'])) {
        return Err(Diagnostic::error(Span::NONE, format!("the name {name:?} cannot be exported")));
    }
    let names = exports.iter().filter(|&name| name != lower::LIBRARY_STOP);
    Ok(names.map(|name| format!("\"{name}\"; ")).collect())
}

/// `m`, `libm`, `libm.so` and `libm.so.6` are all `m`.
pub fn stem(library: &str) -> &str {
    let name = library.split_once(".so").map_or(library.trim_end_matches(".a"), |it| it.0);
    name.strip_prefix("lib").filter(|rest| !rest.is_empty()).unwrap_or(name)
}

/// A name with a version means that very file.
pub fn library_argument(name: &str, is_static: bool) -> OsString {
    if name.contains('/') {
        absolute(Path::new(name))
    } else if name.contains(".so.") && !is_static || name.ends_with(".a") {
        format!("-l:{name}").into()
    } else {
        format!("-l{}", stem(name)).into()
    }
}

//! The linker's arguments for a Windows program or DLL. No file of Windows or MinGW is needed.

mod image;
mod import_library;

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use source::{Diagnostic, Span};

pub use self::image::{Image, is_too_large};
pub use self::import_library::import_library;
use super::Settings;
use super::link::{Scratch, absolute};

/// What C's start-up code would bring.
pub const SUPPORT: &str = include_str!("support.s");

/// Libraries whose routines the import library offers.
const C_LIBRARIES: [&str; 4] = ["c", "m", "ucrt", "ucrtbase"];

pub struct WindowsLink<'a> {
    pub command: &'a mut Command,
    pub scratch: &'a Scratch,
    pub settings: &'a Settings,
}

impl WindowsLink<'_> {
    pub fn add(mut self, inputs: Vec<OsString>, imports: &[u8]) -> Result<(), Diagnostic> {
        let Settings { image, library_name, libraries, stack_size, .. } = self.settings;
        self.command.arg("--nxcompat");
        self.command.args(["--no-insert-timestamp", "--disable-auto-import", "--no-demangle"]);
        self.command.args(image.arguments(*stack_size));
        match library_name {
            Some(_) => self.command.args(["--shared", "--entry", lower::LIBRARY_START]),
            None => self.command.args(["--entry", lower::PROGRAM_START]),
        };
        self.add_exports()?;
        self.command.args(inputs);
        if !image.resources.is_empty() {
            self.command.arg(self.scratch.write("resources.res", &image.resources)?);
        }
        let own = libraries.iter().filter(|it| !C_LIBRARIES.contains(&super::library_stem(it)));
        self.command.args(own.map(|name| library_argument(name)));
        self.command.arg(self.scratch.write("imports.a", imports)?);
        Ok(())
    }

    fn add_exports(&mut self) -> Result<(), Diagnostic> {
        let exports = &self.settings.exports;
        self.command.arg("--exclude-all-symbols");
        if let Some(name) = exports.iter().find(|name| name.contains(['"', '\n', '\0'])) {
            let message = format!("the name {name:?} cannot be exported");
            return Err(Diagnostic::error(Span::NONE, message));
        }
        let line = |name| match self.settings.image.ordinals.get(name) {
            Some(ordinal) => format!("\"{name}\" @{ordinal}\n"),
            None => format!("\"{name}\"\n"),
        };
        let lines: String = exports.iter().map(line).collect();
        self.command
            .arg(self.scratch.write("exports.def", format!("EXPORTS\n{lines}").as_bytes())?);
        Ok(())
    }
}

/// lld takes an archive, an import library or the DLL itself.
fn library_argument(name: &str) -> OsString {
    let extension = Path::new(name).extension().unwrap_or_default();
    if name.contains('/') {
        absolute(Path::new(name))
    } else if ["a", "lib", "dll"].iter().any(|it| extension.eq_ignore_ascii_case(it)) {
        format!("-l:{name}").into()
    } else {
        format!("-l{}", super::library_stem(name)).into()
    }
}

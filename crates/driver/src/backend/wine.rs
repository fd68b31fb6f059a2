//! Runs Windows programs under Wine, in a prefix of wager's own, so that the user's is left alone.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use source::{Diagnostic, Span};

use super::io_error;
use crate::Caller;

/// Debian's package puts nothing on the `PATH`.
const DEBIAN_LOADER: &str = "/usr/lib/wine/wine64";

/// No offer to install Mono or Gecko, no entries in the desktop's menus, and no crash dialog.
const OVERRIDES: &str = "mscoree,mshtml=;winemenubuilder.exe=d;winedbg.exe=d";

/// Only the loader speaks, as a missing DLL would otherwise end the program without a word.
const MESSAGES: &str = "-all,err+module";

/// For how many seconds the server stays after the last program. Starting it takes several.
const SERVER_STAY: &str = "-p120";

/// The file that is written once the prefix is whole.
const READY: &str = "wager-ready";

pub struct Wine {
    loader: PathBuf,
    caller: Caller,
}

impl Wine {
    pub fn find(caller: Caller) -> Option<Wine> {
        let loader = ["wine64", DEBIAN_LOADER, "wine"].iter().find_map(|it| caller.program(it))?;
        Some(Wine { loader, caller })
    }

    /// The command to which a program and its arguments are added.
    pub fn launcher(&self) -> Result<Command, Diagnostic> {
        let prefix = self.prefix().ok_or_else(|| {
            Diagnostic::error(Span::NONE, "there is no home folder for Wine's files")
                .with_hint("name a folder in WAGER_WINE_PREFIX")
        })?;
        self.prepare(&prefix)?;
        Ok(self.command(&self.loader, &prefix))
    }

    fn variable(&self, name: &str) -> Option<&str> {
        self.caller.variable(name).filter(|it| !it.is_empty())
    }

    fn prefix(&self) -> Option<PathBuf> {
        let inside = |name, folder| Some(Path::new(self.variable(name)?).join(folder));
        let folder = inside("WAGER_WINE_PREFIX", "")
            .or_else(|| inside("XDG_DATA_HOME", "wager/wine"))
            .or_else(|| inside("HOME", ".local/share/wager/wine"));
        std::path::absolute(folder?).ok()
    }

    fn command(&self, program: &Path, prefix: &Path) -> Command {
        let mut command = Command::new(program);
        command.env("WINEPREFIX", prefix).env_remove("WINEARCH");
        command.env("WINEDEBUG", self.variable("WINEDEBUG").unwrap_or(MESSAGES));
        let users = self.variable("WINEDLLOVERRIDES").unwrap_or_default();
        command.env("WINEDLLOVERRIDES", format!("{OVERRIDES};{users}"));
        // Wine reads file names and arguments in the locale's encoding, and C's is ASCII.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].iter().find_map(|it| self.variable(it));
        if matches!(locale, None | Some("C" | "POSIX")) {
            command.env("LC_ALL", "C.UTF-8");
        }
        command
    }

    /// Makes the prefix, and starts Wine's own processes. If the program started them, they would
    /// keep its output open after it has ended.
    fn prepare(&self, prefix: &Path) -> Result<(), Diagnostic> {
        let lock = fs::create_dir_all(prefix).and_then(|()| File::open(prefix));
        let lock = lock.map_err(io_error("create", prefix))?;
        lock.lock().map_err(io_error("lock", prefix))?;
        let succeeds = |program: &Path, argument| {
            let mut command = self.command(program, prefix);
            command.arg(argument).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
            command.status().is_ok_and(|it| it.success())
        };
        // A second server for a prefix fails at once.
        let is_new_server = succeeds(&self.loader.with_file_name("wineserver"), SERVER_STAY);
        let ready = prefix.join(READY);
        if !is_new_server && ready.exists() {
            return Ok(());
        }
        if !succeeds(&self.loader, "wineboot") {
            let message = format!("Wine cannot set up its files in {}", prefix.display());
            return Err(Diagnostic::error(Span::NONE, message));
        }
        fs::write(&ready, "").map_err(io_error("write", &ready))
    }
}

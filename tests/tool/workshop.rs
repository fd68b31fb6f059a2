//! A temporary folder in which a test writes files and runs commands.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub const WAGER: &str = env!("CARGO_BIN_EXE_wager");
pub const HELLO: &str = "begin WriteLn('hello') end.";

pub struct Workshop(TempDir);

#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Workshop {
    pub fn with(files: &[(&str, &str)]) -> Workshop {
        let workshop = Workshop(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| workshop.write(name, text));
        workshop
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Runs wager with the words of a line.
    pub fn wager(&self, line: &str) -> Finished {
        self.run(Command::new(WAGER).args(line.split_whitespace()))
    }

    /// Runs a shell line, in which `$WAGER` is the compiler and `$ROOT` its checkout.
    pub fn shell(&self, line: &str) -> Finished {
        let variables = [("WAGER", WAGER), ("ROOT", env!("CARGO_MANIFEST_DIR"))];
        self.run(Command::new("sh").envs(variables).args(["-c", line]))
    }

    pub fn run(&self, command: &mut Command) -> Finished {
        let output = command.current_dir(self.0.path()).stdin(Stdio::null()).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8_lossy(&it).into());
        Finished { status: output.status.code(), stdout, stderr }
    }
}

impl Finished {
    #[track_caller]
    pub fn succeeds(self) -> Finished {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, expected: &str) {
        assert_eq!(self.succeeds().stdout, expected);
    }

    /// It exits with 1, and its messages hold each of these texts.
    #[track_caller]
    pub fn is_refused(&self, texts: &[&str]) {
        assert_eq!(self.status, Some(1), "{}{}", self.stdout, self.stderr);
        self.mentions(texts);
    }

    #[track_caller]
    pub fn mentions(&self, texts: &[&str]) {
        let messages = format!("{}{}", self.stdout, self.stderr);
        for text in texts {
            assert!(messages.contains(text), "no `{text}` in:\n{messages}");
        }
    }
}

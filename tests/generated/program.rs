//! What a generator yields.

use std::fs;
use std::path::{Path, PathBuf};

/// Ends a line of the main file that need not be valid. wager must take it if fpc does, and the
/// program runs without those that either refuses.
pub const DOUBTFUL: &str = "{?}";

const MAIN_FILE: &str = "generated.pas";

pub struct Program {
    pub text: Vec<u8>,
    /// Units, include files and data. The program runs in their folder.
    files: Vec<(String, Vec<u8>)>,
    /// For both compilers.
    pub options: Vec<String>,
    /// Part of the messages with which fpc refuses what wager must refuse too.
    pub shared_refusal: Option<&'static str>,
}

impl Program {
    pub fn new(text: impl Into<Vec<u8>>) -> Program {
        Program { text: text.into(), files: Vec::new(), options: Vec::new(), shared_refusal: None }
    }

    pub fn with_file(mut self, name: &str, content: impl Into<Vec<u8>>) -> Program {
        self.files.push((name.to_owned(), content.into()));
        self
    }

    pub fn with_option(mut self, option: &str) -> Program {
        self.options.push(option.to_owned());
        self
    }

    pub fn refusing(self, message: &'static str) -> Program {
        Program { shared_refusal: Some(message), ..self }
    }

    /// Leaves the lines with these numbers empty, and returns the main file.
    pub fn write(&self, folder: &Path, omitted: &[usize]) -> PathBuf {
        for (name, content) in &self.files {
            fs::write(folder.join(name), content).unwrap();
        }
        let kept = |(number, line)| if omitted.contains(&number) { &[][..] } else { line };
        let lines: Vec<&[u8]> = (1..).zip(self.lines()).map(kept).collect();
        let file = folder.join(MAIN_FILE);
        fs::write(&file, lines.join(&b'\n')).unwrap();
        file
    }

    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.text.split(|&byte| byte == b'\n')
    }

    /// The numbers and the text of the doubtful lines.
    pub fn doubtful_lines(&self) -> Vec<(usize, String)> {
        let lines = (1..).zip(self.lines()).filter(|it| it.1.ends_with(DOUBTFUL.as_bytes()));
        lines.map(|(number, line)| (number, String::from_utf8_lossy(line).into_owned())).collect()
    }
}

/// The line of the main file on which a message in fpc's form reports an error, and its text.
pub fn refusal(message: &str) -> Option<(usize, String)> {
    let (place, text) = message.split_once(MAIN_FILE)?.1.split_once(") Error: ")?;
    Some((place.strip_prefix('(')?.split(',').next()?.parse().ok()?, text.to_owned()))
}

/// A Pascal literal that names a case in the output, in ASCII.
pub fn quoted(text: impl AsRef<[u8]>) -> String {
    let plain = |byte: &u8| match byte {
        b'\'' => "\"".to_owned(),
        b' '..=b'~' => char::from(*byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    let text: String = text.as_ref().iter().map(plain).collect();
    format!("'{text:.250}'")
}

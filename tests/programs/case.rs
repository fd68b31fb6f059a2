//! Finds the programs in a folder, and what is expected of each.

use std::fs;
use std::path::{Path, PathBuf};

use crate::directives::Directives;

pub enum Expectation {
    Builds,
    Runs {
        status: i32,
        output: PathBuf,
    },
    /// With no marks, any error will do.
    Refused(Vec<Mark>),
}

/// A comment `{ error: TEXT }`, `# error: TEXT` or just `{ error }` on a line that must be refused.
pub struct Mark {
    pub line: usize,
    pub comment: String,
    pub text: String,
}

pub struct Case {
    pub name: String,
    pub path: PathBuf,
    pub is_unit: bool,
    pub directives: Directives,
    pub expectation: Expectation,
}

impl Case {
    pub fn is_valid(&self) -> bool {
        !matches!(self.expectation, Expectation::Refused(_))
    }
}

/// Subfolders are topics, and a unit or a library is only there to be used.
pub fn find(folder: &Path) -> Vec<Case> {
    descendants(folder).into_iter().filter_map(|path| read(path, folder)).collect()
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

fn descendants(folder: &Path) -> Vec<PathBuf> {
    let expand = |path: PathBuf| if path.is_dir() { descendants(&path) } else { vec![path] };
    children(folder).into_iter().flat_map(expand).collect()
}

fn read(path: PathBuf, root: &Path) -> Option<Case> {
    let extension = path.extension()?.to_str()?;
    if !["pas", "pp", "lpr", "dpr", "py"].contains(&extension) {
        return None;
    }
    let source = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
    let (is_python, output) = (extension == "py", path.with_extension("out"));
    let (comments, rest) = header(&source, is_python);
    let directives = Directives::parse(&comments);
    let opens_with = |word: &str| {
        !is_python && rest.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word))
    };
    let is_unit = opens_with("unit");
    let marks = marks(&source, is_python);
    let is_module = is_unit || opens_with("library") || (is_python && !output.exists());
    let expectation = if !marks.is_empty() || directives.must_fail {
        Expectation::Refused(marks)
    } else if is_module {
        return None;
    } else if directives.build_only {
        Expectation::Builds
    } else {
        Expectation::Runs { status: directives.status, output }
    };
    let name = path.strip_prefix(root).ok()?.with_extension("").display().to_string();
    Some(Case { name, path, is_unit, directives, expectation })
}

/// The comments that open a source, and the text after them.
fn header(source: &str, is_python: bool) -> (Vec<&str>, &str) {
    let brackets: &[_] =
        if is_python { &[("#", "\n")] } else { &[("{", "}"), ("(*", "*)"), ("//", "\n")] };
    let mut comments = Vec::new();
    let mut rest = source.trim_start_matches('\u{feff}').trim_start();
    while let Some((comment, after)) =
        brackets.iter().find_map(|(open, close)| rest.strip_prefix(open)?.split_once(close))
    {
        comments.push(comment);
        rest = after.trim_start();
    }
    (comments, rest)
}

fn marks(source: &str, is_python: bool) -> Vec<Mark> {
    let mark = |(text, line): (&str, usize)| {
        let comment = match is_python {
            true => &text[text.find("# error")?..],
            false => text[text.find("{ error")?..].split_inclusive(" }").next()?,
        };
        let rest = comment["# error".len()..].trim_end_matches(" }").trim_end();
        let text = if rest.is_empty() { rest } else { rest.strip_prefix(": ")? };
        Some(Mark { line, comment: comment.into(), text: text.into() })
    };
    source.lines().zip(1..).filter_map(mark).collect()
}

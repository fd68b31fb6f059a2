//! `@file`: flags in a file, one on a line, in the format of fpc.cfg.

use std::path::{Path, PathBuf};

use target::{Library, Target};

use crate::{Choices, Job};

/// How deeply option files may name one another.
const DEEPEST: usize = 16;

/// A flag, another file, a directive or a comment.
const LINE_STARTS: [char; 4] = ['-', '@', '#', ';'];

/// Replaces each `@file` among the words by the flags in it.
pub fn expand_option_files(words: Vec<String>) -> Result<Vec<String>, String> {
    let job = Job::default();
    let mut files = OptionFiles::new(Path::new(""), &job, words.iter().map(|it| &**it));
    let expanded: Result<Vec<_>, _> = words.iter().map(|word| files.expand(word)).collect();
    Ok(expanded?.concat())
}

/// Reads the option files of one command line.
pub struct OptionFiles<'a> {
    /// Where their names start from.
    folder: &'a Path,
    target: &'static Target,
    fpc_source: Option<PathBuf>,
    /// The command line's words, and then those read so far. As in fpc, a file's conditions see
    /// even the symbols that are defined after it.
    words: Vec<String>,
    depth: usize,
    files_left: usize,
}

impl<'a> OptionFiles<'a> {
    pub fn new<'w>(folder: &'a Path, job: &Job, words: impl Iterator<Item = &'w str>) -> Self {
        let words = words.map(String::from).collect();
        let (target, fpc_source) = (job.target(), job.fpc_source.clone());
        OptionFiles { folder, target, fpc_source, words, depth: 0, files_left: 1000 }
    }

    /// The flags that one of the command line's words stands for.
    pub fn expand(&mut self, word: &str) -> Result<Vec<String>, String> {
        let Some(path) = word.strip_prefix('@') else { return Ok(vec![word.into()]) };
        let start = self.words.len();
        self.file(path)?;
        Ok(self.words[start..].to_vec())
    }

    fn word(&mut self, word: String) -> Result<(), String> {
        match word.strip_prefix('@') {
            Some(path) => self.file(path)?,
            None => self.words.push(word),
        }
        Ok(())
    }

    fn file(&mut self, name: &str) -> Result<(), String> {
        let path = &super::located(self.folder, name);
        if self.depth == DEEPEST || self.files_left == 0 {
            return Err(format!("{}: option files name one another without end", path.display()));
        }
        let bytes = crate::disk::read(path)
            .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        let text = crate::disk::decode(&bytes);
        (self.depth, self.files_left) = (self.depth + 1, self.files_left - 1);
        // For each open `#IFDEF`, whether its current branch is the chosen one.
        let mut branches = Vec::new();
        let text = text.split('\x1A').next().unwrap_or_default().replace("\r\n", "\n");
        for (line, number) in text.split(['\n', '\r']).map(str::trim).zip(1..) {
            if !(line.is_empty() || branches.contains(&false) || line.starts_with(LINE_STARTS)) {
                return Err(format!("{}:{number}: `{line}` is not a flag", path.display()));
            }
            self.line(line, &mut branches)?;
        }
        self.depth -= 1;
        match branches.is_empty() {
            true => Ok(()),
            false => Err(format!("{}: an `#ifdef` has no `#endif`", path.display())),
        }
    }

    fn line(&mut self, line: &str, branches: &mut Vec<bool>) -> Result<(), String> {
        let is_active = !branches.contains(&false);
        let Some(directive) = line.strip_prefix('#') else {
            let is_flag = is_active && line.starts_with(['-', '@']);
            return if is_flag { self.word(self.substitute(line)) } else { Ok(()) };
        };
        let (keyword, name) = directive.split_once(char::is_whitespace).unwrap_or((directive, ""));
        let name = name.trim();
        match keyword.to_lowercase().as_str() {
            "ifdef" => branches.push(self.is_defined(name)),
            "ifndef" => branches.push(!self.is_defined(name)),
            "else" | "endif" if branches.is_empty() => {
                return Err(format!("an option file has a `#{keyword}` with no `#ifdef`"));
            }
            "else" => branches.last_mut().into_iter().for_each(|branch| *branch = !*branch),
            "endif" => _ = branches.pop(),
            "define" if is_active => self.words.push(format!("-d{name}")),
            "undef" if is_active => self.words.push(format!("-u{name}")),
            "include" if is_active => self.file(&self.substitute(name))?,
            _ => {}
        }
        Ok(())
    }

    fn target(&self) -> &'static Target {
        Choices::target_of(&self.words, self.target).unwrap_or(self.target)
    }

    fn library(&self) -> Library {
        let fpc_source = super::named_sources(&self.words).or_else(|| self.fpc_source.clone());
        Job { fpc_source, ..Job::default() }.library()
    }

    fn is_defined(&self, name: &str) -> bool {
        let verdict = |word: &String| match word.split_at_checked(2)? {
            (flag @ ("-d" | "-u"), symbol) if symbol.eq_ignore_ascii_case(name) => {
                Some(flag == "-d")
            }
            _ => None,
        };
        let is_predefined = || {
            self.target()
                .defines(self.library())
                .iter()
                .any(|it| it.name.eq_ignore_ascii_case(name))
        };
        self.words.iter().rev().find_map(verdict).unwrap_or_else(is_predefined)
    }

    fn substitute(&self, line: &str) -> String {
        let (cpu, os) = (self.target().fpc_cpu, self.target().fpc_os.to_lowercase());
        let values = [
            ("$fpcversion", &*self.library().to_string()),
            ("$fpctarget", &format!("{cpu}-{os}")),
            ("$fpccpu", cpu),
            ("$fpcos", &os),
        ];
        let line = line.trim_matches('"').to_string();
        with_environment(&values.iter().fold(line, |line, (name, value)| {
            line.replace(name, value).replace(&name.to_uppercase(), value)
        }))
    }
}

/// `$NAME$` is a variable of the environment.
fn with_environment(line: &str) -> String {
    let (mut done, mut rest) = (String::new(), line);
    while let [before, name, after] = rest.splitn(3, '$').collect::<Vec<_>>()[..] {
        done = done + before + &std::env::var(name).unwrap_or_default();
        rest = after;
    }
    done + rest
}

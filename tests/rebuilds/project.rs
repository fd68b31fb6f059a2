//! The project of `project.txt`, in a folder.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::PathBuf;
use std::time::SystemTime;

use driver::{Choices, Compiler, Goal, Job, Outcome};

use crate::workshop::Workshop;

const TEXT: &str = include_str!("project.txt");

pub struct Project {
    shop: Workshop,
    pub cache: Option<PathBuf>,
    pub knobs: BTreeMap<&'static str, usize>,
}

/// All that a user sees of a build.
#[derive(PartialEq)]
pub struct Seen {
    pub messages: Vec<String>,
    pub program: Option<Vec<u8>>,
}

fn files() -> impl Iterator<Item = (&'static str, Option<&'static str>, &'static str)> {
    TEXT.split("\n== ").skip(1).map(|file| {
        let (heading, text) = file.split_once('\n').unwrap();
        let mut words = heading.split(' ');
        (words.next().unwrap(), words.next(), text)
    })
}

/// The text before each choice, and then its knob and its variants.
fn choices(text: &str) -> impl Iterator<Item = (&str, Option<(&str, &str)>)> {
    text.split(">>").map(|part| match part.split_once("<<") {
        Some((before, choice)) => (before, choice.split_once(':')),
        None => (part, None),
    })
}

impl Project {
    pub fn new() -> Project {
        let chosen = files().flat_map(|file| choices(file.2)).filter_map(|it| Some(it.1?.0));
        let knobs = chosen.chain(files().filter_map(|file| file.1)).map(|knob| (knob, 0)).collect();
        let cache = Some(concat!(env!("CARGO_TARGET_TMPDIR"), "/cache").into());
        Project { shop: Workshop::with(&[]), cache, knobs }
    }

    pub fn turn(&mut self, knob: &str) {
        *self.knobs.get_mut(knob).unwrap() += 1;
    }

    /// No file's time ever changes, and many edits keep its size.
    fn save(&self) {
        for (name, condition, text) in files() {
            let variant = |(knob, variants): (&str, &'static str)| {
                variants.split('|').cycle().nth(self.knobs[knob]).unwrap()
            };
            let parts =
                choices(text).flat_map(|(before, choice)| [before, choice.map_or("", variant)]);
            self.shop.write(name, parts.collect::<String>());
            File::open(self.shop.path(name)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
            if condition.is_some_and(|knob| self.knobs[knob].is_multiple_of(2)) {
                fs::remove_file(self.shop.path(name)).unwrap();
            }
        }
    }

    pub fn build(&self, compiler: &mut Compiler, goal: Goal, level: &str) -> (Seen, Outcome) {
        self.save();
        let text = |name| String::from_utf8(self.shop.read(name)).unwrap();
        let flags = text("flags").replace('@', self.shop.path("").to_str().unwrap());
        let flags = flags.split_whitespace().chain([level]).map(String::from).collect();
        let mut job = Job { goal, main: self.shop.path("main.pas"), ..Job::default() };
        Choices { flags, ..Choices::default() }.complete(&mut job).unwrap();
        job.backend.cache = self.cache.clone();
        job.backend.caller.variables.push(("FLAVOUR".into(), text("flavour").trim().into()));
        let outcome = compiler.compile(&job);
        assert!(!outcome.has_internal_error, "{:?}", outcome.messages);
        let program = outcome.output.as_ref().map(|path| fs::read(path).unwrap());
        (Seen { messages: outcome.messages.clone(), program }, outcome)
    }
}

//! Damages a test program a little, as a slip in editing would. It must be built or refused.

use std::fs;
use std::path::{Path, PathBuf};

use crate::process;
use crate::random::Random;
use crate::seeds::{self, TIME_LIMIT, wager};

const INSERTIONS: [&str; 24] = [
    "begin",
    "end",
    ";",
    "(",
    ")",
    "[",
    "]",
    "^",
    "@",
    ".",
    ",",
    ":=",
    "nil",
    "0",
    "-1",
    "''",
    "$7FFFFFFFFFFFFFFF",
    "1e400",
    "string",
    "class",
    "specialize",
    "inherited",
    "Self",
    "[]",
];

/// Words, and every other character on its own.
fn tokens(source: &str) -> Vec<&str> {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let (mut tokens, mut rest) = (Vec::new(), source);
    while let Some(first) = rest.chars().next() {
        let end = if is_word(first) {
            rest.find(|each| !is_word(each)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        tokens.push(&rest[..end]);
        rest = &rest[end..];
    }
    tokens
}

fn mutate(source: &str, random: &mut Random) -> String {
    let mut tokens = tokens(source);
    let solid: Vec<usize> = (0..tokens.len()).filter(|&at| !tokens[at].trim().is_empty()).collect();
    let words: Vec<usize> =
        solid.iter().copied().filter(|&at| tokens[at].starts_with(char::is_uppercase)).collect();
    for _ in 0..=random.below(3) {
        let (at, other) = (random.pick(&solid), random.pick(&solid));
        match random.below(8) {
            0 => tokens[at] = "",
            1 => tokens[at] = random.pick(&INSERTIONS),
            2 => tokens.swap(at, other),
            3 if !words.is_empty() => tokens[random.pick(&words)] = random.pick(&INSERTIONS),
            // One name for another keeps the syntax whole, and so reaches the later stages.
            _ if !words.is_empty() => tokens[random.pick(&words)] = tokens[random.pick(&words)],
            _ => tokens[at] = tokens[other],
        }
    }
    tokens.concat()
}

/// The test programs of both languages, in a fixed order.
fn originals() -> Vec<PathBuf> {
    let paths = |folder: &Path| {
        fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path())
    };
    let topics = paths(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests"));
    let files = topics.flat_map(|topic| paths(&topic).collect::<Vec<_>>());
    let is_program = |file: &PathBuf| {
        file.extension().is_some_and(|end| end == "pas" || end == "py")
            && file.with_extension("out").exists()
    };
    let mut programs: Vec<PathBuf> = files.filter(is_program).collect();
    programs.sort();
    programs
}

#[test]
fn damaged_programs_are_built_or_refused() {
    let originals = originals();
    seeds::for_each(0..200, |seed, folder| {
        let mut random = Random::new(seed);
        let original = random.pick(&originals);
        let file = folder.join(original.file_name().unwrap());
        let text = mutate(&String::from_utf8_lossy(&fs::read(&original).unwrap()), &mut random);
        fs::write(&file, text).unwrap();
        let mut build = wager();
        build.arg("build").arg(format!("-Fu{}", original.parent().unwrap().display())).arg(file);
        let done = process::run(&mut build, TIME_LIMIT).map_err(|error| error.to_string())?;
        match done.status.code() {
            Some(0 | 1) if !done.stderr.contains("internal error") => Ok(()),
            _ => Err(format!("{}\n{}", done.status, done.stderr)),
        }
    });
}

//! Damages a program a little, as a slip in editing would.

use crate::random::Random;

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

pub fn mutate(source: &str, random: &mut Random) -> String {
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

//! The text of a setting after its macros are filled in. A macro that stands for a path stays one
//! word, whatever it holds, so the letters that have a meaning here are hidden until the end.

use std::path::Path;

const MEANINGFUL: [char; 7] = [' ', '\t', '\n', '"', '\'', '$', ';'];

/// The start of a plane of Unicode that is for private use.
const HIDING_PLACE: u32 = 0xF0000;

fn hidden(letter: char) -> char {
    char::from_u32(HIDING_PLACE + u32::from(letter)).unwrap_or(letter)
}

pub fn protect(path: &Path) -> String {
    let hide = |letter| if MEANINGFUL.contains(&letter) { hidden(letter) } else { letter };
    path.to_string_lossy().chars().map(hide).collect()
}

/// A list of folders, as a search path.
pub fn protect_all(paths: &[impl AsRef<Path>]) -> String {
    paths.iter().map(|path| protect(path.as_ref())).collect::<Vec<_>>().join(";")
}

pub fn plain(text: &str) -> String {
    let show = |letter| MEANINGFUL.into_iter().find(|&it| hidden(it) == letter).unwrap_or(letter);
    text.chars().map(show).collect()
}

/// The entries of a list like `src; lib`.
pub fn entries(text: &str) -> impl Iterator<Item = String> {
    text.split(';').map(str::trim).filter(|it| !it.is_empty()).map(plain)
}

/// The words between blanks, which quotes of either kind may protect.
pub fn words(text: &str) -> Vec<String> {
    let (mut words, mut quote) = (vec![String::new()], None);
    for letter in text.chars() {
        match (quote, letter) {
            (None, '"' | '\'') => quote = Some(letter),
            (Some(open), _) if open == letter => quote = None,
            (None, _) if letter <= ' ' => words.push(String::new()),
            _ => words.last_mut().into_iter().for_each(|word| word.push(letter)),
        }
    }
    words.iter().filter(|word| !word.is_empty()).map(|word| plain(word)).collect()
}

/// Text for a shell, in which what a macro gave stays literal.
pub fn for_shell(text: &str) -> Option<String> {
    let words: Vec<_> = shlex::split(text)?.iter().map(|word| plain(word)).collect();
    shlex::try_join(words.iter().map(String::as_str)).ok()
}

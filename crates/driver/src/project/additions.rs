//! A project's "additions and overrides": flags and macros that a build mode gives to the project,
//! to its packages or to both.

use super::document::Element;

/// The name by which a list of targets means the project itself.
pub const PROJECT: &str = "#project";

#[derive(Clone, Copy)]
pub struct Additions<'a> {
    list: Element<'a>,
    pub mode: &'a str,
}

impl<'a> Additions<'a> {
    pub const NONE: Additions<'static> = Additions { list: Element::ABSENT, mode: "" };

    pub fn new(root: Element<'a>, mode: &'a str) -> Self {
        Additions { list: root.at("ProjectOptions/BuildModes/SharedMatrixOptions"), mode }
    }

    /// The flags for a package or for the project, as they were typed.
    pub fn flags(self, target: &str) -> impl Iterator<Item = &'a str> {
        let applies = move |it: &Element| is_among(target, it.attribute("Targets").unwrap_or("*"));
        self.of_type("Custom").filter(applies).filter_map(|it| it.attribute("Value"))
    }

    pub fn macro_value(self, name: &str) -> Option<&'a str> {
        let is_named = |it: &Element| {
            it.attribute("MacroName").is_some_and(|it| it.eq_ignore_ascii_case(name))
        };
        self.of_type("IDEMacro").filter(is_named).last()?.attribute("Value")
    }

    fn of_type(self, wanted: &'static str) -> impl Iterator<Item = Element<'a>> {
        self.list.items().filter(move |item| {
            let mut modes = item.attribute("Modes").unwrap_or_default().split(',');
            item.attribute("Type").unwrap_or("Custom") == wanted
                && modes.any(|mode| mode.eq_ignore_ascii_case(self.mode))
        })
    }
}

/// In a list like `*,-Syn*`, a `*` stands for any text and a `-` leaves out.
fn is_among(name: &str, patterns: &str) -> bool {
    let (name, patterns) = (name.to_lowercase(), patterns.to_lowercase());
    let fits = |pattern: &str| match pattern.split_once('*') {
        Some((start, end)) => name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => name == pattern,
    };
    let mut left_out = patterns.split(',').filter_map(|it| it.strip_prefix('-'));
    patterns.split(',').any(fits) && !left_out.any(fits)
}

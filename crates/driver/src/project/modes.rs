//! A project's build modes, and the "additions and overrides" that each gives to the project and
//! to its packages.

use super::document::{Element, Shelf};
use crate::fault::Fault;
use crate::flags::fits_pattern;

/// The name by which a list of targets means the project itself.
pub const PROJECT: &str = "#project";

#[derive(Default)]
pub struct BuildMode<'a> {
    pub name: &'a str,
    additions: Vec<Element<'a>>,
}

/// The mode of this name, or else the active one, and its `CompilerOptions`.
pub fn choose<'a>(
    root: Element<'a>,
    wanted: Option<&str>,
    shelf: &'a Shelf,
) -> Result<(BuildMode<'a>, Element<'a>), Fault> {
    let project = root.at("ProjectOptions");
    let session = session(root, shelf)?;
    let lists: Vec<_> =
        [project].into_iter().chain(session).map(|it| it.at("BuildModes")).collect();
    let entries: Vec<_> = lists.iter().flat_map(|it| it.list("Item")).collect();
    let mut names: Vec<_> = entries.iter().map(|it| it.attribute("Name").unwrap_or("")).collect();
    names.extend(entries.is_empty().then_some("default"));
    let position = |wanted: &str| names.iter().position(|it| it.eq_ignore_ascii_case(wanted));
    let active = lists.last().and_then(|it| it.attribute("Active")).unwrap_or("default");
    let index = match wanted {
        None => position(active).unwrap_or(0),
        Some(wanted) => position(wanted).ok_or_else(|| {
            let all = names.join(", ");
            lists[0].fault(format!("there is no build mode `{wanted}`; the project has: {all}"))
        })?,
    };
    // The first mode's settings stand outside the list.
    let options = if index == 0 { root } else { entries[index] }.at("CompilerOptions");
    let additions = additions(names[index], &lists, shelf);
    Ok((BuildMode { name: names[index], additions }, options))
}

/// The file in which Lazarus keeps what is the user's own, such as the active mode.
fn session<'a>(root: Element<'a>, shelf: &'a Shelf) -> Result<Option<Element<'a>>, Fault> {
    let path = root.file().with_extension("lps");
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let session = match root.value("ProjectOptions/General/SessionStorage") {
        Some("InProjectDir") if path.is_file() => Some(shelf.open(&path)?),
        Some("InIDEConfig") => shelf.open_settings(&format!("projectsessions/{name}")),
        _ => None,
    };
    Ok(session.map(|it| it.at("ProjectSession")))
}

/// Those of the IDE, of the project and of the session, in which order they take effect.
fn additions<'a>(mode: &str, lists: &[Element<'a>], shelf: &'a Shelf) -> Vec<Element<'a>> {
    let of_ide = shelf.open_settings("environmentoptions.xml");
    let of_ide = of_ide.map(|it| it.at("BuildMatrix"));
    let own = ["SharedMatrixOptions", "SessionMatrixOptions"]
        .map(|name| lists.iter().map(move |it| it.at(name)));
    let is_mode = |name: &str| name.trim().eq_ignore_ascii_case(mode);
    let enabled = lists.iter().flat_map(|it| it.at("SessionEnabledMatrixOptions").list("Item"));
    let enabled = enabled.filter(|it| it.attribute("Mode").is_some_and(is_mode));
    let enabled: Vec<_> = enabled.filter_map(|it| it.attribute("Option")).collect();
    let applies = |item: &Element| {
        item.attribute("Modes").is_some_and(|modes| modes.split(',').any(is_mode))
            || item.attribute("ID").is_some_and(|id| enabled.contains(&id))
    };
    let all = of_ide.into_iter().chain(own.into_iter().flatten());
    all.flat_map(|it| it.list("Item")).filter(applies).collect()
}

impl<'a> BuildMode<'a> {
    /// The additions of a type, such as `Custom`, for a package or for the project.
    pub fn additions(&self, kind: &str, target: &str) -> impl Iterator<Item = Element<'a>> {
        self.additions.iter().copied().filter(move |item| {
            item.attribute("Type").unwrap_or("Custom").eq_ignore_ascii_case(kind)
                && is_among(target, item.attribute("Targets").unwrap_or("*"))
        })
    }

    pub fn macros(&self, target: &str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let pair = |it: Element<'a>| {
            Some((it.attribute("MacroName")?, it.attribute("Value").unwrap_or_default()))
        };
        self.additions("IDEMacro", target).filter_map(pair)
    }
}

/// In a list like `*,-Syn*`, a `-` leaves out.
fn is_among(name: &str, patterns: &str) -> bool {
    let fits = |pattern: &str| fits_pattern(name, pattern);
    let mut left_out = patterns.split(',').filter_map(|it| it.strip_prefix('-'));
    patterns.split(',').any(fits) && !left_out.any(fits)
}

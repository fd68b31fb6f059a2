//! The back end's failures as messages, each at the place in the source that it concerns.

use std::collections::BTreeMap;
use std::path::Path;

use model::{Definer, External, Frontend, Model};
use source::{Diagnostic, Severity, Sources, Span};

use crate::backend::{Failure, Settings, library_stem};
use crate::disk::read;

/// Debian's development packages, and the libraries in each that Pascal code commonly names.
const PACKAGES: [(&str, &[&str]); 24] = [
    ("libgtk2.0-dev", &["gtk-x11-2.0", "gdk-x11-2.0"]),
    ("libgtk-3-dev", &["gtk-3", "gdk-3"]),
    ("libqt5pas-dev", &["Qt5Pas"]),
    ("libqt6pas-dev", &["Qt6Pas"]),
    ("libglib2.0-dev", &["glib-2.0", "gobject-2.0", "gthread-2.0", "gmodule-2.0", "gio-2.0"]),
    ("libgdk-pixbuf-2.0-dev", &["gdk_pixbuf-2.0"]),
    ("libpango1.0-dev", &["pango-1.0", "pangocairo-1.0"]),
    ("libatk1.0-dev", &["atk-1.0"]),
    ("libcairo2-dev", &["cairo"]),
    ("libharfbuzz-dev", &["harfbuzz", "harfbuzz-gobject"]),
    ("libx11-dev", &["X11"]),
    ("libxext-dev", &["Xext"]),
    ("libxtst-dev", &["Xtst"]),
    ("libgl-dev", &["GL"]),
    ("libfreetype-dev", &["freetype"]),
    ("libdbus-1-dev", &["dbus-1"]),
    ("libsqlite3-dev", &["sqlite3"]),
    ("libpq-dev", &["pq"]),
    ("libssl-dev", &["ssl", "crypto"]),
    ("libcurl4-openssl-dev", &["curl"]),
    ("libncurses-dev", &["ncurses", "ncursesw", "panel", "form", "menu"]),
    ("libffi-dev", &["ffi"]),
    ("libpng-dev", &["png"]),
    ("zlib1g-dev", &["z"]),
];

/// Where a program names what it takes from outside.
#[derive(Default)]
pub struct Mentions {
    symbols: BTreeMap<String, Vec<Import>>,
    /// By their stems.
    libraries: BTreeMap<String, Vec<Span>>,
}

pub struct Import {
    pub span: Span,
    /// How to report that it needs a later C library than usual.
    pub if_newer: Option<Severity>,
}

impl Mentions {
    pub fn add_symbol(&mut self, external: &External, span: Span) {
        let import = Import { span, if_newer: external.if_newer };
        self.symbols.entry(external.name.clone()).or_default().push(import);
    }

    pub fn add_library(&mut self, name: &str, span: Span) {
        self.libraries.entry(library_stem(name).into()).or_default().push(span);
    }
}

pub struct LinkFaults<'a> {
    pub model: &'a Model,
    pub frontend: &'a dyn Frontend,
    pub mentions: &'a Mentions,
    pub settings: &'a Settings,
}

impl LinkFaults<'_> {
    pub fn explain(&self, failure: Failure) -> Vec<Diagnostic> {
        let each = |names: Vec<String>, explain: fn(&Self, &str) -> Diagnostic| {
            names.iter().map(|name| explain(self, name)).collect()
        };
        match failure {
            Failure::MissingLibraries(names) => self.missing_libraries(&names),
            Failure::UndefinedSymbols(names) => each(names, Self::undefined),
            Failure::DefinedTwice(names) => each(names, Self::defined_twice),
            Failure::Assembler(faults) => each(faults, Self::assembler),
            Failure::Other(diagnostic) => vec![diagnostic],
        }
    }

    /// Threads find a name's places in any order, so the first is chosen by its path.
    fn order(&self, span: Span) -> (&Path, u32) {
        (self.model.sources.path(span.file), span.start)
    }

    pub fn import(&self, name: &str) -> Option<&Import> {
        self.mentions.symbols.get(name)?.iter().min_by_key(|it| self.order(it.span))
    }

    fn place_of_symbol(&self, name: &str) -> Span {
        self.import(name).map_or(Span::NONE, |it| it.span)
    }

    /// A toolkit's libraries are missing together, so one message names them all.
    fn missing_libraries(&self, names: &[String]) -> Vec<Diagnostic> {
        let has = |row: &(_, &[&str]), name: &String| row.1.contains(&library_stem(name));
        let known = PACKAGES.iter().filter(|row| names.iter().any(|name| has(row, name)));
        let packages: Vec<_> = known.map(|row| row.0).collect();
        let places = names.iter().filter_map(|it| self.mentions.libraries.get(library_stem(it)));
        let place =
            places.flatten().copied().min_by_key(|&it| self.order(it)).unwrap_or(Span::NONE);
        let kind = if self.settings.is_static { "static library" } else { "library" };
        let error =
            Diagnostic::error(place, format!("cannot find the {kind} `{}`", names.join("`, `")));
        let remedy = match packages.join(" ") {
            _ if self.settings.is_static => {
                "-Xt needs it as a `.a` file, which not every package has".into()
            }
            list if list.is_empty() => "install its development package".into(),
            list if self.settings.target.is_host() => {
                format!("on Debian, run `apt-get install {list}`")
            }
            list => format!("install {list} for {}", self.settings.target.name),
        };
        vec![error.with_hint(format!("{remedy}; name any other folder of libraries with -Fl"))]
    }

    fn undefined(&self, name: &str) -> Diagnostic {
        Diagnostic::error(self.place_of_symbol(name), format!("no library or object defines `{name}`"))
            .with_hint("check the `external` declaration's name, and name the library there or with `{$linklib}`")
    }

    fn defined_twice(&self, name: &str) -> Diagnostic {
        let place = self.frontend.link_name(name).map_or(Span::NONE, |definer| match definer {
            Definer::Routine(routine) => self.model[routine].span,
            Definer::Variable(variable) => self.model[variable].span,
        });
        let place = if place.is_none() { self.place_of_symbol(name) } else { place };
        Diagnostic::error(place, format!("the link name `{name}` is defined twice"))
    }

    fn assembler(&self, fault: &str) -> Diagnostic {
        let mut splits = fault.match_indices(": ").map(|(at, _)| (&fault[..at], &fault[at + 2..]));
        let placed =
            splits.find_map(|(place, text)| Some((span_at(place, &self.model.sources)?, text)));
        let (span, message) = placed.unwrap_or((Span::NONE, fault));
        Diagnostic::error(span, message)
    }
}

/// The place that `file:line:column` stands for.
fn span_at(place: &str, sources: &Sources) -> Option<Span> {
    let [column, line, path] = place.rsplitn(3, ':').collect::<Vec<_>>()[..] else { return None };
    let wanted = (line.parse().ok()?, column.parse().ok()?);
    let file = sources.add(path, read(Path::new(path)).ok()?);
    let mut spans =
        (0..sources.bytes(file).len() as u32).map(|start| Span { file, start, end: start });
    spans.find(|&span| sources.line_column(span) == wanted)
}

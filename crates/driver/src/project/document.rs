//! Lazarus's XML files, in which a setting is a path of elements that ends in an attribute.
//!
//! They are not quite XML: an attribute may hold a bare `<`, and its line breaks count.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::disk::{decode, read};
use crate::fault::{Excerpt, Fault};

/// Keeps the files that have been read, so that their elements can be handed around.
#[derive(Default)]
pub struct Shelf(boxcar::Vec<Document>);

struct Document {
    path: Arc<Path>,
    text: Arc<str>,
    /// The first holds the root element.
    nodes: Vec<Node>,
}

#[derive(Default)]
struct Node {
    name: String,
    attributes: Vec<(String, String)>,
    children: Vec<usize>,
    /// Its opening tag.
    range: Range<usize>,
}

/// An element, or the absence of one: Lazarus leaves out whatever has its default value.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    document: &'a Document,
    /// If it is absent, its nearest ancestor.
    node: &'a Node,
    pub exists: bool,
}

impl Shelf {
    /// Reads a file, and gives its root element.
    pub fn open(&self, path: &Path) -> Result<Element<'_>, Fault> {
        let bytes =
            read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        let (path, text) = (Arc::<Path>::from(path), Arc::<str>::from(decode(&bytes)));
        let nodes = parse(&text).map_err(|(at, cause)| {
            let at = text.floor_char_boundary(at);
            let place = Excerpt { path: path.clone(), text: text.clone(), range: at..at };
            place.fault(format!("malformed XML: {cause}"))
        })?;
        let document = &self.0[self.0.push(Document { path, text, nodes })];
        let top = Element { document, node: &document.nodes[0], exists: true };
        top.children().next().ok_or_else(|| top.fault("malformed XML: there is no element"))
    }

    /// The root of a file of Lazarus's own settings, which need not exist.
    pub fn open_settings(&self, name: &str) -> Option<Element<'_>> {
        self.open(&settings_folder()?.join(name)).ok()
    }
}

/// Where Lazarus keeps the user's settings.
pub fn settings_folder() -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(".lazarus"))
}

/// The error is an offset and a cause.
fn parse(text: &str) -> Result<Vec<Node>, (usize, String)> {
    let mut reader = Reader::from_str(text);
    let (mut nodes, mut open) = (vec![Node::default()], vec![0]);
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| (start, error.to_string()))?;
        let (parent, index) = (open.last().copied().unwrap_or(0), nodes.len());
        match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                let range = start..reader.buffer_position() as usize;
                nodes.push(node(tag, range).map_err(|error| (start, error.to_string()))?);
                nodes[parent].children.push(index);
                open.extend(matches!(event, Event::Start(_)).then_some(index));
            }
            Event::End(_) => _ = open.pop(),
            Event::Eof if parent == 0 => return Ok(nodes),
            Event::Eof => {
                let Node { name, range, .. } = &nodes[parent];
                return Err((range.start, format!("`<{name}>` is never closed")));
            }
            _ => {}
        }
    }
}

fn node(tag: &BytesStart, range: Range<usize>) -> quick_xml::Result<Node> {
    let mut attributes = Vec::new();
    for attribute in tag.attributes() {
        let attribute = attribute?;
        let value = quick_xml::escape::unescape(&attribute.value)?;
        attributes.push((attribute.key.as_ref().into(), value.into()));
    }
    Ok(Node { name: tag.name().as_ref().into(), attributes, children: Vec::new(), range })
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        &self.node.name
    }

    pub fn file(self) -> &'a Path {
        &self.document.path
    }

    pub fn place(self) -> Excerpt {
        let Document { path, text, .. } = self.document;
        Excerpt { path: path.clone(), text: text.clone(), range: self.node.range.clone() }
    }

    pub fn fault(self, message: impl Into<String>) -> Fault {
        self.place().fault(message)
    }

    /// The descendant at a path like `Parsing/SyntaxOptions`.
    pub fn at(self, path: &str) -> Element<'a> {
        path.split('/').fold(self, |parent, name| {
            let child = parent.children().find(|it| it.name() == name);
            child.unwrap_or(Element { exists: false, ..parent })
        })
    }

    fn children(self) -> impl Iterator<Item = Element<'a>> {
        let indices = self.node.children.iter().filter(move |_| self.exists);
        indices.map(move |&index| Element { node: &self.document.nodes[index], ..self })
    }

    /// The entries of a list. Each is named `Item`, or in old files `Item1`, `Item2` and so on, up
    /// to the list's `Count`.
    pub fn list(self, name: &'static str) -> impl Iterator<Item = Element<'a>> {
        let is_entry = move |it: &Element| {
            it.name().strip_prefix(name).is_some_and(|it| it.bytes().all(|it| it.is_ascii_digit()))
        };
        let count = self.attribute("Count").and_then(|it| it.parse().ok());
        let mut entries: Vec<_> = self.children().filter(is_entry).collect();
        entries.sort_by_key(|it| it.name()[name.len()..].parse::<usize>().ok());
        entries.into_iter().take(count.unwrap_or(usize::MAX))
    }

    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let all = self.node.attributes.iter().filter(move |_| self.exists);
        all.map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.attributes().find(|it| it.0 == name).map(|it| it.1).filter(|it| !it.is_empty())
    }

    pub fn value(self, path: &str) -> Option<&'a str> {
        self.at(path).attribute("Value")
    }

    pub fn truth(self, attribute: &str) -> Option<bool> {
        self.attribute(attribute)?.to_lowercase().parse().ok()
    }

    pub fn is_on(self, path: &str) -> bool {
        self.at(path).truth("Value") == Some(true)
    }

    pub fn number(self, path: &str) -> Option<usize> {
        self.value(path)?.parse().ok()
    }
}

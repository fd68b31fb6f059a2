//! Lazarus's XML files, in which a setting is a path of elements that ends in an attribute.

use std::path::{Path, PathBuf};

use roxmltree::{Document, Node};

use crate::search::{decode, read};

/// Lazarus's own files go about ten deep.
const DEEPEST: usize = 100;

/// An element, or the absence of one: Lazarus leaves out whatever has its default value.
#[derive(Clone, Copy)]
pub struct Element<'a>(Option<Node<'a, 'a>>);

/// Reads a project or package file, and hands its root element to `reader`.
pub fn with_root<T>(
    path: &Path,
    reader: impl FnOnce(Element) -> Result<T, String>,
) -> Result<T, String> {
    let bytes = read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    let text = decode(&bytes);
    if depth(&text) > DEEPEST {
        return Err(format!(
            "{}: its elements are nested more than {DEEPEST} deep",
            path.display()
        ));
    }
    let document = Document::parse(text.trim_end_matches('\x1A'))
        .map_err(|error| format!("{}:{}: malformed XML: {error}", path.display(), error.pos()))?;
    reader(Element(Some(document.root_element())))
}

/// The XML parser recurses, so the depth is measured before it runs.
fn depth(text: &str) -> usize {
    let change = |tag: &str| match tag.as_bytes().first() {
        Some(b'/') => -1,
        Some(b'?' | b'!') => 0,
        _ => isize::from(!tag.trim_end().ends_with("/>")),
    };
    let depths = text.split('<').skip(1).scan(0, |depth, tag| {
        *depth += change(tag);
        Some(*depth)
    });
    depths.max().unwrap_or(0).max(0) as usize
}

impl<'a> Element<'a> {
    pub const ABSENT: Element<'static> = Element(None);

    pub fn exists(self) -> bool {
        self.0.is_some()
    }

    /// The descendant at a path like `Parsing/SyntaxOptions`.
    pub fn at(self, path: &str) -> Element<'a> {
        let child = |node: Node<'a, 'a>, name| node.children().find(|it| it.has_tag_name(name));
        Element(self.0.and_then(|root| path.split('/').try_fold(root, child)))
    }

    /// The entries of a list, which are named `Item`, or `Item1`, `Item2` and so on.
    pub fn items(self) -> impl Iterator<Item = Element<'a>> {
        self.0
            .into_iter()
            .flat_map(|it| it.children())
            .filter(Node::is_element)
            .map(|it| Element(Some(it)))
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.0?.attribute(name)
    }

    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0.into_iter().flat_map(|it| it.attributes()).map(|it| (it.name(), it.value()))
    }

    pub fn value(self, path: &str) -> Option<&'a str> {
        self.at(path).attribute("Value").filter(|value| !value.is_empty())
    }

    /// A value with its line breaks, which Lazarus writes bare and XML would read as blanks.
    pub fn lines(self, path: &str) -> Option<String> {
        let node = self.at(path).0?;
        let written = &node.document().input_text()[node.attribute_node("Value")?.range()];
        let (_, quoted) = written.split_once('=')?;
        let escaped = format!("<a v={}/>", quoted.trim_start().replace('\n', "&#10;"));
        Document::parse(&escaped).ok()?.root_element().attribute("v").map(String::from)
    }

    pub fn is_on(self, path: &str, default: bool) -> bool {
        self.value(path).map_or(default, |value| value.eq_ignore_ascii_case("true"))
    }

    pub fn number(self, path: &str) -> Option<usize> {
        self.value(path)?.parse().ok()
    }
}

pub fn folder_of(path: &Path) -> PathBuf {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new(".")).into()
}

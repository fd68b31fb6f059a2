//! What the names in a form mean. They are looked up as TReader does when the program runs.

use std::sync::OnceLock;

use model::{Entry, Model, Symbol, TypeId, UnitId, Visibility};
use source::index::Occurrence;
use source::{FileId, Name, Span};

use super::Analysis;
use crate::resources::form_tokens::{Token, Tokens};

/// The user's forms. Few questions concern one, so each is read when one does.
#[derive(Default)]
pub struct Forms {
    all: Vec<Form>,
    /// The program's classes that can be streamed.
    classes: OnceLock<Vec<TypeId>>,
}

struct Form {
    unit: UnitId,
    file: FileId,
    names: OnceLock<Vec<Occurrence>>,
}

/// What an `end` or a `>` will close.
#[derive(Clone, Copy)]
enum Open {
    /// With the class whose fields its children are.
    Component {
        class: Option<TypeId>,
        owner: Option<TypeId>,
    },
    /// Each has the class that its items descend from.
    Collection(Option<TypeId>),
    Item(Option<TypeId>),
}

struct Reader<'a> {
    analysis: &'a Analysis,
    model: &'a Model,
    unit: UnitId,
    root: Option<TypeId>,
    open: Vec<Open>,
    /// The types that the property whose value is being read may have.
    wanted: Vec<TypeId>,
    found: Vec<Occurrence>,
}

/// A malformed form gives what comes before the fault.
fn tokens(model: &Model, file: FileId) -> impl Iterator<Item = (Token<'_>, Span)> {
    let mut tokens = Tokens::new(file, model.sources.bytes(file));
    std::iter::from_fn(move || {
        tokens.next().ok().filter(|it| *it != Token::End).map(|it| (it, tokens.span()))
    })
}

impl Forms {
    pub fn add(&mut self, unit: UnitId, file: FileId) {
        if !self.holds(file) {
            self.all.push(Form { unit, file, names: OnceLock::new() });
        }
    }

    pub fn holds(&self, file: FileId) -> bool {
        self.all.iter().any(|it| it.file == file)
    }

    pub fn occurrences(&self, analysis: &Analysis, file: FileId) -> &[Occurrence] {
        let Some(form) = self.all.iter().find(|it| it.file == file) else { return &[] };
        form.names.get_or_init(|| {
            let mut reader = Reader::new(analysis, form.unit);
            let (tokens, mut done) = (Vec::from_iter(tokens(reader.model, file)), 0);
            while done < tokens.len() {
                done += reader.step(&tokens[done..]);
            }
            reader.found
        })
    }
}

impl<'a> Reader<'a> {
    fn new(analysis: &'a Analysis, unit: UnitId) -> Self {
        let (root, open, wanted, found) = Default::default();
        Reader { analysis, model: &analysis.session.model, unit, root, open, wanted, found }
    }

    /// Gives the number of tokens that it took.
    fn step(&mut self, tokens: &[(Token, Span)]) -> usize {
        use Token::{Name, Symbol};
        let is = |word: &[u8], text: &str| word.eq_ignore_ascii_case(text.as_bytes());
        let starts = |word| ["object", "inherited", "inline"].iter().any(|it| is(word, it));
        match (tokens, self.open.last().copied()) {
            ([(Name(_), path), (Symbol(b'='), _), ..], Some(open)) => {
                self.wanted = self.property(open, *path);
                return 2;
            }
            ([(Name(word), _), (Name(_), name), (Symbol(b':'), _), (Name(_), class), ..], _)
                if starts(word) =>
            {
                self.component(word, Some(*name), *class);
                return 4;
            }
            ([(Name(word), _), (Name(_), class), ..], _) if starts(word) => {
                self.component(word, None, *class);
                return 2;
            }
            ([(Name(word), _), ..], Some(Open::Collection(item))) if is(word, "item") => {
                self.open.push(Open::Item(item))
            }
            ([(Name(word), _), ..], _) if is(word, "end") => _ = self.open.pop(),
            ([(Name(_), value), ..], _) => self.value(*value),
            ([(Symbol(b'<'), _), ..], _) => {
                let item = self.wanted.first().and_then(|&it| item_class(self.model, it));
                self.open.push(Open::Collection(item));
            }
            ([(Symbol(b'>'), _), ..], _) => _ = self.open.pop(),
            _ => {}
        }
        1
    }

    fn component(&mut self, word: &[u8], name: Option<Span>, class_name: Span) {
        let outer = match self.open.last() {
            Some(&Open::Component { owner, .. }) => owner,
            _ => None,
        };
        // What is added to a frame belongs to the form.
        let owner = if word.eq_ignore_ascii_case(b"inherited") { outer } else { self.root };
        let declared = owner.zip(name).and_then(|(owner, name)| self.member(owner, name));
        let class = self.class(class_name, declared);
        if self.open.is_empty() {
            self.root = class;
            self.variable(name, class);
        }
        let is_owner = self.open.is_empty() || word.eq_ignore_ascii_case(b"inline");
        self.open.push(Open::Component { class, owner: if is_owner { class } else { outer } });
    }

    /// The type of the component's field decides between classes of one name.
    fn class(&mut self, name: Span, declared: Option<TypeId>) -> Option<TypeId> {
        let others = self.analysis.found.modules.iter().rev().copied();
        let classes = [self.unit].into_iter().chain(others).filter_map(|unit| {
            match self.model[unit].whole_scope().first(folded(self.model, name))? {
                Entry { symbol: Symbol::Type(ty), span, .. } if self.model.is_class(ty) => {
                    Some((ty, span))
                }
                _ => None,
            }
        });
        let (class, declaration) =
            classes.min_by_key(|it| declared.is_some_and(|ty| ty != it.0))?;
        self.found.push(Occurrence { span: name, declaration });
        Some(class)
    }

    /// Lazarus gives a form and its variable one name.
    fn variable(&mut self, name: Option<Span>, class: Option<TypeId>) {
        let (model, Some((span, class))) = (self.model, name.zip(class)) else { return };
        let entry = model[model[class].path.unit].whole_scope().first(folded(model, span));
        let own =
            entry.filter(|it| matches!(it.symbol, Symbol::Variable(it) if model[it].ty == class));
        self.found.extend(own.map(|it| Occurrence { span, declaration: it.span }));
    }

    /// The class of the form that has this name.
    fn form(&mut self, name: Span) -> Option<TypeId> {
        let model = self.model;
        let class = self.analysis.found.forms.all.iter().find_map(|form| {
            let heading: Vec<_> = tokens(model, form.file).take(4).map(|it| it.1).collect();
            let [_, own, _, class] = heading[..] else { return None };
            (folded(model, own) == folded(model, name))
                .then(|| Reader::new(self.analysis, form.unit).class(class, None))?
        });
        self.variable(Some(name), class);
        class
    }

    /// Gives its type.
    fn member(&mut self, class: TypeId, span: Span) -> Option<TypeId> {
        let (model, name) = (self.model, folded(self.model, span));
        let entry = model.lineage(class).find_map(|it| published(model, it.ty, name))?;
        Some(self.note(span, entry))
    }

    fn note(&mut self, span: Span, entry: Entry) -> TypeId {
        self.found.push(Occurrence { span, declaration: entry.span });
        match entry.symbol {
            Symbol::Field(field) => self.model[field].ty,
            Symbol::Property(property) => self.model[property].ty,
            _ => TypeId::VOID,
        }
    }

    /// An item, or a property's object, may be of any descendant of its class. So its own property
    /// may have several meanings. Gives their types.
    fn property(&mut self, open: Open, path: Span) -> Vec<TypeId> {
        let (class, mut is_exact) = match open {
            Open::Component { class, .. } => (class, true),
            Open::Collection(class) | Open::Item(class) => (class, false),
        };
        parts(self.model, path).into_iter().fold(Vec::from_iter(class), |classes, name| {
            let is_exact = std::mem::take(&mut is_exact);
            let types = |class| match self.member(class, name) {
                None if !is_exact => self.in_descendants(class, name),
                found => Vec::from_iter(found),
            };
            classes.into_iter().flat_map(types).collect()
        })
    }

    fn in_descendants(&mut self, class: TypeId, span: Span) -> Vec<TypeId> {
        let (model, found, name) = (self.model, &self.analysis.found, folded(self.model, span));
        let classes = found.forms.classes.get_or_init(|| {
            let entries =
                found.modules.iter().flat_map(|&unit| model[unit].whole_scope().entries());
            let streams = |&ty: &TypeId| model.heritage(ty).is_some_and(|it| it.publishes);
            entries
                .filter_map(|it| if let Symbol::Type(ty) = it.symbol { Some(ty) } else { None })
                .filter(streams)
                .collect()
        });
        let heirs = classes.iter().filter(|&&it| model.descends_from(it, class));
        heirs
            .filter_map(|&it| published(model, it, name))
            .map(|entry| self.note(span, entry))
            .collect()
    }

    /// An item of an enumeration, an event handler or a component. Even within a frame, the last two
    /// are named as the outermost form sees them.
    fn value(&mut self, span: Span) {
        let (model, names) = (self.model, parts(self.model, span));
        let types = self.wanted.iter().map(|&ty| model.set(ty).map_or(ty, |set| set.element));
        let items = types.clone().filter_map(|ty| model.item_span(ty, folded(model, span)));
        self.found.extend(items.map(|declaration| Occurrence { span, declaration }));
        if self.wanted.is_empty() || types.clone().any(|ty| model.ordinal(ty).is_none()) {
            let first = self
                .root
                .and_then(|root| self.member(root, names[0]))
                .or_else(|| self.form(names[0]));
            names[1..].iter().fold(first, |class, &name| self.member(class?, name));
        }
    }
}

/// One that the class itself declares.
fn published(model: &Model, class: TypeId, name: Name) -> Option<Entry> {
    model.structure(class)?.members.first(name).filter(|it| it.visibility == Visibility::Published)
}

fn folded(model: &Model, name: Span) -> Name {
    model.names.fold(model.names.intern_bytes(model.sources.text(name)))
}

/// The parts of a dotted name.
fn parts(model: &Model, whole: Span) -> Vec<Span> {
    whole.split(model.sources.text(whole), b".").collect()
}

/// A collection names the class of its items only when it runs, but most also declare `Items`.
fn item_class(model: &Model, collection: TypeId) -> Option<TypeId> {
    match model.member(collection, "Items")? {
        Symbol::Property(property) => Some(model[property].ty),
        _ => None,
    }
}

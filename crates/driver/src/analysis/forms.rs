//! What the names in a form mean. They are looked up as TReader does when the program runs.

use model::{Entry, Model, Symbol, TypeId, UnitId};
use source::index::Occurrence;
use source::{FileId, Span};

use super::Analysis;
use crate::resources::form_tokens::{Token, Tokens};

/// What an `end` or a `>` will close.
#[derive(Clone, Copy)]
enum Open {
    /// A component or an item of a collection, and the class whose fields its children are.
    Object {
        class: Option<TypeId>,
        owner: Option<TypeId>,
    },
    Collection {
        item: Option<TypeId>,
    },
}

struct Reader<'a> {
    model: &'a Model,
    /// The form's own unit comes first.
    units: Vec<UnitId>,
    root: Option<TypeId>,
    open: Vec<Open>,
    /// That of the property whose value is being read.
    wanted: Option<TypeId>,
    found: Vec<Occurrence>,
}

/// A malformed form gives what comes before the fault.
pub fn index(analysis: &Analysis, unit: UnitId, file: FileId) -> Vec<Occurrence> {
    let model = &analysis.session.model;
    let mut tokens = Tokens::new(file, model.sources.bytes(file));
    let next = || tokens.next().ok().filter(|it| *it != Token::End).map(|it| (it, tokens.span()));
    let tokens: Vec<_> = std::iter::from_fn(next).collect();
    let units =
        [unit].into_iter().chain(analysis.found.modules.iter().rev().map(|it| it.0)).collect();
    let (root, open, wanted, found) = Default::default();
    let (mut reader, mut rest) = (Reader { model, units, root, open, wanted, found }, &tokens[..]);
    while !rest.is_empty() {
        rest = &rest[reader.step(rest)..];
    }
    reader.found
}

impl Reader<'_> {
    /// Gives the number of tokens that it took.
    fn step(&mut self, tokens: &[(Token, Span)]) -> usize {
        use Token::{Name, Symbol};
        let is = |word: &[u8], text: &str| word.eq_ignore_ascii_case(text.as_bytes());
        let starts = |word| ["object", "inherited", "inline"].iter().any(|it| is(word, it));
        match (tokens, self.open.last().copied()) {
            ([(Name(_), path), (Symbol(b'='), _), ..], open) => {
                let class = if let Some(Open::Object { class, .. }) = open { class } else { None };
                self.wanted =
                    class.and_then(|class| self.members(class, &parts(self.model, *path)));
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
            ([(Name(word), _), ..], Some(Open::Collection { item })) if is(word, "item") => {
                self.open.push(Open::Object { class: item, owner: None });
            }
            ([(Name(word), _), ..], _) if is(word, "end") => _ = self.open.pop(),
            ([(Name(_), value), ..], _) => self.value(*value),
            ([(Symbol(b'<'), _), ..], _) => {
                let item = self.wanted.and_then(|it| item_class(self.model, it));
                self.open.push(Open::Collection { item });
            }
            ([(Symbol(b'>'), _), ..], _) => _ = self.open.pop(),
            _ => {}
        }
        1
    }

    fn component(&mut self, word: &[u8], name: Option<Span>, class_name: Span) {
        let outer = self.open.iter().rev().find_map(|it| match *it {
            Open::Object { owner, .. } => owner,
            Open::Collection { .. } => None,
        });
        // What is added to a frame belongs to the form.
        let owner = if word.eq_ignore_ascii_case(b"inherited") { outer } else { self.root };
        let declared = owner.zip(name).and_then(|(owner, name)| self.members(owner, &[name]));
        let class = self.class(class_name, declared);
        if self.open.is_empty() {
            self.root = class;
            name.into_iter().for_each(|name| _ = self.instance(name, class));
        }
        let is_owner = self.open.is_empty() || word.eq_ignore_ascii_case(b"inline");
        self.open.push(Open::Object { class, owner: if is_owner { class } else { outer } });
    }

    /// The type of the component's field decides between classes of one name.
    fn class(&mut self, name: Span, declared: Option<TypeId>) -> Option<TypeId> {
        let classes = self.globals(name).into_iter().filter_map(|entry| match entry.symbol {
            Symbol::Type(ty) if self.model.is_class(ty) => Some((ty, entry.span)),
            _ => None,
        });
        let (class, declaration) =
            classes.min_by_key(|it| declared.is_some_and(|ty| ty != it.0))?;
        self.found.push(Occurrence { span: name, declaration });
        Some(class)
    }

    /// Lazarus gives a form and its variable one name. Gives the variable's class.
    fn instance(&mut self, name: Span, class: Option<TypeId>) -> Option<TypeId> {
        let model = self.model;
        let (ty, declaration) =
            self.globals(name).into_iter().find_map(|entry| match entry.symbol {
                Symbol::Variable(it) if class.is_none_or(|class| model[it].ty == class) => {
                    Some((model[it].ty, entry.span))
                }
                _ => None,
            })?;
        self.found.push(Occurrence { span: name, declaration });
        Some(ty)
    }

    fn globals(&self, name: Span) -> Vec<Entry> {
        let name = folded(self.model, name);
        self.units.iter().filter_map(|&unit| self.model[unit].whole_scope().first(name)).collect()
    }

    /// Follows names from member to member, and gives the type of the last.
    fn members(&mut self, first: TypeId, names: &[Span]) -> Option<TypeId> {
        let model = self.model;
        names.iter().try_fold(first, |ty, &span| {
            let entry = model.lineage(ty).find_map(|it| {
                it.members
                    .first(folded(model, span))
                    .filter(|it| it.visibility == model::Visibility::Published)
            })?;
            self.found.push(Occurrence { span, declaration: entry.span });
            match entry.symbol {
                Symbol::Field(field) => Some(model[field].ty),
                Symbol::Property(property) => Some(model[property].ty),
                _ => Some(TypeId::VOID),
            }
        })
    }

    /// An item of an enumeration, an event handler or a component.
    fn value(&mut self, span: Span) {
        let model = self.model;
        if let Some(ty) = self.wanted.map(|ty| model.set(ty).map_or(ty, |set| set.element))
            && model.ordinal(ty).is_some()
        {
            let item = model.item_span(ty, folded(model, span));
            return self.found.extend(item.map(|declaration| Occurrence { span, declaration }));
        }
        let (names, count) = (parts(model, span), self.found.len());
        let is_handler = self.wanted.is_some_and(|ty| model.procedure(ty).is_some());
        let owners = self.open.iter().rev().filter_map(|it| match *it {
            Open::Object { owner, .. } => owner.filter(|_| !is_handler),
            Open::Collection { .. } => None,
        });
        for owner in owners.chain(self.root).collect::<Vec<_>>() {
            self.members(owner, &names);
            if self.found.len() > count {
                return;
            }
        }
        if let Some(form) = self.wanted.and_then(|_| self.instance(names[0], None)) {
            self.members(form, &names[1..]);
        }
    }
}

fn folded(model: &Model, name: Span) -> source::Name {
    model.names.fold(model.names.intern_bytes(model.sources.text(name)))
}

/// The parts of a dotted name.
fn parts(model: &Model, whole: Span) -> Vec<Span> {
    let place = |start: &mut u32, part: &[u8]| {
        let span = Span { start: *start, end: *start + part.len() as u32, ..whole };
        *start = span.end + 1;
        Some(span)
    };
    model.sources.text(whole).split(|&it| it == b'.').scan(whole.start, place).collect()
}

/// A collection names the class of its items only when it runs, but most also declare `Items`.
fn item_class(model: &Model, collection: TypeId) -> Option<TypeId> {
    match model.member(collection, "Items")? {
        Symbol::Property(property) => Some(model[property].ty),
        _ => None,
    }
}

//! The outline of a file, and the search for a declaration by its name.

use std::path::Path;

use driver::analysis::{Kind, outline_of};
use lsp_types::{
    BaseSymbolInformation, DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, Location,
    SymbolInformation, SymbolKind, WorkspaceSymbolParams,
};
use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;
use source::index::{Category, Declared, Wording};

use super::completion::matches;
use super::{Asking, wording};
use crate::lines::mentions;
use crate::transport::Failure;
use crate::view::View;

const MOST_SYMBOLS: usize = 500;

/// Without parameters, and what is local to a routine, other than a routine.
fn listed(mut outline: Vec<Declared>) -> Vec<Declared> {
    let mut hiding = FxHashSet::default();
    outline.retain(|it| {
        let is_listed =
            !matches!(it.category, Category::Parameter | Category::TypeParameter | Category::Label)
                && (it.category.is_routine() || !hiding.contains(&it.parent))
                && it.name.start < it.name.end;
        hiding.extend((it.category.is_routine() || !is_listed).then_some(it.name));
        is_listed
    });
    outline
}

/// The body of a method is listed with its class, as its header has it.
fn title(text: &[u8], declared: &Declared) -> String {
    let (Span { start, end, .. }, is_part) = (declared.name, |it: &&u8| !it.is_ascii_whitespace());
    let owner = match declared.wording {
        Wording::Quote(header)
            if declared.category.is_routine() && header.file == declared.name.file =>
        {
            text[header.start.min(start) as usize..start as usize]
                .iter()
                .rev()
                .take_while(is_part)
                .count()
        }
        _ => 0,
    };
    String::from_utf8_lossy(&text[start as usize - owner..end as usize]).into()
}

fn kind(category: Category) -> SymbolKind {
    use SymbolKind as To;
    match category {
        Category::Parameter | Category::Variable | Category::Label => To::Variable,
        Category::Field => To::Field,
        Category::Property => To::Property,
        Category::Method => To::Method,
        Category::Constructor => To::Constructor,
        Category::Routine => To::Function,
        Category::Operator => To::Operator,
        Category::Constant | Category::Macro => To::Constant,
        Category::Item => To::EnumMember,
        Category::Class => To::Class,
        Category::Interface => To::Interface,
        Category::Record => To::Struct,
        Category::Enumeration => To::Enum,
        Category::Type | Category::TypeParameter => To::TypeParameter,
        Category::Module => To::Module,
    }
}

#[expect(deprecated, reason = "the protocol's structure has such a field")]
fn information(
    name: String,
    declared: &Declared,
    container_name: Option<String>,
    location: Location,
) -> SymbolInformation {
    let base_symbol_information =
        BaseSymbolInformation { name, kind: kind(declared.category), tags: None, container_name };
    SymbolInformation { deprecated: None, location, base_symbol_information }
}

fn flat(view: &View, declared: &Declared, place: Span) -> SymbolInformation {
    let container = (!declared.parent.is_none()).then(|| view.text(declared.parent));
    information(
        title(view.analysis.text(place.file), declared),
        declared,
        container,
        view.location(place),
    )
}

pub fn of_document(
    asking: &mut Asking,
    params: DocumentSymbolParams,
) -> Result<Option<DocumentSymbolResponse>, Failure> {
    let Some((view, file)) = asking.workspace.focus(&params.text_document.uri) else {
        return Ok(None);
    };
    let outline = listed(view.analysis.outline(file));
    if !asking.abilities.nests_symbols {
        return Ok(Some(
            outline.iter().map(|it| flat(&view, it, it.whole)).collect::<Vec<_>>().into(),
        ));
    }
    // A child comes after its parent, which may lie in another file.
    let (names, mut children): (FxHashSet<_>, FxHashMap<_, Vec<_>>) =
        (outline.iter().map(|it| it.name).collect(), FxHashMap::default());
    for declared in outline.iter().rev() {
        let detail = Some(wording::on_one_line(&wording::declaration(&view, declared, "")))
            .filter(|it| it.len() < 200);
        let (name, range) = (
            title(view.analysis.text(file), declared),
            view.range(declared.whole.to(declared.name)),
        );
        let own = children.remove(&declared.name).map(reversed);
        let symbol = DocumentSymbol::new(
            name,
            detail,
            kind(declared.category),
            None,
            None,
            range,
            view.range(declared.name),
            own,
        );
        children
            .entry(Some(declared.parent).filter(|it| names.contains(it)).unwrap_or_default())
            .or_default()
            .push(symbol);
    }
    Ok(Some(reversed(children.remove(&Span::NONE).unwrap_or_default()).into()))
}

fn reversed<T>(mut items: Vec<T>) -> Vec<T> {
    items.reverse();
    items
}

/// The lower, the better a name answers the query.
fn rank(query: &str, name: &[u8]) -> Option<u8> {
    let is_start =
        name.get(..query.len()).is_some_and(|it| it.eq_ignore_ascii_case(query.as_bytes()));
    matches(query, str::from_utf8(name).ok()?).then(|| match is_start {
        true => u8::from(name.len() > query.len()),
        false => 2 + u8::from(!mentions(name, query.as_bytes())),
    })
}

/// The program at hand is searched with its library, and every other file of the roots is skimmed.
pub fn of_workspace(
    asking: &mut Asking,
    params: WorkspaceSymbolParams,
) -> Result<Vec<SymbolInformation>, Failure> {
    let (owner, query) = params.query.trim().rsplit_once('.').unwrap_or(("", params.query.trim()));
    let mut found = Vec::new();
    let mut others = asking.workspace.survey().files().to_vec();
    if let Some(view) = asking.workspace.at_hand() {
        let (analysis, mut held, mut hits) = (view.analysis, FxHashSet::default(), Vec::new());
        for &file in analysis.files() {
            held.insert(analysis.path(file));
            let ranked = |it: Declared| {
                Some(((analysis.is_library(file), rank(query, view.word(it.name))?), it))
            };
            hits.extend(
                listed(analysis.outline(file))
                    .into_iter()
                    .filter_map(ranked)
                    .filter(|it| !it.0.0 || it.0.1 < 2 && !query.is_empty()),
            );
        }
        hits.sort_by_cached_key(|(rank, it)| (*rank, analysis.path(it.name.file), it.name.start));
        found.extend(
            hits.iter().take(MOST_SYMBOLS).map(|(rank, it)| (*rank, flat(&view, it, it.name))),
        );
        others.retain(|it| !held.contains(&**it));
    }
    let mut count = 0;
    for path in others.iter().filter(|it| Kind::of(it) == Some(Kind::Pascal)) {
        asking.heed_cancellation()?;
        let hits = if count < MOST_SYMBOLS { skim(asking, path, query) } else { break };
        count += hits.len();
        found.extend(hits);
    }
    // A method's body would repeat its declaration.
    found.retain(|(_, SymbolInformation { base_symbol_information: it, .. })| {
        (it.kind == SymbolKind::Module || !it.name.contains('.'))
            && matches(owner, it.container_name.as_deref().unwrap_or_default())
    });
    found.sort_by_key(|it| it.0);
    Ok(found.into_iter().take(MOST_SYMBOLS).map(|it| it.1).collect())
}

fn skim(asking: &Asking, path: &Path, query: &str) -> Vec<((bool, u8), SymbolInformation)> {
    let text = asking.workspace.documents.read(path);
    if !query.is_empty() && !mentions(&text, query.as_bytes()) {
        return Vec::new();
    }
    let lines = asking.workspace.documents.lines(path, &text);
    let quote = |it: Span| &text[it.start as usize..it.end as usize];
    let hit = |it: &Declared| {
        let location = Location {
            uri: asking.workspace.uri(path),
            range: lines.range(it.name.start, it.name.end),
        };
        let container = (!it.parent.is_none()).then(|| lines.storage.decode(quote(it.parent)));
        Some((
            (false, rank(query, quote(it.name))?),
            information(title(&text, it), it, container, location),
        ))
    };
    listed(outline_of(&text)).iter().filter_map(hit).collect()
}

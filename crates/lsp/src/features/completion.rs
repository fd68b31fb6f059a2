//! The names that can be written at the cursor.

use driver::analysis::Offers;
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, MarkupContent, MarkupKind,
    TextDocumentPositionParams, TextEdit, Uri,
};
use pascal_syntax::words::{self, Piece};
use rustc_hash::FxHashMap;
use source::Span;
use source::index::Category;

use super::cursor::Cursor;
use super::family::main_declaration;
use super::{Asking, hover, wording};
use crate::lines::mentions;
use crate::transport::Failure;
use crate::view::View;

/// Further items get their declaration when the editor shows them.
const MOST_DETAILS: usize = 600;
const LONGEST_DETAIL: usize = 200;

/// Where the names of the last list are declared.
#[derive(Default)]
pub struct Offered {
    uri: Option<Uri>,
    declarations: FxHashMap<String, Span>,
}

/// Whether the name starts as the typed letters do, and has the others in their order; or else has a
/// run of at least three.
pub fn matches(typed: &str, name: &str) -> bool {
    let (typed, mut letters) = (typed.as_bytes(), name.bytes());
    let starts_alike =
        typed.first().zip(name.as_bytes().first()).is_none_or(|(a, b)| a.eq_ignore_ascii_case(b));
    match starts_alike {
        true => typed.iter().all(|wanted| letters.any(|it| it.eq_ignore_ascii_case(wanted))),
        false => typed.len() >= 3 && mentions(name.as_bytes(), typed),
    }
}

pub fn complete(
    asking: &mut Asking,
    params: TextDocumentPositionParams,
) -> Result<Option<CompletionList>, Failure> {
    let uri = &params.text_document.uri;
    let Some((view, place)) = asking.workspace.focus_at(&params) else { return Ok(None) };
    let is_pascal = view.analysis.is_pascal(place.file);
    let Some(cursor) = is_pascal.then(|| Cursor::at(&view, place)).flatten() else {
        return Ok(None);
    };
    let index = match cursor.tokens.last() {
        Some((Piece::Literal, range)) if range.end >= place.start as usize => return Ok(None),
        Some((Piece::Word, range)) if range.end >= place.start as usize => cursor.tokens.len() - 1,
        _ => cursor.tokens.len(),
    };
    if let Some(start) = start_of_used_unit(&cursor, index) {
        let range = view.range(Span { start: cursor.span(start).start.min(place.start), ..place });
        let item = |name: String| CompletionItem {
            kind: Some(CompletionItemKind::Module),
            text_edit: Some(TextEdit { range, new_text: name.clone() }.into()),
            label: name,
            ..Default::default()
        };
        let items = asking.workspace.units(uri).into_iter().map(|it| item(it.name)).collect();
        return Ok(Some(CompletionList { items, ..Default::default() }));
    }
    let Some(Offers { nearest_first: mut offers, is_cut: is_incomplete }) =
        offers(&view, &cursor, index, place)
    else {
        return Ok(None);
    };
    if cursor.wants_type(index) {
        offers.retain(|it| {
            view.analysis.declared(it.1).is_some_and(|it| {
                it.category.is_type()
                    || matches!(it.category, Category::TypeParameter | Category::Module)
            })
        });
    }
    let mut items: Vec<_> =
        offers.iter().enumerate().map(|(rank, it)| item(&view, rank, &it.0, it.1)).collect();
    if !cursor.is_member(index) {
        let keyword = |label| CompletionItem {
            label,
            kind: Some(CompletionItemKind::Keyword),
            ..Default::default()
        };
        let directives = words::DIRECTIVES
            .split_whitespace()
            .filter(|it| !offers.iter().any(|offer| offer.0.eq_ignore_ascii_case(it)));
        items.extend(words::reserved().chain(directives.map(String::from)).map(keyword));
    }
    *asking.offered =
        Offered { uri: Some(uri.clone()), declarations: offers.into_iter().collect() };
    Ok(Some(CompletionList { is_incomplete, items, ..Default::default() }))
}

/// In a `uses` clause, the first token of the name that is being written.
fn start_of_used_unit(cursor: &Cursor, index: usize) -> Option<usize> {
    let is_part = |&it: &usize| {
        cursor.is_word(it) && !cursor.is(it, "uses")
            || [".", ","].contains(&cursor.text(it))
            || cursor.text(it).starts_with('\'')
    };
    let keyword = (0..index).rev().find(|it| !is_part(it)).filter(|&it| cursor.is(it, "uses"))?;
    Some((keyword..index).rfind(|&it| cursor.is(it, ",")).unwrap_or(keyword) + 1)
}

fn offers(view: &View, cursor: &Cursor, index: usize, place: Span) -> Option<Offers> {
    let is_number = cursor.text(index.wrapping_sub(2)).starts_with(|it: char| it.is_ascii_digit());
    if cursor.is_member(index) && is_number {
        return None;
    }
    let start = cursor.span(index).start.min(place.start);
    let typed = String::from_utf8_lossy(view.word(Span { start, ..place }));
    // Between tokens, the place belongs to the statement before it, which may yet go on.
    let before = index.checked_sub(1).map_or(start, |it| cursor.span(it).end);
    let is_going_on =
        typed.is_empty() && !cursor.is(index.wrapping_sub(1), ";") || cursor.is_member(index);
    let at = if is_going_on { before } else { start };
    let is_wanted = |name: &str| cursor.is_member(index) || matches(&typed, name);
    cursor.with_lead(index, |lead| {
        view.analysis.offers(Span { start: at, end: at, ..place }, lead, is_wanted)
    })
}

fn item(view: &View, rank: usize, name: &str, declaration: Span) -> CompletionItem {
    let declared = view.analysis.declared(declaration);
    let is_escaped = view.analysis.quote(declaration).starts_with(b"&");
    CompletionItem {
        label: name.into(),
        kind: Some(declared.as_ref().map_or(CompletionItemKind::Variable, |it| kind(it.category))),
        detail: (rank < MOST_DETAILS).then(|| detail(view, declaration)).flatten(),
        sort_text: Some(format!("{rank:04}")),
        insert_text: is_escaped.then(|| format!("&{name}")),
        ..Default::default()
    }
}

fn kind(category: Category) -> CompletionItemKind {
    use CompletionItemKind as To;
    match category {
        Category::Parameter | Category::Variable => To::Variable,
        Category::Field => To::Field,
        Category::Property => To::Property,
        Category::Method => To::Method,
        Category::Constructor => To::Constructor,
        Category::Routine => To::Function,
        Category::Operator => To::Operator,
        Category::Constant | Category::Macro => To::Constant,
        Category::Item => To::EnumMember,
        Category::Class | Category::Type => To::Class,
        Category::Interface => To::Interface,
        Category::Record => To::Struct,
        Category::Enumeration => To::Enum,
        Category::TypeParameter => To::TypeParameter,
        Category::Label => To::Reference,
        Category::Module => To::Module,
    }
}

/// Adds the declaration and its comment. The text may have moved on since the list was made.
pub fn resolve(asking: &mut Asking, item: CompletionItem) -> Result<CompletionItem, Failure> {
    let Offered { uri, declarations } = &*asking.offered;
    let known = uri.as_ref().zip(declarations.get(&item.label));
    let Some(((view, _), &name)) =
        known.and_then(|(uri, name)| Some((asking.workspace.focus(uri)?, name)))
    else {
        return Ok(item);
    };
    if !view.word(name).eq_ignore_ascii_case(item.label.as_bytes()) {
        return Ok(item);
    }
    let markdown = |value| MarkupContent { kind: MarkupKind::Markdown, value }.into();
    Ok(CompletionItem {
        detail: detail(&view, name),
        documentation: hover::remarks(&view, name).map(markdown),
        ..item
    })
}

/// Short enough for a menu, so without a property's accessors.
fn detail(view: &View, name: Span) -> Option<String> {
    let mut declared = view.analysis.declared(name)?;
    if declared.category == Category::Property {
        declared = view.analysis.declared(main_declaration(view, name))?;
    }
    let text = wording::on_one_line(&wording::declaration(view, &declared, ""));
    let accessors =
        [" read ", " write "].iter().filter_map(|it| text.to_ascii_lowercase().find(it));
    let end = accessors
        .filter(|&at| declared.category == Category::Property && text[..at].contains(':'))
        .min();
    Some(text[..text.floor_char_boundary(end.unwrap_or(LONGEST_DETAIL))].into())
}

//! Diagnostics as text: with excerpts for people, in fpc's form for editors, or as JSON.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use source::{Diagnostic, Severity, Sources, Span};

use crate::disk::decode;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MessageFormat {
    Human {
        is_colored: bool,
    },
    /// `file(line,column) Warning: (number) message`
    Fpc,
    /// One object on a line.
    Json,
}

impl MessageFormat {
    /// One diagnostic, without a final line break.
    pub fn render(self, diagnostic: &Diagnostic, sources: &Sources) -> String {
        match self {
            MessageFormat::Human { is_colored } => with_excerpts(diagnostic, sources, is_colored),
            MessageFormat::Fpc => in_fpc_form(diagnostic, sources),
            MessageFormat::Json => as_json(diagnostic, sources).to_string(),
        }
    }
}

/// The first line of a span, as valid text.
struct Excerpt {
    path: String,
    line: usize,
    text: String,
    marked: Range<usize>,
}

impl Excerpt {
    fn new(span: Span, sources: &Sources) -> Excerpt {
        let line = sources.lines(Span { end: span.start, ..span });
        let end = span.end.clamp(span.start, line.end.max(span.start));
        let piece = |start, end| {
            decode(sources.text(Span { start, end, ..span })).replace(['\r', '\n', '\u{FEFF}'], "")
        };
        let (before, marked) = (piece(line.start, span.start), piece(span.start, end));
        Excerpt {
            path: sources.path(span.file).display().to_string(),
            line: sources.line_column(span).0 as usize,
            text: format!("{before}{marked}{}\n", piece(end, line.end)),
            marked: before.len()..before.len() + marked.len(),
        }
    }

    fn snippet(&self) -> Snippet<'_, Annotation<'_>> {
        Snippet::source(&self.text).path(&self.path).line_start(self.line)
    }
}

fn with_excerpts(diagnostic: &Diagnostic, sources: &Sources, is_colored: bool) -> String {
    let level = match diagnostic.severity() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
        Severity::Hint => Level::NOTE.with_name("hint"),
    };
    let labels = diagnostic.labels.iter().map(|label| (label.span, Some(&label.text)));
    let places = [(diagnostic.span, None)].into_iter().chain(labels).filter(|it| !it.0.is_none());
    let excerpts: Vec<_> =
        places.map(|(span, label)| (Excerpt::new(span, sources), label)).collect();
    let tag = diagnostic.number().map_or(String::new(), |number| format!(" [{number}]"));
    let mut group = Group::with_title(level.primary_title(diagnostic.message.clone() + &tag));
    for same_line in
        excerpts.chunk_by(|(a, _), (b, _)| (&a.path, a.line, &a.text) == (&b.path, b.line, &b.text))
    {
        let marks = same_line.iter().map(|(excerpt, label)| match label {
            None => AnnotationKind::Primary.span(excerpt.marked.clone()),
            Some(label) => AnnotationKind::Context.span(excerpt.marked.clone()).label(*label),
        });
        group = group.element(same_line[0].0.snippet().annotations(marks));
    }
    let group = group.elements(diagnostic.hint.iter().map(|hint| Level::HELP.message(hint)));
    let remedy = diagnostic.number().map(|it| format!("`{{$warn {it} off}}` turns this off"));
    let group = group.elements(remedy.map(|remedy| Level::NOTE.message(remedy)));
    let renderer = if is_colored { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group]) + "\n"
}

fn in_fpc_form(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let line = |span: Span, kind: &str, text: &str| {
        let (line, column) = sources.line_column(span);
        let place = format!("{}({line},{column}) ", sources.path(span.file).display());
        format!("{}{kind}: {text}", if span.is_none() { "" } else { &place })
    };
    let tag = diagnostic.number().map_or(String::new(), |number| format!("({number}) "));
    let kind = format!("{:?}", diagnostic.severity());
    let first = line(diagnostic.span, &kind, &(tag + &diagnostic.message));
    let labels = diagnostic.labels.iter().filter(|label| !label.span.is_none());
    let labels = labels.map(|label| line(label.span, "Hint", &label.text));
    let hint = diagnostic.hint.iter().map(|hint| line(diagnostic.span, "Hint", hint));
    [first].into_iter().chain(labels).chain(hint).collect::<Vec<_>>().join("\n")
}

fn as_json(diagnostic: &Diagnostic, sources: &Sources) -> Value {
    let place = |span: Span| {
        let (line, column) = sources.line_column(span);
        let (end_line, end_column) = sources.line_column(Span { start: span.end, ..span });
        let file = sources.path(span.file).to_string_lossy();
        (!span.is_none()).then(|| {
            json!({ "file": file, "line": line, "column": column, "end_line": end_line, "end_column": end_column })
        })
    };
    let labels =
        diagnostic.labels.iter().map(|it| json!({ "message": it.text, "place": place(it.span) }));
    let mut object = json!({
        "severity": format!("{:?}", diagnostic.severity()).to_lowercase(),
        "message": diagnostic.message,
        "place": place(diagnostic.span),
        "labels": labels.collect::<Vec<_>>(),
        "hint": diagnostic.hint,
    });
    if let Some(number) = diagnostic.number() {
        object["number"] = number.into();
    }
    object
}

//! Which diagnostics the editor has been told, and which files are to be looked at again.
//!
//! An open file gets all that its own program says of it, and any other file only the errors.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use driver::analysis::Home;
use lsp_types::{
    Code, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag,
    PublishDiagnosticsNotification, PublishDiagnosticsParams, Range, Uri,
};
use rustc_hash::FxHashMap;
use source::{Diagnostic, Severity, Span};

use crate::transport::Outbox;
use crate::view::View;
use crate::workspace::Workspace;

type Report = BTreeMap<PathBuf, Vec<lsp_types::Diagnostic>>;

#[derive(Default)]
pub struct Reports {
    by_home: FxHashMap<Home, Report>,
    published: BTreeMap<PathBuf, PublishDiagnosticsParams>,
    /// The files that wait for their diagnostics.
    due: Vec<PathBuf>,
    /// An edit may have reached other programs, and the disk may have changed unannounced. So in a
    /// pause all open files are reviewed, and the one that was edited comes last.
    last_edited: Option<PathBuf>,
    under_review: Vec<PathBuf>,
}

impl Reports {
    pub fn is_due(&self) -> bool {
        !self.due.is_empty()
    }

    pub fn wants_review(&self) -> bool {
        self.last_edited.is_some()
    }

    pub fn is_reviewing(&self) -> bool {
        !self.under_review.is_empty()
    }

    pub fn renew(&mut self, path: PathBuf) {
        self.due.retain(|it| *it != path);
        self.due.push(path.clone());
        (self.last_edited, self.under_review) = (Some(path), Vec::new());
    }

    pub fn renew_all(&mut self, workspace: &Workspace) {
        self.due = workspace.documents.0.keys().cloned().collect();
    }

    /// After a file was closed.
    pub fn withdraw(&mut self, workspace: &Workspace, outbox: &Outbox) {
        self.renew_all(workspace);
        self.publish(workspace, outbox);
    }

    /// Analyses one program.
    pub fn step(&mut self, workspace: &mut Workspace, outbox: &Outbox) {
        if !self.is_due() && !self.is_reviewing() {
            self.under_review = self
                .last_edited
                .take()
                .into_iter()
                .chain(workspace.documents.0.keys().cloned())
                .collect();
            workspace.distrust();
        }
        let is_review = !self.is_due();
        let path = self.due.pop().or_else(|| self.under_review.pop());
        let Some(path) = path.filter(|it| workspace.documents.get(it).is_some()) else { return };
        let home = workspace.home(&path);
        let view = workspace.enter(&home);
        let (report, mut lodgers) = (report(&view, &home), lodgers(view.workspace, &home));
        // An edit may have taken a file out of the program.
        let departed: Vec<_> = lodgers
            .extract_if(.., |it| view.analysis.files_at(it).is_empty() && *it != path)
            .collect();
        let is_done = |path: &PathBuf| lodgers.contains(path);
        self.due.retain(|it| !is_done(it) && !departed.contains(it));
        self.due.extend(departed);
        let first = self.under_review.first().cloned();
        self.under_review.retain(|it| !is_review || !is_done(it) || Some(it) == first.as_ref());
        self.by_home.insert(home, report);
        self.publish(workspace, outbox);
    }

    fn publish(&mut self, workspace: &Workspace, outbox: &Outbox) {
        let open = &workspace.documents.0;
        let is_needed = |home: &Home| {
            open.keys().any(|it| workspace.known_home(it).is_none_or(|it| it == home))
        };
        self.by_home.retain(|home, _| is_needed(home));
        let mut wanted = BTreeMap::new();
        for (path, all) in self.by_home.values().flatten().filter(|it| !open.contains_key(it.0)) {
            let errors = all.iter().filter(|it| it.severity == Some(DiagnosticSeverity::Error));
            wanted
                .insert(path.clone(), params(workspace.uri(path), None, errors.cloned().collect()));
        }
        wanted.retain(|_, it| !it.diagnostics.is_empty());
        for (path, document) in open {
            let report = workspace.known_home(path).and_then(|home| self.by_home.get(home));
            let fresh = report.filter(|_| !self.due.contains(path)).map(|report| {
                params(
                    document.uri.clone(),
                    Some(document.version),
                    report.get(path).cloned().unwrap_or_default(),
                )
            });
            wanted.extend(
                fresh.or_else(|| self.published.get(path).cloned()).map(|it| (path.clone(), it)),
            );
        }
        let gone = self.published.iter().filter(|it| !wanted.contains_key(it.0));
        let cleared: Vec<_> =
            gone.map(|(_, old)| params(old.uri.clone(), None, Vec::new())).collect();
        let changed = wanted.iter().filter(|(path, new)| self.published.get(*path) != Some(new));
        for each in cleared.iter().chain(changed.map(|it| it.1)) {
            outbox.notify::<PublishDiagnosticsNotification>(each);
        }
        self.published = wanted;
    }
}

fn params(
    uri: Uri,
    version: Option<i32>,
    diagnostics: Vec<lsp_types::Diagnostic>,
) -> PublishDiagnosticsParams {
    PublishDiagnosticsParams { uri, version, diagnostics }
}

/// The open files that the program answers for.
fn lodgers(workspace: &Workspace, home: &Home) -> Vec<PathBuf> {
    workspace
        .documents
        .0
        .keys()
        .filter(|it| workspace.known_home(it) == Some(home))
        .cloned()
        .collect()
}

fn report(view: &View, home: &Home) -> Report {
    let (analysis, workspace, mut report) = (view.analysis, view.workspace, Report::new());
    let own = lodgers(workspace, home);
    let mut add = |path: &Path, it| report.entry(path.into()).or_default().push(it);
    for diagnostic in analysis.diagnostics().iter().filter(|_| !home.is_stray()) {
        // An error in the library is also shown on the user's line that leads there.
        let is_users = |span: &Span| !span.is_none() && !analysis.is_library(span.file);
        let origin = diagnostic
            .labels
            .iter()
            .map(|it| it.span)
            .find(|it| is_users(it) && !is_users(&diagnostic.span));
        let is_shown =
            |span: &Span| !span.is_none() && (diagnostic.is_error() || view.is_open(span.file));
        for span in [diagnostic.span].into_iter().chain(origin).filter(is_shown) {
            add(&analysis.path(span.file), convert(view, diagnostic, span));
        }
        if diagnostic.span.is_none() {
            own.iter().for_each(|path| add(path, convert(view, diagnostic, Span::NONE)));
        }
    }
    for path in &own {
        if home.is_stray() {
            let text = "no unit or program takes in this file, so its errors are not shown";
            add(path, plain(Range::default(), DiagnosticSeverity::Information, text));
        }
        let fault = workspace
            .known_fault(path)
            .map(|it| plain(Range::default(), DiagnosticSeverity::Error, it));
        let inactive =
            analysis.files_at(path).into_iter().take(1).flat_map(|it| analysis.inactive(it));
        let dimmed =
            inactive.filter_map(|span| trimmed(view, span)).map(|span| lsp_types::Diagnostic {
                tags: Some(vec![DiagnosticTag::Unnecessary]),
                ..plain(view.range(span), DiagnosticSeverity::Hint, "inactive with these defines")
            });
        fault.into_iter().chain(dimmed).for_each(|it| add(path, it));
    }
    report
}

/// Without the blanks at its ends, unless nothing else is in it.
pub fn trimmed(view: &View, span: Span) -> Option<Span> {
    let text = view.analysis.quote(span);
    let start = span.end - text.trim_ascii_start().len() as u32;
    Some(Span { start, end: start + text.trim_ascii().len() as u32, ..span })
        .filter(|it| it.start < it.end)
}

fn plain(range: Range, severity: DiagnosticSeverity, message: &str) -> lsp_types::Diagnostic {
    let (severity, source) = (Some(severity), Some("wager".into()));
    lsp_types::Diagnostic { range, severity, source, message: message.into(), ..Default::default() }
}

/// As it is shown at the span.
pub fn convert(view: &View, diagnostic: &Diagnostic, span: Span) -> lsp_types::Diagnostic {
    let severity = match diagnostic.severity() {
        Severity::Error => DiagnosticSeverity::Error,
        Severity::Warning => DiagnosticSeverity::Warning,
        Severity::Note => DiagnosticSeverity::Information,
        Severity::Hint => DiagnosticSeverity::Hint,
    };
    let message = [&diagnostic.message]
        .into_iter()
        .chain(&diagnostic.hint)
        .cloned()
        .collect::<Vec<_>>()
        .join("\n");
    let labels = diagnostic.labels.iter().map(|it| (it.span, &*it.text));
    let others = labels
        .chain([(diagnostic.span, "the error is here")])
        .filter(|it| it.0 != span && !it.0.is_none());
    let related = others
        .map(|(span, text)| DiagnosticRelatedInformation::new(view.location(span), text.into()));
    lsp_types::Diagnostic {
        code: diagnostic.number().map(|number| Code::Int(number as i32)),
        related_information: Some(related.collect::<Vec<_>>()).filter(|it| !it.is_empty()),
        ..plain(
            if span.is_none() { Range::default() } else { view.range(span) },
            severity,
            &message,
        )
    }
}

//! The life of a connection: which message goes where, and what is done in the pauses.

use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use driver::analysis::Preferences;
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId};
use lsp_types::{
    DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    MessageType, ShowMessageNotification, ShowMessageParams, WorkspaceFolder,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::capabilities::{self, Abilities};
use crate::features::{self, Asking};
use crate::reports::Reports;
use crate::transport::{Failure, Outbox};
use crate::uris::path_of;
use crate::workspace::Workspace;

/// After so long without a message, every open file is analysed from the disk up.
const PAUSE: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    New,
    Running,
    ShutDown,
}

struct Server {
    outbox: Arc<Outbox>,
    stage: Stage,
    abilities: Abilities,
    workspace: Workspace,
    reports: Reports,
    /// The last completions that were offered.
    offered: features::completion::Offered,
}

/// Tells whether the editor asked it to shut down before the end.
pub fn run(outbox: Arc<Outbox>, inbox: &Receiver<Message>) -> bool {
    // The process is about to end, which frees what it holds far more quickly.
    let mut server = ManuallyDrop::new(Server::new(outbox));
    loop {
        let patience = match (server.reports.is_due(), server.reports.is_reviewing()) {
            (false, false) if server.reports.wants_review() => PAUSE,
            (false, false) => Duration::MAX,
            _ => Duration::ZERO,
        };
        match inbox.recv_timeout(patience) {
            Ok(Message::Notification(it)) if it.method == "exit" => break,
            Ok(Message::Notification(it)) => server.report_fault(|server| server.notification(it)),
            Ok(Message::Request(request)) => server.request(request),
            Ok(Message::Response(_)) => {}
            Err(RecvTimeoutError::Timeout) => server.report_fault(Server::use_pause),
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    server.stage == Stage::ShutDown
}

pub fn parse<T: DeserializeOwned>(params: Value) -> Result<T, Failure> {
    serde_json::from_value(params)
        .map_err(|it| Failure::new(ErrorCode::InvalidParams, it.to_string()))
}

impl Server {
    fn new(outbox: Arc<Outbox>) -> Server {
        let (abilities, workspace, reports, offered) = Default::default();
        Server { outbox, stage: Stage::New, abilities, workspace, reports, offered }
    }

    /// After a fault in the compiler, all that was analysed is forgotten, and the texts stay.
    fn guarded(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|payload| {
            self.workspace.forget();
            let text = payload.downcast_ref::<String>().map(String::as_str);
            let cause = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("unknown cause");
            Err(Failure::new(ErrorCode::InternalError, format!("internal error in wager: {cause}")))
        })
    }

    /// For work that no answer can tell of.
    fn report_fault(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Failure>) {
        if let Err(Failure { message, .. }) = self.guarded(work) {
            self.outbox.notify::<ShowMessageNotification>(&ShowMessageParams::new(
                MessageType::Error,
                message,
            ));
        }
    }

    fn use_pause(&mut self) -> Result<(), Failure> {
        let was_reviewing = !self.reports.is_due();
        self.reports.step(&mut self.workspace, &self.outbox);
        let has_ended = was_reviewing && !self.reports.is_reviewing();
        if has_ended {
            self.workspace.fill_catalogue();
        }
        if has_ended && self.abilities.refreshes_tokens && self.workspace.documents.count() > 1 {
            self.outbox.ask("workspace/semanticTokens/refresh", Value::Null);
        }
        Ok(())
    }

    fn request(&mut self, Request { id, method, params }: Request) {
        while self.reports.is_due() && self.stage == Stage::Running {
            self.report_fault(Server::use_pause);
        }
        if self.outbox.is_awaited(&id)
            && let Err(failure) = self.guarded(|server| server.dispatch(&id, &method, params))
        {
            self.outbox.answer(&id, Err::<(), _>(failure));
        }
    }

    fn dispatch(&mut self, id: &RequestId, method: &str, params: Value) -> Result<(), Failure> {
        let outbox = &*self.outbox;
        match (self.stage, method) {
            (Stage::New, "initialize") => self.initialize(id, params),
            (Stage::New, _) => {
                Err(Failure::new(ErrorCode::ServerNotInitialized, "send `initialize` first"))
            }
            (Stage::ShutDown, _) | (_, "initialize") => {
                Err(Failure::new(ErrorCode::InvalidRequest, "it is too late for this request"))
            }
            (Stage::Running, "shutdown") => {
                (self.stage, self.reports) = (Stage::ShutDown, Reports::default());
                outbox.answer(id, Ok(()));
                Ok(())
            }
            (Stage::Running, _) => {
                let Server { workspace, abilities, offered, .. } = self;
                features::answer(
                    Asking { workspace, abilities: *abilities, offered, outbox, id },
                    method,
                    params,
                )
            }
        }
    }

    fn initialize(&mut self, id: &RequestId, params: Value) -> Result<(), Failure> {
        let folders =
            params["workspaceFolders"].as_array().into_iter().flatten().map(|it| &it["uri"]);
        let uris = [&params["rootUri"]].into_iter().chain(folders).filter_map(Value::as_str);
        let roots = uris.map(path_of).chain(params["rootPath"].as_str().map(Into::into));
        self.workspace.change_roots(roots.collect(), &[]);
        (self.stage, self.abilities) = (Stage::Running, Abilities::of(&params["capabilities"]));
        self.outbox.answer(id, Ok(capabilities::offered()));
        self.report_fault(|server| server.configure(&params["initializationOptions"]));
        Ok(())
    }

    /// The settings may stand alone, or under `wager`.
    fn configure(&mut self, settings: &Value) -> Result<(), Failure> {
        let settings = settings.get("wager").unwrap_or(settings);
        let Some(entries) = settings.as_object() else { return Ok(()) };
        for (name, value) in entries {
            let alone = serde_json::from_value::<Preferences>(json!({name: value}));
            alone.map_err(|it| format!("wager's setting `{name}` is wrong: {it}"))?;
        }
        if self.workspace.prefer(parse(settings.clone())?) {
            self.reports.renew_all(&self.workspace);
        }
        Ok(())
    }

    fn notification(
        &mut self,
        Notification { method, params }: Notification,
    ) -> Result<(), Failure> {
        let Server { workspace, reports, outbox, .. } = self;
        match method.as_str() {
            _ if self.stage != Stage::Running => {}
            "initialized" if self.abilities.watches_files => {
                outbox.ask("client/registerCapability", capabilities::watchers());
            }
            "textDocument/didOpen" => {
                let DidOpenTextDocumentParams { text_document } = parse(params)?;
                reports.renew(workspace.open(text_document));
            }
            "textDocument/didChange" => {
                workspace.change(parse(params)?).into_iter().for_each(|it| reports.renew(it))
            }
            "textDocument/didClose" => {
                let DidCloseTextDocumentParams { text_document } = parse(params)?;
                workspace.close(&text_document.uri);
                reports.withdraw(workspace, outbox);
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                workspace.notice_disk();
                reports.renew_all(workspace);
            }
            "workspace/didChangeWorkspaceFolders" => {
                let DidChangeWorkspaceFoldersParams { event } = parse(params)?;
                let paths = |all: &[WorkspaceFolder]| {
                    all.iter().map(|it| path_of(&it.uri.0)).collect::<Vec<_>>()
                };
                workspace.change_roots(paths(&event.added), &paths(&event.removed));
                reports.renew_all(workspace);
            }
            "workspace/didChangeConfiguration" => {
                let settings = params["settings"].clone();
                return settings.get("wager").map_or(Ok(()), |_| self.configure(&settings));
            }
            _ => {}
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use lsp_types::{LanguageKind, TextDocumentItem};

    use super::*;

    #[test]
    fn a_fault_becomes_an_error_and_the_texts_stay() {
        let (outbox, _) = crate::transport::open(std::io::empty(), std::io::sink());
        let mut server = Server { stage: Stage::Running, ..Server::new(outbox) };
        let item = TextDocumentItem::new(
            "untitled:1".into(),
            LanguageKind::Pascal,
            1,
            "begin end.".into(),
        );
        server.workspace.open(item);
        let failure = server.guarded(|_| panic!("out of step")).unwrap_err();
        assert_eq!(failure.message, "internal error in wager: out of step");
        assert_eq!(server.workspace.documents.count(), 1);
    }
}

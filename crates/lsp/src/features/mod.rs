//! The requests, one file for each kind.

mod bodies;
pub mod completion;
mod conditionals;
mod cursor;
mod family;
mod fixes;
mod hover;
mod implementations;
mod imports;
mod meanings;
mod navigation;
mod references;
mod rename;
mod search;
mod signatures;
mod strays;
mod symbols;
pub mod tokens;
mod wording;

use lsp_server::{ErrorCode, RequestId};
use lsp_types::TextDocumentPositionParams;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use source::Span;

use crate::capabilities::Abilities;
use crate::server::parse;
use crate::transport::{Failure, Outbox};
use crate::view::View;
use crate::workspace::Workspace;

/// What one request works with.
pub struct Asking<'a> {
    pub workspace: &'a mut Workspace,
    pub abilities: Abilities,
    pub offered: &'a mut completion::Offered,
    pub outbox: &'a Outbox,
    pub id: &'a RequestId,
}

pub fn answer(mut asking: Asking, method: &str, params: Value) -> Result<(), Failure> {
    match method {
        "textDocument/hover" => asking.at_place(params, hover::hover),
        "textDocument/definition" => asking.at_place(params, navigation::definition),
        "textDocument/declaration" => asking.at_place(params, navigation::declaration),
        "textDocument/typeDefinition" => asking.at_place(params, navigation::type_definition),
        "textDocument/implementation" => asking.with(params, implementations::implementations),
        "textDocument/documentHighlight" => asking.at_place(params, references::highlights),
        "textDocument/signatureHelp" => asking.at_place(params, signatures::help),
        "textDocument/references" => asking.with(params, references::references),
        "textDocument/prepareRename" => asking.with(params, rename::prepare),
        "textDocument/rename" => asking.with(params, rename::rename),
        "textDocument/completion" => asking.with(params, completion::complete),
        "completionItem/resolve" => asking.with(params, completion::resolve),
        "textDocument/codeAction" => asking.with(params, fixes::actions),
        "textDocument/documentSymbol" => asking.with(params, symbols::of_document),
        "workspace/symbol" => asking.with(params, symbols::of_workspace),
        "textDocument/semanticTokens/full" | "textDocument/semanticTokens/range" => {
            asking.with(params, tokens::tokens)
        }
        _ => Err(Failure::new(
            ErrorCode::MethodNotFound,
            format!("wager does not answer `{method}`"),
        )),
    }
}

impl Asking<'_> {
    fn with<P: DeserializeOwned, R: Serialize>(
        &mut self,
        params: Value,
        handler: fn(&mut Asking, P) -> Result<R, Failure>,
    ) -> Result<(), Failure> {
        let result = handler(self, parse(params)?)?;
        self.outbox.answer(self.id, Ok(result));
        Ok(())
    }

    fn at_place<R: Serialize>(
        &mut self,
        params: Value,
        handler: fn(&View, Span) -> Option<R>,
    ) -> Result<(), Failure> {
        let result = self
            .workspace
            .focus_at(&parse(params)?)
            .and_then(|(view, place)| handler(&view, place));
        self.outbox.answer(self.id, Ok(result));
        Ok(())
    }

    /// Long work calls it now and then.
    fn heed_cancellation(&self) -> Result<(), Failure> {
        self.outbox.is_awaited(self.id).then_some(()).ok_or_else(Failure::cancelled)
    }
}

impl Workspace {
    fn focus_at(&mut self, params: &TextDocumentPositionParams) -> Option<(View<'_>, Span)> {
        let (view, file) = self.focus(&params.text_document.uri)?;
        let place = view.place(file, params.position);
        Some((view, place))
    }
}

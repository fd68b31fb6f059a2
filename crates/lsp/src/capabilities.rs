//! What the server offers, and what the editor can take.

use serde_json::{Value, json};

use crate::features::tokens;

/// What differs between editors.
#[derive(Clone, Copy, Default)]
pub struct Abilities {
    pub nests_symbols: bool,
    pub watches_files: bool,
    pub refreshes_tokens: bool,
}

impl Abilities {
    pub fn of(capabilities: &Value) -> Abilities {
        let has = |path| capabilities.pointer(path) == Some(&Value::Bool(true));
        Abilities {
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            refreshes_tokens: has("/workspace/semanticTokens/refreshSupport"),
        }
    }
}

/// The result of `initialize`.
pub fn offered() -> Value {
    json!({
        "serverInfo": {"name": "wager", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": {"openClose": true, "change": 2, "save": {}},
            "hoverProvider": true,
            "definitionProvider": true,
            "declarationProvider": true,
            "typeDefinitionProvider": true,
            "implementationProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "documentSymbolProvider": true,
            "workspaceSymbolProvider": true,
            "completionProvider": {"triggerCharacters": ["."], "resolveProvider": true},
            "signatureHelpProvider": {"triggerCharacters": ["(", ",", "["]},
            "renameProvider": {"prepareProvider": true},
            "codeActionProvider": {"codeActionKinds": ["quickfix"]},
            "semanticTokensProvider": {"legend": tokens::legend(), "full": true, "range": true},
            "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
        },
    })
}

/// Asks to be told when a file changes on the disk.
pub fn watchers() -> Value {
    let pattern = format!("**/*.{{{}}}", driver::analysis::Kind::extensions().join(","));
    json!({"registrations": [{
        "id": "files",
        "method": "workspace/didChangeWatchedFiles",
        "registerOptions": {"watchers": [{"globPattern": pattern}]},
    }]})
}

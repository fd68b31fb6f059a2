// Starts `wager lsp` once a file is open that it serves.

const { languages, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

const settings = () => workspace.getConfiguration("wager");

function startIfNeeded() {
  const python = settings().python ? { language: "python" } : { pattern: "**/*.npy" };
  const filters = [{ language: "pascal" }, { language: "lfm" }, python];
  const documentSelector = filters.map((filter) => ({ scheme: "file", ...filter }));
  if (client || !workspace.textDocuments.some((it) => languages.match(documentSelector, it))) return;

  const server = { command: settings().path || "wager", args: ["lsp"] };
  client = new LanguageClient("wager", "wager", server, {
    documentSelector,
    initializationOptions: settings,
    synchronize: { configurationSection: "wager" },
  });
  // The client shows its own failures.
  client.start().catch(() => {});
}

async function stop() {
  const stopping = client;
  client = undefined;
  // A client that never started refuses to stop.
  await stopping?.dispose().catch(() => {});
}

// A client's command and languages are fixed. The other settings reach the running server.
async function restartIfNeeded(change) {
  if (change.affectsConfiguration("wager.path") || change.affectsConfiguration("wager.python")) {
    await stop();
    startIfNeeded();
  }
}

exports.activate = (context) => {
  context.subscriptions.push(
    workspace.onDidOpenTextDocument(startIfNeeded),
    workspace.onDidChangeConfiguration(restartIfNeeded),
  );
  startIfNeeded();
};

exports.deactivate = stop;

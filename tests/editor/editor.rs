//! A folder of files, and a server that is rooted there.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

/// The start of a unit's or a program's text.
pub const MODE: &str = "{$mode objfpc}{$H+}";

pub struct Editor {
    folder: TempDir,
    pub server: Child,
    inbox: Receiver<Value>,
    serial: i64,
    /// The open files, with their versions.
    texts: BTreeMap<String, (String, i64)>,
    published: BTreeMap<String, Value>,
    /// The file that was last opened or changed.
    current: String,
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

fn receive(input: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    (0..2).try_for_each(|_| input.read_line(&mut header).ok().map(drop))?;
    let mut text = Vec::new();
    input.take(header.split(':').nth(1)?.trim().parse().ok()?).read_to_end(&mut text).ok()?;
    serde_json::from_slice(&text).ok()
}

pub fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({"line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count()})
}

fn offset(text: &str, position: &Value) -> usize {
    let [line, column] = ["line", "character"].map(|it| position[it].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let units: Vec<_> = text[start..].encode_utf16().take(column).collect();
    start + String::from_utf16(&units).unwrap().len()
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], |items| items)
}

impl Editor {
    /// The server has had no message yet.
    pub fn unopened(files: &[(&str, &str)]) -> Editor {
        let (folder, (sender, inbox)) = (TempDir::new().unwrap(), channel());
        let mut command = Command::new(env!("CARGO_BIN_EXE_wager"));
        let mut server =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        std::thread::spawn(move || {
            std::iter::from_fn(|| receive(&mut output)).try_for_each(|it| sender.send(it))
        });
        let (serial, texts, published, current) = Default::default();
        let editor = Editor { folder, server, inbox, serial, texts, published, current };
        files.iter().for_each(|(name, text)| editor.write(name, text.replace("MODE", MODE)));
        editor
    }

    /// The first file is open. `MODE` in a text stands for [`MODE`].
    pub fn with(files: &[(&str, &str)]) -> Editor {
        let mut editor = Editor::unopened(files);
        editor.initialize(Value::Null);
        files.iter().take(1).for_each(|file| editor.open(file.0));
        editor
    }

    pub fn initialize(&mut self, settings: Value) {
        let capabilities = json!({"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}});
        let params = json!({"rootUri": self.uri(""), "capabilities": capabilities, "initializationOptions": settings});
        self.request("initialize", params).unwrap();
        self.notify("initialized", json!({}));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn uri(&self, name: &str) -> String {
        format!("file://{}", self.path(name).display()).replace(' ', "%20")
    }

    /// From the root folder if it is in there.
    pub fn name(&self, uri: &Value) -> String {
        let uri = uri.as_str().unwrap();
        uri.strip_prefix(&self.uri("")).or(uri.strip_prefix("file://")).unwrap().replace("%20", " ")
    }

    /// As the editor shows it.
    pub fn text(&self, name: &str) -> String {
        let saved = || {
            let bytes = fs::read(self.path(name)).unwrap();
            let latin = |_| bytes.iter().map(|&it| char::from(it)).collect();
            String::from_utf8(bytes.clone())
                .unwrap_or_else(latin)
                .trim_start_matches('\u{FEFF}')
                .into()
        };
        self.texts.get(name).map_or_else(saved, |it| it.0.clone())
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, message: &str) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{message}", message.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    pub fn wait(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message =
                self.inbox.recv_timeout(Duration::from_secs(120)).expect("the server answers");
            if message["method"] == "textDocument/publishDiagnostics" {
                self.published
                    .insert(self.name(&message["params"]["uri"]), message["params"].clone());
            }
            if is_wanted(&message) {
                return message;
            }
        }
    }

    /// The error is the server's.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.serial += 1;
        let id = self.serial;
        self.send(
            &json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string(),
        );
        let answer = self.wait(|it| it["id"] == id);
        answer.get("result").cloned().ok_or(answer["error"].clone())
    }

    pub fn open(&mut self, name: &str) {
        self.open_with(name, &self.text(name));
    }

    pub fn open_with(&mut self, name: &str, text: &str) {
        let item =
            json!({"uri": self.uri(name), "languageId": "pascal", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": item}));
        self.texts.insert(name.into(), (text.into(), 1));
        self.current = name.into();
    }

    pub fn close(&mut self, name: &str) {
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": self.uri(name)}}));
        self.texts.remove(name);
    }

    pub fn turn_to(&mut self, name: &str) {
        self.current = name.into();
    }

    /// Sends only the change.
    pub fn splice(&mut self, range: std::ops::Range<usize>, new: &str) {
        let (uri, (text, version)) =
            (self.uri(&self.current), self.texts.get_mut(&self.current).unwrap());
        let change = json!({"range": {"start": position(text, range.start), "end": position(text, range.end)}, "text": new});
        text.replace_range(range, new);
        *version += 1;
        let params =
            json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": [change]});
        self.notify("textDocument/didChange", params);
    }

    /// Once the server has caught up, so that it meets the change on its own.
    pub fn replace(&mut self, old: &str, new: &str) {
        self.diagnostics(&self.current.clone());
        let start = self.text(&self.current).find(old).unwrap_or_else(|| panic!("no `{old}`"));
        self.splice(start..start + old.len(), new);
    }

    /// Those of an open file bear its present version.
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        self.request("wager/nothing", Value::Null).unwrap_err();
        let published = self.published.get(name).cloned().unwrap_or_default();
        assert_eq!(published["version"].as_i64(), self.texts.get(name).map(|it| it.1));
        items(&published["diagnostics"]).to_vec()
    }

    /// The text that each diagnostic of a severity points at, and its first line.
    pub fn messages(&mut self, name: &str, severity: u8) -> Vec<String> {
        let (all, text) = (self.diagnostics(name), self.text(name));
        let line = |it: &Value| it["message"].as_str().unwrap().lines().next().unwrap().to_owned();
        let wanted = all.iter().filter(|it| it["severity"] == severity);
        wanted.map(|it| format!("{}: {}", Editor::quote(&text, &it["range"]), line(it))).collect()
    }

    pub fn errors(&mut self) -> Vec<String> {
        self.messages(&self.current.clone(), 1)
    }

    pub fn quote(text: &str, range: &Value) -> String {
        text[offset(text, &range["start"])..offset(text, &range["end"])].into()
    }

    pub fn place(&self, marked: &str) -> Value {
        let text = self.text(&self.current);
        let start = text.find(&marked.replace('‸', "")).unwrap_or_else(|| panic!("no `{marked}`"));
        position(&text, start + marked.find('‸').unwrap())
    }

    pub fn try_ask(
        &mut self,
        method: &str,
        marked: &str,
        mut params: Value,
    ) -> Result<Value, Value> {
        params["textDocument"] = json!({"uri": self.uri(&self.current)});
        params["position"] = self.place(marked);
        self.request(&format!("textDocument/{method}"), params)
    }

    pub fn ask(&mut self, method: &str, marked: &str) -> Value {
        self.try_ask(method, marked, json!({"context": {"includeDeclaration": true}})).unwrap()
    }

    pub fn ask_of_file(&mut self, method: &str) -> Value {
        let params = json!({"textDocument": {"uri": self.uri(&self.current)}});
        self.request(&format!("textDocument/{method}"), params).unwrap()
    }

    /// Each as its file's name, and its line with the range in `«»`.
    pub fn locations(&mut self, method: &str, marked: &str) -> Vec<String> {
        let show = |it: &Value, editor: &Editor| {
            let (name, range) = (editor.name(&it["uri"]), &it["range"]);
            let mut text = editor.text(&name);
            let [start, end] = ["start", "end"].map(|it| offset(&text, &range[it]));
            text.insert(end, '»');
            text.insert(start, '«');
            let line = text.lines().nth(range["start"]["line"].as_u64().unwrap() as usize).unwrap();
            format!("{}: {}", name.rsplit('/').next().unwrap(), line.trim())
        };
        items(&self.ask(method, marked)).iter().map(|it| show(it, self)).collect()
    }

    pub fn hover(&mut self, marked: &str) -> String {
        self.ask("hover", marked)["contents"]["value"].as_str().unwrap_or_default().into()
    }

    /// Applies a workspace edit, and leaves its files open.
    pub fn apply(&mut self, edit: &Value) {
        let current = self.current.clone();
        for (uri, edits) in edit["changes"].as_object().unwrap() {
            let name = self.name(&json!(uri));
            if !self.texts.contains_key(&name) {
                self.open(&name);
            }
            self.turn_to(&name);
            for edit in items(edits).iter().rev() {
                let [start, end] =
                    ["start", "end"].map(|it| offset(&self.text(&name), &edit["range"][it]));
                self.splice(start..end, edit["newText"].as_str().unwrap());
            }
        }
        self.current = current;
    }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in:\n{text}"));
}

pub const NONE: [&str; 0] = [];

/// A project's file. The options are the inner text of `CompilerOptions`.
pub fn project(units: &[&str], options: &str) -> String {
    let unit = |name: &&str| {
        format!(r#"<Unit><Filename Value="{name}"/><IsPartOfProject Value="True"/></Unit>"#)
    };
    let units: String = units.iter().map(unit).collect();
    format!(
        r#"<CONFIG><ProjectOptions><Version Value="12"/><Units>{units}</Units></ProjectOptions>
        <CompilerOptions><Version Value="11"/>{options}</CompilerOptions></CONFIG>"#
    )
}

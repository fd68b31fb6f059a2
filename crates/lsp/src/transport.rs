//! Messages on their way in and out. The library's own reader stops at the first malformed one.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use lsp_server::{ErrorCode, Message, RequestId};
use parking_lot::Mutex;
use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::{Value, json};

const LENGTH_HEADER: &[u8] = b"content-length:";

/// Why a request has no result.
#[derive(Debug)]
pub struct Failure {
    pub code: ErrorCode,
    pub message: String,
}

impl Failure {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Failure {
        Failure { code, message: message.into() }
    }

    pub fn cancelled() -> Failure {
        Failure::new(ErrorCode::RequestCanceled, "cancelled")
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Failure {
        Failure::new(ErrorCode::RequestFailed, message)
    }
}

pub struct Outbox {
    output: Mutex<Box<dyn Write + Send>>,
    /// The requests that are neither answered nor cancelled.
    awaited: Mutex<FxHashSet<RequestId>>,
}

impl Outbox {
    /// If the editor is gone, so is its input, which ends the server.
    fn send(&self, message: &impl Serialize) {
        let text = serde_json::to_vec(message).unwrap_or_default();
        let mut output = self.output.lock();
        _ = write!(output, "Content-Length: {}\r\n\r\n", text.len())
            .and_then(|()| output.write_all(&text))
            .and_then(|()| output.flush());
    }

    pub fn notify<N: lsp_types::Notification>(&self, params: &N::Params) {
        self.send(&json!({"jsonrpc": "2.0", "method": N::METHOD.as_str(), "params": params}));
    }

    /// The answer is of no interest.
    pub fn ask(&self, method: &str, params: Value) {
        self.send(&json!({"jsonrpc": "2.0", "id": method, "method": method, "params": params}));
    }

    pub fn is_awaited(&self, id: &RequestId) -> bool {
        self.awaited.lock().contains(id)
    }

    /// Only the first answer to a request is sent.
    pub fn answer(&self, id: &RequestId, outcome: Result<impl Serialize, Failure>) {
        #[derive(Serialize)]
        struct Success<'a, T> {
            jsonrpc: &'static str,
            id: &'a RequestId,
            result: T,
        }
        if self.awaited.lock().remove(id) {
            match outcome {
                Ok(result) => self.send(&Success { jsonrpc: "2.0", id, result }),
                Err(failure) => self.refuse(&json!(id), failure),
            }
        }
    }

    fn refuse(&self, id: &Value, Failure { code, message }: Failure) {
        let error = json!({"code": code as i32, "message": message});
        self.send(&json!({"jsonrpc": "2.0", "id": id, "error": error}));
    }

    /// Gives the message if it is for the server to handle.
    fn admit(&self, text: &[u8]) -> Option<Message> {
        let parsed = serde_json::from_slice::<Value>(text);
        let not_json =
            |it| Failure::new(ErrorCode::ParseError, format!("the message is not JSON: {it}"));
        let value = parsed.map_err(|it| self.refuse(&Value::Null, not_json(it))).ok()?;
        let id = value.get("id").filter(|it| it.is_number() || it.is_string()).cloned();
        match (serde_json::from_value(value), id) {
            (Ok(Message::Request(request)), _) => {
                self.awaited.lock().insert(request.id.clone());
                Some(request.into())
            }
            (Ok(Message::Notification(it)), None) if it.method == "$/cancelRequest" => {
                let id = serde_json::from_value(it.params.get("id")?.clone()).ok()?;
                self.answer(&id, Err::<(), _>(Failure::cancelled()));
                None
            }
            (Ok(Message::Notification(notification)), None) => Some(notification.into()),
            (Ok(Message::Response(_)), _) => None,
            (_, id) => {
                let message = "the message is no request, notification or response";
                self.refuse(
                    &id.unwrap_or_default(),
                    Failure::new(ErrorCode::InvalidRequest, message),
                );
                None
            }
        }
    }
}

/// The next message's text, which is empty if no length was stated. A length counts even after
/// other text on its line, which is the rest of a message whose own length was wrong.
fn read_text(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let (mut length, mut has_begun) = (0, false);
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        line.make_ascii_lowercase();
        if let Some(at) = memchr::memmem::rfind(&line, LENGTH_HEADER) {
            length = String::from_utf8_lossy(&line[at + LENGTH_HEADER.len()..])
                .trim()
                .parse()
                .unwrap_or(0);
        } else if line.trim_ascii().is_empty() && has_begun {
            let mut text = Vec::new();
            return input.take(length).read_to_end(&mut text).map(|_| text);
        }
        has_begun |= !line.trim_ascii().is_empty();
    }
}

pub fn open(
    input: impl Read + Send + 'static,
    output: impl Write + Send + 'static,
) -> (Arc<Outbox>, Receiver<Message>) {
    let output = Mutex::new(Box::new(BufWriter::new(output)) as Box<dyn Write + Send>);
    let (outbox, (sender, inbox)) =
        (Arc::new(Outbox { output, awaited: Mutex::default() }), channel());
    let (reader, mut input) = (outbox.clone(), BufReader::new(input));
    std::thread::spawn(move || {
        while let Ok(text) = read_text(&mut input) {
            reader.admit(&text).into_iter().for_each(|message| _ = sender.send(message));
        }
    });
    (outbox, inbox)
}

//! The life of a connection, and messages that are wrong.

use serde_json::{Value, json};

use crate::editor::Editor;

const PROGRAM: (&str, &str) = ("a.pas", "var X: Integer; begin X := 1; WriteLn(X) end.");

fn next_error(editor: &mut Editor) -> (Value, Value) {
    let answer = editor.wait(|it| it.get("error").is_some());
    (answer["id"].clone(), answer["error"]["code"].clone())
}

#[test]
fn a_malformed_message_gets_an_error_and_the_server_goes_on() {
    let mut editor = Editor::with(&[PROGRAM]);
    for (message, id, code) in [
        ("{not json", json!(null), -32700),
        ("[1, 2]", json!(null), -32600),
        (r#"{"id": 77}"#, json!(77), -32600),
        (r#"{"id": "a", "method": "no/such"}"#, json!("a"), -32601),
        (
            r#"{"id": 78, "method": "textDocument/hover", "params": {"position": 1}}"#,
            json!(78),
            -32602,
        ),
    ] {
        editor.send(message);
        assert_eq!(next_error(&mut editor), (id, json!(code)), "{message}");
    }
    for bytes in
        [&b"Content-Length: many\r\n\r\n{}"[..], b"Content-Length: 2\r\n\r\n\xFF\xFE and more"]
    {
        editor.send_bytes(bytes);
        assert_eq!(next_error(&mut editor), (json!(null), json!(-32700)));
    }
    editor.notify("textDocument/didChange", json!({"textDocument": 5}));
    assert!(editor.hover("‸X := ").contains("var X: Integer"));
    let far = json!({"textDocument": {"uri": editor.uri("a.pas")}, "position": {"line": 99, "character": 99}});
    assert_eq!(editor.request("textDocument/hover", far), Ok(Value::Null));
}

#[test]
fn a_request_that_waits_can_be_cancelled() {
    let mut editor = Editor::with(&[("a.pas", "uses Slow; begin end.")]);
    editor.errors();
    // The server cannot get past this file until it is written to.
    assert!(
        std::process::Command::new("mkfifo")
            .arg(editor.path("slow.pas"))
            .status()
            .unwrap()
            .success()
    );
    let hover = json!({"textDocument": {"uri": editor.uri("slow.pas")}, "position": {"line": 0, "character": 0}});
    editor.send(&json!({"id": 50, "method": "textDocument/hover", "params": hover}).to_string());
    editor.notify("$/cancelRequest", json!({"id": 50}));
    assert_eq!(next_error(&mut editor), (json!(50), json!(-32800)));
}

#[test]
fn the_exit_status_tells_whether_the_end_was_orderly() {
    for is_orderly in [true, false] {
        let mut editor = Editor::unopened(&[]);
        assert_eq!(editor.request("shutdown", Value::Null).unwrap_err()["code"], -32002);
        editor.initialize(Value::Null);
        if is_orderly {
            assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
            assert_eq!(
                editor.request("workspace/symbol", json!({"query": ""})).unwrap_err()["code"],
                -32600
            );
        }
        editor.notify("exit", Value::Null);
        assert_eq!(editor.server.wait().unwrap().success(), is_orderly);
    }
}

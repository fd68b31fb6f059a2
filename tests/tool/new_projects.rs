//! `wager new`

use crate::workshop::Workshop;

#[test]
fn each_kind_builds_and_passes_its_test() {
    let shop = Workshop::with(&[]);
    for (kind, output) in [("console", "my-app"), ("form", "my-app"), ("library", "libmy-app.so")] {
        let new = format!("$WAGER new --kind={kind} {kind}/my-app && cd {kind}/my-app");
        let builds = format!(
            "$WAGER build -Sew && test -f bin/{output} && $WAGER check --build-mode=Release"
        );
        let finished = shop.shell(&format!("{new} && {builds} && $WAGER test")).succeeds();
        finished.mentions(&["2 passed, 0 failed"]);
    }
    shop.wager("run console/my-app -- Ada").prints("Hello, Ada!\n");
    shop.wager("run library/my-app").is_refused(&["is not a program"]);
    shop.wager("test console/my-app/tests/greetingtests.pas").succeeds();
}

#[test]
fn c_calls_the_library() {
    let host = r#"#include <stdio.h>
        int greet(const char *, char *, int);
        int main(void) { char text[8]; int length = greet("C", text, sizeof text); printf("%s %d", text, length); }"#;
    let build =
        "$WAGER new --kind=library hi >/dev/null && $WAGER build hi && gcc host.c -Lhi/bin -lhi";
    let line = format!("{build} && LD_LIBRARY_PATH=hi/bin ./a.out");
    Workshop::with(&[("host.c", host)]).shell(&line).prints("Hello,  9");
}

#[test]
fn nothing_is_overwritten_and_names_are_checked() {
    let shop = Workshop::with(&[("taken/greeting.pas", "mine")]);
    shop.wager("new taken").is_refused(&["exists already"]);
    assert_eq!(shop.read("taken/greeting.pas"), b"mine");
    shop.wager("new a<b").is_refused(&["cannot name a project"]);
    shop.shell("$WAGER new Types >/dev/null && $WAGER run Types && cd Types && ls *.lpr")
        .prints("Hello, world!\nTypes_main.lpr\n");
    shop.shell("$WAGER new begin >/dev/null && $WAGER run begin").prints("Hello, world!\n");
    shop.wager("build").is_refused(&["this folder has no .lpi project"]);
}

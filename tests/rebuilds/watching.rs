//! `wager run --watch`.

use std::fs::{self, File};
use std::process::{Child, Command, Stdio};

use crate::resident::wait_until;
use crate::workshop::{WAGER, Workshop};

const PROGRAM: &str =
    "uses BaseUnix, Words; begin WriteLn(Word, ' ', FpGetPid); Flush(Output); FpPause end.";

fn unit(word: &str) -> String {
    format!("unit Words; interface const Word = {word}; implementation end.")
}

struct Watcher(Child);

impl Drop for Watcher {
    fn drop(&mut self) {
        Command::new("kill").arg(self.0.id().to_string()).status().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn each_change_stops_the_program_and_starts_the_new_one() {
    let shop = Workshop::with(&[("p.pas", PROGRAM), ("units/words.pas", &unit("'one'"))]);
    let log = File::create(shop.path("log")).unwrap();
    let mut command = Command::new(WAGER);
    command
        .args(["run", "--watch", "-Fuunits", "p.pas"])
        .current_dir(shop.path(""))
        .stdin(Stdio::null());
    let watcher = Watcher(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
    let rest_of_line = |start: &str| {
        let find = || {
            let log = fs::read_to_string(shop.path("log")).unwrap();
            log.split_inclusive('\n')
                .find_map(|it| Some(it.strip_prefix(start)?.strip_suffix('\n')?.to_owned()))
        };
        wait_until(|| find().is_some());
        find().unwrap()
    };
    let runs = |process: &str| fs::exists(format!("/proc/{process}")).unwrap();

    let first = rest_of_line("one ");
    shop.write("units/words.pas", unit("Unknown"));
    rest_of_line("wager: the build failed");
    assert!(runs(&first));
    shop.write("units/words.pas", unit("{$I made/word.txt}"));
    wait_until(|| fs::read_to_string(shop.path("log")).unwrap().contains("word.txt"));
    shop.write("units/made/word.txt", "'two'");
    let second = rest_of_line("two ");
    assert!(!runs(&first));
    shop.write("words.pas", unit("'hiding'"));
    let third = rest_of_line("hiding ");
    assert!(!runs(&second) && runs(&third));
    drop(watcher);
    assert!(!runs(&third));
}

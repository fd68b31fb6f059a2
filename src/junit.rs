//! Turns the test runner's journal into a report in JUnit's XML, which CI services read.
//!
//! The journal's fields each end in a zero byte. A test has two when it starts, its class and its
//! name, and four when it ends: the verdict, the exception's class, the message and the
//! milliseconds. So the report is whole even if the program dies.

use std::path::Path;

const FIELDS: usize = 6;

/// The elements for the verdicts other than a pass, and the attributes that count them.
const VERDICTS: [(&str, &str); 3] =
    [("failure", "failures"), ("error", "errors"), ("skipped", "skipped")];

struct Case<'a> {
    class: &'a str,
    name: &'a str,
    verdict: &'a str,
    exception: &'a str,
    message: &'a str,
    milliseconds: u64,
}

/// Only an older report may be overwritten.
pub fn check_place(path: &Path) -> Result<(), String> {
    let former = path.is_file().then(|| std::fs::read(path).ok()).flatten().unwrap_or_default();
    match former.is_empty() || String::from_utf8_lossy(&former).contains("<testsuite") {
        true => Ok(()),
        false => Err(format!("--junit would overwrite {}, which is no report", path.display())),
    }
}

/// A run that did not succeed has a case that failed, whatever the cause was.
pub fn report(journal: &[u8], has_succeeded: bool) -> String {
    let journal = String::from_utf8_lossy(journal);
    let fields: Vec<_> = journal.split_terminator('\0').collect();
    let mut cases: Vec<_> = fields.chunks(FIELDS).map(Case::new).collect();
    if !has_succeeded && !cases.iter().any(|it| ["failure", "error"].contains(&it.verdict)) {
        let message = "the run failed outside any test";
        cases.push(Case { message, ..Case::new(&["wager", "test"]) });
    }
    let suites = cases.chunk_by(|a, b| a.class == b.class).map(|cases| {
        let lines: String = cases.iter().map(Case::element).collect();
        format!(
            "  <testsuite name=\"{}\"{}>\n{lines}  </testsuite>\n",
            text(cases[0].class),
            totals(cases)
        )
    });
    let (totals, suites) = (totals(&cases), suites.collect::<String>());
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites{totals}>\n{suites}</testsuites>\n"
    )
}

impl<'a> Case<'a> {
    fn new(fields: &[&'a str]) -> Self {
        let field = |index, otherwise| fields.get(index).copied().unwrap_or(otherwise);
        Case {
            class: field(0, ""),
            name: field(1, ""),
            verdict: field(2, "error"),
            exception: field(3, ""),
            message: field(4, "the program ended during this test"),
            milliseconds: field(5, "").parse().unwrap_or(0),
        }
    }

    fn element(&self) -> String {
        let [class, name, exception, message] =
            [self.class, self.name, self.exception, self.message].map(text);
        let start = format!(
            "    <testcase classname=\"{class}\" name=\"{name}\"{}",
            time(self.milliseconds)
        );
        match self.verdict {
            "passed" => format!("{start}/>\n"),
            "skipped" => format!("{start}><skipped message=\"{message}\"/></testcase>\n"),
            kind => format!(
                "{start}><{kind} type=\"{exception}\" message=\"{message}\">{message}</{kind}></testcase>\n"
            ),
        }
    }
}

fn totals(cases: &[Case]) -> String {
    let counts = VERDICTS.map(|(verdict, name)| {
        format!(" {name}=\"{}\"", cases.iter().filter(|it| it.verdict == verdict).count())
    });
    let time = time(cases.iter().map(|it| it.milliseconds).sum());
    format!(" tests=\"{}\"{}{time}", cases.len(), counts.concat())
}

fn time(milliseconds: u64) -> String {
    format!(" time=\"{}.{:03}\"", milliseconds / 1000, milliseconds % 1000)
}

/// XML cannot hold most control characters at all, and an attribute loses a bare line break.
fn text(plain: &str) -> String {
    let is_impossible = |it| matches!(it, '\0'..='\x08' | '\x0B' | '\x0C' | '\x0E'..='\x1F' | '\u{FFFE}' | '\u{FFFF}');
    quick_xml::escape::escape(plain.replace(is_impossible, "\u{FFFD}")).replace('\n', "&#10;")
}

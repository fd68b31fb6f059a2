//! The `{ %NAME=value }` comments that open a test, as in Free Pascal's suite.

use std::time::Duration;

use target::Target;

#[derive(Default)]
pub struct Directives {
    pub must_fail: bool,
    pub build_only: bool,
    pub status: i32,
    pub options: Vec<String>,
    /// Sources beside the test, which become shared libraries in the program's folder.
    pub libraries: Vec<String>,
    pub time_limit: Option<Duration>,
    cpus: Filter,
    systems: Filter,
}

#[derive(Default)]
struct Filter {
    only: Vec<String>,
    except: Vec<String>,
}

impl Filter {
    fn admits(&self, name: &str) -> bool {
        let lists = |names: &[String]| names.iter().any(|it| it.eq_ignore_ascii_case(name));
        (self.only.is_empty() || lists(&self.only)) && !lists(&self.except)
    }
}

impl Directives {
    pub fn parse(comments: &[&str]) -> Directives {
        let mut directives = Directives::default();
        for directive in comments.iter().filter_map(|comment| comment.trim().strip_prefix('%')) {
            let end = directive.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(directive.len());
            let value = directive[end..].trim_start().trim_start_matches('=').trim();
            directives.add(&directive[..end].to_ascii_uppercase(), value);
        }
        directives
    }

    fn add(&mut self, name: &str, value: &str) {
        let list = || value.split([',', ' ']).filter(|it| !it.is_empty()).map(String::from);
        match name {
            "FAIL" => self.must_fail = true,
            "NORUN" => self.build_only = true,
            "RESULT" => self.status = value.parse().unwrap_or(0),
            "OPT" => self.options.extend(value.split_whitespace().map(String::from)),
            "LIBRARY" => self.libraries.extend(list()),
            "TIMEOUT" => self.time_limit = value.parse().ok().map(Duration::from_secs),
            "CPU" => self.cpus.only.extend(list()),
            "SKIPCPU" => self.cpus.except.extend(list()),
            "TARGET" => self.systems.only.extend(list()),
            "SKIPTARGET" => self.systems.except.extend(list()),
            _ => {}
        }
    }

    pub fn apply_to(&self, target: &Target) -> bool {
        self.cpus.admits(target.fpc_cpu) && self.systems.admits(target.fpc_os)
    }
}

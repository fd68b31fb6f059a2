//! Why the back end made nothing. It knows names, and its caller finds their places.

use source::{Diagnostic, Span};

#[derive(Debug)]
pub enum Failure {
    /// As the linker spells them: `m`, or `libm.so.6`.
    MissingLibraries(Vec<String>),
    UndefinedSymbols(Vec<String>),
    DefinedTwice(Vec<String>),
    /// Each may start with `file:line:column: `.
    Assembler(Vec<String>),
    Other(Diagnostic),
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Failure {
        Failure::Other(diagnostic)
    }
}

impl From<llvm::Error> for Failure {
    fn from(error: llvm::Error) -> Failure {
        match error {
            llvm::Error::Refused(faults) => Failure::Assembler(faults),
            llvm::Error::Internal(cause) => {
                Diagnostic::error(Span::NONE, format!("cannot generate code: {cause}")).into()
            }
        }
    }
}

impl Failure {
    pub(super) fn too_large() -> Failure {
        Diagnostic::error(Span::NONE, "the program's code and global variables take more than 2 GB")
            .with_hint("make the largest arrays dynamic")
            .into()
    }

    /// What lld's or GNU ld's messages say.
    pub(super) fn of_linker(messages: &str) -> Failure {
        if messages.contains("is not in [-2147483648, 2147483647]") {
            return Failure::too_large();
        }
        let after = |prefixes: &[&str]| {
            let lines = messages.lines();
            let rests = lines.filter_map(|line| prefixes.iter().find_map(|it| line.split_once(it)));
            let names =
                rests.filter_map(|it| it.1.trim_start_matches(':').split(['\'', ':']).next());
            let mut names: Vec<_> = names.map(String::from).collect();
            names.sort();
            names.dedup();
            Some(names).filter(|names| !names.is_empty())
        };
        let other =
            || Diagnostic::error(Span::NONE, format!("linking failed: {}", messages.trim_end()));
        let libraries = after(&["unable to find library -l", "cannot find -l"]);
        let undefined = || after(&["undefined symbol: ", "undefined reference to `"]);
        let repeated = || after(&["duplicate symbol: ", "multiple definition of `"]);
        let known = libraries.map(Failure::MissingLibraries);
        let known = known.or_else(|| undefined().map(Failure::UndefinedSymbols));
        known.or_else(|| repeated().map(Failure::DefinedTwice)).unwrap_or_else(|| other().into())
    }
}

//! Text that is read in place of something else: include files, macros and `{$I %NAME%}`.

use std::borrow::Cow;

use source::{Diagnostic, Name, Span};

use super::arguments::Arguments;
use super::input::Input;
use super::{Context, Scanner};
use crate::ast::StringPiece;
use crate::token::{Kind, Token};
use crate::{CodePage, IncludeRequest, Landmark, OpenScope, Switch, limits};

/// A conditional symbol. One with a text is also a macro. Only UTF-8 is owned.
pub type Symbol<'a> = Option<Cow<'a, [u8]>>;

/// The inputs that wait for an insertion to end, and how much has been inserted.
#[derive(Default)]
pub struct Insertions<'a> {
    pub waiting: Vec<Input<'a>>,
    pub included_bytes: usize,
    pub expanded_bytes: usize,
}

impl Insertions<'_> {
    pub fn abandon(&mut self) {
        self.waiting.clear();
    }
}

/// Even an empty include file takes time to find.
const LEAST_INCLUDE_COST: usize = 1024;

impl<'a> Scanner<'a> {
    pub(super) fn define(&mut self, name: &str, symbol: Symbol<'a>) {
        self.symbols.insert(self.names.intern_folded(name), symbol);
    }

    pub(super) fn undefine(&mut self, name: &str) {
        self.symbols.remove(&self.names.intern_folded(name));
    }

    pub(super) fn conditional_symbol(&self, name: &str) -> Option<&Symbol<'a>> {
        self.symbols.get(&self.names.intern_folded(name))
    }

    /// Starts to read the macro of this name, if there is one.
    #[inline]
    pub(super) fn expand_macro(&mut self, name: Name, usage: Span) -> bool {
        if !self.switches.has(Switch::MACROS) {
            return false;
        }
        let Some(Some(text)) = self.symbols.get_mut(&name) else { return false };
        let bytes = match text {
            Cow::Borrowed(bytes) => *bytes,
            Cow::Owned(bytes) => self.names.text(self.names.intern_bytes(bytes)).as_bytes(),
        };
        *text = Cow::Borrowed(bytes);
        let defined = self.macro_names.get(&name).filter(|_| !self.input.is_macro());
        self.landmarks.extend(defined.map(|&name| Landmark::Expansion { usage, name }));
        self.insertions.expanded_bytes += bytes.len() + 1;
        self.enter(Input::of_macro(usage, bytes), usage);
        true
    }

    /// `{$I name}`
    pub(super) fn include(&mut self, arguments: &mut Arguments, context: &mut Context) {
        let (name, span) = (arguments.path(), arguments.span);
        // `*` stands for the name of the module's file.
        let stem = self.sources.path(self.module).file_stem().unwrap_or_default().to_string_lossy();
        let name = name.strip_prefix('*').map_or(name.to_string(), |rest| format!("{stem}{rest}"));
        let (from, module, paths) = (span.file, self.module, &self.settings.include_paths);
        match context.host.include(&IncludeRequest { name: &name, from, module, paths }) {
            Some(file) => {
                let bytes = self.sources.bytes(file);
                self.insertions.included_bytes += bytes.len().max(LEAST_INCLUDE_COST);
                self.enter(Input::of_file(file, bytes), span);
                self.skip_byte_order_mark();
            }
            None => self.report(
                Diagnostic::error(span, format!("cannot find the include file `{name}`"))
                    .with_hint("name its folder with -Fi"),
            ),
        }
    }

    fn enter(&mut self, input: Input<'a>, cause: Span) {
        let Insertions { waiting, included_bytes, expanded_bytes } = &mut self.insertions;
        let excess = if waiting.len() == limits::INSERTION_DEPTH {
            format!("include files and macros are nested more than {} deep", waiting.len())
        } else if *included_bytes > limits::INCLUDED_BYTES {
            format!("include files add more than {} MB of text", limits::INCLUDED_BYTES >> 20)
        } else if *expanded_bytes > limits::EXPANDED_BYTES {
            format!("macros expand to more than {} MB of text", limits::EXPANDED_BYTES >> 20)
        } else {
            return waiting.push(std::mem::replace(&mut self.input, input));
        };
        self.stop(Diagnostic::error(cause, excess).with_hint("does one of them name itself?"));
    }

    /// Goes back to the input that waits for this one. There is none after the module's file.
    pub(super) fn leave_input(&mut self) -> bool {
        self.insertions.waiting.pop().map(|outer| self.input = outer).is_some()
    }

    pub(super) fn skip_byte_order_mark(&mut self) {
        if self.input.eat("\u{FEFF}".as_bytes()) {
            self.settings.code_page = Some(CodePage::UTF8);
        }
    }

    /// `{$I %NAME%}`: a fact about the place or the build, or an environment variable.
    pub(super) fn build_fact(&mut self, arguments: &mut Arguments, context: &mut Context) -> Token {
        let (name, span) = (arguments.word().to_ascii_uppercase(), arguments.span);
        let text = match name.as_str() {
            "LINE" | "LINENUM" => self.sources.line_column(span).0.to_string(),
            "FILE" => {
                let file_name = self.sources.path(span.file).file_name();
                file_name.unwrap_or_default().to_string_lossy().into_owned()
            }
            "CURRENTROUTINE" => self.current_routine(context.open).into(),
            _ => context.host.build_fact(&name),
        };
        const NUMBERS: &str = "LINENUM DATEYEAR DATEMONTH DATEDAY TIMEHOUR TIMEMINUTE TIMESECOND";
        let here = self.input.position;
        let token = if NUMBERS.split(' ').any(|number| number == name) {
            Token { value: text.parse().unwrap_or(0), ..self.token(Kind::Decimal, here) }
        } else {
            let piece = (!text.is_empty()).then(|| StringPiece::Bytes(text.into_bytes().into()));
            self.string_token(piece.into_iter().collect(), here)
        };
        Token { span, ..token }
    }

    fn current_routine(&self, open: &[OpenScope]) -> &'a str {
        let name = open.iter().rev().find_map(|scope| match scope {
            OpenScope::Routine { header, .. } => Some(self.names.text(header.name.spelling)),
            _ => None,
        });
        name.unwrap_or("$main")
    }
}

//! A scanner's state as a value, from which it can go on in this compilation or a later one.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use source::{FileId, Name, Names, Sources, Span};

use super::conditionals::Conditional;
use super::input::{Input, Place};
use super::insertions::Insertions;
use super::multiline::TextStyle;
use super::{Scanner, known_words};
use crate::ast::StringPiece;
use crate::{AsmMode, ModuleSettings, Switches};

/// The fields are those of [`Scanner`].
pub struct Bookmark {
    settings: ModuleSettings,
    is_mode_settled: bool,
    has_mode_directive: bool,
    module: FileId,
    input: Place,
    waiting: Vec<Place>,
    included_bytes: usize,
    expanded_bytes: usize,
    switches: Switches,
    pushed_switches: Vec<Switches>,
    asm_mode: AsmMode,
    text_style: TextStyle,
    has_asm_register_lists: bool,
    has_image_header: bool,
    symbols: Vec<(Name, Option<Box<[u8]>>)>,
    macro_names: FxHashMap<Name, Span>,
    conditionals: Vec<Conditional>,
    strings: Vec<Vec<StringPiece>>,
    is_stopped: bool,
}

/// All that decides how a scanner reads the text that follows.
#[derive(Clone)]
pub struct State {
    mark: Arc<Bookmark>,
    /// The start of the innermost open conditional.
    conditional: Option<Span>,
}

impl<'a> Scanner<'a> {
    /// How many bytes of the module's own file are behind the scanner.
    pub fn progress(&self) -> usize {
        self.insertions.waiting.first().unwrap_or(&self.input).position
    }

    /// Whether the last thing that it read is this text, and not a macro that stands there.
    pub fn is_just_after(&self, token: Span) -> bool {
        !self.input.is_macro() && self.input.span_from(token.start as usize) == token
    }

    pub fn state(&mut self) -> State {
        let mark = self.snapshot.clone().unwrap_or_else(|| self.bookmark(Vec::new()).into());
        self.snapshot = Some(mark.clone());
        State { mark, conditional: self.conditionals.last().map(|it| it.opening) }
    }

    pub fn is_in(&self, state: &State) -> bool {
        self.snapshot.as_ref().is_some_and(|it| Arc::ptr_eq(it, &state.mark))
            && self.conditionals.last().map(|it| it.opening) == state.conditional
            && !self.is_stopped
    }

    /// Reads a file of its own, in a state that another scanner was in. The conditionals around
    /// that place stay out of its reach.
    pub fn in_state(
        names: &'a Names,
        sources: &'a Sources,
        state: &'a State,
        file: FileId,
    ) -> Self {
        Scanner {
            input: Input::of_file(file, sources.bytes(file)),
            insertions: Insertions::default(),
            conditionals: Vec::new(),
            ..Scanner::resume(names, sources, &state.mark)
        }
    }

    pub fn into_bookmark(mut self) -> Bookmark {
        let strings = std::mem::take(&mut self.strings);
        self.bookmark(strings)
    }

    fn bookmark(&self, strings: Vec<Vec<StringPiece>>) -> Bookmark {
        let symbols = self.symbols.iter();
        Bookmark {
            settings: self.settings.clone(),
            is_mode_settled: self.is_mode_settled,
            has_mode_directive: self.has_mode_directive,
            module: self.module,
            input: self.input.place(),
            waiting: self.insertions.waiting.iter().map(Input::place).collect(),
            included_bytes: self.insertions.included_bytes,
            expanded_bytes: self.insertions.expanded_bytes,
            switches: self.switches,
            pushed_switches: self.pushed_switches.clone(),
            asm_mode: self.asm_mode,
            text_style: self.text_style,
            has_asm_register_lists: self.has_asm_register_lists,
            has_image_header: self.has_image_header,
            symbols: symbols.map(|(name, text)| (*name, text.as_deref().map(Box::from))).collect(),
            macro_names: self.macro_names.clone(),
            conditionals: self.conditionals.clone(),
            strings,
            is_stopped: self.is_stopped,
        }
    }

    pub fn resume(names: &'a Names, sources: &'a Sources, mark: &'a Bookmark) -> Self {
        let symbols = mark.symbols.iter();
        Scanner {
            names,
            sources,
            settings: mark.settings.clone(),
            is_mode_settled: mark.is_mode_settled,
            has_mode_directive: mark.has_mode_directive,
            diagnostics: Vec::new(),
            landmarks: Vec::new(),
            snapshot: None,
            module: mark.module,
            input: mark.input.input(sources),
            insertions: Insertions {
                waiting: mark.waiting.iter().map(|place| place.input(sources)).collect(),
                included_bytes: mark.included_bytes,
                expanded_bytes: mark.expanded_bytes,
            },
            switches: mark.switches,
            pushed_switches: mark.pushed_switches.clone(),
            asm_mode: mark.asm_mode,
            text_style: mark.text_style,
            has_asm_register_lists: mark.has_asm_register_lists,
            has_image_header: mark.has_image_header,
            symbols: symbols.map(|(name, text)| (*name, text.as_deref().map(Cow::from))).collect(),
            macro_names: mark.macro_names.clone(),
            conditionals: mark.conditionals.clone(),
            words: known_words(names),
            strings: mark.strings.clone(),
            is_stopped: mark.is_stopped,
        }
    }
}

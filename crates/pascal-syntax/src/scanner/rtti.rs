//! `{$RTTI EXPLICIT METHODS([vcPublic]) FIELDS(DefaultFieldRttiVisibility)}`

use super::arguments::Arguments;
use super::{Context, Scanner, condition};
use crate::{Answer, ExtendedRtti, Warning, limits};

/// The items of System's TVisibilityClass, which the directive may name before System is read.
const VISIBILITIES: [&str; 4] = ["vcPrivate", "vcProtected", "vcPublic", "vcPublished"];

type Outcome<T> = Result<T, String>;

impl<'a> Scanner<'a> {
    /// Released versions of fpc do not know the directive, so with their libraries a faulty one
    /// only gets a warning.
    pub(super) fn rtti_directive(&mut self, text: Arguments<'a>, context: &mut Context) {
        match (Reader { scanner: self, text, context }).directive() {
            Ok(rtti) => self.switches.rtti = Some(rtti),
            Err(message) if self.is_for_main() => self.error(text.span, message),
            Err(message) => self.warn(Warning::UnknownDirective, text.span, message),
        }
    }

    /// Whether the library is that of fpc's main branch, whose rules then hold.
    pub fn is_for_main(&self) -> bool {
        self.conditional_symbol("VER3_3").is_some()
    }
}

struct Reader<'r, 'c> {
    scanner: &'r Scanner<'r>,
    text: Arguments<'r>,
    context: &'r mut Context<'c>,
}

impl Reader<'_, '_> {
    fn directive(&mut self) -> Outcome<ExtendedRtti> {
        let inherits = self.text.eat_word("inherit");
        if !inherits && !self.text.eat_word("explicit") {
            return Err("`$rtti` starts with `explicit` or `inherit`".into());
        }
        let mut sets = [("fields", None), ("methods", None), ("properties", None)];
        while self.text.peek() != 0 || !inherits && sets.iter().all(|it| it.1.is_none()) {
            let word = self.text.word();
            let Some((_, set)) = sets.iter_mut().find(|it| it.0.eq_ignore_ascii_case(word)) else {
                return Err("expected `fields`, `methods` or `properties` in `$rtti`".into());
            };
            if set.replace(self.set(0)?).is_some() {
                return Err(format!("`{word}` is given twice"));
            }
        }
        let [fields, methods, properties] = sets.map(|it| it.1.unwrap_or(0));
        Ok(ExtendedRtti { inherits, fields, methods, properties })
    }

    fn set(&mut self, depth: u32) -> Outcome<u8> {
        let mut set = self.term(depth)?;
        loop {
            if self.text.eat("+") {
                set |= self.term(depth)?;
            } else if self.text.eat("-") {
                set &= !self.term(depth)?;
            } else {
                return Ok(set);
            }
        }
    }

    fn term(&mut self, depth: u32) -> Outcome<u8> {
        if depth < limits::NESTING && self.text.eat("(") {
            let set = self.set(depth + 1)?;
            return self.expect(")").map(|()| set);
        }
        if self.text.eat("[") {
            return if self.text.eat("]") { Ok(0) } else { self.items() };
        }
        match self.constant() {
            Some(Answer::Set(items)) if items.iter().all(|it| (0..4).contains(it)) => {
                Ok(items.iter().fold(0, |set, it| set | 1 << it))
            }
            _ => Err("expected a set of visibilities in `$rtti`, such as `([vcPublic])`".into()),
        }
    }

    fn items(&mut self) -> Outcome<u8> {
        let mut set = 0;
        loop {
            let low = self.item()?;
            let high = if self.text.eat("..") { self.item()? } else { low };
            set = (low..=high).fold(set, |set, it| set | 1 << it);
            if !self.text.eat(",") {
                return self.expect("]").map(|()| set);
            }
        }
    }

    fn item(&mut self) -> Outcome<usize> {
        if let Some(index) = VISIBILITIES.iter().position(|it| self.text.eat_word(it)) {
            return Ok(index);
        }
        match self.constant() {
            Some(Answer::Integer(index @ 0..4)) => Ok(index as usize),
            _ => Err("expected vcPrivate, vcProtected, vcPublic or vcPublished in `$rtti`".into()),
        }
    }

    fn constant(&mut self) -> Option<Answer> {
        let name = self.text.take_ascii(|it| super::is_word_byte(it) || it == b'.');
        let name = Arguments::new(name.as_bytes(), self.text.span);
        condition::value(self.scanner, name, self.context).ok()
    }

    fn expect(&mut self, symbol: &str) -> Outcome<()> {
        self.text.eat(symbol).then_some(()).ok_or_else(|| format!("expected `{symbol}` in `$rtti`"))
    }
}

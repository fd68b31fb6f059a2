//! Warnings: what is legal, but probably not meant. Library units get none.
//!
//! Code that builds under `fpc -Sew` must build here, so none comes where fpc is silent. Where
//! fpc's rule follows from how it parses or folds, wager keeps to the part that is certain.

mod accesses;
pub mod casts;
pub mod conditions;
pub mod construction;
mod globals;
pub mod hiding;
pub mod hints;
mod mentions;
mod paths;
pub mod text;
mod variables;

use model::TypeId;
use pascal_syntax::{Switches, Warning};
use source::Span;

pub use globals::{GlobalUse, Globals};
pub use hints::HintTable;
pub use mentions::Mentions;

use crate::context::Context;
use crate::operand::Operand;

impl Context<'_> {
    pub fn is_users_code(&self) -> bool {
        !self.model[self.unit()].is_library
    }

    pub fn warn(&mut self, warning: Warning, span: Span, message: impl Into<String>) {
        self.warn_under(self.switches, warning, span, message);
    }

    /// A mistake that fpc overlooks, and that real code therefore contains.
    pub fn overlook(&mut self, span: Span, mistake: impl std::fmt::Display) {
        self.warn(Warning::Overlooked, span, format!("{mistake}; Free Pascal lets this pass"));
    }

    fn warn_under(
        &mut self,
        switches: Switches,
        warning: Warning,
        span: Span,
        message: impl Into<String>,
    ) {
        if self.is_users_code()
            && let Some(diagnostic) = switches.warning(warning, span, message)
        {
            self.report(diagnostic);
        }
    }
}

/// fpc judges a routine or a class at its end, and so by the switches there. Those at the place of
/// the warning count too: the milder ones decide.
fn milder(warning: Warning, at_place: Switches, at_end: Switches) -> Switches {
    let mildness = |switches: &Switches| switches.severity(warning).map_or(u8::MAX, |it| it as u8);
    std::cmp::max_by_key(at_place, at_end, mildness)
}

/// The type that an operand will have, where that is known before it is called or read.
fn type_of(cx: &Context, operand: &Operand) -> Option<TypeId> {
    match operand {
        Operand::Property(it) => Some(cx.model[it.property].ty),
        Operand::Routines(it) if it.candidates.len() == 1 => {
            Some(cx.model[it.candidates[0]].signature.result)
        }
        _ => operand.as_expr().map(|value| value.ty),
    }
}

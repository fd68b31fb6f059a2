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

use model::{Model, TypeId};
use pascal_syntax::{Switches, Warning};

pub use globals::{GlobalUse, Globals};
pub use hints::HintTable;
pub use mentions::Mentions;

use crate::operand::Operand;

/// fpc judges a routine or a class at its end, and so by the switches there. Those at the place of
/// the warning count too: the milder ones decide.
fn milder(warning: Warning, at_place: Switches, at_end: Switches) -> Switches {
    let mildness = |switches: &Switches| switches.severity(warning).map_or(u8::MAX, |it| it as u8);
    std::cmp::max_by_key(at_place, at_end, mildness)
}

/// The type that an operand will have, where that is known before it is called or read.
fn type_of(model: &Model, operand: &Operand) -> Option<TypeId> {
    match operand {
        Operand::Property(it) => Some(model[it.property].ty),
        Operand::Routines(it) if it.candidates.len() == 1 => {
            Some(model[it.candidates[0]].signature.result)
        }
        _ => operand.as_expr().map(|value| value.ty),
    }
}

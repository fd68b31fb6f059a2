//! Where each directive of a routine may stand, and which may not follow which.

use super::Grammar;
use super::routines::Place;
use crate::ast::{RoutineDecl, RoutineKind, Section};
use crate::token::Kind::{self, *};

const NOT_IN_IMPLEMENTATION: &[Kind] =
    &[Abstract, Dynamic, Enumerator, Final, Message, Override, Reintroduce, Virtual];
const NOT_IN_INTERFACE: &[Kind] = &[Alias, Forward, Interrupt, Local, Near, NoStackFrame];
const NOT_IN_STRUCTURE: &[Kind] = &[Export, Far, Forward, Interrupt];
const NOT_IN_ROUTINE: &[Kind] = &[Export, External, Interrupt, WeakExternal];
const NOT_FOR_CONSTRUCTORS: &[Kind] = &[Export, Inline, Interrupt, Message, NoReturn, Static];
const NOT_FOR_CLASS_CONSTRUCTORS: &[Kind] = &[Dynamic, External, Virtual];

/// Directives, and those that they may not follow.
const CONFLICTS: [(&[Kind], &[Kind]); 11] = [
    (&[Abstract, Final, Message, Reintroduce], &[Inline]),
    (&[Alias, Export, Forward, Interrupt, Public], &[External, Inline]),
    (&[Assembler, Local], &[External]),
    (&[Dynamic, Virtual], &[Abstract, Final, Inline, Override, Static]),
    (&[External, WeakExternal], &[Assembler, Export, Inline, Interrupt, Public]),
    (&[Inline], &[Dynamic, Export, External, Interrupt, Override, Virtual]),
    (&[Message], &[Message]),
    (&[NoReturn, Static], &[Dynamic, Override, Virtual]),
    (&[Override], &[Abstract, Dynamic, Final, Inline, Virtual]),
    (&[Reintroduce], &[Override]),
    (&[VarArgs], &[Assembler, Inline]),
];

impl Grammar<'_, '_> {
    /// Refuses the directive that starts here, if it does not fit the header or the `earlier` ones.
    pub(super) fn check_directive(&mut self, header: &RoutineDecl, place: Place, earlier: &[Kind]) {
        let word = self.token.word;
        let mut excluded = CONFLICTS.iter().filter(|row| row.0.contains(&word)).flat_map(|it| it.1);
        let is_special = matches!(header.kind, RoutineKind::Constructor | RoutineKind::Destructor);
        let (misplaced, location) = match place {
            Place::Section(Section::Interface) => (NOT_IN_INTERFACE, "in a unit's interface"),
            Place::Section(_) => (NOT_IN_IMPLEMENTATION, "outside the declaration of a type"),
            Place::Structure => (NOT_IN_STRUCTURE, "on a method"),
        };
        let circumstance = if misplaced.contains(&word) {
            location.to_owned()
        } else if self.is_in_routine() && NOT_IN_ROUTINE.contains(&word) {
            "on a nested routine".to_owned()
        } else if is_special
            && (NOT_FOR_CONSTRUCTORS.contains(&word)
                || header.is_class && NOT_FOR_CLASS_CONSTRUCTORS.contains(&word))
        {
            "on this constructor or destructor".to_owned()
        } else if let Some(other) = excluded.find(|other| earlier.contains(other)) {
            format!("after {}", other.describe())
        } else {
            return;
        };
        self.refuse(self.token.span, format!("{} is not allowed {circumstance}", word.describe()));
    }
}

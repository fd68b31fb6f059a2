//! Why a piece of source is being checked, which decides what becomes of its errors.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    /// It becomes code, and its errors are reported.
    Code,
    /// A part of such source is tried, to see whether it has errors. They are only counted.
    Attempt,
    /// Nothing declared here becomes code, and errors are only counted: an instance whose
    /// arguments are type parameters, a question of `{$if}`, or a module that lacks a unit.
    Draft,
    /// A draft of a generic on its own. The errors that every instance would have are reported.
    Prototype {
        /// The declaration or statement has met something made from a type parameter.
        is_dependent: bool,
        /// What is being checked is wrong even so.
        is_certain: bool,
    },
}

impl Pass {
    pub const PROTOTYPE: Pass = Pass::Prototype { is_dependent: false, is_certain: false };

    pub fn is_draft(self) -> bool {
        matches!(self, Pass::Draft | Pass::Prototype { .. })
    }

    pub fn is_prototype(self) -> bool {
        matches!(self, Pass::Prototype { .. })
    }

    pub fn is_dependent(self) -> bool {
        matches!(self, Pass::Prototype { is_dependent: true, .. })
    }

    /// Whether any message may be withheld.
    pub fn is_muted(self) -> bool {
        !matches!(self, Pass::Code | Pass::Prototype { is_certain: true, .. })
    }

    pub(super) fn shows_errors(self) -> bool {
        !self.is_muted() || self.is_prototype() && !self.is_dependent()
    }

    /// That in which a part of the source is tried.
    pub fn on_trial(self) -> Pass {
        if self.is_draft() { Pass::Draft } else { Pass::Attempt }
    }

    /// Gives the old value. Only a prototype has one.
    pub fn set_dependent(&mut self, value: bool) -> bool {
        match self {
            Pass::Prototype { is_dependent, .. } => std::mem::replace(is_dependent, value),
            _ => false,
        }
    }

    /// Likewise.
    pub fn set_certain(&mut self, value: bool) -> bool {
        match self {
            Pass::Prototype { is_certain, .. } => std::mem::replace(is_certain, value),
            _ => false,
        }
    }
}

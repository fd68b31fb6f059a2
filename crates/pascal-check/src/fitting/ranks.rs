//! How well a value suits a type, and the step that converts it.

use std::ops::Add;

use model::RoutineId;

/// How well an argument suits a parameter, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Exact,
    Equal,
    /// A conversion of the language, from 1 to 6.
    Converted(u8),
    /// A declared conversion operator.
    Operator,
    /// A conversion that fpc does not consider for overloads, and so the last resort.
    Tolerated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The representation stays.
    Retype,
    Ordinal,
    /// A constant's bits: a four-character code as an integer, or an integer as a pointer.
    Bits,
    Truth,
    Real,
    Text,
    Set,
    Nil,
    OpenArray,
    /// A value as an open array of one element.
    Enclose,
    DynArray,
    /// An array as a pointer to its first element.
    FirstElement,
    /// A pointer to an element, or an open array, as the array that starts there.
    FromFirstElement,
    Interface,
    GuidOfInterface,
    GuidOfText,
    /// A global routine's address in an `is nested` type.
    Nest,
    /// A procedural value in a function reference.
    Closure,
    /// Another language's function object in a function reference.
    Adapt,
    /// An object's constructor as a Boolean: whether it did not fail.
    Succeeded,
    /// To or from a Variant, for a type that no operator of System covers.
    Variant,
    Operator(RoutineId),
    /// The operand is not a value yet, and is built in the type.
    Build,
}

#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub level: Level,
    /// Between fits of one level, the smaller wins. fpc adds these up as doubles.
    pub distance: f64,
    /// Adds the least that a double can hold to the sum of the distances.
    pub changes_sign: bool,
    /// It breaks fpc's ties for the sake of System, whose overloads are not quite fpc's.
    pub reluctance: Reluctance,
    pub step: Step,
}

impl Fit {
    pub const EXACT: Fit = Fit::new(Level::Exact, Step::Retype);

    pub const fn new(level: Level, step: Step) -> Fit {
        Fit { level, distance: 0.0, changes_sign: false, reluctance: Reluctance::NONE, step }
    }

    pub fn equal(step: Step) -> Fit {
        Fit::new(Level::Equal, step)
    }

    pub fn converted(level: u8, step: Step) -> Fit {
        Fit::new(Level::Converted(level), step)
    }

    pub fn tolerated(step: Step) -> Fit {
        Fit::new(Level::Tolerated, step)
    }

    pub fn at(self, distance: u128) -> Fit {
        Fit { distance: distance as f64, ..self }
    }

    pub fn reluctant(self, gap: u128) -> Fit {
        Fit { reluctance: Reluctance::of(gap), ..self }
    }

    pub fn despite(mut self, drawback: Drawback) -> Fit {
        self.reluctance.drawbacks += drawback as u32;
        self
    }
}

/// What puts a fit behind all that lack it. Each weighs as much as two of the one before.
#[derive(Clone, Copy)]
pub enum Drawback {
    /// An integer may not fit in its new type.
    MayOverflow = 1,
    IntegerToReal = 2,
    Untyped = 4,
}

/// Decides between fits that fpc cannot tell apart. The smaller wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reluctance {
    drawbacks: u32,
    /// How far apart the types are. It counts only where the drawbacks weigh the same.
    gap: u128,
}

impl Reluctance {
    pub const NONE: Reluctance = Reluctance::of(0);

    pub const fn of(gap: u128) -> Reluctance {
        Reluctance { drawbacks: 0, gap }
    }
}

impl Add for Reluctance {
    type Output = Reluctance;

    fn add(self, other: Reluctance) -> Reluctance {
        Reluctance { drawbacks: self.drawbacks + other.drawbacks, gap: self.gap + other.gap }
    }
}

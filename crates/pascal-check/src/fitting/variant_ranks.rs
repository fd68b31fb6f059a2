//! Which parameter a lone Variant argument would rather become. The order is Delphi's, and leaves
//! some pairs undecided.

use std::cmp::Ordering;

use model::{Model, OrdinalKind, RealKind, StringKind, TypeId, TypeKind};

/// The best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum VariantRank {
    Byte,
    ShortInt,
    Word,
    SmallInt,
    LongWord,
    LongInt,
    Single,
    Double,
    Extended,
    /// Also an untyped parameter.
    Boolean,
    OleString,
    UnicodeString,
    AnsiString,
    ShortString,
    /// Also a character.
    Int64,
    Other,
}

use VariantRank as Rank;

const UNDECIDED: [(Rank, Rank); 6] = [
    (Rank::Byte, Rank::ShortInt),
    (Rank::ShortInt, Rank::Word),
    (Rank::ShortInt, Rank::LongWord),
    (Rank::Word, Rank::SmallInt),
    (Rank::SmallInt, Rank::LongWord),
    (Rank::LongWord, Rank::LongInt),
];

impl VariantRank {
    pub fn of(model: &Model, ty: TypeId) -> VariantRank {
        match *model.kind(ty) {
            TypeKind::Ordinal(range) => match (range.kind, range.size, range.is_stored_signed()) {
                (OrdinalKind::Integer, 1, false) => Rank::Byte,
                (OrdinalKind::Integer, 1, true) => Rank::ShortInt,
                (OrdinalKind::Integer, 2, false) => Rank::Word,
                (OrdinalKind::Integer, 2, true) => Rank::SmallInt,
                (OrdinalKind::Integer, 4, false) => Rank::LongWord,
                (OrdinalKind::Integer, 4, true) => Rank::LongInt,
                (OrdinalKind::Boolean | OrdinalKind::CBoolean, ..) => Rank::Boolean,
                (OrdinalKind::Enum(_), ..) => Rank::Other,
                _ => Rank::Int64,
            },
            TypeKind::Void => Rank::Boolean,
            TypeKind::Real(RealKind::Single) => Rank::Single,
            TypeKind::Real(RealKind::Extended | RealKind::CExtended) => Rank::Extended,
            TypeKind::Real(_) => Rank::Double,
            TypeKind::String(StringKind::Ansi(_)) => Rank::AnsiString,
            TypeKind::String(StringKind::Ole) => Rank::OleString,
            TypeKind::String(kind) if kind.is_wide() => Rank::UnicodeString,
            TypeKind::String(_) => Rank::ShortString,
            _ => Rank::Other,
        }
    }

    /// `Equal` if neither is better. A Boolean is no better or worse than any number.
    pub fn compare(self, other: VariantRank) -> Ordering {
        let pair = (self.min(other), self.max(other));
        match pair.1 == Rank::Boolean || UNDECIDED.contains(&pair) {
            true => Ordering::Equal,
            false => self.cmp(&other),
        }
    }
}

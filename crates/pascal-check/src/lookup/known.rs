//! Names that the checker looks up on its own. Those with a space cannot clash with the user's.

use pascal_syntax::ast::{BinaryOp, Operator, UnaryOp};
use source::{Name, Names};

const OPERATORS: [(Operator, &str); 37] = [
    (Operator::Unary(UnaryOp::Plus), "unary +"),
    (Operator::Unary(UnaryOp::Negate), "unary -"),
    (Operator::Unary(UnaryOp::Not), "not"),
    (Operator::Binary(BinaryOp::Add), "+"),
    (Operator::Binary(BinaryOp::Subtract), "-"),
    (Operator::Binary(BinaryOp::Multiply), "*"),
    (Operator::Binary(BinaryOp::Divide), "/"),
    (Operator::Binary(BinaryOp::IntDivide), "div"),
    (Operator::Binary(BinaryOp::Modulo), "mod"),
    (Operator::Binary(BinaryOp::Power), "**"),
    (Operator::Binary(BinaryOp::SymmetricDifference), "><"),
    (Operator::Binary(BinaryOp::And), "and"),
    (Operator::Binary(BinaryOp::Or), "or"),
    (Operator::Binary(BinaryOp::Xor), "xor"),
    (Operator::Binary(BinaryOp::AndThen), "&"),
    (Operator::Binary(BinaryOp::OrElse), "|"),
    (Operator::Binary(BinaryOp::ShiftLeft), "shl"),
    (Operator::Binary(BinaryOp::ShiftRight), "shr"),
    (Operator::Binary(BinaryOp::Equal), "="),
    (Operator::Binary(BinaryOp::NotEqual), "<>"),
    (Operator::Binary(BinaryOp::Less), "<"),
    (Operator::Binary(BinaryOp::LessEqual), "<="),
    (Operator::Binary(BinaryOp::Greater), ">"),
    (Operator::Binary(BinaryOp::GreaterEqual), ">="),
    (Operator::Binary(BinaryOp::In), "in"),
    (Operator::Binary(BinaryOp::Is), "is"),
    (Operator::Binary(BinaryOp::As), "as"),
    (Operator::Implicit, ":="),
    (Operator::Explicit, "explicit"),
    (Operator::Inc, "inc"),
    (Operator::Dec, "dec"),
    (Operator::Enumerator, "enumerator"),
    (Operator::Initialize, "initialize"),
    (Operator::Finalize, "finalize"),
    (Operator::AddRef, "addref"),
    (Operator::Copy, "copy"),
    (Operator::Assign, "assign"),
];

pub struct KnownNames {
    operators: [Name; OPERATORS.len()],
    /// A type's default array property is also entered under this name.
    pub default_property: Name,
    /// Likewise a method marked `enumerator MoveNext`.
    pub marked_move_next: Name,
    /// Likewise a property marked `enumerator Current`.
    pub marked_current: Name,
}

impl KnownNames {
    pub fn new(names: &Names) -> KnownNames {
        KnownNames {
            operators: OPERATORS.map(|(_, text)| names.intern(&format!("operator {text}"))),
            default_property: names.intern("default property"),
            marked_move_next: names.intern("enumerator movenext"),
            marked_current: names.intern("enumerator current"),
        }
    }

    /// The name under which an operator's overloads stand in a unit's or a record's scope.
    pub fn operator(&self, operator: Operator) -> Name {
        let row = OPERATORS.iter().position(|&(known, _)| known == operator);
        row.map_or(Name::EMPTY, |row| self.operators[row])
    }
}

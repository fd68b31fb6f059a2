//! Strings, which are joined at compile time as far as they are constant.

use model::{Callee, Constant, Derived, Expr, ExprKind, TypeId};

use crate::builder::Builder;
use crate::runtime::{Native, NativeType};
use crate::types::{Ty, Value, retyped};

impl Builder<'_> {
    /// A string's code page says whether it is all ASCII, and so can be indexed by bytes.
    pub fn text(&self, text: &str) -> Value {
        let ascii = self.runtime.ty(NativeType::AsciiString).filter(|_| text.is_ascii());
        let literal = match text {
            "" => Expr::new(ExprKind::Zero, TypeId::ANSI_STRING, self.at),
            _ => Expr::constant(
                Constant::Bytes(text.as_bytes().into()),
                ascii.unwrap_or(TypeId::ANSI_STRING),
                self.at,
            ),
        };
        Value::new(retyped(literal, TypeId::ANSI_STRING), Ty::Str)
    }

    pub fn concatenate(&mut self, pieces: Vec<Value>) -> Value {
        let mut parts: Vec<Value> = Vec::new();
        for piece in pieces.into_iter().flat_map(|piece| self.concatenated_parts(piece)) {
            match (parts.last().and_then(Value::as_text), piece.as_text()) {
                (_, Some(text)) if text.is_empty() => {}
                (Some(before), Some(text)) => {
                    *parts.last_mut().expect("it has text") = self.text(&(before + &text))
                }
                _ => parts.push(piece),
            }
        }
        match parts.len() {
            0 | 1 => parts.pop().unwrap_or_else(|| self.text("")),
            2 => self.native(Native::JoinTwo, parts),
            3 => self.native(Native::JoinThree, parts),
            _ => self.sequence(|this| this.join_all(parts)),
        }
    }

    fn join_all(&mut self, mut parts: Vec<Value>) -> Value {
        self.order(&mut parts, false);
        let array = self.model.derive(Derived::OpenArray(TypeId::ANSI_STRING));
        let parts = ExprKind::ArrayOf(parts.into_iter().map(|part| part.expr).collect());
        self.native(
            Native::JoinAll,
            vec![Value::new(Expr::new(parts, array, self.at), Ty::Pascal(array))],
        )
    }

    /// `a + b + c` makes one string, not two.
    fn concatenated_parts(&self, piece: Value) -> Vec<Value> {
        let joiner = self.runtime.routine(Native::JoinTwo);
        match piece.expr.kind {
            ExprKind::Call(call) if matches!(call.callee, Callee::Direct(it) if it == joiner) => {
                call.arguments.into_iter().map(|part| Value::new(part, Ty::Str)).collect()
            }
            _ => vec![piece],
        }
    }
}

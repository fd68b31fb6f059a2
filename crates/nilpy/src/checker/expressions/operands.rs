//! Which operand of a binary operator is asked, and when.
//!
//! The left one is asked, and then the right one for the reflected method. But the right one comes
//! first if its class lies below the left one's and, in arithmetic, has another reflected method.

use model::Expr;

use crate::builder::{both, either};
use crate::checker::Checker;
use crate::checker::expressions::specials::Answer;
use crate::errors::Checked;
use crate::runtime::Native;
use crate::types::{ClassId, Ty, Value};

/// Each comparison, and the one that means the same with its operands swapped.
const MIRRORS: [(&str, &str); 6] = [
    ("__eq__", "__eq__"),
    ("__ne__", "__ne__"),
    ("__lt__", "__gt__"),
    ("__gt__", "__lt__"),
    ("__le__", "__ge__"),
    ("__ge__", "__le__"),
];

pub fn mirror(comparison: &str) -> Option<&'static str> {
    MIRRORS.iter().find(|(known, _)| *known == comparison).map(|&(_, mirror)| mirror)
}

/// The method that the right operand is asked for.
pub fn reflection(method: &str) -> String {
    mirror(method).map_or_else(|| format!("__r{}", &method[2..]), String::from)
}

impl Checker<'_> {
    /// Puts an operation to the user's classes. `usual` is what the static types make of it.
    pub(super) fn ask_operands(
        &mut self,
        method: &str,
        left: Value,
        right: Value,
        usual: impl FnOnce(&mut Self, Value, Value) -> Checked<Value>,
    ) -> Checked<Value> {
        let reflected = reflection(method);
        if self.declarer().definers(left.ty, method).is_empty()
            && self.declarer().definers(right.ty, &reflected).is_empty()
        {
            return usual(self, left, right);
        }
        self.sequence(|this| {
            let (left, right) = (this.code.hold(left), this.code.hold(right));
            let (own, reflections) =
                (this.ask(&left, method, &right)?, this.ask(&right, &reflected, &left)?);
            let is_first = this.asks_right_first(method, &left, &right)?;
            let early = reflections.iter().filter(|_| is_first.as_integer() != Some(0));
            let early = early.map(|answer| Answer {
                test: both(is_first.clone(), answer.test.clone()),
                result: answer.result.clone(),
            });
            let mut answers: Vec<_> = early.chain(own).collect();
            // Every object has these two, but the builtin ones decline what they do not know.
            // Without one in the declared type, no later step would ask a subclass.
            let is_hidden = this.declarer().method_of(right.ty, &reflected).is_none();
            if method == reflected || is_hidden && (left.ty, method) != (Ty::Str, "__mod__") {
                answers.extend(reflections);
            }
            this.first_answer(answers, |this| usual(this, left, right))
        })
    }

    /// Without a `__ne__` of its own, an object gives the opposite of its `__eq__`.
    fn ask(&mut self, object: &Value, method: &str, other: &Value) -> Checked<Vec<Answer>> {
        let classes = self.declarer().definers(object.ty, method);
        let mut answers = self.answers(object, &classes, method, std::slice::from_ref(other))?;
        if method == "__ne__" {
            for Answer { test, result } in self.ask(object, "__eq__", other)? {
                let Ok(is_equal) = result else { continue };
                let is_equal = self.truth(is_equal)?;
                let result = Ok(Value::new(self.code.not(is_equal.expr), Ty::Bool));
                answers.push(Answer { test, result });
            }
        }
        Ok(answers)
    }

    /// Of two values that are held.
    pub(super) fn asks_right_first(
        &mut self,
        method: &str,
        left: &Value,
        right: &Value,
    ) -> Checked<Expr> {
        let never = self.code.boolean(false).expr;
        let Some((upper, lower)) =
            self.types.open_class(left.ty).zip(self.types.open_class(right.ty))
        else {
            return Ok(never);
        };
        let mut derived = self.types.descendants(upper);
        derived
            .retain(|&it| self.types.is_subclass(it, lower) || self.types.is_subclass(lower, it));
        derived.retain(|&it| self.types[it].parent.is_some_and(|parent| parent != ClassId::OBJECT));
        let mut has_other_method = self.code.boolean(!derived.is_empty()).expr;
        if mirror(method).is_none() {
            has_other_method = never;
            derived.retain(|&it| self.classes.own_member(it, &reflection(method)).is_some());
            for ty in derived.into_iter().map(Ty::Object) {
                let (is_left, is_right) = (self.has_type(left, ty)?, self.has_type(right, ty)?);
                has_other_method = either(has_other_method, both(is_right, self.code.not(is_left)));
            }
        }
        let operands = [right, left].map(|it| self.code.reinterpret(it.clone(), Ty::OBJECT));
        let is_derived = self.call_runtime(Native::IsDerived, operands.into())?;
        Ok(both(has_other_method, is_derived.expr))
    }
}

//! Finds a special method by the class that an object has at run time.
//!
//! A special method is a virtual method of the class that introduces it. Where the static type
//! lacks it and some descendants have it, the instance is tested against each of those.

use model::Expr;

use crate::checker::Checker;
use crate::checker::typing::Failure;
use crate::errors::Checked;
use crate::types::{ClassId, Ty, Value};

/// One way in which an operation may be carried out, and the test for it.
#[derive(Clone)]
pub struct Answer {
    pub test: Expr,
    /// An error is the message of a TypeError.
    pub result: Result<Value, String>,
}

impl Checker<'_> {
    /// Calls a special method of an object. `fallback` gives the result for those without it.
    pub fn special_method(
        &mut self,
        object: Value,
        name: &str,
        arguments: Vec<Value>,
        fallback: impl FnOnce(&mut Self, Value, Vec<Value>) -> Checked<Value>,
    ) -> Checked<Value> {
        if self.declarer().method_of(object.ty, name).is_some() {
            return self.call_method(object, name, arguments);
        }
        let Ty::Object(class) = object.ty else { return fallback(self, object, arguments) };
        let introducers = self.declarer().introducers(class, name)?;
        self.sequence(|this| {
            let object = this.code.hold(object);
            let arguments: Vec<_> = arguments.into_iter().map(|it| this.code.hold(it)).collect();
            let answers = this.answers(&object, &introducers, name, &arguments)?;
            this.first_answer(answers, |this| fallback(this, object, arguments))
        })
    }

    /// What the method of each of the classes makes of values that are held.
    pub(super) fn answers(
        &mut self,
        object: &Value,
        classes: &[ClassId],
        name: &str,
        arguments: &[Value],
    ) -> Checked<Vec<Answer>> {
        let mut answers = Vec::new();
        for &class in classes {
            let test = self.has_type(object, Ty::Object(class))?;
            let receiver = self.code.reinterpret(object.clone(), Ty::Object(class));
            let call = |this: &mut Self| this.call_method(receiver.clone(), name, arguments.into());
            if let Some(result) = self.attempt(call) {
                answers.push(Answer { test, result: Ok(result) });
                continue;
            }

            if self.declarer().may_decline(class, name) {
                continue;
            }
            // An operand of another type is unequal, and anything else has no meaning for it.
            if name == "__eq__" || name == "__ne__" {
                answers.push(Answer { test, result: Ok(self.code.boolean(name == "__ne__")) });
            } else if self.types.required(object.ty) != Ty::Object(class) {
                let message =
                    format!("{}.{name}() cannot take this operand", self.types[class].name);
                answers.push(Answer { test, result: Err(message) });
            }
        }
        Ok(answers)
    }

    /// The first answer whose test holds.
    pub fn first_answer(
        &mut self,
        mut answers: Vec<Answer>,
        otherwise: impl FnOnce(&mut Self) -> Checked<Value>,
    ) -> Checked<Value> {
        let certain = answers.iter().enumerate().find_map(|(place, answer)| {
            Some((
                place,
                answer.result.clone().ok().filter(|_| answer.test.as_integer() == Some(1))?,
            ))
        });
        answers.truncate(certain.as_ref().map_or(usize::MAX, |(place, _)| *place));
        let last = certain.map_or_else(|| self.sequence(otherwise), |(_, result)| Ok(result))?;
        answers.into_iter().rev().try_fold(last, |rest, Answer { test, result }| {
            let result = result.or_else(|message| self.raising(Failure::of_type(message)))?;
            self.choose_joined(test, result, rest)
        })
    }
}

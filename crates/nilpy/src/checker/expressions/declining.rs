//! `return NotImplemented`. The method itself puts the operation to the other operand, so that its
//! caller, which may be Pascal code, always gets a result.

use crate::builder::{either, operator_named, same_address};
use crate::checker::Checker;
use crate::checker::expressions::operands::{mirror, reflection};
use crate::errors::Checked;
use crate::reader::Reader;
use crate::runtime::Native;
use crate::types::{Ty, Value};

impl<'a> Checker<'a> {
    pub fn decline(&mut self) -> Checked<()> {
        let node = self.code.frame().def.map(|def| self.defs[def].node);
        let Some(node) =
            node.filter(|node| node.parameters.len() == 2 && node.name.starts_with("__"))
        else {
            return self.unsupported("`NotImplemented` here", "raise NotImplementedError");
        };
        let operands = node
            .parameters
            .iter()
            .map(|it| self.read_variable(it.name()))
            .collect::<Checked<Vec<_>>>()?;
        let (name, own, other) = (node.name.trim_matches('_'), &operands[0], &operands[1]);
        let operator = |prefix| name.strip_prefix(prefix).and_then(operator_named);
        let result = match mirror(&node.name) {
            Some(mirror) => {
                self.reflect_comparison([name, mirror.trim_matches('_')], own, other)?
            }
            None if operator("r").is_some() || name == "rdivmod" => {
                self.decline_right(&name[1..], other, own)?
            }
            None => {
                let plain = operator("i").and_then(|it| {
                    self.attempt(|this| this.binary(it, own.clone(), other.clone()))
                });
                plain.map_or_else(|| self.decline_left(name, own, other), Ok)?
            }
        };
        self.return_value(result)
    }

    /// The right operand is asked, unless it has been, or has the same class.
    fn decline_left(&mut self, name: &str, left: &Value, right: &Value) -> Checked<Value> {
        let method = format!("__{name}__");
        let (failure, mut is_over) =
            (self.failure(name, left, right)?, self.asks_right_first(&method, left, right)?);
        if self.types.open_class(right.ty).is_some() {
            let (own, other) = (self.type_value(left.clone())?, self.type_value(right.clone())?);
            is_over = either(is_over, same_address(own.expr, other.expr));
        }
        let asked = self.ask_other(&reflection(&method), left, right, failure.clone());
        self.choose_joined(is_over, failure, asked)
    }

    /// The left operand is asked, unless it has been.
    fn decline_right(&mut self, name: &str, left: &Value, right: &Value) -> Checked<Value> {
        let method = format!("__{name}__");
        let (failure, was_first) =
            (self.failure(name, left, right)?, self.asks_right_first(&method, left, right)?);
        let asked = self.ask_other(&method, right, left, failure.clone());
        self.choose_joined(was_first, asked, failure)
    }

    /// Each operand is asked once.
    fn reflect_comparison(
        &mut self,
        [name, mirror]: [&str; 2],
        own: &Value,
        other: &Value,
    ) -> Checked<Value> {
        if !matches!(other.ty, Ty::Object(class) if !self.types.is_final(class)) {
            return self.failure(name, own, other);
        }
        let is_first = self.call_runtime(Native::Reflect, vec![own.clone(), other.clone()])?;
        let asked = self.sequence(|this| {
            let failure = this.failure(name, own, other)?;
            let answer = this.ask_other(&format!("__{mirror}__"), own, other, failure);
            let answer = this.code.copy(answer);
            this.code.run_native(Native::EndReflection);
            Ok(answer)
        })?;
        let declined = self.failure(mirror, other, own)?;
        self.choose_joined(is_first.expr, asked, declined)
    }

    fn ask_other(&mut self, method: &str, own: &Value, other: &Value, failure: Value) -> Value {
        let answer = self.attempt(|this| {
            let fallback = |_: &mut Self, _, _| Ok(failure.clone());
            this.special_method(other.clone(), method, vec![own.clone()], fallback)
        });
        answer.unwrap_or(failure)
    }

    /// The outcome when both operands decline.
    fn failure(&mut self, name: &str, left: &Value, right: &Value) -> Checked<Value> {
        self.sequence(|this| {
            if name == "eq" || name == "ne" {
                return Ok(this.code.boolean(name == "ne"));
            }
            let symbol = operator_named(name).map_or(name, |it| it.as_str());
            let failure = this.call_library(
                "_decline",
                vec![this.code.text(symbol), left.clone(), right.clone()],
            )?;
            Ok(this.never_after(failure))
        })
    }
}

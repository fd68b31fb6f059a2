//! `return NotImplemented`. The method itself puts the operation to the other operand, so that its
//! caller, which may be Pascal code, always gets a result.

use crate::checker::{Checked, Checker};
use crate::expressions::Value;
use crate::expressions::operators::operator_named;
use crate::typing::Ty;

/// Each comparison, and the one that means the same with its operands swapped.
const MIRRORS: [(&str, &str); 6] =
    [("eq", "eq"), ("ne", "ne"), ("lt", "gt"), ("gt", "lt"), ("le", "ge"), ("ge", "le")];

impl<'a> Checker<'a> {
    pub fn decline(&mut self) -> Checked<()> {
        let node = self.frame().def.map(|def| self[def].node);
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
        let result = match MIRRORS.iter().find(|(it, _)| *it == name) {
            Some((_, mirror)) => self.reflect_comparison([name, mirror], own, other)?,
            None if operator("r").is_some() => self.failure(&name[1..], other, own)?,
            None => {
                let plain = operator("i").and_then(|it| {
                    self.attempt(|this| this.binary(it, own.clone(), other.clone()))
                });
                match plain {
                    Some(result) => result,
                    None => self.ask_other(name, &format!("r{name}"), own, other)?,
                }
            }
        };
        self.return_value(result)
    }

    /// Each operand is asked once.
    fn reflect_comparison(
        &mut self,
        [name, mirror]: [&str; 2],
        own: &Value,
        other: &Value,
    ) -> Checked<Value> {
        if !matches!(other.ty, Ty::Object(class) if !self.is_final(class)) {
            return self.failure(name, own, other);
        }
        let is_first = self.native("Reflect", vec![own.clone(), other.clone()])?;
        let asked = self.sequence(|this| {
            let answer = this.ask_other(name, mirror, own, other).map(|it| this.copy(it))?;
            let end = this.native("EndReflection", Vec::new())?;
            this.discard(end);
            Ok(answer)
        })?;
        let declined = self.failure(mirror, other, own)?;
        Ok(self.choose(is_first.expr, asked, declined))
    }

    fn ask_other(
        &mut self,
        name: &str,
        reflected: &str,
        own: &Value,
        other: &Value,
    ) -> Checked<Value> {
        let failure = self.failure(name, own, other)?;
        let answer = self.attempt(|this| {
            let (method, fallback) = (format!("__{reflected}__"), failure.clone());
            let answer =
                this.special_method(other.clone(), &method, vec![own.clone()], |_, _| {
                    Ok(fallback)
                })?;
            this.coerce(answer, failure.ty)
        });
        Ok(answer.unwrap_or(failure))
    }

    /// The outcome when both operands decline.
    fn failure(&mut self, name: &str, left: &Value, right: &Value) -> Checked<Value> {
        let result = self.frame().result;
        self.sequence(|this| {
            if name == "eq" || name == "ne" {
                return this.coerce(this.boolean(name == "ne"), result);
            }
            let symbol = operator_named(name).map_or(name, |it| it.as_str());
            let failure = this
                .call_library("_decline", vec![this.text(symbol), left.clone(), right.clone()])?;
            this.discard(failure);
            Ok(this.zero(result))
        })
    }
}

//! `target op= value`, which evaluates the parts of its target once.

use model::ExprKind;
use ruff_python_ast as ast;

use crate::builder::{Builder, Effect};
use crate::checker::Checker;
use crate::checker::expressions::Access;
use crate::errors::Checked;
use crate::runtime::Native;
use crate::types::{Ty, Value};

impl<'a> Checker<'a> {
    pub(super) fn augmented_assignment(&mut self, assign: &'a ast::StmtAugAssign) -> Checked<()> {
        let (target, operator) = (&*assign.target, assign.op);
        match target {
            ast::Expr::Subscript(item) => {
                let subscript = self.subscript_parts(item)?;
                let subscript = self.hold_subscript(subscript)?;
                let current = self.access(Access::Get, subscript.clone(), None)?;
                let current = self.narrowed(target, current)?;
                let value = self.in_place(operator, current, &assign.value)?;
                let value = self.code.hold(value);
                self.store_item(target, item, subscript, value)
            }
            ast::Expr::Attribute(attribute) => {
                let owner = self.attribute_owner(attribute)?.map(|owner| self.code.hold(owner));
                let current = match &owner {
                    Some(owner) => self
                        .attribute_of(owner.clone(), &attribute.attr)
                        .and_then(|it| self.narrowed(target, it))?,
                    None => self.value(target)?,
                };
                let is_frozen = match owner {
                    Some(Value { ty: Ty::Object(class), .. }) => self.classes.is_frozen(class),
                    _ => false,
                };
                let current = text_place(&mut self.code, current);
                let is_field = matches!(&current.expr.kind, ExprKind::Field(..)) && !is_frozen;
                if is_field && self.append_in_place(assign, &current)? {
                    return Ok(());
                }
                let value = self.in_place(operator, current, &assign.value)?;
                self.store_attribute(attribute, owner, value)
            }
            _ => {
                let current = self.value(target).map(|it| text_place(&mut self.code, it))?;
                if self.append_in_place(assign, &current)? {
                    return Ok(());
                }
                let value = self.in_place(operator, current, &assign.value)?;
                self.assign_to(target, value)
            }
        }
    }

    /// `text += more` grows a string that nothing else refers to, so a loop of them is linear.
    fn append_in_place(&mut self, assign: &'a ast::StmtAugAssign, place: &Value) -> Checked<bool> {
        let is_place = matches!(place.expr.kind, ExprKind::Variable(_) | ExprKind::Field(..))
            && place.wide.is_none();
        if assign.op != ast::Operator::Add || place.ty != Ty::Str || !is_place {
            return Ok(false);
        }
        let Some(tail) = self.attempt(|this| this.expect(&assign.value, Ty::Str)) else {
            return Ok(false);
        };
        if self.code.effect(&tail.expr) == Effect::Acts
            && self.code.effect(&place.expr) != Effect::Stable
        {
            return Ok(false);
        }
        let call = self.code.native(Native::AppendText, vec![place.clone(), tail]);
        self.code.discard(call);
        Ok(true)
    }
}

/// A str without the test that it has been assigned, which is emitted.
fn text_place(code: &mut Builder, value: Value) -> Value {
    if value.ty == Ty::Str && value.wide.is_none() { code.hoist(value) } else { value }
}

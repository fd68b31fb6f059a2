//! Assignment in all its forms, and `del`.

use ruff_python_ast as ast;

use crate::builder::{Effect, SMALL, path_of};
use crate::checker::Checker;
use crate::checker::expressions::{Access, Argument, Arguments, Subscript};
use crate::checker::typing::Failure;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::types::{Ty, Types, Value};

/// Whose variables the names in a target are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binder {
    Function,
    /// The innermost comprehension's.
    Scoped,
}

fn target_parts(target: &ast::Expr) -> Option<&[ast::Expr]> {
    match target {
        ast::Expr::Tuple(ast::ExprTuple { elts, .. })
        | ast::Expr::List(ast::ExprList { elts, .. }) => Some(elts),
        _ => None,
    }
}

impl<'a> Checker<'a> {
    pub(super) fn assignment(
        &mut self,
        targets: &'a [ast::Expr],
        value: &'a ast::Expr,
    ) -> Checked<()> {
        if self.names().is_type_alias(&targets[0], value) {
            return Ok(());
        }
        if let [target] = targets
            && let Some((targets, values)) = target_parts(target).zip(target_parts(value))
            && targets.len() == values.len()
            && !targets.iter().chain(values).any(ast::Expr::is_starred_expr)
        {
            return self.parallel_assignment(targets, values);
        }
        let [target] = targets else { return self.chained_assignment(targets, value) };
        let expected = self.target_type(target);
        let value = self.value_as(value, expected)?;
        self.assign_to(target, value)
    }

    /// In `a = b = []` both names hold one list, and so have one type.
    fn chained_assignment(
        &mut self,
        targets: &'a [ast::Expr],
        value: &'a ast::Expr,
    ) -> Checked<()> {
        let types: Vec<_> = targets.iter().filter_map(|target| self.target_type(target)).collect();
        let types: Vec<_> = types.into_iter().map(|ty| self.types.required(ty)).collect();
        let expected = self.declarer().common_type(types);
        let mut value = self.value_as(value, Some(expected))?;
        if self.types.are_kin(value.ty, expected)
            && self.declarer().common_type([value.ty, expected]) == expected
        {
            value = self.coerce(value, expected)?;
        }
        let value = self.code.snapshot(value);
        targets.iter().try_for_each(|target| self.assign_to(target, value.clone()))
    }

    /// `a, b = b, a` makes no tuple, so each value keeps its narrower type.
    fn parallel_assignment(
        &mut self,
        targets: &'a [ast::Expr],
        values: &'a [ast::Expr],
    ) -> Checked<()> {
        let values = targets.iter().zip(values).map(|(target, value)| {
            let expected = self.target_type(target);
            let value = self.value_as(value, expected)?;
            let Some(wide) = value.wide.clone().filter(|it| matches!(it.ty, Ty::Optional(_)))
            else {
                return Ok(self.code.snapshot(value));
            };
            let wide = self.code.snapshot(*wide);
            let narrow = self.sequence(|this| this.checked_narrowing(wide.clone(), value.ty))?;
            Ok(Value { wide: Some(Box::new(wide)), ..narrow })
        });
        let values: Vec<Checked<Value>> = values.collect();
        let outcomes =
            targets.iter().zip(values).map(|(target, value)| self.assign_to(target, value?));
        // Every part is checked, because each may tell the type of a variable.
        outcomes.collect::<Vec<_>>().into_iter().collect()
    }

    /// The type that a target has so far, if any.
    pub fn target_type(&mut self, target: &'a ast::Expr) -> Option<Ty> {
        if let Some(parts) = target_parts(target) {
            let parts: Vec<Ty> =
                parts.iter().map(|part| self.target_type(part).unwrap_or(Ty::Unknown)).collect();
            return Some(self.types.tuple_type(&parts));
        }
        match target {
            ast::Expr::Name(name) => self.declared_type(&name.id),
            _ => self.type_of(target),
        }
    }

    pub(super) fn annotated_assignment(&mut self, assign: &'a ast::StmtAnnAssign) -> Checked<()> {
        let ty = match self.names().builtin_name(&assign.annotation) {
            Some("TypeAlias") => return Ok(()),
            _ if !self.context.in_library() && self.is_loose() => Ty::Unknown,
            _ => self.declarer().hint(&assign.annotation)?,
        };
        match &*assign.target {
            _ if ty == Ty::Unknown && !self.context.in_library() => {}
            ast::Expr::Name(name) => self.annotate_name(&name.id, ty)?,
            ast::Expr::Attribute(attribute) => {
                if let Some(Ty::Object(class)) = self.type_of(&attribute.value)
                    && let Some(slot) = self.declarer().field_slot(class, &attribute.attr)
                {
                    self.declarer().hint_slot(slot, ty)?;
                }
            }
            _ => {}
        }
        let Some(value) = &assign.value else { return Ok(()) };
        let expected = self.target_type(&assign.target).or(Some(ty));
        let mut value = self.value_as(value, expected)?;
        // The annotation asks for the wider class.
        let wider = self.types.required(ty);
        if matches!((value.ty, wider), (Ty::Object(own), Ty::Object(base)) if !self.types.is_final(own) && self.types.is_subclass(own, base))
            && value.wide.is_none()
        {
            value = self.coerce(value, wider)?;
        }
        self.assign_to(&assign.target, value)
    }

    pub fn assign_to(&mut self, target: &'a ast::Expr, value: Value) -> Checked<()> {
        self.bind_target(target, value, Binder::Function)
    }

    pub fn bind_target(
        &mut self,
        target: &'a ast::Expr,
        value: Value,
        binder: Binder,
    ) -> Checked<()> {
        if binder == Binder::Function && self.ends_here(&value) {
            return self.finish_with(value);
        }
        self.located(target, |this| match (target, target_parts(target)) {
            (_, Some(parts)) => this.unpack(parts, value, binder),
            (ast::Expr::Name(name), _) if binder == Binder::Scoped => {
                this.note_type(name, value.ty);
                this.code.bind_scoped(&name.id, value);
                Ok(())
            }
            (ast::Expr::Name(name), _) => {
                this.assign_name(&name.id, value).map(|()| this.note_variable(name, &name.id))
            }
            (ast::Expr::Attribute(attribute), _) => {
                let owner = this.attribute_owner(attribute)?;
                this.store_attribute(attribute, owner, value)
            }
            (ast::Expr::Subscript(item), _) => {
                let is_simple = this.code.effect(&value.expr) == Effect::Stable;
                let value = if is_simple { value } else { this.code.hold(value) };
                let subscript = this.subscript_parts(item)?;
                this.store_item(target, item, subscript, value)
            }
            _ => this.error("this cannot be assigned to"),
        })
    }

    pub(super) fn store_item(
        &mut self,
        target: &'a ast::Expr,
        item: &'a ast::ExprSubscript,
        mut subscript: Subscript<'a>,
        value: Value,
    ) -> Checked<()> {
        let arguments = subscript.indices.iter().cloned().chain([Argument::Value(value.clone())]);
        let method = if subscript.indices.len() == 1 { "__setitem__" } else { "_set_slice" };
        if self.learn_from_use(
            &subscript.container,
            method,
            &Arguments(arguments.map(|it| (None, it)).collect()),
        ) {
            subscript = self.subscript_parts(item)?;
        }
        let (given, declared) =
            (value.ty, self.types.components(subscript.container.ty).last().copied());
        let call = self.access(Access::Set, subscript, Some(value))?;
        self.finish_with(call)?;
        if let Some(path) = path_of(target) {
            self.note_assignment(path, declared.unwrap_or(given), given);
        }
        Ok(())
    }

    /// Every value is evaluated before the first is assigned.
    fn unpack(&mut self, targets: &'a [ast::Expr], value: Value, binder: Binder) -> Checked<()> {
        let star = targets.iter().position(ast::Expr::is_starred_expr);
        let value = self.present_for(value, "cannot unpack non-iterable {} object")?;
        let value = self.as_container_for(value, "__iter__")?;
        let (ty, count) = (value.ty, targets.len());
        let verdict = |types: &Types| match (ty, types.components(ty).len()) {
            (Ty::Tuple(_), given) if given > count => Some(Failure {
                kind: "ValueError",
                message: format!("too many values to unpack (expected {count})"),
            }),
            (Ty::Tuple(_), given) => Some(Failure {
                kind: "ValueError",
                message: format!("not enough values to unpack (expected {count}, got {given})"),
            }),
            _ => Failure::about(types, ty, "cannot unpack non-iterable {} object"),
        };
        let mut parts = Vec::new();
        let done = self.or_raise(std::slice::from_ref(&value), verdict, |this| {
            parts = match ty {
                Ty::Tuple(_) => this.unpack_tuple(value.clone(), count, star)?,
                _ => this
                    .item_type(ty)
                    .and_then(|_| this.unpack_iterable(value.clone(), count, star))?,
            };
            Ok(this.code.none())
        })?;
        self.code.discard(done);
        parts.resize(count, self.code.zero(Ty::Unknown));
        let parts: Vec<Value> = parts.into_iter().map(|part| self.code.snapshot(part)).collect();
        targets.iter().zip(parts).try_for_each(|(target, part)| {
            self.bind_target(
                target.as_starred_expr().map_or(target, |starred| &starred.value),
                part,
                binder,
            )
        })
    }

    pub(super) fn unpack_tuple(
        &mut self,
        tuple: Value,
        count: usize,
        star: Option<usize>,
    ) -> Checked<Vec<Value>> {
        let mut parts = self.code.tuple_parts(tuple);
        if let Some(star) = star.filter(|_| parts.len() + 1 >= count) {
            let rest: Vec<_> =
                parts.drain(star..star + parts.len() + 1 - count).map(Argument::Value).collect();
            parts.insert(star, self.build_collection("list", &rest, None)?);
        }
        if parts.len() != count {
            return self
                .error(format!("{} values cannot be unpacked into {count} targets", parts.len()));
        }
        Ok(parts)
    }

    pub fn unpack_iterable(
        &mut self,
        value: Value,
        count: usize,
        star: Option<usize>,
    ) -> Checked<Vec<Value>> {
        let needed = self.code.integer((count - star.iter().len()) as i64);
        let items =
            self.call_library("_unpack", vec![value, needed, self.code.boolean(star.is_some())])?;
        let items = self.code.hold(items);
        self.unpacked_items(&items, count, star)
    }

    /// The parts of a list that is long enough.
    pub fn unpacked_items(
        &mut self,
        items: &Value,
        count: usize,
        star: Option<usize>,
    ) -> Checked<Vec<Value>> {
        let parts = (0..count as i64).map(|index| {
            let from_end = index - count as i64;
            let (method, indices) = match star.map(|star| index.cmp(&(star as i64))) {
                Some(std::cmp::Ordering::Equal) => (
                    "_slice",
                    vec![index, if from_end == -1 { SMALL.end - 1 } else { from_end + 1 }],
                ),
                Some(std::cmp::Ordering::Greater) => ("__getitem__", vec![from_end]),
                _ => ("__getitem__", vec![index]),
            };
            self.call_method(
                items.clone(),
                method,
                indices.into_iter().map(|it| self.code.integer(it)).collect(),
            )
        });
        parts.collect()
    }

    pub(super) fn delete(&mut self, target: &'a ast::Expr) -> Checked<()> {
        match (target, target_parts(target)) {
            (_, Some(parts)) => parts.iter().try_for_each(|part| self.delete(part)),
            (ast::Expr::Name(name), _) => self.delete_name(&name.id),
            (ast::Expr::Subscript(item), _) => {
                let subscript = self.subscript_parts(item)?;
                let call = self.access(Access::Delete, subscript, None)?;
                self.code.discard(call);
                Ok(())
            }
            _ => self.unsupported("deleting an attribute", "set it to None"),
        }
    }
}

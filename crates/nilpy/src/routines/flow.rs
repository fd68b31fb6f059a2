//! What is known at a point in a function: whether it is reached, which variables are assigned,
//! and the narrower types that tests and assignments have given to names and attribute chains.

use ruff_python_ast as ast;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::checker::{Checked, Checker};
use crate::expressions::{Effect, Value};
use crate::runtime::Native;
use crate::typing::Ty;

#[derive(Clone)]
pub struct Flow<'a> {
    pub is_reachable: bool,
    pub bound: FxHashSet<&'a str>,
    pub narrowed: FxHashMap<String, Ty>,
    /// The members of a union that are still possible.
    pub alternatives: FxHashMap<String, Vec<Ty>>,
}

impl Default for Flow<'_> {
    fn default() -> Self {
        let (bound, narrowed, alternatives) = Default::default();
        Flow { is_reachable: true, bound, narrowed, alternatives }
    }
}

impl Flow<'_> {
    pub fn unreachable() -> Self {
        Flow { is_reachable: false, ..Flow::default() }
    }

    /// Forgets what is known of `path`, and of all that is reached through it.
    pub fn forget(&mut self, path: &str) {
        self.alternatives.remove(path);
        self.narrowed.retain(|known, _| {
            !known
                .strip_prefix(path)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
                && !known.contains(&format!("[{path}]"))
        });
    }
}

/// `a.b[i]` as text, if the expression is such a chain.
pub fn path_of(expr: &ast::Expr) -> Option<String> {
    match expr {
        ast::Expr::Name(name) => Some(name.id.to_string()),
        ast::Expr::Named(named) => path_of(&named.target),
        ast::Expr::Attribute(attribute) => {
            Some(format!("{}.{}", path_of(&attribute.value)?, attribute.attr))
        }
        ast::Expr::Subscript(item) => {
            let index = match &*item.slice {
                ast::Expr::NumberLiteral(number) => number.value.as_int()?.to_string(),
                ast::Expr::StringLiteral(text) => format!("{:?}", text.value.to_str()),
                ast::Expr::UnaryOp(last) if last.op == ast::UnaryOp::USub => {
                    format!("-{}", last.operand.as_number_literal_expr()?.value.as_int()?)
                }
                index => path_of(index)?,
            };
            Some(format!("{}[{index}]", path_of(&item.value)?))
        }
        _ => None,
    }
}

impl<'a> Checker<'a> {
    pub fn flow(&self) -> Flow<'a> {
        self.frame().flow.clone()
    }

    /// Moves to another point, and returns what was known at this one.
    pub fn switch_flow(&mut self, flow: Flow<'a>) -> Flow<'a> {
        std::mem::replace(&mut self.frame_mut().flow, flow)
    }

    pub fn merge(&mut self, flows: impl IntoIterator<Item = Flow<'a>>) -> Flow<'a> {
        let mut reached = flows.into_iter().filter(|flow| flow.is_reachable);
        let Some(mut merged) = reached.next() else { return Flow::unreachable() };
        for flow in reached {
            merged.bound.retain(|name| flow.bound.contains(name));
            merged.alternatives.retain(|path, members| {
                let Some(others) = flow.alternatives.get(path) else { return false };
                members
                    .extend(others.iter().filter(|it| !members.contains(it)).collect::<Vec<_>>());
                true
            });
            merged.narrowed.retain(|path, ty| {
                let joined = flow.narrowed.get(path).and_then(|&other| self.join(*ty, other));
                *ty = joined.unwrap_or(*ty);
                joined.is_some()
            });
        }
        merged
    }

    pub fn rejoin(&mut self, flows: impl IntoIterator<Item = Flow<'a>>) {
        self.frame_mut().flow = self.merge(flows);
    }

    /// Notes that `path`, of the type `declared`, now holds a value of the type `given`.
    pub fn note_assignment(&mut self, path: String, declared: Ty, given: Ty) {
        let narrowed = match (self.required(declared), given) {
            (Ty::OBJECT, _) => None,
            (Ty::Float, Ty::Int) if !self.in_library() => Some(Ty::Int),
            (Ty::Object(base), Ty::Object(class)) if self.is_subclass(class, base) => Some(given),
            (required, _) => Some(required).filter(|_| !self.admits_none(given)),
        };
        let frame = self.frame_mut();
        frame.flow.forget(&path);
        frame
            .flow
            .narrowed
            .extend(narrowed.filter(|&ty| ty != declared).map(|ty| (path.clone(), ty)));
        frame.assignments.push(path);
    }

    /// `entry`, without what the assignments since the `since`th may have changed.
    pub fn weakened(&self, mut entry: Flow<'a>, since: usize) -> Flow<'a> {
        self.frame().assignments[since..].iter().for_each(|path| entry.forget(path));
        entry
    }

    /// Gives what `expr` reads its narrower type. A call may have changed anything but a local
    /// since it was tested, so such a value is tested again.
    pub fn narrowed(&mut self, expr: &ast::Expr, value: Value) -> Checked<Value> {
        let known = &self.frame().flow.narrowed;
        let ty =
            (!known.is_empty()).then(|| path_of(expr)).flatten().and_then(|path| known.get(&path));
        let Some(&ty) = ty.filter(|&&ty| ty != value.ty) else { return Ok(value) };
        // A float that may be either an int or None is only known not to be None.
        let is_vague =
            ty == Ty::Int && value.ty != Ty::Float && self.required(value.ty) == Ty::Float;
        let ty = if is_vague { Ty::Float } else { ty };
        if matches!(ty, Ty::Optional(_)) || !self.fits(ty, value.ty) {
            return Ok(value);
        }
        // Nothing has checked that a union's value is one of its members.
        let is_deduced =
            path_of(expr).is_some_and(|it| self.frame().flow.alternatives.contains_key(&it));
        let is_stable = self.effect(&value.expr) == Effect::Stable && !is_deduced;
        let wide = Some(Box::new(value.clone()));
        let narrow = self.sequence(|this| match (value.ty, ty) {
            (Ty::Optional(_), _) => this.checked_narrowing(value, ty),
            _ if is_stable => this.narrow(value, ty),
            (Ty::Float, _) => Ok(value),
            _ => this.checked_narrowing(value, ty),
        })?;
        Ok(Value { wide, ..narrow })
    }

    pub fn checked_narrowing(&mut self, value: Value, ty: Ty) -> Checked<Value> {
        let value = self.repeatable(value);
        let mut holds = self.has_type(&value, ty)?;
        if ty == Ty::Float {
            let is_int = self.has_type(&value, Ty::Int)?;
            holds = self.either(holds, is_int);
        }
        let failure = self.native(Native::FailNarrowing, Vec::new())?;
        self.when(self.not(holds), |this| this.discard(failure));
        self.narrow(value, ty)
    }
}

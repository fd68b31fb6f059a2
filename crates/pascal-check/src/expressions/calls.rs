//! Calls: of routines, procedural values, intrinsics and the helpers of System.

use model::{
    Call, Callee, Expr, ExprKind, Helper, Lifecycle, Model, RoutineFlags, RoutineId, RoutineKind,
    Stmt, StringKind, TypeId, UnitId,
};
use pascal_syntax::ast;
use smallvec::SmallVec;
use source::Span;

use super::arguments::view_variables;
use super::nodes::ordinal_as;
use super::{after, effects, retyped};
use crate::context::Context;
use crate::fitting::{Choice, takes_count};
use crate::intrinsics;
use crate::lookup::Lookup;
use crate::operand::{Operand, Routines, Subject};
use crate::warnings::casts;

/// The intrinsics that may ask about a field without an instance.
const TYPE_QUERIES: [&str; 7] =
    ["NameOf", "SizeOf", "BitSizeOf", "Low", "High", "Length", "TypeInfo"];

impl Context<'_> {
    /// `callee(arguments)`
    pub(super) fn call_or_cast(
        &mut self,
        callee: &ast::Expr,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Operand {
        if let Some(call) = self.possibly_generic_call(callee, arguments, span) {
            return call;
        }
        let callee = match &callee.kind {
            ast::ExprKind::Name(name) => self.name(*name, &[]),
            ast::ExprKind::Member { base, name } if self.model.text(name.name) == "create" => {
                let subject = self.qualifier(base, *name);
                return self.call_member(subject, *name, arguments, span);
            }
            _ => self.operand(callee),
        };
        self.apply(callee, arguments, span)
    }

    /// `subject.name(arguments)`
    pub fn call_member(
        &mut self,
        subject: Operand,
        name: ast::Ident,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Operand {
        if let Operand::Type(ty, _) = subject
            && self.model.text(name.name) == "create"
            && is_array_constructor(self.lookup(), ty, name)
        {
            self.recorder.name(name, Span::NONE);
            let elements = self.brackets(arguments, span);
            return self.coerce(elements, ty).into();
        }
        let callee = self.member(subject, name);
        self.apply(callee, arguments, span)
    }

    /// A call or a cast, once the callee has a meaning.
    pub fn apply(&mut self, callee: Operand, arguments: &[ast::Expr], span: Span) -> Operand {
        match (callee, arguments) {
            (Operand::LateBound(mut member), _) if member.arguments.is_empty() => {
                self.add_late_arguments(&mut member, arguments);
                Operand::LateBound(member)
            }
            (Operand::Intrinsic(index, _), _) => {
                match joined_brackets(self.model, index, arguments) {
                    Some(elements) => self.brackets(&elements, span),
                    None => self.call_intrinsic(index, arguments, span).into(),
                }
            }
            (Operand::Type(ty, _), [argument]) => {
                let operand = self.operand(argument);
                self.restrict_cast(&operand, ty);
                casts::check_written(self.dialect(), &mut self.reporter, &operand, ty);
                let is_view = matches!(operand, Operand::View(_) | Operand::Property(_));
                let value = Expr { span, ..self.cast(operand, ty) };
                if is_view { Operand::View(value) } else { Operand::Value(value) }
            }
            (callee, _) => {
                let arguments = arguments.iter().map(|argument| self.argument(argument)).collect();
                self.call(callee, arguments, span).into()
            }
        }
    }

    fn call_intrinsic(&mut self, index: u32, arguments: &[ast::Expr], span: Span) -> Expr {
        let name = intrinsics::names().nth(index as usize);
        let flow = &mut self.body.flow;
        let outer = (flow.is_unevaluated, flow.is_target);
        flow.is_unevaluated = name.is_some_and(|name| TYPE_QUERIES.contains(&name));
        flow.is_target = false;
        let result = self.intrinsic(index, arguments, span);
        (self.body.flow.is_unevaluated, self.body.flow.is_target) = outer;
        result
    }

    /// `callee(arguments)`, with overloads and defaults.
    pub fn call(&mut self, callee: Operand, arguments: Vec<Operand>, span: Span) -> Expr {
        let pointer = match callee {
            Operand::Routines(routines) => return self.call_routines(*routines, arguments, span),
            Operand::Address(routines) if routines.is_anonymous(self.model) => {
                return self.call_routines(*routines, arguments, span);
            }
            Operand::Type(TypeId::ERROR, _) => return Expr::error(span),
            Operand::Type(..) => {
                return self.reporter.invalid(span, "a cast takes exactly one value");
            }
            _ => self.settle(callee),
        };
        let pointer = crate::closures::foreign::opened(self, pointer);
        if self.model.is_interface(pointer.ty) && self.model.called_signature(pointer.ty).is_some()
        {
            let invoke = self.invoke_member(pointer, span);
            return self.call(invoke, arguments, span);
        }
        let Some(procedure) = self.model.procedure(pointer.ty) else {
            return self.reporter.expected("a routine", &pointer);
        };
        let name = self.model.describe(pointer.ty);
        let arguments = view_variables(self.model, &procedure.signature, arguments);
        let Some(arguments) = self.pass_all(&procedure.signature, arguments, &name, span) else {
            return Expr::error(span);
        };
        let call = Call {
            callee: Callee::Pointer(pointer),
            receiver: None,
            arguments,
            lifecycle: Lifecycle::Plain,
        };
        Expr::new(ExprKind::Call(Box::new(call)), procedure.signature.result, span)
    }

    pub(super) fn call_routines(
        &mut self,
        mut routines: Routines,
        arguments: Vec<Operand>,
        span: Span,
    ) -> Expr {
        crate::supplements::widen(self, &mut routines, &arguments);
        let arguments = self.with_real_variant(routines.candidates[0], arguments);
        match self.resolve(&routines, &arguments, span) {
            Some(routine) => {
                self.heed_hints(self.model[routine].span, routines.name.span);
                self.recorder.choice(routines.name, routine);
                casts::check_half(self.dialect(), &mut self.reporter, routine, span);
                self.call_on(routines.subject, routine, arguments, span)
            }
            None => Expr::error(span),
        }
    }

    /// Abs and Sqr take a Variant as a real, though overloads would rather take an integer.
    fn with_real_variant(&mut self, routine: RoutineId, arguments: Vec<Operand>) -> Vec<Operand> {
        let is_numeric = matches!(self.model[routine].code(),
            Some(model::Code::Intrinsic(name)) if name == "abs" || name == "sqr");
        match &arguments[..] {
            [only]
                if is_numeric && only.as_expr().is_some_and(|it| self.model.is_variant(it.ty)) =>
            {
                vec![self.coerce(only.clone(), self.model.widest_real()).into()]
            }
            _ => arguments,
        }
    }

    /// Calls a routine that needs no Self.
    pub fn call_chosen(&mut self, routine: RoutineId, arguments: Vec<Operand>, span: Span) -> Expr {
        self.call_on(Subject::None, routine, arguments, span)
    }

    pub fn call_on(
        &mut self,
        subject: Subject,
        routine: RoutineId,
        arguments: Vec<Operand>,
        span: Span,
    ) -> Expr {
        let declared = &self.model[routine];
        if (declared.path.unit == UnitId::SYSTEM
            || matches!(declared.code(), Some(model::Code::Intrinsic(_))))
            && let Some(values) =
                arguments.iter().map(Operand::as_expr).collect::<Option<SmallVec<[&Expr; 4]>>>()
            && takes_count(&declared.signature, values.len())
            && self.fitter().accepts(&declared.signature, &arguments)
            && let Some(folded) = self.fold_call(routine, &values, span)
        {
            return folded;
        }
        self.restrict_arguments(routine, &arguments);
        let reference = declared.owner_type().filter(|&it| self.model.is_function_reference(it));
        let reference = reference.map(|it| self.model.describe(it));
        let name = reference.as_deref().unwrap_or(self.model.routine_name(routine));
        let Some(arguments) = self.pass_all(&declared.signature, arguments, name, span) else {
            return Expr::error(span);
        };
        if let Some(id) = self.dispatch_id(declared.owner_type(), declared.span)
            && let Some(instance) = subject.as_expr()
        {
            let by_mode = |(value, parameter): (Expr, &model::Parameter)| {
                if parameter.mode.is_variable() {
                    Operand::Value(value)
                } else {
                    Operand::View(value)
                }
            };
            let arguments =
                arguments.into_iter().zip(&declared.signature.parameters).map(by_mode).collect();
            let call = (id, super::late_binding::Purpose::Call);
            return self.call_by_id(call, instance.clone(), arguments, declared.signature.result);
        }
        match declared.kind {
            RoutineKind::Constructor => self.construct(subject, routine, arguments, span),
            RoutineKind::ClassConstructor | RoutineKind::ClassDestructor => {
                self.reporter.invalid(span, "a class constructor or destructor cannot be called")
            }
            _ => self.invoke(subject, routine, arguments, span),
        }
    }

    /// Under `{$I+}`, a file routine is followed by a check of IOResult.
    pub(super) fn with_io_check(&mut self, routine: RoutineId, call: Expr) -> Expr {
        let (span, mut steps) = (call.span, Vec::new());
        let is_checked = self.model[routine].flags().contains(RoutineFlags::IO_CHECK);
        let Some(check) = is_checked.then(|| self.io_check(span)).flatten() else { return call };
        if call.ty == TypeId::VOID {
            return effects(vec![Stmt::evaluate(call), check], span);
        }
        let result = self.stable_value(call, &mut steps);
        steps.push(check);
        after(steps, result)
    }

    /// Calls a helper; of one that is overloaded, the routine that suits the arguments.
    pub fn call_system(&mut self, helper: Helper, arguments: Vec<Expr>, span: Span) -> Expr {
        let candidates: SmallVec<[RoutineId; 4]> = self.model.helper_overloads(helper).collect();
        let chosen = match candidates[..] {
            [only] => Choice::One(only),
            ref several => self.fitter().choose(
                several,
                &arguments.iter().cloned().map(Operand::Value).collect::<Vec<_>>(),
            ),
        };
        match chosen {
            Choice::One(routine) | Choice::Ambiguous(routine, _) => {
                self.call_routine(routine, arguments, span)
            }
            Choice::None => {
                let name = helper.name();
                self.reporter
                    .invalid(span, format!("System has no routine `{name}` for these arguments"))
            }
        }
    }

    /// Calls a routine for the compiler's own ends: values are converted without range checks,
    /// and a variable is taken as the parameter's type, whatever its own.
    pub fn call_routine(&mut self, routine: RoutineId, arguments: Vec<Expr>, span: Span) -> Expr {
        let parameters = &self.model[routine].signature.parameters;
        let mut passed = Vec::with_capacity(parameters.len());
        let mut arguments = arguments.into_iter();
        for parameter in parameters {
            let Some(value) = arguments.next().or_else(|| parameter.default.clone()) else {
                return self.reporter.invalid(
                    span,
                    format!("System's `{}` takes more arguments", self.model.routine_name(routine)),
                );
            };
            let (ty, is_short) =
                (parameter.ty, |ty| self.model.string(ty).is_some_and(StringKind::is_short));
            passed.push(match value {
                _ if value.is_error() => return value,
                _ if ty == TypeId::VOID || is_short(ty) && is_short(value.ty) => value,
                _ if parameter.mode.is_variable()
                    && !matches!(self.model.kind(ty), model::TypeKind::OpenArray { .. }) =>
                {
                    retyped(value, ty)
                }
                _ if self.model.ordinal(ty).is_some() && self.model.is_integer(value.ty) => {
                    ordinal_as(self.model, value, ty)
                }
                _ => self.pass(value.into(), parameter),
            });
        }
        self.invoke(Subject::None, routine, passed, span)
    }
}

/// `TArray.Create(A, B)` makes a dynamic array, unless a helper has such a member.
pub(super) fn is_array_constructor(lookup: Lookup, ty: TypeId, name: ast::Ident) -> bool {
    matches!(lookup.model.kind(ty), model::TypeKind::DynArray(_))
        && lookup.find_member(ty, name.name, |_| true).is_none()
}

/// `Concat` of nothing but brackets is one list in brackets, which its context gives a type.
fn joined_brackets(model: &Model, intrinsic: u32, parts: &[ast::Expr]) -> Option<Vec<ast::Expr>> {
    if parts.is_empty() || intrinsics::names().nth(intrinsic as usize) != Some("Concat") {
        return None;
    }
    let is_concat = |callee: &ast::Expr| matches!(callee.kind, ast::ExprKind::Name(it) if model.text(it.name) == "concat");
    let lists = parts.iter().map(|part| match &part.kind {
        ast::ExprKind::Brackets(elements) => Some(elements.clone()),
        ast::ExprKind::Call { callee, arguments } if is_concat(callee) => {
            joined_brackets(model, intrinsic, arguments)
        }
        _ => None,
    });
    Some(lists.collect::<Option<Vec<_>>>()?.concat())
}

//! Calls of Pascal routines, the unit `NilPython`'s among them.

use model::{
    Callee, ExprKind, Lifecycle, Model, Parameter, ProcedureContext, Receiver, RoutineId,
    RoutineKind, TypeId, TypeKind,
};
use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::checker::expressions::{Argument, Arguments, Meaning};
use crate::errors::{Checked, Reported};
use crate::index;
use crate::reader::Reader;
use crate::runtime::Native;
use crate::types::{Ty, Types, Value};

impl<'a> Checker<'a> {
    /// Calls the unit `NilPython` with values that may have to be converted for it.
    pub fn call_runtime(&mut self, native: Native, values: Vec<Value>) -> Checked<Value> {
        let parameters = &self.model[self.code.runtime.routine(native)].signature.parameters;
        self.sequence(|this| {
            let values = values.into_iter().zip(parameters);
            let values = values.map(|(value, parameter)| {
                this.pascal_argument(&Argument::Value(value), parameter.ty)
            });
            let values = values.collect::<Checked<_>>()?;
            Ok(this.code.call_native(native, values))
        })
    }

    /// An argument with the Python type that matches `to`.
    pub(super) fn pascal_argument(
        &mut self,
        argument: &Argument<'a>,
        to: TypeId,
    ) -> Checked<Value> {
        if let TypeKind::OpenArray { element, of_const: false } = *self.model.kind(to)
            && let Argument::Syntax(ast::Expr::List(list)) = argument
        {
            let elements = list.iter().map(|it| {
                let value = self.pascal_argument(&Argument::Syntax(it), element)?;
                let value = self.code.hold(value);
                Ok(self.code.pascal_value(value, element, true))
            });
            let elements = elements.collect::<Checked<_>>()?;
            return Ok(self.code.node(ExprKind::ArrayOf(elements), Ty::Pascal(to)));
        }
        let ty = self.types.python_type(to);
        let value = self.argument(argument, Some(ty))?;
        let value = self.code.as_pascal_number(value, to);
        match (value.ty, ty) {
            (Ty::Pointer(_), Ty::Pascal(TypeId::POINTER)) => Ok(value),
            (Ty::Object(_), Ty::OBJECT) if self.context.in_library() => {
                Ok(self.code.reinterpret(value, ty))
            }
            (Ty::Pascal(a), Ty::Pascal(b))
                if self.model.element(a).is_some()
                    && self.model.element(a) == self.model.element(b) =>
            {
                Ok(self.code.reinterpret(value, ty))
            }
            (_, Ty::None) => {
                self.unsupported("an untyped parameter", "wrap the call in a Pascal function")
            }
            _ => {
                let value = self.code.promote(value, ty);
                let is_doubtful =
                    matches!(value.ty, Ty::Optional(_) | Ty::OBJECT) && self.may_be(&value, ty);
                if is_doubtful { self.demand(value, ty) } else { self.coerce(value, ty) }
            }
        }
    }

    fn pascal_arguments(
        &mut self,
        routine: RoutineId,
        arguments: &Arguments<'a>,
    ) -> Checked<Vec<Value>> {
        let (model, name) = (self.model, self.model.routine_name(routine));
        let parameters = &model[routine].signature.parameters;
        if arguments.has_keywords() {
            return self.unsupported("a keyword argument to Pascal", "pass it by position");
        }
        if arguments.0.len() > parameters.len() {
            return self.error(format!("`{name}` is given too many arguments"));
        }
        let values = parameters.iter().enumerate().map(|(index, parameter)| {
            match (arguments.0.get(index), &parameter.default) {
                (Some((_, argument)), _) => self.pass(argument, parameter),
                (None, Some(default)) => Ok(Value::new(default.clone(), Ty::Pascal(parameter.ty))),
                (None, None) => self.error(format!(
                    "`{name}` needs an argument for `{}`",
                    model.text(parameter.name)
                )),
            }
        });
        values.collect()
    }

    fn pass(&mut self, argument: &Argument<'a>, parameter: &Parameter) -> Checked<Value> {
        let value = self.pascal_argument(argument, parameter.ty)?;
        let is_variable = matches!(value.expr.kind, ExprKind::Variable(_) | ExprKind::Field(..))
            && value.expr.ty == parameter.ty;
        let is_writable = self.context.in_library() || matches!(value.ty, Ty::Pascal(_));
        if parameter.mode.is_variable() && !(is_variable && is_writable) {
            return self
                .unsupported("a `var` or `out` parameter", "wrap the call in a Pascal function");
        }
        Ok(value)
    }

    /// Of the overloads that fit, takes the first that narrows the fewest numbers and strings.
    pub fn call_pascal(
        &mut self,
        routines: &[RoutineId],
        receiver: Option<Value>,
        arguments: &Arguments<'a>,
        is_direct: bool,
    ) -> Checked<Value> {
        let mut routines = routines.to_vec();
        routines.sort_by_cached_key(|&routine| narrowing_count(self.model, &self.types, routine));
        let found = routines
            .iter()
            .find_map(|&it| Some((it, self.attempt(|this| this.pascal_arguments(it, arguments))?)));
        let (routine, mut values) = match found {
            Some(found) => found,
            None => (routines[0], self.pascal_arguments(routines[0], arguments)?),
        };
        self.note_callee(index::Callee::Pascal(routine));
        let declared = &self.model[routine];
        let (receiver, lifecycle) = self.pascal_receiver(routine, receiver, is_direct)?;
        let result = match (lifecycle, &receiver) {
            (Lifecycle::Allocate, Some(Value { ty: Ty::Class(class), .. })) => Ty::Object(*class),
            _ if declared.kind == RoutineKind::Constructor => Ty::None,
            _ => self.types.python_type(declared.signature.result),
        };
        values.splice(0..0, receiver);
        let dispatches =
            !is_direct && declared.is_virtual() && self.model.slot_of(routine).is_some();
        let callee = if dispatches { Callee::Virtual(routine) } else { Callee::Direct(routine) };
        let is_runtime = Some(declared.path.unit) == self.code.runtime.unit();
        if declared.signature.parameters.iter().all(|parameter| !parameter.mode.is_variable()) {
            self.code.order(&mut values, !is_runtime);
        }
        self.crossing(!is_runtime, values, |this, values| {
            let call = this.code.call_routine(routine, callee, values, lifecycle);
            Ok(this.code.result_of(call, result))
        })
    }

    fn pascal_receiver(
        &mut self,
        routine: RoutineId,
        receiver: Option<Value>,
        is_direct: bool,
    ) -> Checked<(Option<Value>, Lifecycle)> {
        let declared = &self.model[routine];
        let is_class = |ty| self.model.referenced_class(ty).is_some();
        let wants_class = matches!(declared.receiver, Receiver::Value(ty) if is_class(ty));
        let Some(receiver) = receiver.filter(|_| declared.receiver != Receiver::None) else {
            return Ok((None, Lifecycle::Plain));
        };
        let lifecycle = match (declared.kind, matches!(receiver.ty, Ty::Class(_))) {
            (RoutineKind::Constructor, true) => Lifecycle::Allocate,
            (_, true) if !wants_class => {
                return self
                    .error(format!("`{}` needs an instance", self.model.routine_name(routine)));
            }
            (_, false) if wants_class => {
                return Ok((Some(self.type_value(receiver)?), Lifecycle::Plain));
            }
            (RoutineKind::Destructor, _) if !is_direct => Lifecycle::Destroy,
            _ => Lifecycle::Plain,
        };
        Ok((Some(receiver), lifecycle))
    }

    /// A function or a bound method as a value of a Pascal procedural type. It borrows its object.
    pub fn event_handler(&mut self, handler: Meaning<'a>, ty: TypeId) -> Checked<Value> {
        let (model, wanted) = (self.model, self.model.procedure(ty).ok_or(Reported)?);
        let (routine, receiver) = match handler {
            Meaning::Functions { defs, receiver, .. } => (
                self.declarer()
                    .plain_function(defs[0])
                    .inspect(|&it| self.infer_result(it))
                    .map(|it| self.functions[it].routine)?,
                receiver,
            ),
            Meaning::Routines { routines, receiver, .. } => (routines[0], receiver),
            _ => return self.error("this is not a function or a method"),
        };
        let shape = |signature: &model::Signature| -> Vec<_> {
            let parameters = signature
                .parameters
                .iter()
                .map(|it| (model.original(it.ty), it.mode.is_variable()));
            parameters.chain([(signature.result, false)]).collect()
        };
        let is_alike = shape(&model[routine].signature) == shape(&wanted.signature)
            && wanted.signature.convention == model[routine].signature.convention;
        self.program.is_open = true;
        let kind = match (receiver, wanted.context) {
            (Some(receiver), ProcedureContext::Method) if is_alike => ExprKind::MethodPointer {
                receiver: Box::new(receiver.expr),
                method: routine,
                dispatch: model[routine].is_virtual(),
            },
            (None, ProcedureContext::None) if is_alike => ExprKind::RoutineAddress(routine),
            _ => {
                return self.error(format!(
                    "this does not have the signature of `{}`",
                    model.type_symbol(ty)
                ));
            }
        };
        Ok(self.code.node(kind, Ty::Pascal(ty)))
    }
}

fn narrowing_count(model: &Model, types: &Types, routine: RoutineId) -> usize {
    let costs = model[routine].signature.parameters.iter().map(|parameter| {
        match types.python_type(parameter.ty) {
            Ty::Float => 2 + usize::from(parameter.ty != TypeId::DOUBLE),
            Ty::Str => {
                usize::from(!matches!(model.string(parameter.ty), Some(model::StringKind::Ansi(_))))
            }
            ty => usize::from(ty == Ty::Int && parameter.ty != TypeId::I64),
        }
    });
    costs.sum()
}

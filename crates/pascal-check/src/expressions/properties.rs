//! Reading and writing properties, through their fields or their methods.

use model::{Accessor, Expr, ExprKind, Model, RoutineId, Selector, Stmt, Symbol, TypeId};
use pascal_syntax::ast::Ident;
use smallvec::{SmallVec, smallvec};

use super::late_binding::Purpose;
use super::nodes::variable_node;
use crate::checker::DispatchId;
use crate::context::Context;
use crate::declarations::uncounted;
use crate::fitting::{Choice, Fitter};
use crate::operand::{Operand, PropertyUse, Routines, Subject};

impl Context<'_> {
    pub(super) fn read_property(&mut self, used: PropertyUse) -> Expr {
        let property = &self.model[used.property];
        if let Some(id) =
            self.dispatch_id(property.owner, property.span).filter(|it| it.is_readable)
        {
            return self.access_by_id(id, used, None);
        }
        match &property.read {
            Some(accessor) => {
                let value = uncounted::read(self.model, self.access(accessor, used, None));
                let sizes =
                    [value.ty, property.ty].map(|ty| self.model.ordinal(ty).map(|it| it.size));
                let is_own = !value.is_error()
                    && (self.dialect().are_alike(value.ty, property.ty)
                        || sizes[0].is_some() && sizes[0] == sizes[1]);
                if is_own { super::retyped(value, property.ty) } else { value }
            }
            None => self.reporter.invalid(
                used.span,
                format!("the property `{}` cannot be read", self.model.text(property.name)),
            ),
        }
    }

    pub fn write_property(&mut self, used: PropertyUse, value: Operand) -> Stmt {
        let (property, span) = (&self.model[used.property], used.span);
        if let Some(id) =
            self.dispatch_id(property.owner, property.span).filter(|it| it.is_writable)
        {
            let value = self.coerce(value, property.ty);
            return Stmt::evaluate(self.access_by_id(id, used, Some(value)));
        }
        match &property.write {
            Some(accessor @ Accessor::Routine(setter)) => {
                let value = match namesakes_of(self.model, *setter).len() {
                    0 | 1 => self.coerce(value, property.ty).into(),
                    _ => self.prepared(value),
                };
                Stmt::evaluate(self.access(accessor, used, Some(value)))
            }
            Some(accessor) => {
                let value = self.coerce(value, property.ty);
                let target = self.access(accessor, used, None);
                if self.model.uncounted(target.ty).is_some() {
                    return uncounted::write(self, target, value.into());
                }
                let value = self.coerce(value, target.ty);
                Stmt::assign(target, value)
            }
            None => {
                let name = self.model.text(property.name);
                Stmt::evaluate(
                    self.reporter.invalid(span, format!("the property `{name}` is read-only")),
                )
            }
        }
    }

    fn access_by_id(&mut self, id: DispatchId, used: PropertyUse, value: Option<Expr>) -> Expr {
        let property = &self.model[used.property];
        let Some(instance) =
            used.subject.into_expr().filter(|_| used.indices.len() == property.parameters.len())
        else {
            return self
                .reporter
                .invalid(used.span, "this property needs an instance and all its indices");
        };
        let (purpose, ty) = if value.is_some() {
            (Purpose::Put, TypeId::VOID)
        } else {
            (Purpose::Get, property.ty)
        };
        let indices = used
            .indices
            .into_iter()
            .zip(&property.parameters)
            .map(|(index, it)| self.coerce(index, it.ty));
        let arguments = indices.chain(value).map(Operand::View).collect();
        self.call_by_id((id, purpose), instance, arguments, ty)
    }

    /// The accessor's place, or the call of its routine.
    fn access(&mut self, accessor: &Accessor, used: PropertyUse, value: Option<Operand>) -> Expr {
        let PropertyUse { property, subject, mut indices, span } = used;
        let property = &self.model[property];
        self.restrict_property(property, &subject, span);
        let required = property.parameters.iter().filter(|each| each.default.is_none()).count();
        let is_overloaded = matches!(accessor, &Accessor::Routine(routine) if namesakes_of(self.model, routine).len() > 1);
        let may_differ = is_overloaded && !indices.is_empty();
        if !(required..=property.parameters.len()).contains(&indices.len()) && !may_differ {
            let (name, count) = (self.model.text(property.name), property.parameters.len());
            return self
                .reporter
                .invalid(span, format!("the property `{name}` takes {count} index(es)"));
        }
        // An inherited property still dispatches to its accessors.
        let subject = match subject {
            Subject::Inherited(instance) => Subject::Value(instance),
            subject => subject,
        };
        match accessor {
            Accessor::Field(field, selectors) => {
                let field = self.field(subject, *field, span);
                let whole = Expr { span, ..self.settle(field) };
                selected_part(self.model, whole, selectors)
            }
            Accessor::Variable(variable, selectors) => {
                selected_part(self.model, variable_node(self.model, *variable, span), selectors)
            }
            Accessor::Routine(routine) => {
                let omitted = property
                    .parameters
                    .iter()
                    .skip(indices.len())
                    .flat_map(|each| each.default.clone());
                indices.extend(omitted.map(Operand::Value));
                if let Some(index) = &property.index {
                    let wanted = self.model[*routine].signature.parameters.get(indices.len());
                    indices.push(
                        self.cast(index.clone(), wanted.map_or(index.ty, |each| each.ty)).into(),
                    );
                }
                indices.extend(value);
                let candidates = accessor_overloads(self.fitter(), *routine, &indices);
                let name = Ident {
                    name: self.model.names.fold(property.name),
                    spelling: property.name,
                    span,
                };
                self.call_routines(Routines { name, candidates, subject }, indices, span)
            }
        }
    }
}

/// An accessor is called like any method, so another of its name may suit the arguments better.
fn accessor_overloads(
    fitter: Fitter,
    accessor: RoutineId,
    arguments: &[Operand],
) -> SmallVec<[RoutineId; 4]> {
    let namesakes = namesakes_of(fitter.model, accessor);
    if namesakes.len() < 2 {
        return smallvec![accessor];
    }
    match fitter.choose(&namesakes, arguments) {
        Choice::One(routine) => smallvec![routine],
        _ if fitter.accepts(&fitter.model[accessor].signature, arguments) => smallvec![accessor],
        _ => namesakes,
    }
}

/// The methods that the accessor's type declares under its name.
fn namesakes_of(model: &Model, accessor: RoutineId) -> SmallVec<[RoutineId; 4]> {
    let declared = &model[accessor];
    let owner = declared.owner_type().and_then(|owner| model.structure(owner));
    let entries =
        owner.zip(declared.path.name).map(|(it, name)| it.members.get(model.names.fold(name)));
    let routine = |entry: model::Entry| match entry.symbol {
        Symbol::Routine(routine) => Some(routine),
        _ => None,
    };
    entries.into_iter().flatten().filter_map(routine).collect()
}

fn selected_part(model: &Model, whole: Expr, selectors: &[Selector]) -> Expr {
    selectors.iter().fold(whole, |base, selector| match *selector {
        Selector::Field(field) => base.wrap(model[field].ty, |base| ExprKind::Field(base, field)),
        Selector::Index(index) => {
            let element = model.element(base.ty).unwrap_or(TypeId::ERROR);
            let index = Box::new(Expr::integer(index, TypeId::I64, base.span));
            base.wrap(element, |base| ExprKind::Index { base, index, checked: false })
        }
    })
}

//! What the collector of cycles needs of a counted class: a *tracer*, which visits each reference
//! that an instance holds. Only a class that has one is tracked.

use source::Span;

use crate::{
    Body, Call, Callee, Convention, Conversion, Expr, ExprKind, FieldId, Helper, Lifecycle, Model,
    Owner, Parameter, ParameterMode, Path, Routine, RoutineFlags, RoutineId, Signature, Stmt,
    TypeId,
};

/// How the instances of a class that may lie on a cycle are traced.
#[derive(Clone, Copy, Default)]
pub struct Tracing {
    /// A routine of the instance that visits what it holds outside its fields.
    pub items: Option<RoutineId>,
    /// Whether its destructor has to run while its fields are whole.
    pub has_destructor: bool,
}

impl Model {
    /// Has every instance that is made from now on tracked. `own` are its fields, if the class is
    /// still to be defined.
    pub fn add_tracer(&self, class: TypeId, own: &[FieldId], tracing: Tracing) -> Option<Body> {
        let mut body = self.empty_body(self.tracer_routine(class));
        self.structure(class)?.tracer.set(body.routine).ok()?;
        let instance = self.read(body.parameters[0]);
        for field in own.iter().copied().chain(self.all_fields(class)) {
            let place = instance.clone().wrap(self[field].ty, |base| ExprKind::Field(base, field));
            body.statements.extend(self.visits(place));
        }
        body.statements.extend(tracing.items.map(|routine| {
            let (callee, arguments) = (Callee::Direct(routine), vec![instance]);
            let call = Call { callee, receiver: None, arguments, lifecycle: Lifecycle::Plain };
            Stmt::evaluate(Expr::new(ExprKind::Call(Box::new(call)), TypeId::VOID, Span::NONE))
        }));
        let has_destructor = Expr::boolean(tracing.has_destructor, Span::NONE);
        body.statements.push(Stmt::assign(self.read(body.result?), has_destructor));
        Some(body)
    }

    /// Shows the collector each reference in a place.
    pub fn visits(&self, place: Expr) -> Vec<Stmt> {
        if self.is_counted_reference(place.ty) {
            return vec![Stmt::evaluate(self.call_counting(Helper::CountedVisit, vec![place]))];
        }
        let fields = self.is_record(place.ty).then(|| self.all_fields(place.ty));
        let part = |it: FieldId| place.clone().wrap(self[it].ty, |base| ExprKind::Field(base, it));
        fields.into_iter().flatten().flat_map(|field| self.visits(part(field))).collect()
    }

    pub fn tracer_of(&self, class: TypeId) -> Option<RoutineId> {
        self.structure(class)?.tracer.get().copied()
    }

    /// A new instance of the class, which is tracked if the class has a tracer.
    pub(crate) fn tracked(&self, class: TypeId, instance: Expr) -> Expr {
        let Some(tracer) = self.tracer_of(class) else { return instance };
        let tracer = Expr::new(ExprKind::RoutineAddress(tracer), TypeId::POINTER, instance.span);
        let ty = instance.ty;
        self.call_counting(Helper::CountedTrack, vec![instance, tracer])
            .converted(Conversion::Reinterpret, ty)
    }

    fn tracer_routine(&self, class: TypeId) -> RoutineId {
        let instance = Parameter {
            name: self.names.intern("Instance"),
            span: Span::NONE,
            ty: class,
            mode: ParameterMode::Value,
            default: None,
            is_universal: false,
        };
        let signature = Signature {
            parameters: vec![instance],
            result: TypeId::BOOLEAN,
            convention: Convention::Register,
            varargs: false,
        };
        let name = Some(self.names.intern("$trace"));
        let path = Path::new(self[class].path.unit, Owner::Type(class), name, 0);
        let routine = Routine::synthesized(path, Span::NONE, signature, RoutineFlags::empty());
        self.add_routine(self.layer_of(class), routine)
    }
}

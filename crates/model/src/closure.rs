//! Closures, for any language. A closure is an instance of a counted class: its code overrides
//! a virtual method, and its fields hold what it captured. A variable that changes after its
//! capture lives in a [`Cell`], which its routine and all closures over it share. A closure
//! that also keeps its own variables in fields can be resumed: that is a generator.

use std::sync::OnceLock;

use source::Span;

use crate::{
    Body, Conversion, Definition, Dispatch, Expr, ExprKind, Field, FieldId, FieldList, Heritage,
    LayerId, Model, Owner, Path, Receiver, Routine, RoutineFlags, RoutineId, RoutineKind,
    Signature, Stmt, TypeId, Visibility,
};

/// The class of the boxes that hold one shared variable of some type.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub class: TypeId,
    pub value: FieldId,
}

/// The class of one closure, while its code is being checked.
pub struct Closure {
    class: TypeId,
    this: Expr,
    fields: Vec<FieldId>,
    captures: Vec<(FieldId, Expr)>,
}

impl Model {
    /// The abstract method of the class that all closures with one signature descend from.
    /// The bodies of the class's other methods are added to `bodies`.
    pub fn add_closure_type(
        &self,
        layer: LayerId,
        path: Path,
        parent: TypeId,
        signature: Signature,
        bodies: &mut Vec<Body>,
    ) -> RoutineId {
        let unit = path.unit;
        let class = self.add_counted_class(layer, path, self.heritage_of(Some(parent)));
        let invoke = self.add_routine(
            layer,
            Routine {
                path: Path::new(unit, Owner::Type(class), Some(self.names.intern("Invoke")), 0),
                span: Span::NONE,
                kind: RoutineKind::Plain,
                receiver: Receiver::Value(class),
                signature,
                dispatch: Dispatch::Virtual,
                declared_flags: RoutineFlags::ABSTRACT,
                visibility: Visibility::Public,
                message: None,
                implementation: OnceLock::new(),
            },
        );
        let definition = Definition { methods: vec![invoke], ..Definition::default() };
        bodies.extend(self.define_counted_class(class, definition));
        invoke
    }

    pub fn add_cell(&self, layer: LayerId, path: Path, ty: TypeId, bodies: &mut Vec<Body>) -> Cell {
        let class = self.add_counted_class(layer, path, self.heritage_of(self.root_class()));
        let value = self.add_hidden_field(layer, class, "Value", ty);
        let fields = FieldList { fields: vec![value], ..FieldList::default() };
        bodies.extend(self.define_counted_class(class, Definition { fields, ..<_>::default() }));
        Cell { class, value }
    }

    /// The owner may still be in the making.
    pub fn add_hidden_field(
        &self,
        layer: LayerId,
        owner: TypeId,
        name: &str,
        ty: TypeId,
    ) -> FieldId {
        self.add_field(
            layer,
            Field {
                name: self.names.intern(name),
                span: Span::NONE,
                ty,
                owner,
                visibility: Visibility::Private,
                position: OnceLock::new(),
            },
        )
    }

    fn heritage_of(&self, parent: Option<TypeId>) -> Heritage {
        Heritage { parent, ..Heritage::default() }
    }
}

impl Cell {
    /// The variable in the cell that `holder` refers to.
    pub fn place(self, model: &Model, holder: Expr) -> Expr {
        holder.wrap(model[self.value].ty, |cell| ExprKind::Field(cell, self.value))
    }
}

impl Closure {
    /// Starts a closure whose code overrides `invoke`, and the body of that code.
    pub fn open(
        model: &Model,
        layer: LayerId,
        path: Path,
        invoke: RoutineId,
        span: Span,
    ) -> (Closure, Body) {
        let class =
            model.add_counted_class(layer, path, model.heritage_of(model[invoke].owner_type()));
        let body = model.override_method(class, invoke, span);
        let receiver = body.receiver.expect("a method has a receiver");
        let this = Expr::new(ExprKind::Variable(receiver), class, span);
        (Closure { class, this, fields: Vec::new(), captures: Vec::new() }, body)
    }

    pub fn class(&self) -> TypeId {
        self.class
    }

    pub fn fields(&self) -> &[FieldId] {
        &self.fields
    }

    /// The closure itself, as its code sees it.
    pub fn this(&self) -> Expr {
        self.this.clone()
    }

    /// A variable of the code that lasts from one call to the next.
    pub fn keep(&mut self, model: &Model, name: &str, ty: TypeId) -> Expr {
        let field = model.add_hidden_field(model.layer_of(self.class), self.class, name, ty);
        self.fields.push(field);
        self.this().wrap(ty, |this| ExprKind::Field(this, field))
    }

    /// A variable that starts as `value`, which is evaluated where the closure is made.
    pub fn capture(&mut self, model: &Model, name: &str, value: Expr) -> Expr {
        let place = self.keep(model, name, value.ty);
        self.captures.extend(self.fields.last().map(|&field| (field, value)));
        place
    }

    /// Completes the class, whose bodies are added to `bodies`. Returns the statements that
    /// store a new closure in `target`, a counted reference to an ancestor.
    pub fn close(
        self,
        model: &Model,
        code: Body,
        target: Expr,
        bodies: &mut Vec<Body>,
    ) -> Vec<Stmt> {
        let fields = FieldList { fields: self.fields, ..FieldList::default() };
        let definition = Definition { fields, methods: vec![code.routine], ..<_>::default() };
        bodies.extend(model.define_counted_class(self.class, definition));
        bodies.push(code);
        let fresh = model.allocate_counted(self.class, target.span);
        let instance = target.clone().converted(Conversion::Reinterpret, self.class);
        let captures = self.captures.into_iter().map(|(field, value)| {
            let place = instance.clone().wrap(value.ty, |this| ExprKind::Field(this, field));
            Stmt::assign(place, value)
        });
        let fresh = fresh.converted(Conversion::Reinterpret, target.ty);
        std::iter::once(Stmt::assign(target, fresh)).chain(captures).collect()
    }
}

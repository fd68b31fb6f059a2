//! Counted classes. An instance has its reference count in a word before it, which NewInstance
//! adds and FreeInstance removes, so its fields and slots lie as in any other class.
//!
//! A variable of the type [`Model::counted`] owns a reference if what it holds is an instance
//! of a counted class, and borrows it if not.

use std::sync::{Arc, OnceLock};

use source::Span;

use crate::{
    Body, Call, Callee, Code, Comparison, Conversion, Definition, Derived, Dispatch, Expr,
    ExprKind, FieldId, Helper, Heritage, Implementation, Lifecycle, Model, Owner, ParameterMode,
    Path, Receiver, RootMethod, Routine, RoutineFlags, RoutineId, Stmt, StmtKind, Storage,
    StructKind, Structure, Type, TypeId, TypeKind, VarId, Variable,
};

impl Model {
    /// The managed twin of a class type.
    pub fn counted(&self, class: TypeId) -> TypeId {
        self.derive(Derived::Counted(self.original(class)))
    }

    pub fn is_counted_reference(&self, ty: TypeId) -> bool {
        matches!(self[ty].derived, Some(Derived::Counted(_)))
    }

    /// The class of a counted reference; any other type as it is.
    pub fn borrowed(&self, ty: TypeId) -> TypeId {
        match self[ty].derived {
            Some(Derived::Counted(class)) => class,
            _ => ty,
        }
    }

    pub fn is_counted_class(&self, class: TypeId) -> bool {
        self.lineage(class).any(|structure| structure.is_counted)
    }

    /// Whether destroying an instance of exactly this counted class only frees its memory.
    pub fn is_plain_counted_class(&self, class: TypeId) -> bool {
        let Some(root) = self.root_class() else { return false };
        let is_inherited = |it| self.root_slot(class, it) == self.root_slot(root, it);
        let is_generated = |method: RoutineId| self[method].span == Span::NONE;
        !self.all_fields(class).any(|field| self.is_managed(self[field].ty))
            && [RootMethod::Destroy, RootMethod::BeforeDestruction].into_iter().all(is_inherited)
            && self.root_slot(class, RootMethod::FreeInstance).is_some_and(is_generated)
    }

    /// Those of the class and its ancestors, as far as they are defined.
    pub(crate) fn all_fields(&self, class: TypeId) -> impl Iterator<Item = FieldId> {
        let definitions = self.lineage(class).filter_map(|structure| structure.definition.get());
        definitions.flat_map(|definition| definition.fields.flatten())
    }

    /// Starts a counted class, which [`Model::define_counted_class`] completes.
    pub fn add_counted_class(
        &self,
        layer: crate::LayerId,
        path: Path,
        heritage: Heritage,
    ) -> TypeId {
        self.add_type_with(layer, |ty| {
            let mut structure = Structure::new(StructKind::Class, ty);
            structure.is_counted = true;
            structure.heritage = heritage.into();
            Type::new(TypeKind::Struct(Arc::new(structure)), path)
        })
    }

    /// Returns the bodies of the methods that it adds. The ancestors are already defined.
    pub fn define_counted_class(&self, class: TypeId, mut definition: Definition) -> Vec<Body> {
        let mut bodies = Vec::new();
        if self.tracer_of(class).is_some()
            || !self.parent(class).is_some_and(|it| self.is_counted_class(it))
        {
            bodies.extend(self.new_instance(class));
        }
        bodies.extend(self.free_instance(class, &definition.fields.fields));
        definition.methods.extend(bodies.iter().map(|body| body.routine));
        if let Some(structure) = self.structure(class) {
            let _ = structure.definition.set(definition);
        }
        bodies
    }

    /// A zeroed instance that nothing refers to yet, made without the class's NewInstance.
    pub fn allocate_counted(&self, class: TypeId, span: Span) -> Expr {
        let kind = Expr::new(ExprKind::ClassRef(class), self.class_ref_of(class), span);
        let size = Expr::integer(self.layout(class).size.into(), self.size_int(), span);
        let instance = self.call_counting(Helper::CountedAllocate, vec![kind, size]);
        self.tracked(class, instance).converted(Conversion::Reinterpret, self.counted(class))
    }

    /// Declares the override of `inherited` in `class`, and starts its body.
    pub fn override_method(&self, class: TypeId, inherited: RoutineId, span: Span) -> Body {
        let original = &self[inherited];
        let receiver = match original.declared_flags.contains(RoutineFlags::CLASS) {
            true => self.class_ref_of(class),
            false => class,
        };
        let unit = self[class].path.unit;
        let flags = original.declared_flags & RoutineFlags::CLASS;
        let routine = self.add_routine(
            self.layer_of(class),
            Routine {
                path: Path::new(unit, Owner::Type(class), original.path.name, 0),
                span,
                kind: original.kind,
                receiver: Receiver::Value(receiver),
                signature: original.signature.clone(),
                dispatch: Dispatch::Override(inherited),
                declared_flags: flags,
                visibility: original.visibility,
                message: None,
                implementation: Implementation { code: Code::Body, flags, aliases: Vec::new() }
                    .into(),
            },
        );
        self.empty_body(routine)
    }

    /// A body with the variables that the routine's heading implies, and no statements.
    pub fn empty_body(&self, routine: RoutineId) -> Body {
        let declared = &self[routine];
        let receiver = match declared.receiver {
            Receiver::None => None,
            Receiver::Value(ty) => Some((ty, ParameterMode::Value)),
            Receiver::Address(ty) => Some((ty, ParameterMode::Var)),
        };
        let add = |name: &str, ty, storage| self.add_local(routine, name, ty, storage);
        let parameters = declared.signature.parameters.iter();
        let result = declared.signature.result;
        let has_result = result != TypeId::VOID && declared.kind != crate::RoutineKind::Constructor;
        Body {
            routine,
            receiver: receiver.map(|(ty, mode)| add("Self", ty, Storage::Parameter(mode))),
            parameters: parameters
                .map(|each| add(self.text(each.name), each.ty, Storage::Parameter(each.mode)))
                .collect(),
            result: has_result.then(|| add("Result", result, Storage::Result)),
            locals: Vec::new(),
            statements: Vec::new(),
            nested: Vec::new(),
            block: Span::NONE,
            end: declared.span,
        }
    }

    /// A variable of a routine; a temporary if `name` is empty.
    pub fn add_local(&self, routine: RoutineId, name: &str, ty: TypeId, storage: Storage) -> VarId {
        let name = (!name.is_empty()).then(|| self.names.intern(name));
        self.add_variable(
            self.layer_of(routine),
            Variable {
                path: Path::new(self[routine].path.unit, Owner::Routine(routine), name, 0),
                span: self[routine].span,
                ty,
                storage,
                initial: OnceLock::new(),
                aliases: Vec::new(),
            },
        )
    }

    /// The method that fills, in `class`, the slot of one of TObject's.
    fn root_slot(&self, class: TypeId, method: RootMethod) -> Option<RoutineId> {
        let slot = self.slot_of(self.root_method(method)?)?;
        self.slots(class).get(slot).copied()
    }

    fn new_instance(&self, class: TypeId) -> Option<Body> {
        let inherited = self.root_slot(self.parent(class)?, RootMethod::NewInstance)?;
        let mut body = self.override_method(class, inherited, Span::NONE);
        let instance =
            self.call_counting(Helper::CountedNewInstance, vec![self.read(body.receiver?)]);
        body.statements.push(Stmt::assign(self.read(body.result?), self.tracked(class, instance)));
        Some(body)
    }

    /// Releases the fields in line. Only a descendant that inherits it needs CleanupInstance.
    fn free_instance(&self, class: TypeId, own: &[FieldId]) -> Option<Body> {
        let inherited = self.root_slot(self.parent(class)?, RootMethod::FreeInstance)?;
        let mut body = self.override_method(class, inherited, Span::NONE);
        let instance = self.read(body.receiver?);
        let statement = |kind| Stmt::new(kind, Span::NONE);
        let call = |helper| self.call_counting(helper, vec![instance.clone()]);
        let fields = own.iter().copied().chain(self.all_fields(class));
        let releases = fields.filter(|&field| self.is_managed(self[field].ty)).map(|field| {
            let place = instance.clone().wrap(self[field].ty, |base| ExprKind::Field(base, field));
            statement(StmtKind::Finalize(place))
        });
        let kind = self.class_ref_of(class);
        let right = Box::new(Expr::new(ExprKind::ClassRef(class), kind, Span::NONE));
        let actual = instance.clone().wrap(kind, ExprKind::ClassOf);
        let is_exact = actual.wrap(TypeId::BOOLEAN, |left| ExprKind::Compare {
            operator: Comparison::Equal,
            left,
            right,
        });
        body.statements = vec![
            statement(StmtKind::If {
                condition: call(Helper::CountedSurvives),
                then: vec![statement(StmtKind::Exit)],
                otherwise: Vec::new(),
            }),
            statement(StmtKind::If {
                condition: is_exact,
                then: releases.collect(),
                otherwise: vec![Stmt::evaluate(call(Helper::CountedCleanup))],
            }),
            Stmt::evaluate(call(Helper::CountedFree)),
        ];
        Some(body)
    }

    pub(crate) fn read(&self, variable: VarId) -> Expr {
        Expr::new(ExprKind::Variable(variable), self[variable].ty, Span::NONE)
    }

    pub(crate) fn call_counting(&self, helper: Helper, arguments: Vec<Expr>) -> Expr {
        let span = arguments[0].span;
        let Some(routine) = self.helper_routine(helper) else { return Expr::error(span) };
        let signature = &self[routine].signature;
        assert_eq!(arguments.len(), signature.parameters.len(), "the arguments of {helper:?}");
        let arguments = arguments.into_iter().zip(&signature.parameters);
        let call = Call {
            callee: Callee::Direct(routine),
            receiver: None,
            arguments: arguments
                .map(|(value, parameter)| value.converted(Conversion::Reinterpret, parameter.ty))
                .collect(),
            lifecycle: Lifecycle::Plain,
        };
        Expr::new(ExprKind::Call(Box::new(call)), signature.result, span)
    }
}

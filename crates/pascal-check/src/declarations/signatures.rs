//! Parameter lists, results and calling conventions, and when two signatures are the same.

use model::{
    Convention, Derived, Model, Owner, Parameter, ParameterMode, Path, Signature, StringKind,
    SystemType, Type, TypeId, TypeKind, UnitId,
};
use pascal_syntax::{CallingConvention, Switch, ast};
use source::Span;
use target::{Cpu, Target};

use crate::context::Context;
use crate::reporting::Reporter;

/// Whether a type is the same as another in a repeated header, where equal is not enough.
pub(super) fn is_same_type(model: &Model, left: TypeId, right: TypeId) -> bool {
    let is_written_out = |ty: TypeId| model[ty].path.name.is_none();
    let is_instance = |ty: TypeId| !model[ty].path.arguments.is_empty();
    left == right
        || left == TypeId::ERROR
        || right == TypeId::ERROR
        || is_instance(left) && is_instance(right) && are_equal_instances(model, left, right)
        || match (model.kind(left), model.kind(right)) {
            (TypeKind::Procedure(first), TypeKind::Procedure(second)) => {
                is_written_out(left)
                    && is_written_out(right)
                    && is_same_signature(model, &first.signature, &second.signature)
            }
            (
                &TypeKind::OpenArray { element: first, .. },
                &TypeKind::OpenArray { element: second, .. },
            ) => is_instance(first) && is_same_type(model, first, second),
            (TypeKind::String(StringKind::Short(255)), TypeKind::String(StringKind::Open))
            | (TypeKind::String(StringKind::Open), TypeKind::String(StringKind::Short(255))) => {
                true
            }
            _ => false,
        }
}

/// Two units may each declare `TArray<T>`. Their instances for the same arguments count as one.
fn are_equal_instances(model: &Model, left: TypeId, right: TypeId) -> bool {
    let (own, other) = (&model[left].path.arguments, &model[right].path.arguments);
    own.len() == other.len()
        && std::iter::zip(own, other).all(|(&own, &other)| is_same_type(model, own, other))
        && crate::expressions::are_equal(model, left, right)
}

/// The same types of parameters, whatever their modes.
pub(super) fn has_same_parameters(model: &Model, left: &Signature, right: &Signature) -> bool {
    left.parameters.len() == right.parameters.len()
        && std::iter::zip(&left.parameters, &right.parameters)
            .all(|(left, right)| is_same_type(model, left.ty, right.ty))
}

pub(super) fn has_same_modes(left: &Signature, right: &Signature) -> bool {
    left.parameters.iter().map(|it| it.mode).eq(right.parameters.iter().map(|it| it.mode))
}

pub(super) fn is_same_signature(model: &Model, left: &Signature, right: &Signature) -> bool {
    has_same_parameters(model, left, right)
        && has_same_modes(left, right)
        && is_same_type(model, left.result, right.result)
}

impl Context<'_> {
    /// With the default convention. A repeated header's default values add nothing.
    pub fn signature(&mut self, syntax: &ast::Signature, with_defaults: bool) -> Signature {
        let parameters = self.parameters(&syntax.parameters, with_defaults);
        let result = syntax.result.as_ref().map_or(TypeId::VOID, |result| self.result_type(result));
        Signature { parameters, result, convention: Convention::Register, varargs: false }
    }

    fn result_type(&mut self, syntax: &ast::TypeExpr) -> TypeId {
        let ty = self.value_type(syntax);
        match self.model.kind(ty) {
            TypeKind::File(_) => {
                self.reporter.no_type(syntax.span, "a function cannot return a file")
            }
            _ => ty,
        }
    }

    pub fn parameters(&mut self, groups: &[ast::Parameter], with_defaults: bool) -> Vec<Parameter> {
        let mut parameters: Vec<Parameter> = Vec::with_capacity(groups.len());
        for group in groups {
            let mode = match group.mode {
                ast::ParameterMode::Value => ParameterMode::Value,
                ast::ParameterMode::Const => ParameterMode::Const,
                ast::ParameterMode::ConstRef => ParameterMode::ConstRef,
                ast::ParameterMode::Var => ParameterMode::Var,
                ast::ParameterMode::Out => ParameterMode::Out,
            };
            let ty = group.ty.as_ref().map_or(TypeId::VOID, |ty| self.parameter_type(ty, mode));
            super::uncounted::check_parameter(self, group, ty);
            let default = group.default.as_ref().filter(|_| with_defaults);
            let default = default.map(|value| self.default_argument(value, group, ty));
            for &name in &group.names {
                if self.is_pedantic() {
                    check_parameter(
                        self.model,
                        &mut self.reporter,
                        name,
                        &parameters,
                        with_defaults && default.is_none(),
                    );
                }
                let (default, span) = (default.clone(), name.span);
                let is_universal = group.is_univ;
                parameters.push(Parameter {
                    name: name.spelling,
                    span,
                    ty,
                    mode,
                    default,
                    is_universal,
                });
            }
        }
        parameters
    }

    fn parameter_type(&mut self, syntax: &ast::TypeExpr, mode: ParameterMode) -> TypeId {
        let ty = match &syntax.kind {
            ast::TypeKind::ArrayOfConst => return self.array_of_const(syntax.span),
            ast::TypeKind::Array { indices, element, .. } if indices.is_empty() => {
                let element = self.value_type(element);
                return self.model.derive(Derived::OpenArray(element));
            }
            _ => self.value_type(syntax),
        };
        match self.model.kind(ty) {
            TypeKind::String(StringKind::Short(255))
                if mode.is_variable() && syntax.switches.has(Switch::OPEN_STRINGS) =>
            {
                TypeId::OPEN_STRING
            }
            TypeKind::String(StringKind::Open) if mode == ParameterMode::Value => {
                TypeId::SHORT_STRING
            }
            TypeKind::File(_) if !mode.is_variable() => {
                self.reporter.no_type(syntax.span, "a file can only be passed as a `var` parameter")
            }
            _ => ty,
        }
    }

    fn array_of_const(&mut self, span: Span) -> TypeId {
        let element = self.system_type(SystemType::TVarRec, span);
        *self.checker.memory.array_of_const.get_or_init(|| {
            let name = self.model.names.intern("{array of const}");
            let path = Path::new(UnitId::SYSTEM, Owner::Unit(UnitId::SYSTEM), Some(name), 0);
            self.model.add_type(
                model::LayerId::BASE,
                Type::new(TypeKind::OpenArray { element, of_const: true }, path),
            )
        })
    }

    pub(super) fn default_argument(
        &mut self,
        syntax: &ast::Expr,
        group: &ast::Parameter,
        ty: TypeId,
    ) -> model::Expr {
        if group.names.len() > 1 {
            return self
                .reporter
                .invalid(syntax.span, "only one parameter at a time can have a default value");
        }
        if matches!(group.mode, ast::ParameterMode::Var | ast::ParameterMode::Out)
            || ty == TypeId::VOID
        {
            return self
                .reporter
                .invalid(syntax.span, "a variable parameter cannot have a default value");
        }
        let is_structured = matches!(
            self.model.kind(ty),
            TypeKind::Array(_) | TypeKind::OpenArray { .. } | TypeKind::Variant { .. }
        );
        if is_structured || self.model.is_record(ty) {
            let message = format!(
                "a parameter of the type {} cannot have a default value",
                self.model.quoted(ty)
            );
            return self.reporter.invalid(syntax.span, message);
        }
        let is_empty_array = matches!(self.model.kind(ty), TypeKind::DynArray(_))
            && matches!(&syntax.kind, ast::ExprKind::Brackets(items) if items.is_empty());
        let value = match is_empty_array {
            true => self.constant(&ast::Expr { kind: ast::ExprKind::Nil, ..syntax.clone() }),
            false => self.constant(syntax),
        };
        self.coerce(value, ty)
    }

    pub fn apply_convention(
        &mut self,
        signature: &mut Signature,
        directives: &ast::RoutineDirectives,
        span: Span,
    ) {
        signature.varargs = directives.flags.contains(ast::RoutineFlags::VARARGS);
        let written = directives.convention.unwrap_or(self.switches.calling_convention);
        signature.convention = convention_on(self.model.target, written);
        if written == CallingConvention::MwPascal {
            let constants =
                signature.parameters.iter_mut().filter(|it| it.mode == ParameterMode::Const);
            for record in constants.filter(|it| self.model.is_record(it.ty)) {
                record.mode = ParameterMode::ConstRef;
            }
        }
        // Under C's convention, a final `array of const` stands for `...`.
        let last = signature.parameters.last().map(|parameter| parameter.ty);
        if signature.convention.is_c()
            && last.is_some()
            && last.as_ref() == self.checker.memory.array_of_const.get()
        {
            signature.parameters.pop();
            signature.varargs = true;
        }
        let takes_any = |it: &Parameter| Some(&it.ty) == self.checker.memory.array_of_const.get();
        if signature.convention.is_c()
            && directives.linkage.external.is_some()
            && signature.parameters.iter().any(takes_any)
        {
            self.reporter.error(span, "C's `array of const` must be the last parameter");
        }
        if signature.varargs && signature.convention == Convention::Register {
            self.reporter.error(span, "`varargs` needs C's calling convention");
        }
    }
}

/// A convention that the target lacks stands for the nearest that it has.
fn convention_on(target: &Target, written: CallingConvention) -> Convention {
    use CallingConvention as Written;
    let is_microsoft = target.convention == target::Convention::Microsoft;
    match written {
        Written::StdCall => Convention::Stdcall,
        Written::SafeCall => Convention::Safecall,
        Written::Pascal => Convention::Pascal,
        Written::WinApi if target.is_windows() => Convention::Stdcall,
        Written::Microsoft if target.cpu == Cpu::X86_64 => Convention::Microsoft,
        Written::MicrosoftCdecl if target.cpu == Cpu::X86_64 => Convention::MicrosoftCdecl,
        Written::SystemV if is_microsoft => Convention::SystemV,
        Written::SystemVCdecl if is_microsoft => Convention::SystemVCdecl,
        Written::VectorCall if is_microsoft => Convention::VectorCall,
        Written::Register | Written::OldFpcCall => Convention::Register,
        Written::Microsoft | Written::SystemV | Written::VectorCall => Convention::Register,
        Written::Cdecl | Written::CppDecl | Written::MwPascal => Convention::Cdecl,
        Written::WinApi | Written::MicrosoftCdecl | Written::SystemVCdecl => Convention::Cdecl,
        Written::SoftFloat | Written::HardFloat => Convention::Cdecl,
    }
}

fn check_parameter(
    model: &Model,
    reporter: &mut Reporter,
    name: ast::Ident,
    earlier: &[Parameter],
    lacks_default: bool,
) {
    let names = &model.names;
    if let Some(first) =
        earlier.iter().find(|it| names.fold(it.name) == name.name && !name.is_missing())
    {
        reporter.duplicate(name, first.span);
    }
    if lacks_default && earlier.last().is_some_and(|last| last.default.is_some()) {
        reporter.error(name.span, "a parameter after one with a default value needs one too");
    }
}

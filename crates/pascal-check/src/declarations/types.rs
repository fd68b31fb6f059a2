//! Type declarations, and the types that type expressions stand for.

use std::sync::Arc;

use model::{
    Derived, FileKind, Model, Path, ProcedureContext, ProcedureType, StringKind, StructKind,
    Symbol, Type, TypeId, TypeKind,
};
use pascal_syntax::ast;
use source::Span;

use crate::closures::{define_reference, new_reference};
use crate::context::Context;
use crate::warnings::hints;

impl Context<'_> {
    pub(super) fn declare_type(&mut self, declaration: &Arc<ast::TypeDecl>) {
        self.switches = declaration.switches;
        let name = declaration.name;
        self.record_hints(name, declaration.hints);
        if !declaration.type_parameters.is_empty() {
            return self.declare_generic_type(declaration);
        }
        let ty = match &declaration.ty.kind {
            ast::TypeKind::Forward(kind) => self.declare_forward_type(name, *kind),
            ast::TypeKind::Structure(syntax) => {
                self.declare_structure(name, syntax, &declaration.ty)
            }
            ast::TypeKind::Procedural(syntax) if syntax.kind == ast::ProceduralKind::Reference => {
                let ty = new_reference(self, self.env.path(name));
                self.enter(name, Symbol::Type(ty));
                define_reference(self, ty, syntax, declaration.ty.span);
                ty
            }
            _ => {
                let path = self.env.path(name);
                let ty = self.defining(&[name], |cx| cx.build_type(&declaration.ty, Some(path)));
                hints::heed_type(self, &declaration.ty);
                let is_helper = self.model.struct_kind(ty) == Some(StructKind::Helper);
                if is_helper {
                    self.reporter.error(declaration.ty.span, "a helper cannot be used as a type");
                }
                self.enter(name, Symbol::Type(ty));
                ty
            }
        };
        super::attributes::attach_to_type(self, declaration, ty);
    }

    /// Runs `check` on the type of a declaration. The new names already hide those of outer
    /// scopes, so `type Word = Word` is an error.
    pub(super) fn defining<T>(
        &mut self,
        names: &[ast::Ident],
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if !self.is_pedantic() || self.env.declaring_type().is_some() {
            return check(self);
        }
        self.declaring.unfinished.extend(names.iter().map(|name| name.name));
        let result = check(self);
        self.declaring.unfinished.clear();
        result
    }

    pub fn resolve_type(&mut self, syntax: &ast::TypeExpr) -> TypeId {
        self.build_type(syntax, None)
    }

    /// A new type gets `path`, or is anonymous.
    pub fn build_type(&mut self, syntax: &ast::TypeExpr, path: Option<Path>) -> TypeId {
        let ty = self.under(syntax.switches, |cx| cx.type_of_kind(syntax, path));
        self.depend_on(&Symbol::Type(ty));
        ty
    }

    fn type_of_kind(&mut self, syntax: &ast::TypeExpr, path: Option<Path>) -> TypeId {
        use ast::TypeKind as Syntax;
        let span = syntax.span;
        match &syntax.kind {
            Syntax::Named(name) => self.named_type(name),
            Syntax::Distinct(original) => self.distinct_type(original, path),
            Syntax::CodePageString { base, code_page } => {
                self.code_page_string(base, code_page, path)
            }
            Syntax::TypeOf(_) => {
                self.reporter.no_type(span, "expected a type; Free Pascal has no `type of`")
            }
            Syntax::Subrange { low, high } => self.subrange(low, high, path),
            Syntax::Enum(items) => self.enumeration(items, path),
            Syntax::String { length: None } => self.dialect().string_type(),
            Syntax::String { length: Some(length) } => self.short_string(length, path),
            Syntax::Pointer(target) => self.pointer_type(target, path),
            Syntax::ClassOf(class) => self.class_reference_type(class, path),
            Syntax::Array { packing, indices, element } => {
                self.array_type(*packing, indices, element, path)
            }
            Syntax::ArrayOfConst => {
                self.reporter.no_type(span, "only a parameter can be an `array of const`")
            }
            Syntax::Set { element, .. } => self.set_type(element, path),
            Syntax::File(None) => TypeId::FILE,
            Syntax::File(Some(element)) => self.file_type(element, path),
            Syntax::Procedural(procedural) => self.procedural_type(procedural, span, path),
            Syntax::Forward(_) => {
                self.reporter.no_type(span, "this type cannot be declared forward")
            }
            Syntax::Structure(structure) => self.anonymous_structure(structure, syntax, path),
            Syntax::Constant(_) => self.reporter.no_type(span, "expected a type, found a constant"),
            Syntax::Error => TypeId::ERROR,
        }
    }

    pub(super) fn new_type(&self, kind: TypeKind, path: Option<Path>) -> TypeId {
        self.model
            .add_type(self.layer, Type::new(kind, path.unwrap_or_else(|| self.anonymous_path())))
    }

    /// The type of a parameter, a result or a property.
    pub(super) fn value_type(&mut self, syntax: &ast::TypeExpr) -> TypeId {
        let ty = self.resolve_type(syntax);
        match self.model.struct_kind(ty) {
            Some(StructKind::Helper) => {
                self.reporter.no_type(syntax.span, "a helper cannot be used as a type")
            }
            _ => ty,
        }
    }

    /// The type of something that holds the value itself, and so cannot be within it.
    pub fn stored_type(&mut self, syntax: &ast::TypeExpr) -> TypeId {
        let ty = self.value_type(syntax);
        hints::heed_type(self, syntax);
        let mut held = ty;
        while let Some(array) = self.model.array(held) {
            held = array.element;
        }
        // An instance may hold a record that is still open, as long as that does not hold it.
        let is_open = self.model.is_record(held)
            && self
                .env
                .types()
                .any(|outer| holds_unfinished(self.model, held, outer, &mut Vec::new()));
        if is_open && self.env.routines().next().is_none_or(|_| !self.model.is_complete(held)) {
            let message = format!("{} is not completely defined yet", self.model.quoted(held));
            self.reporter.certain_error(syntax.span, message);
            return TypeId::ERROR;
        }
        ty
    }

    fn distinct_type(&mut self, original: &ast::TypeExpr, path: Option<Path>) -> TypeId {
        if !matches!(
            original.kind,
            ast::TypeKind::Named(_) | ast::TypeKind::String { length: None }
        ) {
            return self.build_type(original, path);
        }
        let ty = self.resolve_type(original);
        if self.model.is_unknown(ty) {
            return ty;
        }
        if let Some(kind) = self
            .model
            .struct_kind(ty)
            .filter(|it| !matches!(it, StructKind::Record | StructKind::Helper))
            && self.model.is_complete(ty)
            && !self.model.is_function_reference(ty)
        {
            return self.empty_descendant(kind, original, path);
        }
        let copy = self.copy_type(ty, self.model.kind(ty).clone(), path);
        self.share_forward_reference(ty, copy);
        copy
    }

    /// A copy of a class, an object or an interface is a child that adds nothing.
    fn empty_descendant(
        &mut self,
        kind: StructKind,
        parent: &ast::TypeExpr,
        path: Option<Path>,
    ) -> TypeId {
        let ty = self.new_structure(kind, path.unwrap_or_else(|| self.anonymous_path()));
        let syntax = ast::Structure {
            kind: ast::StructureKind::Class,
            packing: ast::Packing::Unpacked,
            is_abstract: false,
            is_sealed: false,
            ancestors: vec![parent.clone()],
            helped: None,
            guid: None,
            body: Span::NONE,
            members: Vec::new(),
            end_switches: parent.switches,
            alignment: None,
        };
        self.define_structure(ty, &syntax, parent);
        ty
    }

    fn copy_type(&self, original: TypeId, kind: TypeKind, path: Option<Path>) -> TypeId {
        let mut copy = Type::new(kind, path.unwrap_or_else(|| self.anonymous_path()));
        copy.copy_of = Some(original);
        self.model.add_type(self.layer, copy)
    }

    fn code_page_string(
        &mut self,
        base: &ast::TypeExpr,
        page: &ast::Expr,
        path: Option<Path>,
    ) -> TypeId {
        let ty = self.resolve_type(base);
        let is_ansi = matches!(self.model.string(ty), Some(StringKind::Ansi(_)));
        if !self.reporter.require_kind(ty, is_ansi, "`AnsiString`", base.span) {
            return TypeId::ERROR;
        }
        match self.constant_integer(page).map(u16::try_from) {
            Some(Ok(page)) => self.copy_type(ty, TypeKind::String(StringKind::Ansi(page)), path),
            Some(Err(_)) => {
                self.reporter.no_type(page.span, "a code page is a number from 0 to 65535")
            }
            None => TypeId::ERROR,
        }
    }

    fn short_string(&mut self, length: &ast::Expr, path: Option<Path>) -> TypeId {
        match (self.constant_integer(length).map(u8::try_from), path) {
            (Some(Ok(length @ 1..)), None) => self.model.derive(Derived::ShortString(length)),
            (Some(Ok(length @ 1..)), path) => {
                self.new_type(TypeKind::String(StringKind::Short(length)), path)
            }
            (Some(_), _) => {
                self.reporter.no_type(length.span, "a string's length must be from 1 to 255")
            }
            (None, _) => TypeId::ERROR,
        }
    }

    fn file_type(&mut self, syntax: &ast::TypeExpr, path: Option<Path>) -> TypeId {
        let element = self.value_type(syntax);
        if self.model.is_managed(element) {
            self.reporter
                .error(syntax.span, "a file cannot hold values of a reference-counted type");
        }
        self.new_type(TypeKind::File(FileKind::Typed(element)), path)
    }

    fn procedural_type(
        &mut self,
        syntax: &ast::ProceduralType,
        span: Span,
        path: Option<Path>,
    ) -> TypeId {
        let context = match syntax.kind {
            ast::ProceduralKind::Plain => ProcedureContext::None,
            ast::ProceduralKind::OfObject => ProcedureContext::Method,
            ast::ProceduralKind::Nested => ProcedureContext::Nested,
            ast::ProceduralKind::Reference => {
                let ty = new_reference(self, path.unwrap_or_else(|| self.anonymous_path()));
                define_reference(self, ty, syntax, span);
                return ty;
            }
        };
        super::attributes::check_parameters(self, &syntax.signature.parameters);
        let mut signature = self.signature(&syntax.signature, true);
        self.apply_convention(&mut signature, &syntax.directives, span);
        self.new_type(TypeKind::Procedure(Arc::new(ProcedureType { signature, context })), path)
    }
}

/// Whether a value of `ty` contains one of the unfinished type `inner`.
fn holds_unfinished(model: &Model, ty: TypeId, inner: TypeId, seen: &mut Vec<TypeId>) -> bool {
    if let Some(array) = model.array(ty) {
        return holds_unfinished(model, array.element, inner, seen);
    }
    if !model.is_record(ty) || seen.contains(&ty) || model.is_complete(ty) {
        return false;
    }
    seen.push(ty);
    model.lineage(ty).any(|structure| {
        let fields = structure.definition.get().map(|it| it.fields.flatten()).unwrap_or_default();
        structure.ty == inner
            || fields.iter().any(|&it| holds_unfinished(model, model[it].ty, inner, seen))
    })
}

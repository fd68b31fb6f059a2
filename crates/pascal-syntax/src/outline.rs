//! What a declaration declares, at every depth, as an editor lists it.

use source::Span;
use source::index::{Category, Declared, Wording};

use crate::ast::*;

/// Adds to a list the entries that stand in one parent.
pub struct Outliner<'a> {
    entries: &'a mut Vec<Declared>,
    parent: Span,
    is_in_type: bool,
}

impl<'a> Outliner<'a> {
    pub fn new(entries: &'a mut Vec<Declared>, parent: Span) -> Self {
        Outliner { entries, parent, is_in_type: false }
    }

    pub fn declaration(&mut self, declaration: &Declaration) {
        match declaration {
            Declaration::Labels(labels) => labels.iter().for_each(|label| {
                self.add(*label, label.span, Category::Label, Wording::Quote(label.span));
            }),
            Declaration::Const(constant) => self.constant(constant),
            Declaration::Type(declaration) => self.named_type(declaration),
            Declaration::Var(variables) => self.variables(variables),
            Declaration::Routine(routine) => self.routine(routine),
            Declaration::Property(property) => self.property(property),
            Declaration::EndOfTypes | Declaration::Exports(_) => {}
        }
    }

    /// Its parameters and locals count as those of the routine around it.
    pub fn anonymous_routine(&mut self, routine: &RoutineDecl) {
        self.parameters(&routine.signature.parameters);
        routine.body.iter().flat_map(|body| &body.locals).for_each(|it| self.declaration(it));
    }

    /// Gives the outliner for what stands in it.
    fn add(
        &mut self,
        name: Ident,
        whole: Span,
        category: Category,
        wording: Wording,
    ) -> Outliner<'_> {
        if !name.is_missing() {
            let (name, whole, parent) = (name.span, name.span.to(whole), self.parent);
            self.entries.push(Declared { name, whole, parent, category, wording });
        }
        Outliner::new(self.entries, name.span)
    }

    fn constant(&mut self, constant: &ConstDecl) {
        let wording = Wording::Quote(constant.span);
        let mut inner = self.add(constant.name, constant.span, Category::Constant, wording);
        constant.ty.iter().for_each(|ty| inner.parts(ty));
    }

    fn variables(&mut self, variables: &VarDecl) {
        let (category, keyword) = match (self.is_in_type, variables.kind) {
            (true, VarKind::Plain) => (Category::Field, ""),
            (true, _) => (Category::Field, "class var"),
            (false, VarKind::Thread) => (Category::Variable, "threadvar"),
            (false, _) => (Category::Variable, "var"),
        };
        for (index, &name) in variables.names.iter().enumerate() {
            let wording = Wording::Typed(keyword, variables.ty.span);
            let mut inner = self.add(name, variables.span.to(variables.ty.span), category, wording);
            if index == 0 {
                inner.parts(&variables.ty);
            }
        }
    }

    fn named_type(&mut self, declaration: &TypeDecl) {
        let category = match &declaration.ty.kind {
            TypeKind::Structure(structure) => category_of(structure.kind),
            TypeKind::Forward(kind) => category_of(*kind),
            TypeKind::Enum(_) => Category::Enumeration,
            _ => Category::Type,
        };
        // A record is shown with its fields, and any other structure without its members.
        let shown = match &declaration.ty.kind {
            TypeKind::Structure(structure) if category != Category::Record => {
                declaration.name.span.to(Span { end: structure.body.start, ..structure.body })
            }
            _ => declaration.span,
        };
        let mut inner =
            self.add(declaration.name, declaration.span, category, Wording::Quote(shown));
        inner.type_parameters(&declaration.type_parameters);
        inner.parts(&declaration.ty);
    }

    fn type_parameters(&mut self, parameters: &[TypeParameter]) {
        for TypeParameter { name, constraints } in parameters {
            let whole = constraints.iter().fold(name.span, |whole, constraint| match constraint {
                Constraint::Type(ty) | Constraint::Constant(ty) => whole.to(ty.span),
                _ => whole,
            });
            self.add(*name, whole, Category::TypeParameter, Wording::Quote(whole));
        }
    }

    /// The items, members and parameters that a type declares.
    fn parts(&mut self, ty: &TypeExpr) {
        match &ty.kind {
            TypeKind::Enum(items) => items.iter().for_each(|EnumItem { name, value }| {
                let whole = value.iter().fold(name.span, |whole, value| whole.to(value.span));
                self.add(*name, whole, Category::Item, Wording::Quote(whole));
            }),
            TypeKind::Structure(structure) => self.members(&structure.members),
            TypeKind::Procedural(procedural) => self.parameters(&procedural.signature.parameters),
            TypeKind::Array { indices, element, .. } => {
                indices.iter().chain([&**element]).for_each(|part| self.parts(part));
            }
            TypeKind::Distinct(inner)
            | TypeKind::Set { element: inner, .. }
            | TypeKind::File(Some(inner)) => self.parts(inner),
            _ => {}
        }
    }

    fn members(&mut self, members: &[Member]) {
        self.is_in_type = true;
        for member in members {
            match &member.kind {
                MemberKind::Field(fields) => self.variables(fields),
                MemberKind::Const(constant) => self.constant(constant),
                MemberKind::Type(declaration) => self.named_type(declaration),
                MemberKind::Method(method) => self.routine(method),
                MemberKind::Property(property) => self.property(property),
                MemberKind::Variants(part) => self.variants(part),
                MemberKind::EndOfTypes | MemberKind::Resolution(_) => {}
            }
        }
    }

    fn variants(&mut self, part: &VariantPart) {
        let ty = part.tag_type.span;
        part.tag
            .into_iter()
            .for_each(|tag| _ = self.add(tag, ty, Category::Field, Wording::Typed("", ty)));
        self.parts(&part.tag_type);
        part.variants.iter().for_each(|variant| self.members(&variant.members));
    }

    fn property(&mut self, property: &PropertyDecl) {
        let wording = Wording::Quote(property.span);
        self.add(property.name, property.span, Category::Property, wording)
            .parameters(&property.parameters);
    }

    fn routine(&mut self, routine: &RoutineDecl) {
        let category = match routine.kind {
            RoutineKind::Operator(_) => Category::Operator,
            RoutineKind::Constructor => Category::Constructor,
            _ if self.is_in_type || !routine.owner.is_empty() => Category::Method,
            _ => Category::Routine,
        };
        let whole = routine.body.iter().fold(routine.span, |whole, body| whole.to(body.end));
        let mut inner = self.add(routine.name, whole, category, Wording::Quote(routine.span));
        inner.type_parameters(&routine.type_parameters);
        inner.parameters(&routine.signature.parameters);
        if let Some((name, ty)) = routine.result_name.zip(routine.signature.result.as_ref()) {
            inner.add(name, ty.span, Category::Variable, Wording::Typed("", ty.span));
        }
        routine.body.iter().flat_map(|body| &body.locals).for_each(|it| inner.declaration(it));
    }

    fn parameters(&mut self, parameters: &[Parameter]) {
        for Parameter { mode, names, ty, default, .. } in parameters {
            let keyword = match mode {
                ParameterMode::Value => "",
                ParameterMode::Const => "const",
                ParameterMode::ConstRef => "constref",
                ParameterMode::Var => "var",
                ParameterMode::Out => "out",
            };
            let rest = ty.iter().map(|it| it.span).chain(default.iter().map(|it| it.span));
            let rest = rest.fold(Span::NONE, Span::to);
            for &name in names {
                let mut inner =
                    self.add(name, rest, Category::Parameter, Wording::Typed(keyword, rest));
                ty.iter().for_each(|ty| inner.parts(ty));
            }
        }
    }
}

fn category_of(kind: StructureKind) -> Category {
    match kind {
        StructureKind::Record => Category::Record,
        StructureKind::Interface | StructureKind::DispInterface => Category::Interface,
        _ => Category::Class,
    }
}

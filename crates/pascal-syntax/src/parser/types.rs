//! Type expressions.

use super::Grammar;
use super::expressions::Precedence;
use crate::ast::*;
use crate::token::Kind;
use crate::{Mode, ModeSwitches};

/// The procedural type at the end of a type, to which directives after the `;` belong.
pub(super) fn procedural_part(ty: &mut TypeExpr) -> Option<&mut ProceduralType> {
    match &mut ty.kind {
        TypeKind::Procedural(procedural) => Some(procedural),
        TypeKind::Array { element: inner, .. } | TypeKind::Distinct(inner) => {
            procedural_part(inner)
        }
        _ => None,
    }
}

pub(super) fn named(path: Expr) -> TypeExpr {
    let (span, switches) = (path.span, *path.switches);
    let kind = match path.kind {
        ExprKind::Error => TypeKind::Error,
        ExprKind::StringKeyword => TypeKind::String { length: None },
        _ => TypeKind::Named(Box::new(path)),
    };
    TypeExpr { kind, span, switches }
}

impl Grammar<'_, '_> {
    pub(super) fn type_node(&mut self, rule: impl FnOnce(&mut Self) -> TypeKind) -> TypeExpr {
        let (start, switches) = (self.token.span, self.token.switches);
        if self.is_cut_off("a type", Self::at_field_or_header) {
            return TypeExpr { kind: TypeKind::Error, span: self.previous_span, switches };
        }
        let kind = self.nested(rule);
        if let TypeKind::Named(path) = &kind
            && let ExprKind::Name(name) = path.kind
            && matches!(self.scanner.names.text(name.name), "variant" | "olevariant")
        {
            self.scanner.settings.names_variant = true;
        }
        TypeExpr { kind, span: self.span_from(start), switches }
    }

    /// The right side of a type declaration, which may also be `type T`.
    pub(super) fn declared_type(&mut self) -> TypeExpr {
        if !self.at(Kind::Type) {
            return self.any_type();
        }
        self.type_node(|this| {
            this.bump();
            if this.at_helper() {
                return this.structure(StructureKind::TypeHelper, Packing::Unpacked);
            }
            if this.eat(Kind::Of) {
                return TypeKind::TypeOf(Box::new(this.whole_expression()));
            }
            if !matches!(this.token.kind, Kind::Identifier | Kind::String)
                || this.at_reference_type()
            {
                return TypeKind::Distinct(Box::new(this.any_type()));
            }
            let base = Box::new(this.type_name());
            if !this.eat(Kind::OpenParen) {
                return TypeKind::Distinct(base);
            }
            let code_page = Box::new(this.whole_expression());
            this.close(Kind::CloseParen);
            TypeKind::CodePageString { base, code_page }
        })
    }

    pub(super) fn any_type(&mut self) -> TypeExpr {
        if self.at_reference_type() {
            return self.type_node(Self::reference_type);
        }
        self.type_node(|this| match this.token.kind {
            Kind::Caret => {
                this.bump();
                let target =
                    if this.at(Kind::Caret) { this.any_type() } else { this.signature_type() };
                TypeKind::Pointer(Box::new(target))
            }
            Kind::OpenParen => this.enumeration(),
            Kind::String => this.string_type(),
            Kind::Procedure | Kind::Function => this.procedural_type(),
            Kind::Packed => this.packed_type(Packing::Packed),
            Kind::BitPacked => this.packed_type(Packing::BitPacked),
            _ => this.packable_type(Packing::Unpacked),
        })
    }

    fn packed_type(&mut self, packing: Packing) -> TypeKind {
        use Kind::*;
        self.bump();
        if !matches!(self.token.kind, Array | Set | File | Record | Object | Class) {
            self.expected("`array`, `record` or `set`");
        }
        self.packable_type(packing)
    }

    fn packable_type(&mut self, packing: Packing) -> TypeKind {
        let structure = match self.token.kind {
            Kind::Array => return self.array_type(packing),
            Kind::Set => {
                self.bump();
                self.expect(Kind::Of);
                return TypeKind::Set { packing, element: Box::new(self.any_type()) };
            }
            Kind::File => {
                self.bump();
                return TypeKind::File(self.after(Kind::Of, Self::any_type).map(Box::new));
            }
            Kind::Record => StructureKind::Record,
            Kind::Object if self.scanner.settings.mode == Mode::MacPas => StructureKind::Class,
            Kind::Object => StructureKind::Object,
            Kind::Class => StructureKind::Class,
            Kind::Interface => StructureKind::Interface,
            Kind::DispInterface => StructureKind::DispInterface,
            _ => return self.name_or_subrange(),
        };
        self.bump();
        if structure == StructureKind::Class && self.eat(Kind::Of) {
            return TypeKind::ClassOf(Box::new(self.type_name()));
        }
        self.structure(structure, packing)
    }

    /// `T`, or `Low(T)..Last - 1`. A bound stops before `=`, which starts an initial value.
    fn name_or_subrange(&mut self) -> TypeKind {
        if let Some(message) = self.foreign_type() {
            self.refuse(self.token.span, message);
            self.skip_until(|kind| kind == Kind::Semicolon);
            return TypeKind::Error;
        }
        self.operators = 0;
        let low = if self.at(Kind::Identifier) {
            let path = self.type_path();
            if !self.at(Kind::DotDot) && !self.at(Kind::OpenParen) && !self.at_arithmetic() {
                return named(path).kind;
            }
            let operand = self.selectors(path);
            self.operations(operand, Precedence::Additive)
        } else if self.at_expression() {
            self.binary(Precedence::Additive)
        } else {
            self.expected("a type");
            return TypeKind::Error;
        };
        if !self.expect(Kind::DotDot) || self.is_cut_off("a bound", Self::at_field_or_header) {
            return TypeKind::Error;
        }
        TypeKind::Subrange { low: Box::new(low), high: Box::new(self.binary(Precedence::Additive)) }
    }

    /// Why a type that starts here belongs to another mode or compiler.
    fn foreign_type(&mut self) -> Option<&'static str> {
        let word = self.token.word;
        match word {
            Kind::Class if !self.next_is(&[Kind::Semicolon, Kind::CloseParen, Kind::DotDot]) => {
                Some("classes need `{$mode objfpc}` or `{$mode delphi}`")
            }
            _ => None,
        }
    }

    /// A type where only its name may stand: `T`, `Unit.T<A>`, `string` or `file`.
    pub(super) fn type_name(&mut self) -> TypeExpr {
        self.type_node(|this| match this.token.kind {
            Kind::String => this.string_type(),
            Kind::File => {
                this.bump();
                TypeKind::File(None)
            }
            Kind::Identifier => named(this.type_path()).kind,
            _ => {
                this.expected("the name of a type");
                TypeKind::Error
            }
        })
    }

    /// The type of a parameter, a result or a property, or a generic's argument.
    pub(super) fn signature_type(&mut self) -> TypeExpr {
        let ty = self.type_name();
        if matches!(ty.kind, TypeKind::String { length: Some(_) }) {
            self.refuse(ty.span, "a string with a length needs a type declaration to be used here");
        }
        ty
    }

    /// `string` or `string[20]`
    fn string_type(&mut self) -> TypeKind {
        self.bump();
        let length = self.after(Kind::OpenBracket, Self::whole_expression).map(Box::new);
        if length.is_some() {
            self.close(Kind::CloseBracket);
        }
        TypeKind::String { length }
    }

    /// `(A, B = 5, C := 7)`
    fn enumeration(&mut self) -> TypeKind {
        self.bump();
        let items = self.list(Kind::Comma, |this| {
            let name = if this.is_cut_off("a name", |_| false) {
                this.missing_ident()
            } else {
                this.ident()
            };
            let mode = this.scanner.settings.mode;
            let has_value = mode != Mode::Tp
                && (this.eat(Kind::Equal) || !mode.is_delphi() && this.eat(Kind::Assign));
            EnumItem { name, value: has_value.then(|| this.whole_expression()) }
        });
        self.close(Kind::CloseParen);
        TypeKind::Enum(items)
    }

    /// `array[1..3, Boolean] of T` or `array of T`
    fn array_type(&mut self, packing: Packing) -> TypeKind {
        self.bump();
        let mut indices = Vec::new();
        if self.eat(Kind::OpenBracket) {
            indices = self.list(Kind::Comma, Self::index_type);
            self.close(Kind::CloseBracket);
        } else if packing == Packing::BitPacked {
            self.refuse(self.previous_span, "a dynamic array cannot be bit-packed");
        }
        self.expect(Kind::Of);
        TypeKind::Array { packing, indices, element: Box::new(self.any_type()) }
    }

    /// Here `(` and `^` may also start a bound, as in `(N - 1)..N` and `^A..^Z`.
    fn index_type(&mut self) -> TypeExpr {
        let is_enumeration = self.at(Kind::OpenParen)
            && self.next_is(&[Kind::Identifier])
            && match self.peek(2).kind {
                Kind::CloseParen => matches!(self.peek(3).kind, Kind::Comma | Kind::CloseBracket),
                kind => matches!(kind, Kind::Comma | Kind::Equal | Kind::Assign),
            };
        self.type_node(if is_enumeration { Self::enumeration } else { Self::name_or_subrange })
    }

    /// The mode switch reserves the word here. Delphi mode does not, as older programs may use it.
    fn at_reference_type(&mut self) -> bool {
        let is_reserved =
            self.has(ModeSwitches::FUNCTIONREFERENCES) && !self.scanner.settings.mode.is_delphi();
        self.at_word(Kind::Reference) && (is_reserved || self.next_is(&[Kind::To]))
    }

    /// `reference to function(X: T): R`
    fn reference_type(&mut self) -> TypeKind {
        self.require(ModeSwitches::FUNCTIONREFERENCES, "function references");
        self.bump();
        self.expect(Kind::To);
        if !matches!(self.token.kind, Kind::Procedure | Kind::Function) {
            self.expected("`procedure` or `function`");
            return TypeKind::Error;
        }
        let mut ty = self.procedural_type();
        if let TypeKind::Procedural(procedural) = &mut ty
            && std::mem::replace(&mut procedural.kind, ProceduralKind::Reference)
                != ProceduralKind::Plain
        {
            self.refuse(
                self.previous_span,
                "a function reference takes any kind of routine; leave this out",
            );
        }
        ty
    }

    /// `function(X: T): R of object`, with the directives that come before a `;`.
    fn procedural_type(&mut self) -> TypeKind {
        let is_function = self.at(Kind::Function);
        self.bump();
        let signature = self.full_signature(is_function);
        let mut directives = RoutineDirectives::default();
        let mut kind = ProceduralKind::Plain;
        if self.eat(Kind::Of) {
            self.expect(Kind::Object);
            kind = ProceduralKind::OfObject;
        } else if self.eat_word(Kind::Is) {
            self.require(ModeSwitches::NESTEDPROCVARS, "nested procedural types");
            self.expect(Kind::Nested);
            kind = ProceduralKind::Nested;
        }
        self.note_ellipsis(&mut directives);
        while !self.at_hint() && self.at_type_directive(Kind::Colon) {
            self.routine_directive(&mut directives);
        }
        TypeKind::Procedural(Box::new(ProceduralType { signature, kind, directives }))
    }
}

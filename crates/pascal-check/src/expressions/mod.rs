//! Expressions. Syntax first becomes an [`Operand`], which commits to nothing: a routine is not
//! yet called, a property not yet read. The context then settles it, or coerces it to a type.

mod arguments;
mod brackets;
mod calls;
mod casts;
mod compatibility;
mod conversions;
mod encodings;
mod equality;
mod indexing;
mod late_binding;
mod literals;
mod members;
mod names;
mod object_checks;
mod operators;
mod overloads;
mod places;
mod procedural;
mod properties;
mod ranks;
mod static_self;
mod text;
mod type_tests;
mod var_records;
mod variant_ranks;

use model::{Constant, Expr, ExprKind, Stmt, TypeId};
use pascal_syntax::{ModeSwitches, ast};
use source::Span;

pub use equality::{are_equal, base_type, have_one_base};
pub use literals::literal_type;
pub use operators::compare;
pub use type_tests::parse_guid;

use crate::context::Context;
use crate::operand::Operand;
use crate::warnings::conditions;

/// Runs the statements, and has no value.
pub fn effects(statements: Vec<Stmt>, span: Span) -> Expr {
    let nothing = Expr::new(ExprKind::Zero, TypeId::VOID, span);
    Expr::new(ExprKind::Sequence(statements, Box::new(nothing)), TypeId::VOID, span)
}

/// `value`, after the statements if there are any.
pub fn after(statements: Vec<Stmt>, value: Expr) -> Expr {
    if statements.is_empty() {
        return value;
    }
    let ty = value.ty;
    value.wrap(ty, |value| ExprKind::Sequence(statements, value))
}

/// The same bytes under another type.
pub fn retyped(expr: Expr, ty: TypeId) -> Expr {
    if expr.ty == ty { expr } else { expr.converted(model::Conversion::Reinterpret, ty) }
}

impl Context<'_> {
    /// What the syntax stands for, with nothing called or read yet.
    pub fn operand(&mut self, syntax: &ast::Expr) -> Operand {
        self.under(syntax.switches, |cx| cx.operand_here(syntax))
    }

    fn operand_here(&mut self, syntax: &ast::Expr) -> Operand {
        use ast::ExprKind as Syntax;
        let span = syntax.span;
        match &syntax.kind {
            Syntax::Integer { value, radix } => literals::integer(*value, *radix, span).into(),
            Syntax::Real(text) => self.real_literal(*text, span).into(),
            Syntax::String(pieces) => self.string_literal(pieces, span).into(),
            Syntax::Nil => Expr::integer(0, TypeId::NIL, span).into(),
            Syntax::Name(name) => self.name_or_result(*name),
            Syntax::StringKeyword => Operand::Type(self.string_type(), span),
            Syntax::FileKeyword => Operand::Type(TypeId::FILE, span),
            Syntax::Inherited(Some(name)) => self.inherited(*name, &[]),
            Syntax::Inherited(None) => self.bare_inherited(span).into(),
            Syntax::Member { base, name } => self.qualified(base, *name, &[]),
            Syntax::Specialize { base, arguments } => self.specialization(base, arguments),
            Syntax::Call { callee, arguments } => self.call_or_cast(callee, arguments, span),
            Syntax::Index { base, indices } => self.indexed(base, indices, span),
            Syntax::Deref(pointer) => self.dereferenced(pointer, span),
            Syntax::AddressOf(target) => self.address(target, span),
            Syntax::Unary { op, operand } => {
                let operand = self.operand(operand);
                self.unary(*op, operand, span).into()
            }
            Syntax::Binary { op, left, right } => {
                let (left, right) = (self.operand(left), self.operand(right));
                conditions::check_comparison(self, *op, [&left, &right], span);
                self.binary(*op, left, right, span).into()
            }
            Syntax::Brackets(elements) => self.brackets(elements, span),
            Syntax::Parenthesized(inner) => self.operand(inner),
            Syntax::Formatted { .. } => {
                self.invalid(span, "only Write, WriteLn, WriteStr and Str take a width").into()
            }
            Syntax::Named { .. } => {
                self.invalid(span, "only a Variant's method takes an argument by name").into()
            }
            Syntax::Omitted => self.invalid(span, "expected an expression, found `,`").into(),
            Syntax::Range { .. } => self.invalid(span, "a range cannot stand here").into(),
            Syntax::List(_) | Syntax::Record(_) => {
                self.invalid(span, "a list in parentheses needs an array or record type").into()
            }
            Syntax::Error => {
                self.error_count += 1;
                Operand::error(span)
            }
        }
    }

    /// Calls a named routine, reads a property, makes brackets a set and a class a reference.
    pub fn settle(&mut self, operand: Operand) -> Expr {
        let span = operand.span();
        match operand {
            Operand::Value(expr) | Operand::View(expr) => indexing::with_character_folded(expr),
            Operand::Type(TypeId::ERROR, _) => Expr::error(span),
            Operand::Type(ty, _) if self.model.is_class(ty) => self.class_reference(ty, span),
            Operand::Type(ty, _) => {
                let ty = self.describe(ty);
                self.invalid(span, format!("expected a value, found the type {ty}"))
            }
            Operand::Unit(..) => self.invalid(span, "expected a value, found a unit"),
            Operand::Label(..) => self.invalid(span, "expected a value, found a label"),
            Operand::Intrinsic(index, _) => self.intrinsic(index, &[], span),
            Operand::Routines(routines) => self.call_routines(*routines, Vec::new(), span),
            Operand::Address(routines) => self.untargeted_address(*routines),
            Operand::Property(property) => self.read_property(*property),
            Operand::LateBound(member) => self.read_late_bound(*member),
            Operand::Brackets(elements, _) => self.set_constructor(elements, None, span),
        }
    }

    /// As [`Self::settle`], for an operand whose address is wanted.
    fn settle_in_memory(&mut self, operand: Operand) -> Expr {
        match operand {
            Operand::Value(expr) => expr,
            _ => self.settle(operand),
        }
    }

    pub fn class_reference(&self, class: TypeId, span: Span) -> Expr {
        Expr::new(ExprKind::ClassRef(class), self.model.class_ref_of(class), span)
    }

    /// A procedural variable stays uncalled, and a literal keeps its literal type.
    pub fn value(&mut self, syntax: &ast::Expr) -> Expr {
        let operand = self.operand(syntax);
        self.under(syntax.switches, |cx| cx.settle(operand))
    }

    /// As [`Self::value`], but Borland's modes call a procedural variable that needs no arguments.
    pub fn evaluated(&mut self, syntax: &ast::Expr) -> Expr {
        let operand = self.operand(syntax);
        self.under(syntax.switches, |cx| cx.evaluate(operand))
    }

    pub fn evaluate(&mut self, operand: Operand) -> Expr {
        match self.settle(operand) {
            value if self.is_object_construction(&value) => self.succeeded(value),
            value if self.has_classic_procedures() => self.call_if_function(value),
            value => value,
        }
    }

    /// Whether a routine's name alone may be its address, and a procedural variable alone a call.
    pub fn has_classic_procedures(&self) -> bool {
        let features = ModeSwitches::CLASSICPROCVARS | ModeSwitches::MACPROCVARS;
        self.env.module.features.intersects(features)
    }

    pub fn value_as(&mut self, syntax: &ast::Expr, ty: TypeId) -> Expr {
        let operand = self.operand(syntax);
        self.under(syntax.switches, |cx| cx.coerce(operand, ty))
    }

    /// As [`Self::operand`], for a typed constant. `Ofs(X)` may stand for a pointer there, and
    /// a resource string for its untranslated text.
    pub fn initial_operand(&mut self, syntax: &ast::Expr, ty: TypeId) -> Operand {
        let model = self.model;
        match self.operand(syntax) {
            Operand::Value(Expr { kind: ExprKind::Convert(_, address), ty: own, .. })
                if model.is_integer(own)
                    && model.pointee(ty).is_some()
                    && matches!(address.kind, ExprKind::AddressOf(_)) =>
            {
                retyped(*address, ty).into()
            }
            Operand::Value(Expr { kind: ExprKind::Variable(variable), .. })
                if matches!(model[variable].storage, model::Storage::ResourceString)
                    && !are_equal(model, model[variable].ty, ty) =>
            {
                model[variable].initial.get().map_or(Expr::error(syntax.span), Expr::clone).into()
            }
            operand => operand,
        }
    }

    /// A true constant's value, or an error. An interface type stands for its GUID.
    pub fn constant(&mut self, syntax: &ast::Expr) -> Expr {
        let value = match self.operand(syntax) {
            Operand::Type(ty, span) if self.is_com_interface(ty) => return self.guid_of(ty, span),
            operand => self.under(syntax.switches, |cx| cx.settle(operand)),
        };
        let value = text::as_tagged(self.model, &value);
        match value.is_error() || value.as_constant().is_some() {
            true => value.clone(),
            false => self.invalid(syntax.span, "expected a constant expression"),
        }
    }

    /// A constant of any ordinal type, with that type.
    pub fn constant_ordinal(&mut self, syntax: &ast::Expr) -> Option<(i128, TypeId)> {
        let value = self.constant(syntax);
        if self.model.ordinal(value.ty).is_none() {
            self.expected("an ordinal constant", &value);
            return None;
        }
        Some((value.as_integer()?, value.ty))
    }

    pub fn constant_integer(&mut self, syntax: &ast::Expr) -> Option<i128> {
        let value = self.constant(syntax);
        if !self.model.is_integer(value.ty) {
            self.expected("an integer constant", &value);
            return None;
        }
        value.as_integer()
    }

    /// A constant string or character.
    pub fn constant_text(&mut self, syntax: &ast::Expr) -> Option<Vec<u8>> {
        let value = self.constant(syntax);
        match self.text_of(&value) {
            Some(Constant::Bytes(bytes)) => Some(bytes.to_vec()),
            Some(Constant::Wide(units)) => Some(String::from_utf16_lossy(&units).into_bytes()),
            _ => {
                self.expected("a string constant", &value);
                None
            }
        }
    }
}

//! Expressions. Syntax first becomes an [`Operand`], which commits to nothing: a routine is not
//! yet called, a property not yet read. The context then settles it, or coerces it to a type.

mod arguments;
mod brackets;
mod calls;
mod casts;
mod conditional;
mod conversions;
mod encodings;
mod equality;
mod indexing;
mod inherited;
mod late_binding;
mod literals;
mod members;
mod names;
mod nodes;
mod object_checks;
mod operators;
mod overloads;
mod places;
mod procedural;
mod properties;
mod receivers;
mod static_self;
mod text;
mod type_tests;
mod var_records;

use model::{Constant, Expr, ExprKind, Stmt, TypeId};
use pascal_syntax::ast;
use source::Span;

pub use self::operators::ordinal_currency::{is_ordinal_currency, truncated_currency};
pub use conditional::value_range;
pub use equality::{
    are_equal, base_type, have_equal_parameters, have_equal_signatures, have_one_base,
};
pub use literals::literal_type;
pub use members::enumeration_item;
pub use nodes::{pointer_to, size_constant, truth, variable_node};
pub use operators::compare;
pub use places::{fixed_base, is_bit_field, is_place};
pub use receivers::constructed_type;
pub use text::{Form, Text, as_tagged, declared_code_page, text_of};
pub use type_tests::parse_guid;

use crate::context::Context;
use crate::editor::leftovers;
use crate::fitting::is_object_construction;
use crate::operand::Operand;
use crate::warnings::conditions;
use conversions::succeeded;
use literals::{real_literal, string_literal};
use nodes::class_reference;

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
        let operand = self.under(*syntax.switches, |cx| cx.operand_here(syntax));
        if self.recorder.is_on() {
            leftovers::record(self, syntax);
        }
        operand
    }

    fn operand_here(&mut self, syntax: &ast::Expr) -> Operand {
        use ast::ExprKind as Syntax;
        let span = syntax.span;
        match &syntax.kind {
            Syntax::Integer { value, radix } => literals::integer(*value, *radix, span).into(),
            Syntax::Real(text) => {
                real_literal(self.dialect(), &mut self.reporter, *text, span).into()
            }
            Syntax::String(pieces) => string_literal(self.dialect(), pieces, span).into(),
            Syntax::Nil => Expr::integer(0, TypeId::NIL, span).into(),
            Syntax::Name(name) => self.name_or_result(*name),
            Syntax::StringKeyword => Operand::Type(self.dialect().string_type(), span),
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
                conditions::check_comparison(
                    self.dialect(),
                    &mut self.reporter,
                    *op,
                    [&left, &right],
                    span,
                );
                self.binary(*op, left, right, span).into()
            }
            Syntax::Conditional { condition, then, otherwise } => {
                self.conditional(condition, [then, otherwise], span)
            }
            Syntax::Routine(header) => crate::closures::anonymous_routine(self, header),
            Syntax::Brackets(elements) => self.brackets(elements, span),
            Syntax::Parenthesized(inner) => self.operand(inner),
            Syntax::Formatted { .. } => self
                .reporter
                .invalid(span, "only Write, WriteLn, WriteStr and Str take a width")
                .into(),
            Syntax::Named { .. } => self
                .reporter
                .invalid(span, "only a Variant's method takes an argument by name")
                .into(),
            Syntax::Omitted => {
                self.reporter.invalid(span, "expected an expression, found `,`").into()
            }
            Syntax::Range { .. } => self.reporter.invalid(span, "a range cannot stand here").into(),
            Syntax::List(_) | Syntax::Record(_) => self
                .reporter
                .invalid(span, "a list in parentheses needs an array or record type")
                .into(),
            Syntax::Error => {
                self.reporter.error_count += 1;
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
            Operand::Type(ty, _) if self.model.is_class(ty) => {
                class_reference(self.model, ty, span)
            }
            Operand::Type(ty, _) => {
                let ty = self.model.quoted(ty);
                self.reporter.invalid(span, format!("expected a value, found the type {ty}"))
            }
            Operand::Unit(..) => self.reporter.invalid(span, "expected a value, found a unit"),
            Operand::Label(..) => self.reporter.invalid(span, "expected a value, found a label"),
            Operand::Intrinsic(index, _) => self.intrinsic(index, &[], span),
            Operand::Routines(routines) => self.call_routines(*routines, Vec::new(), span),
            Operand::Address(routines) => self.untargeted_address(*routines),
            Operand::Property(property) => self.read_property(*property),
            Operand::LateBound(member) => self.read_late_bound(*member),
            Operand::Choice(choice) => self.settle_choice(*choice),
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

    /// A procedural variable stays uncalled, and a literal keeps its literal type.
    pub fn value(&mut self, syntax: &ast::Expr) -> Expr {
        let operand = self.operand(syntax);
        self.under(*syntax.switches, |cx| cx.settle(operand))
    }

    /// As [`Self::value`], but Borland's modes call a procedural variable that needs no arguments.
    pub fn evaluated(&mut self, syntax: &ast::Expr) -> Expr {
        let operand = self.operand(syntax);
        self.under(*syntax.switches, |cx| cx.evaluate(operand))
    }

    pub fn evaluate(&mut self, operand: Operand) -> Expr {
        match self.settle(operand) {
            value if is_object_construction(self.model, &value) => succeeded(value),
            value if self.dialect().has_classic_procedures() => self.call_if_function(value),
            value => value,
        }
    }

    pub fn value_as(&mut self, syntax: &ast::Expr, ty: TypeId) -> Expr {
        let operand = self.operand(syntax);
        self.under(*syntax.switches, |cx| cx.coerce(operand, ty))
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
                model[variable]
                    .initial
                    .get()
                    .map_or(Expr::error(syntax.span), |it| Expr::clone(it))
                    .into()
            }
            operand => operand,
        }
    }

    /// A true constant's value, or an error. An interface type stands for its GUID.
    pub fn constant(&mut self, syntax: &ast::Expr) -> Expr {
        let value = match self.operand(syntax) {
            Operand::Type(ty, span) if self.model.is_com_interface(ty) => {
                return self.guid_of(ty, span);
            }
            operand => self.under(*syntax.switches, |cx| cx.settle(operand)),
        };
        let value = text::as_tagged(self.model, &value);
        match value.is_error() || value.as_constant().is_some() {
            true => value.clone(),
            false => self.reporter.invalid(syntax.span, "expected a constant expression"),
        }
    }

    /// A constant of any ordinal type, with that type.
    pub fn constant_ordinal(&mut self, syntax: &ast::Expr) -> Option<(i128, TypeId)> {
        let value = self.constant(syntax);
        if self.model.ordinal(value.ty).is_none() {
            self.reporter.expected("an ordinal constant", &value);
            return None;
        }
        Some((value.as_integer()?, value.ty))
    }

    pub fn constant_integer(&mut self, syntax: &ast::Expr) -> Option<i128> {
        let value = self.constant(syntax);
        if !self.model.is_integer(value.ty) {
            self.reporter.expected("an integer constant", &value);
            return None;
        }
        value.as_integer()
    }

    /// A constant string or character.
    pub fn constant_text(&mut self, syntax: &ast::Expr) -> Option<Vec<u8>> {
        let value = self.constant(syntax);
        match text_of(self.model, &value) {
            Some(Constant::Bytes(bytes)) => Some(bytes.to_vec()),
            Some(Constant::Wide(units)) => Some(String::from_utf16_lossy(&units).into_bytes()),
            _ => {
                self.reporter.expected("a string constant", &value);
                None
            }
        }
    }
}

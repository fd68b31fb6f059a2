//! The members of a Variant, which its type's handler finds by name when the program runs,
//! and those of a dispatch interface, which are found by number.
//!
//! A use becomes a `TCallDesc`, which names the member and the type of each argument, and a block
//! that holds the arguments, the last first.

use model::{
    Constant, Derived, Expr, ExprKind, Helper, Model, OrdinalKind, RealKind, Stmt, SystemType,
    TypeId, TypeKind,
};
use pascal_syntax::ast;
use source::Span;

use super::nodes::ordinal_as;
use super::places::is_bit_field;
use super::{after, effects, retyped};
use crate::checker::DispatchId;
use crate::context::Context;
use crate::expressions::operators::offset_pointer;
use crate::operand::{LateBound, Operand};

/// COM's numbers for the kinds of call.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Call = 1,
    Get = 2,
    Put = 4,
}

const BY_REFERENCE: u8 = 0x80;
const INTERFACE_CODE: u8 = 13;
const DISPATCH_CODE: u8 = 9;
const DATE_CODE: u8 = 7;
/// Such an argument has no place in the block.
const OMITTED_CODE: u8 = 10;

/// The types that are passed as they are, with their `varXxx` codes.
const CODES: [(TypeId, u8); 16] = [
    (TypeId::I16, 2),
    (TypeId::I32, 3),
    (TypeId::SINGLE, 4),
    (TypeId::DOUBLE, 5),
    (TypeId::CURRENCY, 6),
    (TypeId::WIDE_STRING, 8),
    (TypeId::WORD_BOOL, 11),
    (TypeId::VARIANT, 12),
    (TypeId::I8, 16),
    (TypeId::U8, 17),
    (TypeId::U16, 18),
    (TypeId::U32, 19),
    (TypeId::I64, 20),
    (TypeId::U64, 21),
    (TypeId::ANSI_STRING, 0x48),
    (TypeId::UNICODE_STRING, 0x49),
];

impl Context<'_> {
    pub(super) fn add_late_arguments(&mut self, member: &mut LateBound, arguments: &[ast::Expr]) {
        for syntax in arguments {
            let value = match &syntax.kind {
                ast::ExprKind::Named { name, value } => {
                    member.names.push(*name);
                    Some(&**value)
                }
                _ if !member.names.is_empty() => {
                    return self
                        .reporter
                        .error(syntax.span, "an argument after a named one needs a name too");
                }
                ast::ExprKind::Omitted => None,
                _ => Some(syntax),
            };
            member.arguments.push(value.map(|it| self.argument(it)));
        }
    }

    pub(super) fn read_late_bound(&mut self, member: LateBound) -> Expr {
        let (span, mut steps) = (member.name.span, Vec::new());
        let result = self.temporary(TypeId::VARIANT, span);
        let purpose = if member.is_indexed { Purpose::Get } else { Purpose::Call };
        steps.push(Stmt::new(model::StmtKind::Finalize(result.clone()), span));
        let address = result.clone().wrap(TypeId::POINTER, ExprKind::AddressOf);
        self.dispatch(member, purpose, address, &mut steps);
        after(steps, result)
    }

    /// A call whose result is not wanted, or with a value, an assignment.
    pub fn run_late_bound(&mut self, mut member: LateBound, value: Option<Operand>) -> Expr {
        let (span, mut steps) = (member.name.span, Vec::new());
        let purpose = if value.is_some() { Purpose::Put } else { Purpose::Call };
        member.arguments.extend(value.map(Some));
        self.dispatch(member, purpose, Expr::integer(0, TypeId::POINTER, span), &mut steps);
        effects(steps, span)
    }

    fn dispatch(
        &mut self,
        member: LateBound,
        purpose: Purpose,
        result: Expr,
        steps: &mut Vec<Stmt>,
    ) {
        let span = member.name.span;
        let subject = self.stable_place(member.subject, steps);
        let (mut description, block) =
            self.describe_call(purpose, member.arguments, member.names.len(), steps, span);
        description.extend(self.model.text(member.name.spelling).bytes());
        for name in member.names.iter().rev() {
            description.push(0);
            let text = self.model.text(name.spelling);
            match self.model.library.is_main() {
                true => description.extend(text.bytes()),
                false => description.extend(text.to_ascii_uppercase().bytes()),
            }
        }
        let arguments = vec![result, subject, static_bytes(self.model, description, span), block];
        steps.push(Stmt::evaluate(self.call_system(Helper::VariantInvoke, arguments, span)));
    }

    /// The number of a member of `owner`, if that is a dispatch interface.
    pub(super) fn dispatch_id(&self, owner: Option<TypeId>, name: Span) -> Option<DispatchId> {
        let unit = self.model[owner.filter(|&it| self.model.is_interface(it))?].path.unit;
        self.checker.dispatch_ids.read().get(&(unit, name)).copied()
    }

    /// Uses a member of a dispatch interface, through `DispCallByIDProc`.
    pub(super) fn call_by_id(
        &mut self,
        (id, purpose): (DispatchId, Purpose),
        subject: Expr,
        arguments: Vec<Operand>,
        ty: TypeId,
    ) -> Expr {
        let (span, mut steps) = (subject.span, Vec::new());
        let result = (ty != TypeId::VOID).then(|| self.temporary(TypeId::VARIANT, span));
        steps.extend(result.clone().map(|it| Stmt::new(model::StmtKind::Finalize(it), span)));
        let nil = Expr::integer(0, TypeId::POINTER, span);
        let address =
            result.clone().map_or(nil, |it| it.wrap(TypeId::POINTER, ExprKind::AddressOf));
        let subject = retyped(self.stable_value(subject, &mut steps), TypeId::POINTER);
        let arguments = arguments.into_iter().map(Some).collect();
        let (call, block) = self.describe_call(purpose, arguments, 0, &mut steps, span);
        let code = late_type(self.model, ty).map_or(0, |it| it.1);
        let description = [&id.number.to_le_bytes()[..], &[code], &call].concat();
        let arguments = vec![address, subject, static_bytes(self.model, description, span), block];
        steps.push(Stmt::evaluate(self.call_system(Helper::DispatchById, arguments, span)));
        match result {
            Some(result) => self.coerce(after(steps, result), ty),
            None => effects(steps, span),
        }
    }

    /// A `TCallDesc` without names, and the address of the block of arguments.
    fn describe_call(
        &mut self,
        purpose: Purpose,
        arguments: Vec<Option<Operand>>,
        named: usize,
        steps: &mut Vec<Stmt>,
        span: Span,
    ) -> (Vec<u8>, Expr) {
        let (model, word) = (self.model, self.model.target.pointer_size);
        let Ok(count) = u8::try_from(arguments.len()) else {
            return (
                Vec::new(),
                self.reporter.invalid(span, "a late-bound call takes at most 255 arguments"),
            );
        };
        let slots = (u64::from(count) * 8 / word).max(1);
        let block = self.temporary(model.derive(Derived::Vector(TypeId::POINTER, slots)), span);
        let block = block.wrap(TypeId::POINTER, ExprKind::AddressOf);
        let (mut description, mut used) = (vec![purpose as u8, count, named as u8], 0);
        for argument in arguments.into_iter().rev() {
            let Some(argument) = argument else {
                description.push(OMITTED_CODE);
                continue;
            };
            let (code, value) = self.late_argument(argument, steps);
            let slot =
                offset_pointer(model, block.clone(), Expr::integer(used.into(), TypeId::I64, span));
            used += model.size_of(value.ty).max(word);
            steps.push(Stmt::assign(slot.wrap(value.ty, ExprKind::Deref), value));
            description.push(code);
        }
        (description, block)
    }

    /// An argument's code, and what stands for it in the block. Variables go by reference.
    fn late_argument(&mut self, argument: Operand, steps: &mut Vec<Stmt>) -> (u8, Expr) {
        let (model, is_view) = (self.model, !matches!(argument, Operand::Value(_)));
        let value = self.evaluate(argument);
        let Some((ty, code)) = late_type(model, value.ty) else {
            return (0, self.reporter.expected("a type that a Variant can hold", &value));
        };
        let is_variable = !is_view && self.is_writable(&value);
        let is_alike = model.is_variant(ty) || super::are_equal(model, value.ty, ty);
        if is_variable && is_alike && !is_bit_field(model, &value) {
            return (code | BY_REFERENCE, value.wrap(TypeId::POINTER, ExprKind::AddressOf));
        }
        let value = if model.is_variant(ty) { value } else { self.cast(value, ty) };
        let value = if model.is_managed(ty) { self.stable_value(value, steps) } else { value };
        let passed = match model.kind(ty) {
            TypeKind::Variant { .. } => value.wrap(TypeId::POINTER, ExprKind::AddressOf),
            TypeKind::Ordinal(range) if range.size < 4 => ordinal_as(model, value, TypeId::I32),
            _ if model.is_managed(ty) => retyped(value, TypeId::POINTER),
            _ => value,
        };
        (code, passed)
    }
}

fn static_bytes(model: &Model, bytes: Vec<u8>, span: Span) -> Expr {
    let ty = model.pointer_to(TypeId::CHAR);
    retyped(Expr::constant(Constant::Bytes(bytes.into()), ty, span), TypeId::POINTER)
}

/// The type in which a value is passed, and its code.
fn late_type(model: &Model, own: TypeId) -> Option<(TypeId, u8)> {
    let text = match model.is_ole_string(TypeId::WIDE_STRING) {
        true => TypeId::WIDE_STRING,
        false => TypeId::UNICODE_STRING,
    };
    let ty = match *model.kind(own) {
        _ if model.known_type(SystemType::TDateTime) == Some(own) => {
            return Some((own, DATE_CODE));
        }
        _ if model.is_com_interface(own) => {
            let is_dispatch = model
                .known_type(SystemType::IDispatch)
                .is_some_and(|it| model.descends_from(own, it));
            return Some((own, if is_dispatch { DISPATCH_CODE } else { INTERFACE_CODE }));
        }
        TypeKind::Ordinal(range) => match range.kind {
            OrdinalKind::Integer => TypeId::integer(range.size.into(), range.is_signed()),
            OrdinalKind::Enum(_) => TypeId::I32,
            OrdinalKind::Boolean | OrdinalKind::CBoolean => TypeId::WORD_BOOL,
            OrdinalKind::Char | OrdinalKind::WideChar => text,
        },
        TypeKind::Real(RealKind::Single) => TypeId::SINGLE,
        TypeKind::Real(RealKind::Currency) => TypeId::CURRENCY,
        TypeKind::Real(_) => TypeId::DOUBLE,
        TypeKind::String(model::StringKind::Ansi(_)) if own != TypeId::STRING_LITERAL => {
            TypeId::ANSI_STRING
        }
        TypeKind::String(model::StringKind::Unicode) if own != TypeId::WIDE_LITERAL => {
            TypeId::UNICODE_STRING
        }
        TypeKind::String(_) => text,
        TypeKind::Variant { .. } => TypeId::VARIANT,
        _ => return None,
    };
    CODES.into_iter().find(|row| row.0 == ty)
}

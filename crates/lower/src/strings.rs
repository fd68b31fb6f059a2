//! Strings: assignment, concatenation, comparison, and conversion among the kinds of text.
//!
//! The runtime has routines for each kind, as `AnsiStringConcat` and `ShortStringFromPChar`. Each
//! writes to a destination that may also be an operand, so `S := S + T` needs no temporary.

use ir::{BinaryOp, Type, Value};
use model::{
    CODE_PAGE_DEFAULT, CODE_PAGE_NONE, Comparison, Constant, Conversion, Expr, ExprKind, Helper,
    Model, StringHelpers, StringKind, SystemField, SystemType, TextForm, TypeId,
};
use smallvec::{SmallVec, smallvec};

use crate::assignment::{Destination, is_empty};
use crate::coder::lifetimes::Counted;
use crate::coder::text::LONGEST_SHORT_STRING;
use crate::coder::{integers, lifetimes, text};
use crate::places::is_same_place;
use crate::{Lifetime, Lowerer};

type Arguments = SmallVec<[Value; 6]>;

const CODE_PAGE_UTF16: model::CodePage = 1200;

fn helpers_for(model: &Model, string: TypeId) -> &'static StringHelpers {
    model.string(string).expect("only strings are joined and compared").helpers()
}

impl Lowerer<'_, '_> {
    /// The greatest length of a short string.
    pub fn capacity(&mut self, string: &Expr) -> Value {
        match (&string.kind, self.model.string(string.ty)) {
            (ExprKind::Variable(variable), Some(StringKind::Open)) => {
                self.variables.bound(&mut self.out, *variable)
            }
            (
                ExprKind::Convert(_, inner) | ExprKind::Sequence(_, inner),
                Some(StringKind::Open),
            ) => Some(self.capacity(inner)),
            (_, Some(StringKind::Short(capacity))) => Some(self.out.ir.size(capacity.into())),
            _ => None,
        }
        .unwrap_or_else(|| self.out.ir.size(LONGEST_SHORT_STRING))
    }

    fn capacity_of(&mut self, destination: Destination) -> Value {
        match destination {
            Destination::Target(target) | Destination::Evaluated(_, target) => {
                self.capacity(target)
            }
            Destination::Temporary(_, ty) => self.out.ir.size(self.model.size_of(ty) as i64 - 1),
        }
    }

    pub fn assign_short_string(&mut self, destination: Destination, value: &Expr) {
        let (source, target) = (self.place(value), self.resolve(destination));
        let capacity = self.capacity_of(destination);
        match (value.as_constant(), self.out.ir.as_int(capacity)) {
            (Some(Constant::Bytes(text)), Some(capacity)) if text.len() as i64 <= capacity => {
                self.out.copy_bytes(
                    target,
                    source,
                    (text.len() as u64 + 1).min(self.model.size_of(value.ty)),
                );
            }
            _ => text::copy_short(&mut self.out, target, capacity, source),
        }
    }

    /// Calls a helper that makes text of the type `ty`.
    fn text_operation(
        &mut self,
        helper: Helper,
        ty: TypeId,
        destination: Destination,
        operands: &[Value],
    ) {
        let mut arguments: Arguments = smallvec![self.resolve(destination).address];
        match (self.model.string(ty), self.model.array(ty)) {
            (Some(kind), _) if kind.is_short() => arguments.push(self.capacity_of(destination)),
            (_, Some(array)) => arguments.push(self.out.ir.size(array.count() as i64)),
            _ => {}
        }
        arguments.extend_from_slice(operands);
        if let Some(StringKind::Ansi(code_page)) = self.model.string(ty) {
            arguments.push(self.out.ir.int(Type::I32, code_page.into()));
        }
        self.out.helper(helper, &arguments);
    }

    /// Plain variables are read last, when no call can release them any more. Like fpc, it takes
    /// a pair from right to left.
    fn string_operands(&mut self, parts: &[&Expr]) -> Arguments {
        let mut order: SmallVec<[usize; 6]> = (0..parts.len()).collect();
        if parts.len() == 2 {
            order.reverse();
        }
        order.sort_by_cached_key(|&index| !parts[index].has_effects());
        let mut values: Arguments = smallvec![self.out.ir.null(); parts.len()];
        for index in order {
            values[index] = self.string_operand(parts[index]);
        }
        values
    }

    fn string_operand(&mut self, part: &Expr) -> Value {
        let fits_on_stack = self.out.optimizes() && !self.model.is_ole_string(part.ty);
        match single_character(self.model, part).filter(|_| fits_on_stack) {
            Some(character) => self.string_on_stack(character, part.ty),
            None => self.reference(part),
        }
    }

    /// Three or more long strings go from left to right. A temporary keeps the value of a variable
    /// that a later call might change.
    fn parts_in_order(&mut self, parts: &[Expr], destination: Destination) -> Arguments {
        let last_call = parts.iter().rposition(Expr::has_effects).unwrap_or(0);
        let (mut values, mut head) = (Arguments::new(), None);
        for (index, part) in parts.iter().enumerate() {
            let mut value = self.string_operand(part);
            if index < last_call
                && self.observers().may_be_released(part, &parts[index + 1..])
                && let Some(counted) = Counted::of(self.model, part.ty)
            {
                let keeper = self.temporaries.take(&mut self.out, self.variables.frame(), part.ty);
                lifetimes::store_counted(&mut self.out, counted, part.ty, keeper.address, value);
                if counted == Counted::OleString {
                    value = self.out.load(keeper, part.ty);
                }
                head = head.or((index == 0).then_some(keeper));
            }
            values.push(value);
        }
        // The target grows in place only if nothing else refers to it.
        if let (Some(keeper), Destination::Target(target)) = (head, destination)
            && is_same_place(target, &parts[0])
        {
            let current = self.scalar(target);
            let is_unchanged = self.out.ir.compare(ir::Comparison::Eq, current, values[0]);
            self.out.when(is_unchanged, |out| {
                lifetimes::manage(out, Lifetime::Finalize, target.ty, keeper.address)
            });
        }
        values
    }

    /// A string of one character, for an operation that only reads it.
    fn string_on_stack(&mut self, character: &Expr, ty: TypeId) -> Value {
        let code_page = match self.model.string(ty) {
            Some(StringKind::Ansi(_)) => CODE_PAGE_DEFAULT,
            Some(kind) if kind.is_wide() => CODE_PAGE_UTF16,
            _ => return self.address(&character.clone().converted(Conversion::Text, ty)),
        };
        let (value, width) = (self.scalar(character), self.model.size_of(character.ty));
        let header = self.model.size_of(self.out.emitter.system_type(SystemType::TStringHeader));
        let string = self.temporaries.scratch_bytes(&mut self.out, header + self.word, self.word);
        let references = match self.model.library.is_main() {
            true => self.out.ir.int(Type::I32, -1),
            false => self.out.ir.size(-1),
        };
        let fields = [
            (SystemField::CodePage, self.out.ir.int(Type::I16, code_page.into())),
            (SystemField::ElementSize, self.out.ir.int(Type::I16, width as i64)),
            (SystemField::References, references),
            (SystemField::Length, self.out.ir.size(1)),
        ];
        for (field, value) in fields {
            let field = self.out.place_at(string, self.out.emitter.system_offset(field));
            self.out.store(field.aliasing(ir::Alias::Any), value);
        }
        // Widening adds the zero that ends the string.
        let (text, value) =
            (self.out.place_at(string, header), self.out.ir.resize(value, Type::I32, false));
        self.out.store(text.aliasing(ir::Alias::Any), value);
        text.address
    }

    pub fn concatenate(&mut self, parts: &[Expr], ty: TypeId, destination: Destination) {
        if let (Destination::Target(target), [head, tail]) = (destination, parts)
            && is_same_place(target, head)
        {
            return self.append(tail, ty, destination);
        }
        let values = match parts.len() > 2 && self.out.is_scalar(ty) {
            true => self.parts_in_order(parts, destination),
            false => self.string_operands(&parts.iter().collect::<SmallVec<[_; 6]>>()),
        };
        let helpers = helpers_for(self.model, ty);
        if values.len() == 2 {
            return self.text_operation(helpers.concat, ty, destination, &values);
        }
        let size = values.len() as u64 * self.word;
        let list = self.temporaries.scratch_bytes(&mut self.out, size, self.word);
        for (value, index) in values.iter().zip(0..) {
            let entry = self.out.place_at(list, index * self.word);
            self.out.store(entry, *value);
        }
        let count = self.out.ir.size(values.len() as i64);
        self.text_operation(helpers.concat_many, ty, destination, &[list.address, count]);
    }

    fn append(&mut self, tail: &Expr, ty: TypeId, destination: Destination) {
        let helpers = helpers_for(self.model, ty);
        let (helper, tail) = match single_character(self.model, tail) {
            Some(character) => (helpers.append_char, self.scalar(character)),
            None => (helpers.append, self.reference(tail)),
        };
        self.text_operation(helper, ty, destination, &[tail]);
    }

    pub fn compare_strings(&mut self, operator: Comparison, left: &Expr, right: &Expr) -> Value {
        let is_equality = matches!(operator, Comparison::Equal | Comparison::NotEqual);
        if is_equality && (is_empty(left) || is_empty(right)) {
            let string = if is_empty(left) { right } else { left };
            // An empty BSTR need not be nil.
            let content = if Counted::of(self.model, string.ty) == Some(Counted::String) {
                self.scalar(string)
            } else {
                self.length(string)
            };
            let nothing = self.out.ir.zero(self.out.ir.type_of(content));
            return self.floats().compare(operator, content, nothing, false);
        }
        let operands = self.string_operands(&[left, right]);
        let helpers = helpers_for(self.model, left.ty);
        if is_equality {
            let is_equal = self.out.ask(helpers.equal, &operands);
            let is_equal = self.out.is_true(is_equal);
            return integers::equality(&mut self.out, operator, is_equal);
        }
        let order = self.out.ask(helpers.compare, &operands);
        let zero = self.out.ir.zero(self.out.ir.type_of(order));
        self.floats().compare(operator, order, zero, true)
    }

    pub fn convert_character(&mut self, operand: &Expr, ty: TypeId) -> Value {
        if !self.model.is_character(operand.ty) {
            return self.out.unsupported("converting a string to a character", ty);
        }
        let character = self.scalar(operand);
        let [to, from] = [ty, operand.ty].map(|it| TextForm::of(self.model, it));
        to.conversion_from(from).map_or(character, |helper| self.out.ask(helper, &[character]))
    }

    pub fn convert_text(&mut self, operand: &Expr, ty: TypeId, destination: Destination) {
        let [to, from] = [ty, operand.ty].map(|it| TextForm::of(self.model, it));
        if (to, from) == (TextForm::ShortString, TextForm::ShortString) {
            return self.assign_short_string(destination, operand);
        }
        if let Some(between) = intermediate_string(self.model, operand.ty, ty) {
            return self.convert_text(
                &operand.clone().converted(Conversion::Text, between),
                ty,
                destination,
            );
        }
        let Some(helper) = to.conversion_from(from) else {
            self.out.unsupported("this conversion of text", ty);
            return;
        };
        let source: Arguments = if self.model.element(operand.ty).is_some() {
            let characters = self.open_array(operand);
            let ends_at_zero = self.model.array(operand.ty).is_some_and(|array| array.low == 0);
            let count = self.out.ir.binary_int(BinaryOp::Add, characters.high, 1);
            smallvec![characters.first, count, self.out.ir.bool(ends_at_zero)]
        } else {
            smallvec![self.reference(operand)]
        };
        self.text_operation(helper, ty, destination, &source);
    }
}

/// The string that text becomes first, where no routine converts it at once.
fn intermediate_string(model: &Model, from: TypeId, to: TypeId) -> Option<TypeId> {
    let [source, target] = [from, to].map(|it| TextForm::of(model, it));
    if [source, target].contains(&TextForm::OleString) {
        return target.conversion_from(source).is_none().then_some(TypeId::UNICODE_STRING);
    }
    let between = if source.is_wide() { TypeId::UNICODE_STRING } else { TypeId::ANSI_STRING };
    (model.string(from).is_none() && model.string(to).is_none()).then_some(between)
}

/// Whether a long string of one type already is one of the other.
pub(crate) fn is_same_text(model: &Model, from: TypeId, to: TypeId) -> bool {
    match (model.string(from), model.string(to)) {
        (Some(StringKind::Ansi(a)), Some(StringKind::Ansi(b))) => {
            a == b || a == CODE_PAGE_NONE || b == CODE_PAGE_NONE
        }
        (Some(a), Some(b)) => a.is_same_utf16(b),
        _ => false,
    }
}

/// The character that a string is made from, if its encoding stays as it is.
fn single_character<'t>(model: &Model, string: &'t Expr) -> Option<&'t Expr> {
    let ExprKind::Convert(Conversion::Text, operand) = &string.kind else { return None };
    let size = if model.string(string.ty)?.is_wide() { 2 } else { 1 };
    (model.is_character(operand.ty) && model.size_of(operand.ty) == size).then_some(operand)
}

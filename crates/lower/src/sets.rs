//! Sets. One that is the size of an integer is computed as one; a larger one, word by word.

use ir::{BinaryOp, Type, Value};
use model::{Comparison, Constant, Conversion, Expr, ExprKind, Helper, Members, SetType, TypeId};

use crate::Lowerer;
use crate::places::{Intent, Place};
use crate::representation::is_signed;

/// With more runs of members than this, a constant set is tested as bits.
const FEW_RUNS: usize = 2;

/// The runs of consecutive members.
fn runs(members: &Members) -> Vec<(i128, i128)> {
    let mut runs: Vec<(i128, i128)> = Vec::new();
    for member in members.iter().map(i128::from) {
        match runs.last_mut() {
            Some((_, high)) if *high + 1 == member => *high = member,
            _ => runs.push((member, member)),
        }
    }
    runs
}

/// Splits `size` bytes into integers: their offsets and types.
fn words(size: u32) -> impl Iterator<Item = (u64, Type)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let width = 1 << (u64::from(size) - offset).min(8).checked_ilog2()?;
        offset += width;
        Some((offset - width, Type::int(width)))
    })
}

impl Lowerer<'_, '_> {
    fn set_type(&self, ty: TypeId) -> SetType {
        self.model.set(ty).unwrap_or(SetType { element: TypeId::VOID, base: 0, size: 0 })
    }

    fn load_word(&mut self, set: Place, (offset, ty): (u64, Type)) -> Value {
        let word = self.place_at(set, offset);
        self.ir.load(ty, word.address, word.access)
    }

    pub fn combine_bits(&mut self, operator: model::BinaryOp, a: Value, b: Value) -> Value {
        let (operation, b) = match operator {
            model::BinaryOp::Add | model::BinaryOp::Or => (BinaryOp::Or, b),
            model::BinaryOp::Subtract => (BinaryOp::And, self.ir.not(b)),
            model::BinaryOp::Xor => (BinaryOp::Xor, b),
            _ => (BinaryOp::And, b),
        };
        self.ir.binary(operation, a, b)
    }

    pub fn combine_sets(&mut self, operator: model::BinaryOp, left: &Expr, right: &Expr) -> Place {
        let (operands, result) = ([self.place(left), self.place(right)], self.scratch(left.ty));
        for word in words(self.set_type(left.ty).size) {
            let [a, b] = operands.map(|set| self.load_word(set, word));
            let (combined, place) =
                (self.combine_bits(operator, a, b), self.place_at(result, word.0));
            self.store(place, combined);
        }
        result
    }

    pub fn compare_sets(&mut self, operator: Comparison, left: &Expr, right: &Expr) -> Value {
        let pairs: Vec<[Value; 2]> = if self.is_scalar(left.ty) {
            vec![self.operands(left, right).into()]
        } else {
            let operands = [self.place(left), self.place(right)];
            let words = words(self.set_type(left.ty).size);
            words.map(|word| operands.map(|set| self.load_word(set, word))).collect()
        };
        let mut holds = None;
        for [a, b] in pairs {
            let excess = match operator {
                Comparison::LessEqual => self.combine_bits(model::BinaryOp::Subtract, a, b),
                Comparison::GreaterEqual => self.combine_bits(model::BinaryOp::Subtract, b, a),
                _ => self.ir.binary(BinaryOp::Xor, a, b),
            };
            let is_none = self.ir.compare_int(ir::Comparison::Eq, excess, 0);
            holds = Some(
                holds.map_or(is_none, |so_far| self.ir.binary(BinaryOp::And, so_far, is_none)),
            );
        }
        let holds = holds.unwrap_or_else(|| self.ir.bool(true));
        self.equality(operator, holds)
    }

    pub fn membership(&mut self, member: &Expr, set: &Expr) -> Value {
        let (value, signed) = (self.scalar(member), is_signed(self.model, member.ty));
        match &set.kind {
            ExprKind::Constant(Constant::Set(members)) => self.in_constant(value, signed, members),
            ExprKind::SetOf(members, ranges) => {
                let mut found = self.in_constant(value, signed, members);
                let value = self.ir.resize(value, Type::I64, signed);
                for (low, high) in ranges {
                    let matches = self.in_bounds(value, low, high.as_ref());
                    found = self.ir.binary(BinaryOp::Or, found, matches);
                }
                found
            }
            _ => self.in_bits(value, signed, set),
        }
    }

    fn wide_ordinal(&mut self, expr: &Expr) -> Value {
        let value = self.scalar(expr);
        self.ir.resize(value, Type::I64, is_signed(self.model, expr.ty))
    }

    fn in_bounds(&mut self, value: Value, low: &Expr, high: Option<&Expr>) -> Value {
        let low = self.wide_ordinal(low);
        let Some(high) = high else { return self.ir.compare(ir::Comparison::Eq, value, low) };
        let high = self.wide_ordinal(high);
        let above = self.ir.compare(ir::Comparison::SGe, value, low);
        let below = self.ir.compare(ir::Comparison::SLe, value, high);
        self.ir.binary(BinaryOp::And, above, below)
    }

    fn in_constant(&mut self, value: Value, signed: bool, members: &Members) -> Value {
        let runs = runs(members);
        let Some(((low, _), (_, high))) = runs.first().zip(runs.last()) else {
            return self.ir.bool(false);
        };
        if runs.len() <= FEW_RUNS {
            let tests: Vec<_> =
                runs.iter().map(|run| self.in_range(value, signed, run.0, run.1)).collect();
            return tests[1..]
                .iter()
                .fold(tests[0], |any, test| self.ir.binary(BinaryOp::Or, any, *test));
        }
        if high - low < i128::from(self.word * 8) {
            let mask =
                members.iter().fold(0i64, |mask, member| mask | 1 << (i128::from(member) - low));
            let mask = self.ir.size(mask);
            return self.in_mask(value, signed, mask, (*low, *high));
        }
        let ty = self.model.derive(model::Derived::Set(TypeId::U8));
        self.in_bits(value, signed, &Expr::constant(Constant::Set(*members), ty, self.span))
    }

    /// Bit 0 of the mask stands for `low`.
    fn in_mask(
        &mut self,
        value: Value,
        signed: bool,
        mask: Value,
        (low, high): (i128, i128),
    ) -> Value {
        let is_inside = self.in_range(value, signed, low, high);
        let position = self.bit_position(value, low as u32);
        let shifted = self.ir.binary(BinaryOp::LShr, mask, position);
        let bit = self.ir.binary_int(BinaryOp::And, shifted, 1);
        let is_set = self.is_true(bit);
        self.ir.binary(BinaryOp::And, is_inside, is_set)
    }

    /// Which bit of a set that starts at `base` stands for a member, as an `i8`.
    fn bit_position(&mut self, member: Value, base: u32) -> Value {
        let member = self.ir.resize(member, Type::I8, false);
        if base == 0 { member } else { self.ir.binary_int(BinaryOp::Sub, member, base.into()) }
    }

    fn in_bits(&mut self, value: Value, signed: bool, set: &Expr) -> Value {
        let SetType { base, size, .. } = self.set_type(set.ty);
        let bounds = (i128::from(base), i128::from(base + size * 8) - 1);
        if self.is_scalar(set.ty) {
            let mask = self.scalar(set);
            return self.in_mask(value, signed, mask, bounds);
        }
        let (place, is_inside) =
            (self.place(set), self.in_range(value, signed, bounds.0, bounds.1));
        let (position, first) = (self.bit_position(value, base), self.ir.int(Type::I8, 0));
        let position = self.ir.select(is_inside, position, first);
        let bit = self.set_bit(place, size, position);
        let bit = self.load(bit, TypeId::BOOLEAN);
        let is_set = self.is_true(bit);
        self.ir.binary(BinaryOp::And, is_inside, is_set)
    }

    fn set_bit(&mut self, set: Place, size: u32, position: Value) -> Place {
        let position = self.ir.resize(position, self.ir.size_type(), false);
        self.packed_element(set, position, 1, self.may_be_registers(set, size.into()))
    }

    pub fn set_member(&mut self, set: &Expr, member: &Expr, include: bool) {
        let (member, place) = (self.scalar(member), self.place_for(set, Intent::Write));
        self.change_member(place, set.ty, member, include);
    }

    fn change_member(&mut self, set: Place, ty: TypeId, member: Value, include: bool) {
        let SetType { base, size, .. } = self.set_type(ty);
        let position = self.bit_position(member, base);
        if self.is_scalar(ty) {
            let (old, one) = (self.load(set, ty), self.ir.int(self.scalar_type(ty), 1));
            let bit = self.ir.binary(BinaryOp::Shl, one, position);
            let operator = if include { model::BinaryOp::Add } else { model::BinaryOp::Subtract };
            let new = self.combine_bits(operator, old, bit);
            return self.store(set, new);
        }
        let is_inside = match size {
            32 => self.ir.bool(true),
            _ => self.ir.compare_int(ir::Comparison::ULt, position, (size * 8).into()),
        };
        self.when(is_inside, |this| {
            let (bit, state) =
                (this.set_bit(set, size, position), this.ir.int(Type::I8, include.into()));
            this.store(bit, state);
        });
    }

    pub fn set_of(
        &mut self,
        members: &Members,
        ranges: &[(Expr, Option<Expr>)],
        ty: TypeId,
    ) -> Place {
        let set = self.scratch(ty);
        let constant = Expr::constant(Constant::Set(*members), ty, self.span);
        self.assign(crate::assignment::Destination::Temporary(set, ty), &constant);
        for (low, high) in ranges {
            let low = self.index(low);
            let Some(high) = high else {
                self.change_member(set, ty, low, true);
                continue;
            };
            let (high, SetType { base, size, .. }) = (self.index(high), self.set_type(ty));
            let [low, high] =
                [low, high].map(|bound| self.ir.binary_int(BinaryOp::Sub, bound, base.into()));
            let size = self.ir.size(size.into());
            self.helper(Helper::IncludeRange, &[set.address, size, low, high]);
        }
        set
    }

    /// Bases are multiples of 8, so the members that both types hold are whole bytes.
    pub fn convert_set(&mut self, operand: &Expr, ty: TypeId) -> Place {
        if let ExprKind::Convert(Conversion::Set, inner) = &operand.kind
            && self.set_type(operand.ty).size == 32
        {
            return self.convert_set(inner, ty);
        }
        let (from, to, source) =
            (self.set_type(operand.ty), self.set_type(ty), self.place(operand));
        let start = from.base.max(to.base) / 8;
        let end = (from.base / 8 + from.size).min(to.base / 8 + to.size).max(start);
        if end - start == to.size {
            return self.place_at(source, (start - from.base / 8).into());
        }
        let result = self.zeroed(ty);
        for (offset, word) in words(end - start) {
            let bits = self.load_word(source, (u64::from(start - from.base / 8) + offset, word));
            let place = self.place_at(result, u64::from(start - to.base / 8) + offset);
            self.store(place, bits);
        }
        result
    }
}

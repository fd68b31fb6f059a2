//! The functions of System that the language evaluates at compile time, so that constant
//! declarations may use them.

use model::{Constant, Expr, Ordinal, Real, RoutineId, TypeId, UnitId};
use source::Span;

use crate::context::Context;
use crate::expressions::literal_type;

/// The operands of a function on integers.
struct Bits {
    value: i128,
    /// The value's bits, and how many its parameter has.
    pattern: u64,
    width: u32,
    /// The second argument, or 1, reduced to the width.
    count: u32,
}

impl Bits {
    fn rotated_left(&self, count: u32) -> i128 {
        let wide = i128::from(self.pattern) << count;
        wide | (wide as u128 >> self.width) as i128
    }

    fn reversed(&self) -> i128 {
        (self.pattern.swap_bytes() >> (64 - self.width)).into()
    }
}

/// A function's name, and what computes it.
type Rule<F> = (&'static str, F);
type OnBits = fn(&Bits) -> i128;
type OnReal = fn(Real) -> Real;
type Rounding = fn(Real) -> Option<i128>;

/// What the Bsf and Bsr functions give when no bit is set.
const NO_BIT: u32 = 255;

/// By the start of the name. Each result is then cut to the function's result type.
const ON_INTEGERS: &[Rule<OnBits>] = &[
    ("Abs", |it| it.value.abs()),
    ("Bsf", |it| if it.pattern == 0 { NO_BIT } else { it.pattern.trailing_zeros() }.into()),
    ("Bsr", |it| it.pattern.checked_ilog2().unwrap_or(NO_BIT).into()),
    ("Chr", |it| it.value),
    ("Hi", |it| (it.pattern >> (it.width / 2)).into()),
    ("Lo", |it| (it.pattern & ((1 << (it.width / 2)) - 1)).into()),
    ("Odd", |it| it.value & 1),
    ("PopCnt", |it| it.pattern.count_ones().into()),
    ("Rol", |it| it.rotated_left(it.count)),
    ("Ror", |it| it.rotated_left((it.width - it.count) % it.width)),
    ("Sar", |it| it.value >> it.count),
    ("Sqr", |it| it.value.wrapping_mul(it.value)),
    ("Swap", |it| it.rotated_left(it.width / 2)),
    ("SwapEndian", Bits::reversed),
];

/// What follows such a name to say which integer it works on.
const WIDTH_SUFFIXES: [&str; 9] =
    ["", "Byte", "Word", "DWord", "QWord", "ShortInt", "SmallInt", "LongInt", "Int64"];

const ON_REALS: &[Rule<OnReal>] = &[
    ("Abs", Real::abs),
    ("ArcTan", Real::arctan),
    ("Cos", Real::cos),
    ("Exp", Real::exp),
    ("Frac", |value| value - value.whole()),
    ("Int", Real::whole),
    ("Ln", Real::ln),
    ("Sin", Real::sin),
    ("Sqr", |value| value * value),
    ("Sqrt", Real::sqrt),
];

const TO_INTEGERS: &[Rule<Rounding>] = &[("Round", Real::round), ("Trunc", Real::trunc)];

pub fn fold(cx: &mut Context, routine: RoutineId, arguments: &[&Expr], span: Span) -> Option<Expr> {
    let (model, declared) = (cx.model, &cx.model[routine]);
    let is_global = declared.path.unit == UnitId::SYSTEM && declared.owner_type().is_none();
    if !is_global || arguments.iter().any(|argument| argument.as_constant().is_none()) {
        return None;
    }
    let (name, result) = (model.routine_name(routine), declared.signature.result);
    let real = |value: Real| {
        Some(Expr::constant(Constant::Real(value.rounded_to(model.real(result)?)), result, span))
    };
    let Some(parameter) = declared.signature.parameters.first() else {
        cx.uses_of_pi.extend((name == "Pi").then_some(span));
        return if name == "Pi" { real(Real::pi()) } else { None };
    };
    if let Some(range) = model.ordinal(parameter.ty) {
        return fold_integer(cx, name, range, result, arguments, span);
    }
    let precision = model.real(parameter.ty)?;
    let &Constant::Real(value) =
        cx.coerce((*arguments.first()?).clone(), parameter.ty).as_constant()?
    else {
        return None;
    };
    let value = value.rounded_to(precision);
    if let Some(row) = TO_INTEGERS.iter().find(|row| row.0 == name) {
        return Some(match row.1(value) {
            Some(whole) => Expr::integer(whole, result, span),
            None => cx.reporter.invalid(span, "the value is out of the range of `Int64`"),
        });
    }
    real(ON_REALS.iter().find(|row| row.0 == name)?.1(value))
}

fn fold_integer(
    cx: &mut Context,
    name: &str,
    range: Ordinal,
    result: TypeId,
    arguments: &[&Expr],
    span: Span,
) -> Option<Expr> {
    let first = *arguments.first()?;
    if let ("Ptr", &[_, offset]) = (name, arguments) {
        return Some(Expr::integer(
            (first.as_integer()? << 4) + offset.as_integer()?,
            result,
            span,
        ));
    }
    let is_named =
        |stem| name.strip_prefix(stem).is_some_and(|rest| WIDTH_SUFFIXES.contains(&rest));
    let function = ON_INTEGERS.iter().find(|row| is_named(row.0))?.1;
    let parameter = TypeId::integer(range.size.into(), range.is_signed());
    let value = cx.coerce(first.clone(), parameter).as_integer()?;
    let width = u32::from(range.size) * 8;
    let count = arguments.get(1).map_or(Some(1), |count| count.as_integer())? as u32 % width;
    let pattern = Ordinal::integer(range.size, false).wrap(value) as u64;
    let exact = function(&Bits { value, pattern, width, count });
    // A square grows into a wider type, as a product of constants does.
    let ty =
        if name == "Sqr" && i64::try_from(exact).is_ok() { literal_type(exact) } else { result };
    Some(Expr::integer(cx.model.ordinal(ty)?.wrap(exact), ty, span))
}

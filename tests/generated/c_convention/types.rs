//! Types that Pascal and C both have, and values of them.

use crate::random::Random;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Signed,
    Unsigned,
    Truth,
    Real,
    Address,
}

#[derive(Clone, Copy)]
pub struct Scalar {
    pub pascal: &'static str,
    pub c: &'static str,
    pub kind: Kind,
    pub size: u32,
}

const fn scalar(pascal: &'static str, c: &'static str, kind: Kind, size: u32) -> Scalar {
    Scalar { pascal, c, kind, size }
}

const BYTE: Scalar = scalar("Byte", "unsigned char", Kind::Unsigned, 1);
const INT: Scalar = scalar("LongInt", "int", Kind::Signed, 4);
const DOUBLE: Scalar = scalar("Double", "double", Kind::Real, 8);

pub const SCALARS: &[Scalar] = &[
    scalar("ShortInt", "signed char", Kind::Signed, 1),
    BYTE,
    scalar("SmallInt", "short", Kind::Signed, 2),
    scalar("Word", "unsigned short", Kind::Unsigned, 2),
    INT,
    scalar("LongWord", "unsigned", Kind::Unsigned, 4),
    scalar("Int64", "long long", Kind::Signed, 8),
    scalar("QWord", "unsigned long long", Kind::Unsigned, 8),
    scalar("Char", "unsigned char", Kind::Unsigned, 1),
    scalar("WideChar", "unsigned short", Kind::Unsigned, 2),
    scalar("Boolean", "_Bool", Kind::Truth, 1),
    scalar("Boolean16", "unsigned short", Kind::Truth, 2),
    scalar("Boolean32", "unsigned", Kind::Truth, 4),
    scalar("ByteBool", "signed char", Kind::Signed, 1),
    scalar("WordBool", "short", Kind::Signed, 2),
    scalar("LongBool", "int", Kind::Signed, 4),
    scalar("Single", "float", Kind::Real, 4),
    DOUBLE,
    scalar("Pointer", "void *", Kind::Address, 4),
];

impl Scalar {
    /// What it becomes among C's variable arguments.
    pub fn promoted(self) -> Scalar {
        match (self.kind, self.size) {
            (Kind::Real, _) => DOUBLE,
            (_, ..4) => INT,
            _ => self,
        }
    }

    /// A real gets a whole number that fills its mantissa, which both languages read exactly.
    fn value(self, random: &mut Random) -> i64 {
        let (bits, spare) = (random.bits(), 64 - 8 * self.size);
        match self.kind {
            Kind::Signed => bits as i64 >> spare,
            Kind::Unsigned | Kind::Address => (bits >> spare) as i64,
            Kind::Truth => (bits & 1) as i64,
            Kind::Real => bits as i64 >> if self.size == 4 { 40 } else { 11 },
        }
    }
}

#[derive(Clone, Copy)]
pub enum Type {
    Scalar(Scalar),
    /// An index into [`Records`].
    Record(usize),
}

pub struct Field {
    pub ty: Type,
    /// It is an array of so many.
    pub count: Option<usize>,
}

pub struct Record {
    pub fields: Vec<Field>,
    pub is_union: bool,
    /// The greatest alignment of a field, if it is not C's own.
    pub packing: Option<u32>,
    /// The most scalars that a value of it can have.
    weight: usize,
}

/// One scalar of a value. Its path is written alike in both languages.
pub struct Leaf {
    pub path: String,
    pub scalar: Scalar,
    pub value: i64,
}

impl Leaf {
    /// An integer is cut from this as the program runs, so that its register is not extended by luck.
    pub fn with_upper_bits_changed(&self) -> i64 {
        self.value ^ 0x5A5A_5A5A_5A5A_5A5A_i64.checked_shl(8 * self.scalar.size).unwrap_or(0)
    }
}

/// Each may contain those before it.
#[derive(Default)]
pub struct Records(pub Vec<Record>);

impl Records {
    pub fn new(random: &mut Random, count: usize) -> Records {
        let mut records = Records::default();
        for _ in 0..count {
            let record = records.record(random);
            records.0.push(record);
        }
        records
    }

    fn record(&self, random: &mut Random) -> Record {
        let packing = random.one_in(4).then(|| random.pick(&[1, 1, 2, 4]));
        let fields: Vec<Field> = match random.below(12) {
            // Every size up to and past the registers, at the least alignment.
            0 | 1 => vec![Field { ty: Type::Scalar(BYTE), count: Some(1 + random.below(28)) }],
            2 => {
                let ty = Type::Scalar(random.pick(SCALARS));
                vec![Field { ty, count: Some(1 + random.below(40)) }]
            }
            _ => (0..random.pick(&[0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 6]))
                .map(|_| self.field(random, packing))
                .collect(),
        };
        Record {
            is_union: fields.len() > 1 && random.one_in(5),
            packing,
            weight: fields.iter().map(|it| self.weight(it.ty) * it.count.unwrap_or(1)).sum(),
            fields,
        }
    }

    fn field(&self, random: &mut Random, packing: Option<u32>) -> Field {
        const HEAVIEST_NESTED: usize = 6;
        let nested = Some(self.any(random, 4)).filter(|&ty| self.weight(ty) <= HEAVIEST_NESTED);
        let nested = nested.filter(|&ty| self.lies_as_in_c(ty, packing));
        let ty = nested.unwrap_or_else(|| Type::Scalar(random.pick(SCALARS)));
        Field { ty, count: random.one_in(6).then(|| 1 + random.below(3)) }
    }

    /// fpc aligns a nested packed record as its fields allow, and C only as its packing does.
    fn lies_as_in_c(&self, ty: Type, outer: Option<u32>) -> bool {
        let Type::Record(index) = ty else { return true };
        self.0[index].packing.is_none_or(|inner| outer.is_some_and(|outer| outer <= inner))
    }

    fn weight(&self, ty: Type) -> usize {
        match ty {
            Type::Scalar(_) => 1,
            Type::Record(index) => self.0[index].weight,
        }
    }

    /// A record one time in `rarity`, if there are any, and otherwise a scalar.
    pub fn any(&self, random: &mut Random, rarity: usize) -> Type {
        match !self.0.is_empty() && random.one_in(rarity) {
            true => Type::Record(random.below(self.0.len())),
            false => Type::Scalar(random.pick(SCALARS)),
        }
    }

    /// The value of a union is that of one of its fields.
    pub fn value(&self, random: &mut Random, ty: Type, path: String) -> Vec<Leaf> {
        let record = match ty {
            Type::Scalar(scalar) => {
                return vec![Leaf { path, scalar, value: scalar.value(random) }];
            }
            Type::Record(index) => &self.0[index],
        };
        let only = record.is_union.then(|| random.below(record.fields.len()));
        let mut leaves = Vec::new();
        for (index, field) in record.fields.iter().enumerate() {
            let paths = match field.count {
                _ if only.is_some_and(|it| it != index) => Vec::new(),
                Some(count) => (0..count).map(|at| format!("{path}.f{index}[{at}]")).collect(),
                None => vec![format!("{path}.f{index}")],
            };
            leaves.extend(paths.into_iter().flat_map(|it| self.value(random, field.ty, it)));
        }
        leaves
    }
}

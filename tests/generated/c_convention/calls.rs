//! Signatures, each with the values of one call.

use super::types::{Leaf, Records, SCALARS, Type};
use crate::random::Random;

pub struct Value {
    pub name: String,
    pub ty: Type,
    pub leaves: Vec<Leaf>,
    /// Pascal declares the parameter `const`.
    pub is_constant: bool,
}

impl Value {
    fn new(random: &mut Random, records: &Records, ty: Type, name: String) -> Value {
        let leaves = records.value(random, ty, name.clone());
        Value { name, ty, leaves, is_constant: random.one_in(4) }
    }

    /// The routine overwrites it, which its caller must not see.
    pub fn is_spoiled(&self) -> bool {
        matches!(self.ty, Type::Record(_)) && !self.is_constant
    }
}

pub struct Call {
    pub number: usize,
    pub fixed: Vec<Value>,
    /// What follows C's `...`. Pascal can pass these, but not take them.
    pub variable: Vec<Value>,
    pub result: Option<Value>,
}

impl Call {
    pub fn new(random: &mut Random, records: &Records, number: usize) -> Call {
        let rarity = random.pick(&[1, 2, 2, 5]);
        let count = random.pick(&[4, 9, 9, 14, 24]);
        let mut types: Vec<Type> =
            (0..random.below(count)).map(|_| records.any(random, rarity)).collect();
        let mut variable_count = 0;
        if random.one_in(5) {
            // `va_start` needs a parameter that promotion leaves alone.
            types.push(Type::Scalar(random.pick(SCALARS).promoted()));
            variable_count = 1 + random.below(12);
            types.extend((0..variable_count).map(|_| any_variable_argument(random)));
        }
        let value = |(index, ty)| Value::new(random, records, ty, format!("a{index}"));
        let mut fixed: Vec<Value> = types.into_iter().enumerate().map(value).collect();
        let variable = fixed.split_off(fixed.len() - variable_count);
        let result = (!random.one_in(6)).then(|| records.any(random, 2));
        let result = result.map(|ty| Value::new(random, records, ty, "r".into()));
        Call { number, fixed, variable, result }
    }

    pub fn arguments(&self) -> impl Iterator<Item = &Value> + Clone {
        self.fixed.iter().chain(&self.variable)
    }

    pub fn argument_names(&self) -> String {
        Vec::from_iter(self.arguments().map(|it| it.name.as_str())).join(", ")
    }

    pub fn is_variadic(&self) -> bool {
        !self.variable.is_empty()
    }
}

/// Only numbers and addresses: what becomes of a character or a Boolean is Pascal's own rule.
fn any_variable_argument(random: &mut Random) -> Type {
    let is_plain = |name: &str| !name.contains("Bool") && !name.contains("Char");
    let scalars = SCALARS.iter().filter(|it| is_plain(it.pascal));
    Type::Scalar(random.pick(&Vec::from_iter(scalars.copied())))
}

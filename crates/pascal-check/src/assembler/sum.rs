//! The value of an assembler expression: a number, plus a symbol, plus multiples of registers.

use model::{AsmMemory, AsmSymbol, AsmValue, TypeId, VarId};

#[derive(Clone, Debug, Default)]
pub struct Sum {
    pub offset: i64,
    pub symbol: Option<AsmSymbol>,
    pub registers: Vec<(String, i64)>,
    /// A multiple of a parameter, which stands for its register.
    pub index_variable: Option<(VarId, i64)>,
    pub segment: Option<String>,
    /// It stands for the memory at this address, not for the address.
    pub is_memory: bool,
    /// It is one name, with at most a size before it.
    pub is_name: bool,
    /// It came from `offset`, so it is never a destination.
    pub is_address: bool,
    pub through_table: bool,
    /// What a field after it is taken from, and what gives its size if none is stated.
    pub ty: Option<TypeId>,
    pub stated_size: Option<u64>,
}

/// What is wrong with an expression.
pub type Fault = &'static str;

impl Sum {
    pub fn number(offset: i64) -> Sum {
        Sum { offset, ..Sum::default() }
    }

    pub fn symbol(symbol: AsmSymbol) -> Sum {
        Sum { symbol: Some(symbol), ..Sum::default() }
    }

    pub fn register(name: String) -> Sum {
        Sum { registers: vec![(name, 1)], ..Sum::default() }
    }

    pub fn constant(&self) -> Result<i64, Fault> {
        match self.symbol.is_none() && self.registers.is_empty() && self.index_variable.is_none() {
            true => Ok(self.offset),
            false => Err("this operator takes only constants"),
        }
    }

    pub fn value(&self) -> AsmValue {
        AsmValue { symbol: self.symbol, offset: self.offset }
    }

    pub fn plus(mut self, mut other: Sum) -> Result<Sum, Fault> {
        if self.symbol.is_some() {
            other.make_index();
        }
        if self.symbol.and(other.symbol).is_some()
            || self.index_variable.and(other.index_variable).is_some()
        {
            return Err("an operand can hold only one address");
        }
        self.registers.extend(other.registers);
        Ok(Sum {
            offset: self.offset.wrapping_add(other.offset),
            symbol: self.symbol.or(other.symbol),
            registers: self.registers,
            index_variable: self.index_variable.or(other.index_variable),
            segment: self.segment.or(other.segment),
            is_memory: self.is_memory || other.is_memory,
            is_name: false,
            is_address: self.is_address || other.is_address,
            through_table: self.through_table || other.through_table,
            ty: other.ty.or(self.ty),
            stated_size: self.stated_size.or(other.stated_size),
        })
    }

    fn make_index(&mut self) {
        if let (Some(AsmSymbol::Variable(variable)), None) = (self.symbol, self.index_variable) {
            (self.symbol, self.index_variable) = (None, Some((variable, 1)));
        }
    }

    /// The product has the type of the left factor alone.
    pub fn times(self, other: Sum) -> Result<Sum, Fault> {
        let ty = self.ty;
        let (mut sum, factor) = match other.constant() {
            Ok(factor) => (self, factor),
            Err(_) => (other, self.constant()?),
        };
        sum.make_index();
        if sum.symbol.is_some() {
            return Err("an address can only be added to");
        }
        sum.registers.iter_mut().for_each(|(_, scale)| *scale = scale.wrapping_mul(factor));
        sum.index_variable.iter_mut().for_each(|(_, scale)| *scale = scale.wrapping_mul(factor));
        Ok(Sum { offset: sum.offset.wrapping_mul(factor), ty, is_name: false, ..sum })
    }

    pub fn into_memory(mut self) -> Result<AsmMemory, Fault> {
        // The stack pointer cannot be an index.
        self.registers.sort_by_key(|(name, scale)| (*scale != 1, !name.ends_with("sp")));
        let displacement = self.value();
        let mut registers = self.registers.into_iter().peekable();
        let base = registers.next_if(|(_, scale)| *scale == 1).map(|(name, _)| name);
        let index = registers.next();
        if registers.next().is_some() {
            return Err("an address can hold only a base register and an index register");
        }
        let mut scales = index.iter().map(|it| it.1).chain(self.index_variable.map(|it| it.1));
        if scales.any(|scale| ![1, 2, 4, 8].contains(&scale)) {
            return Err("an index register's scale must be 1, 2, 4 or 8");
        }
        let Sum { segment, through_table, is_name, stated_size: size, index_variable, .. } = self;
        // The table is reached only from the instruction's own address.
        let base = base.or(through_table.then(|| "rip".into()));
        Ok(AsmMemory {
            size,
            segment,
            base,
            index,
            index_variable,
            displacement,
            through_table,
            is_name,
        })
    }
}

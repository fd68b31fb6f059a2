//! A constant as the argument of a generic. It is a type of its own, so that all arguments are
//! alike to paths and to the table of instances. It has no values.

use std::fmt::Write;

use super::{Derived, OrdinalKind, Type, TypeKind};
use crate::{Constant, Model, Owner, Path, TypeId, UnitId};

impl Model {
    /// There is one for each value of each type.
    pub fn constant_argument(&self, value: &Constant, ty: TypeId) -> TypeId {
        let name = self.names.intern(&self.spell_constant(value, ty));
        let derived = Derived::Argument(ty, name);
        let path = Path::new(UnitId::SYSTEM, Owner::Unit(UnitId::SYSTEM), Some(name), 0);
        let value = Some(Box::new(value.clone()));
        let argument = Type { derived: Some(derived), value, ..Type::new(TypeKind::Void, path) };
        let layer = self.layer_of(ty);
        *self.derived.write().entry(derived).or_insert_with(|| self.add_type(layer, argument))
    }

    /// The constant that an argument stands for, and its type.
    pub fn argument_value(&self, argument: TypeId) -> Option<(&Constant, TypeId)> {
        let Some(Derived::Argument(ty, _)) = self[argument].derived else { return None };
        Some((self[argument].value.as_deref()?, ty))
    }

    /// Values that differ are spelled differently, and in ASCII.
    fn spell_constant(&self, value: &Constant, ty: TypeId) -> String {
        match value {
            &Constant::Integer(number) => self.spell_ordinal(number, ty),
            Constant::Real(real) => real.to_string(),
            Constant::Bytes(bytes) => spell_text(bytes.iter().map(|&byte| byte.into())),
            Constant::Wide(units) => spell_text(units.iter().copied()),
            Constant::Set(members) => {
                let members: Vec<String> = members.iter().map(|it| it.to_string()).collect();
                format!("[{}]", members.join(","))
            }
        }
    }

    fn spell_ordinal(&self, number: i128, ty: TypeId) -> String {
        let name = match self.ordinal_kind(ty) {
            Some(OrdinalKind::Boolean) => ["False", "True"].get(number as usize).copied(),
            Some(OrdinalKind::Char | OrdinalKind::WideChar) => return spell_text([number as u16]),
            Some(OrdinalKind::Enum(id)) => {
                let mut items = self[id].members.get().into_iter().flatten();
                items.find(|item| item.1 == number).map(|item| self.text(item.0))
            }
            _ => None,
        };
        name.map_or_else(|| number.to_string(), str::to_owned)
    }
}

fn spell_text(units: impl IntoIterator<Item = u16>) -> String {
    let mut text = String::from("'");
    for unit in units {
        match u8::try_from(unit) {
            Ok(byte @ b' '..=b'z') if byte != b'\'' => text.push(byte.into()),
            _ => _ = write!(text, "'#{unit}'"),
        }
    }
    text + "'"
}

/// Appends a constant's spelling, with only what any assembler takes in a name.
pub(crate) fn write_argument_symbol(out: &mut String, spelling: &str) {
    for byte in spelling.bytes() {
        match byte.is_ascii_alphanumeric() {
            true => out.push(byte.into()),
            false => _ = write!(out, "${byte:02X}"),
        }
    }
}

//! Types in messages.

use crate::rewriting::written;
use crate::types::{Ty, Types};

impl Types<'_> {
    /// As an annotation would spell it.
    pub fn describe(&self, ty: Ty) -> String {
        let list = |types: &[Ty]| {
            types.iter().map(|&each| self.describe(each)).collect::<Vec<_>>().join(", ")
        };
        let parts = self.components(ty);
        match ty {
            Ty::Unknown => "?".into(),
            Ty::None => "None".into(),
            Ty::Bool => "bool".into(),
            Ty::Int => "int".into(),
            Ty::Float => "float".into(),
            Ty::Str => "str".into(),
            Ty::Tuple(_) => format!("tuple[{}]", list(&parts)),
            Ty::Optional(_) => format!("{} | None", list(&parts)),
            Ty::Pointer(_) => format!("_Pointer[{}]", list(&parts)),
            Ty::Function(_) => "Callable".into(),
            Ty::Callable(row) => {
                let (parameters, result) = self.signature(row);
                format!("Callable[[{}], {}]", list(&parameters), self.describe(result))
            }
            Ty::Object(class) if parts.is_empty() => written(self[class].name).into(),
            Ty::Object(class) if self[class].name == "tuple" => {
                format!("tuple[{}, ...]", list(&parts))
            }
            Ty::Object(class) => format!("{}[{}]", self[class].name, list(&parts)),
            Ty::Class(class) => format!("type[{}]", self[class].name),
            Ty::Pascal(ty) => self.model.type_symbol(ty),
        }
    }

    /// As CPython's messages have it.
    pub fn runtime_name(&self, ty: Ty) -> String {
        match self.required(ty) {
            Ty::None => "NoneType".into(),
            Ty::Tuple(_) => "tuple".into(),
            Ty::Class(_) => "type".into(),
            Ty::Callable(_) | Ty::Function(_) => "function".into(),
            ty if self.arguments_of(ty, "Iterator").is_some() => "generator".into(),
            Ty::Object(class) => written(self[class].name).into(),
            ty => self.describe(ty),
        }
    }
}

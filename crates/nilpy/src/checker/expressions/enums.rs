//! `Enum` and `IntEnum`. A member is an instance in an attribute of its class, and the attribute
//! `_members` lists them.

use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::tables::Slot;
use crate::types::{ClassId, Ty, Value};

impl<'a> Checker<'a> {
    fn enum_members(&mut self, class: ClassId) -> Checked<Value> {
        Ok(self.read_static(Slot::Static(class, "_members")))
    }

    pub fn start_enum(&mut self, class: ClassId) -> Checked<()> {
        let empty = self.build_collection("list", &[], Some(Ty::Object(class)))?;
        self.store_static(Slot::Static(class, "_members"), empty).map(drop)
    }

    /// The member that `name = value` declares, or the earlier one that has the same value.
    pub fn enum_member(
        &mut self,
        class: ClassId,
        name: &str,
        value: &'a ast::Expr,
    ) -> Checked<Value> {
        let members = self.enum_members(class)?;
        let value =
            match value.as_call_expr().and_then(|call| self.names().builtin_name(&call.func)) {
                Some("auto") => self.call_library("_next_value", vec![members.clone()])?,
                _ => self.value(value)?,
            };
        let (value, member) = (self.code.hold(value), self.allocate(class));
        self.store_member(member.clone(), "name", self.code.text(name))?;
        self.store_member(member.clone(), "value", value.clone())?;
        if self.declarer().method_of(member.ty, "__init__").is_some() {
            let parts = match value.ty {
                Ty::Tuple(_) => self.code.tuple_parts(value),
                _ => vec![value],
            };
            let call = self.call_method(member.clone(), "__init__", parts)?;
            self.code.discard(call);
        }
        self.call_library("_enrol", vec![members, member])
    }

    /// `Color(1)` or `Color["RED"]`, as `function` finds it.
    pub(super) fn find_member(
        &mut self,
        class: ClassId,
        function: &str,
        key: Value,
    ) -> Checked<Value> {
        let members = self.enum_members(class)?;
        self.call_library(function, vec![members, key])
    }

    /// An IntEnum's member as its int. Any other value stays as it is.
    pub(super) fn as_number(&mut self, value: Value) -> Checked<Value> {
        match value.ty {
            Ty::Object(class) if self.types.has_base(class, "IntEnum") => {
                self.attribute_of(value, "value")
            }
            _ => Ok(value),
        }
    }

    pub(super) fn integer_enums(&self) -> Vec<Ty> {
        let classes = self.types.descendants(ClassId::OBJECT).into_iter();
        classes.filter(|&it| self.types.has_base(it, "IntEnum")).map(Ty::Object).collect()
    }

    /// An enumeration as the list of its members, and a NamedTuple as a plain one.
    pub fn as_container(&mut self, value: Value) -> Checked<Value> {
        match value.ty {
            Ty::Class(class) if self.types.is_enum(class) => self.enum_members(class),
            ty if self.types.is_named_tuple(ty) => self.call_method(value, "_as_tuple", Vec::new()),
            _ => Ok(value),
        }
    }

    /// The same, unless the user has written the method that is about to be used.
    pub fn as_container_for(&mut self, value: Value, method: &str) -> Checked<Value> {
        let is_written = self.types.is_named_tuple(value.ty)
            && !self.declarer().definers(value.ty, method).is_empty();
        if is_written { Ok(value) } else { self.as_container(value) }
    }
}

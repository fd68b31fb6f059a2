//! `Enum` and `IntEnum`. A member is an instance in an attribute of its class, and the attribute
//! `_members` lists them.

use ruff_python_ast as ast;

use crate::checker::{Checked, Checker};
use crate::declarations::ClassId;
use crate::expressions::Value;
use crate::typing::{Slot, Ty};

const METHODS: &str = "
def __repr__(self) -> str: return f'<{type(self).__name__}.{self.name}: {self.value!r}>'
def __str__(self) -> str: return f'{type(self).__name__}.{self.name}'
def __format__(self, spec: str) -> str: return format(str(self), spec)
";

/// They come first, and so take the place of the others.
const INTEGER_METHODS: &str = "
def __str__(self) -> str: return str(self.value)
def __format__(self, spec: str) -> str: return format(self.value, spec)
def __int__(self) -> int: return self.value
def __index__(self) -> int: return self.value
def __bool__(self) -> bool: return self.value != 0
def __hash__(self) -> int: return hash(self.value)
def __eq__(self, other: object) -> bool: return self is other or other == self.value
";

impl<'a> Checker<'a> {
    pub fn is_enum(&self, class: ClassId) -> bool {
        self.has_base(class, "Enum") || self.has_base(class, "IntEnum")
    }

    pub fn declare_enum(&mut self, class: ClassId) -> Checked<()> {
        self[class].statics.push("_members");
        let list = self.builtin_type("list", &[Ty::Object(class)])?;
        self.annotate_slot(Slot::Static(class, "_members"), list)?;
        for name in ["name", "value"] {
            self.add_field(class, name, self.at);
        }
        let first = if self.has_base(class, "IntEnum") { INTEGER_METHODS } else { "" };
        self.generate_methods(class, &[first, METHODS].concat())
    }

    pub fn enum_members(&mut self, class: ClassId) -> Checked<Value> {
        let slot = Slot::Static(class, "_members");
        self.known_type(slot).map(|ty| self.static_variable(slot, ty))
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
        let value = match value.as_call_expr().and_then(|call| self.builtin_name(&call.func)) {
            Some("auto") => self.call_library("_next_value", vec![members.clone()])?,
            _ => self.value(value)?,
        };
        let (value, member) = (self.hold(value), self.allocate(class));
        self.store_member(member.clone(), "name", self.text(name))?;
        self.store_member(member.clone(), "value", value.clone())?;
        if self.method_of(member.ty, "__init__").is_some() {
            let parts = match value.ty {
                Ty::Tuple(_) => self.tuple_parts(value),
                _ => vec![value],
            };
            let call = self.call_method(member.clone(), "__init__", parts)?;
            self.discard(call);
        }
        self.call_library("_enrol", vec![members, member])
    }

    /// `Color(1)` or `Color["RED"]`, as `function` finds it.
    pub fn find_member(&mut self, class: ClassId, function: &str, key: Value) -> Checked<Value> {
        let members = self.enum_members(class)?;
        self.call_library(function, vec![members, key])
    }

    /// An IntEnum's member as its int. Any other value stays as it is.
    pub fn as_number(&mut self, value: Value) -> Checked<Value> {
        match value.ty {
            Ty::Object(class) if self.has_base(class, "IntEnum") => {
                self.attribute_of(value, "value")
            }
            _ => Ok(value),
        }
    }

    /// An enumeration as the list of its members, and a NamedTuple as a plain one.
    pub fn as_container(&mut self, value: Value) -> Checked<Value> {
        match value.ty {
            Ty::Class(class) if self.is_enum(class) => self.enum_members(class),
            ty if self.is_named_tuple(ty) => self.call_method(value, "_as_tuple", Vec::new()),
            _ => Ok(value),
        }
    }

    /// The same, unless the user has written the method that is about to be used.
    pub fn as_container_for(&mut self, value: Value, method: &str) -> Checked<Value> {
        let is_written =
            self.is_named_tuple(value.ty) && !self.definers(value.ty, method).is_empty();
        if is_written { Ok(value) } else { self.as_container(value) }
    }
}

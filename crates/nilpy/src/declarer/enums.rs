//! The fields and methods that `Enum` and `IntEnum` give a class.

use source::Span;

use crate::declarer::Declarer;
use crate::errors::Checked;
use crate::tables::Slot;
use crate::types::{ClassId, Ty};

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

impl Declarer<'_, '_> {
    pub(super) fn declare_enum(&mut self, class: ClassId) -> Checked<()> {
        self.classes.add_static(class, "_members");
        let list = self.builtin_type("list", &[Ty::Object(class)])?;
        self.annotate_slot(Slot::Static(class, "_members"), list)?;
        for name in ["name", "value"] {
            self.add_field(class, name, Span::NONE);
        }
        let first = if self.types.has_base(class, "IntEnum") { INTEGER_METHODS } else { "" };
        self.generate_methods(class, &[first, METHODS].concat())
    }
}

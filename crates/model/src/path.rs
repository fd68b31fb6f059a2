//! Structural names. A declaration's link symbol comes from where it was declared, never from
//! the order in which it was discovered, so output does not depend on threads or on the cache.

use std::fmt::Write;

use source::Name;

use crate::{Derived, LabelId, Model, RoutineId, TypeId, Uncounted, UnitId, VarId};

/// What a declaration stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Unit(UnitId),
    Type(TypeId),
    Routine(RoutineId),
}

/// The identity of a type, routine or variable.
#[derive(Clone, Debug)]
pub struct Path {
    /// The unit whose source holds the declaration.
    pub unit: UnitId,
    pub owner: Owner,
    /// As spelled; `None` for an anonymous type or a compiler's temporary.
    pub name: Option<Name>,
    /// Tells apart overloads, or anonymous declarations, of one owner.
    pub serial: u32,
    /// The type arguments of a generic's instance.
    pub arguments: Box<[TypeId]>,
}

impl Path {
    pub fn new(unit: UnitId, owner: Owner, name: Option<Name>, serial: u32) -> Path {
        Path { unit, owner, name, serial, arguments: Box::default() }
    }
}

impl Model {
    /// Unique in the program, like `Classes.TList`.
    pub fn type_symbol(&self, ty: TypeId) -> String {
        let mut symbol = String::new();
        self.write_type_symbol(&mut symbol, ty);
        symbol
    }

    /// Unique in the program, like `Classes.TList.Add`. An external's own name is in its
    /// [`crate::Implementation`].
    pub fn routine_symbol(&self, routine: RoutineId) -> String {
        self.path_symbol(&self[routine].path)
    }

    pub fn variable_symbol(&self, variable: VarId) -> String {
        self.path_symbol(&self[variable].path)
    }

    /// For a label whose address is taken.
    pub fn label_symbol(&self, label: LabelId) -> String {
        let name = self.text(self[label].name);
        match self[label].routine {
            Some(routine) => format!("{}$label.{name}", self.routine_symbol(routine)),
            None => format!("$label.{name}${}", self[label].span.start),
        }
    }

    fn path_symbol(&self, path: &Path) -> String {
        let mut symbol = String::with_capacity(48);
        self.write_path(&mut symbol, path);
        symbol
    }

    fn write_type_symbol(&self, out: &mut String, ty: TypeId) {
        let (prefix, part) = match self[ty].derived {
            None => return self.write_path(out, &self[ty].path),
            Some(Derived::ShortString(length)) => return out.push_str(&format!("string${length}")),
            Some(Derived::AnsiString(page)) => return out.push_str(&format!("ansi${page}")),
            Some(Derived::Argument(_, spelling)) => {
                return crate::types::write_argument_symbol(out, self.text(spelling));
            }
            Some(Derived::Pointer(target)) => ("pointer$", target),
            Some(Derived::ClassRef(class)) => ("class$", class),
            Some(Derived::OpenArray(element)) => ("open$", element),
            Some(Derived::DynArray(element)) => ("array$", element),
            Some(Derived::Counted(class)) => ("counted$", class),
            Some(Derived::Uncounted(Uncounted::Weak, interface)) => ("weak$", interface),
            Some(Derived::Uncounted(Uncounted::Unsafe, interface)) => ("unsafe$", interface),
            Some(Derived::Set(element)) => ("set$", element),
            Some(Derived::Vector(element, count)) => {
                let _ = write!(out, "vector{count}");
                ("$", element)
            }
        };
        out.push_str(prefix);
        self.write_type_symbol(out, part);
    }

    fn write_path(&self, out: &mut String, path: &Path) {
        match path.owner {
            Owner::Unit(unit) => out.push_str(self.text(self[unit].name)),
            Owner::Type(ty) => self.write_type_symbol(out, ty),
            Owner::Routine(routine) => self.write_path(out, &self[routine].path),
        }
        out.push('.');
        out.push_str(path.name.map_or("$", |name| self.text(name)));
        if path.serial > 0 {
            let _ = write!(out, "${}", path.serial);
        }
        for (index, &argument) in path.arguments.iter().enumerate() {
            out.push(if index == 0 { '<' } else { ',' });
            self.write_type_symbol(out, argument);
        }
        if !path.arguments.is_empty() {
            out.push('>');
        }
    }
}

//! Which classes have a special method, and so have to be told apart at run time.

use ruff_python_ast as ast;

use crate::declarer::Declarer;
use crate::errors::Checked;
use crate::scan::Scan;
use crate::tables::DefId;
use crate::types::{ClassId, Ty};

impl<'a> Declarer<'_, 'a> {
    /// The method that a class has, unless it is the library's or a dataclass's.
    fn written_method(&mut self, class: ClassId, name: &str) -> Option<DefId> {
        let def = self.method_of(Ty::Object(class), name)?[0];
        (self.defs[def].generated.is_none() && !self.defs[def].module.is_library()).then_some(def)
    }

    /// The descendants of `class` that have the method and do not inherit it.
    pub fn introducers(&mut self, class: ClassId, name: &str) -> Checked<Vec<ClassId>> {
        if class == ClassId::OBJECT {
            self.builtin_class("_Boxed", &[])?;
            self.builtin_class("BaseException", &[])?;
        }
        let mut found = self.types.descendants(class);
        found.retain(|&each| {
            let is_root = ["_Boxed", "BaseException"].contains(&self.types[each].name);
            (is_root || self.types.is_user_class(each))
                && self.member(each, name).is_some()
                && self.types[each].parent.is_none_or(|parent| self.member(parent, name).is_none())
        });
        Ok(found)
    }

    /// The classes through which a value of the type reaches the user's methods of this name,
    /// each before its ancestors.
    pub fn definers(&mut self, ty: Ty, name: &str) -> Vec<ClassId> {
        let Some(class) = self.types.open_class(ty) else { return Vec::new() };
        let mut found = self.types.descendants(class);
        found.retain(|&each| self.types.is_user_class(each) && self.introduces(each, name));
        found.reverse();
        found.extend(self.defines(class, name).then_some(class));
        found
    }

    /// A dataclass's `__eq__`, like the builtin ones, takes only its own class.
    fn defines(&mut self, class: ClassId, name: &str) -> bool {
        match name {
            "__eq__" => self.written_method(class, name).is_some(),
            _ => {
                self.types.is_user_class(class) && self.method_of(Ty::Object(class), name).is_some()
            }
        }
    }

    /// Whether the class is the first to have the method.
    fn introduces(&mut self, class: ClassId, name: &str) -> bool {
        self.defines(class, name)
            && self.types[class].parent.is_none_or(|parent| !self.defines(parent, name))
    }

    /// Whether the method is one that turns away an operand of a type that it does not know.
    pub fn may_decline(&mut self, class: ClassId, name: &str) -> bool {
        let def = self.written_method(class, name);
        def.is_some_and(|def| Scan::of_body(&self.defs[def].node.body).uses("NotImplemented"))
    }

    /// A class that defines `__eq__` loses the `__hash__` that it would inherit.
    pub fn is_hashable(&mut self, class: ClassId) -> bool {
        self.complete_class(class);
        let decisive = self.types.ancestry(class).into_iter().find_map(|each| {
            let has = |name| self.classes.own_member(each, name).is_some();
            let is_withdrawn = self.classes[each].statics.contains(&"__hash__");
            (has("__hash__") || has("__eq__") || is_withdrawn).then(|| has("__hash__"))
        });
        decisive.unwrap_or(true)
    }

    /// Of a class of the library, whose results are declared.
    pub fn result_of_method(&mut self, ty: Ty, name: &str) -> Checked<Option<Ty>> {
        let defs = self.method_of(ty, name).filter(|defs| self.defs[defs[0]].module.is_library());
        defs.map(|defs| self.plain_function(defs[0]).map(|it| self.functions[it].result))
            .transpose()
    }

    /// The attributes that a class pattern takes by position: the nearest `__match_args__`.
    pub fn matched_fields(&mut self, class: ClassId) -> Vec<&'a str> {
        for each in self.types.ancestry(class) {
            let body = self.types[each]
                .template
                .map_or(&[][..], |template| &self.types[template].node.body);
            let listed = body.iter().filter_map(ast::Stmt::as_assign_stmt).find_map(|assign| {
                let is_named = assign.targets[0].as_name_expr()?.id == "__match_args__";
                assign.value.as_tuple_expr().filter(|_| is_named)
            });
            if let Some(names) = listed {
                return names
                    .iter()
                    .map_while(|it| Some(it.as_string_literal_expr()?.value.to_str()))
                    .collect();
            }
            if self.classes[each].dataclass.is_some() {
                break;
            }
        }
        self.positional_fields(class)
    }
}

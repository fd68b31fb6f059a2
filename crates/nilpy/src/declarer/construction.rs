//! What calling a class involves.

use crate::declarer::Declarer;
use crate::tables::Trait;
use crate::types::ClassId;

impl Declarer<'_, '_> {
    pub fn is_owned_by_references(&mut self, class: ClassId) -> bool {
        let ancestor = self.types.pascal_ancestor(class);
        let base = self.exception_base();
        ancestor != class
            && (ancestor == ClassId::OBJECT
                || base != ClassId::OBJECT && self.types.is_subclass(ancestor, base))
    }

    pub fn abstract_complaint(&mut self, class: ClassId) -> Option<String> {
        self.complete_class(class);
        let mut names = self.classes.attribute_names(class);
        names.retain(|name| {
            self.member(class, name).is_some_and(|it| self.defs[it.defs()[0]].has(Trait::Abstract))
        });
        names.sort_unstable();
        names.dedup();
        let (plural, class) = (if names.len() > 1 { "s" } else { "" }, self.types[class].name);
        let message = format!(
            "Can't instantiate abstract class {class} with abstract method{plural} {}",
            names.join(", ")
        );
        (!names.is_empty()).then_some(message)
    }
}

//! `replace` and `asdict`, of a dataclass or a NamedTuple.

use crate::checker::Checker;
use crate::checker::expressions::{Argument, Arguments};
use crate::errors::Checked;
use crate::reader::Reader;
use crate::types::{ClassId, Ty, Value};

impl<'a> Checker<'a> {
    /// `replace(original, field=value)`.
    pub(super) fn replace_fields_of(
        &mut self,
        original: Value,
        changes: &Arguments<'a>,
    ) -> Checked<Value> {
        let class = self
            .declarer()
            .class_of(original.ty)
            .filter(|&class| self.classes[class].dataclass.is_some());
        let Some(class) = class else {
            return self
                .error(format!("`{}` is not a dataclass", self.types.describe(original.ty)));
        };
        if !self.types.descendants(class).is_empty() {
            return self.unsupported("`replace` on a class with subclasses", "call the class");
        }
        let (original, mut arguments) = (self.code.hold(original), changes.clone());
        for name in self.declarer().positional_fields(class) {
            if changes.0.iter().all(|(keyword, _)| *keyword != Some(name)) {
                let kept = self.attribute_of(original.clone(), name)?;
                arguments.0.push((Some(name), Argument::Value(kept)));
            }
        }
        let kind = self.code.class_value(class);
        self.construct(class, kind, &arguments)
    }

    /// `asdict`, of a dataclass or a NamedTuple whose fields are plain values.
    pub(super) fn fields_as_dict(
        &mut self,
        instance: Value,
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let (instance, mut fields) = (self.code.hold(instance), Arguments::default());
        let class = self.declarer().class_of(instance.ty).unwrap_or(ClassId::OBJECT);
        let Some(dataclass) = self.classes[class].dataclass.clone() else {
            return self
                .error(format!("`{}` is not a dataclass", self.types.describe(instance.ty)));
        };
        for field in dataclass.fields() {
            let name = self.model.text(self.model.names.intern(&field.name));
            let value = self.attribute_of(instance.clone(), name)?;
            if !dataclass.has("tuple") && matches!(self.types.required(value.ty), Ty::Object(_)) {
                return self.unsupported("`asdict` of nested objects", "write a dict display");
            }
            fields.0.push((Some(name), Argument::Value(value)));
        }
        self.keyword_dict(&fields, expected)
    }
}

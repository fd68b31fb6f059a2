//! `hasattr`, `getattr`, `setattr` and `callable`, and the copying of instances.

use crate::checker::Checker;
use crate::checker::expressions::{Arguments, Meaning};
use crate::errors::{Checked, Reported};
use crate::reader::Reader;
use crate::scan::Scan;
use crate::tables::Slot;
use crate::types::{ClassId, Ty, Value};

impl<'a> Checker<'a> {
    pub(super) fn by_name(&mut self, form: &str, values: Vec<Value>) -> Checked<Value> {
        let [owner, name, rest @ ..] = &values[..] else {
            return self.error(format!("`{form}` cannot take these arguments"));
        };
        let Some(name) = name.as_text().map(|it| self.model.text(self.model.names.intern(&it)))
        else {
            return self.unsupported("an attribute whose name is computed", "use a dict");
        };
        let owner = self.code.hold(owner.clone());
        match (form, rest) {
            ("hasattr", []) => self.holds_attribute(owner, name),
            ("getattr", []) => self
                .raising_freely(|this| this.checked_member(owner, name))
                .and_then(|it| self.materialize(it, None)),
            ("getattr", [default]) => {
                let (default, is_there) =
                    (self.code.hold(default.clone()), self.holds_attribute(owner.clone(), name)?);
                if is_there.expr.as_integer() == Some(0) {
                    return Ok(default);
                }
                let own =
                    self.sequence(|this| this.by_name(form, vec![owner, this.code.text(name)]))?;
                self.choose_joined(is_there.expr, own, default)
            }
            ("setattr", [value]) => {
                self.store_member(owner, name, value.clone()).map(|_| self.code.none())
            }
            _ => self.error(format!("`{form}` cannot take these arguments")),
        }
    }

    pub(super) fn holds_attribute(&mut self, owner: Value, name: &'a str) -> Checked<Value> {
        let no = self.code.boolean(false);
        let class = match owner.ty {
            Ty::Optional(_) => {
                return self.by_presence(
                    owner,
                    |_| Ok(no),
                    |this, it| this.holds_attribute(it, name),
                );
            }
            Ty::Class(class) if name != "__call__" => {
                let has_it = self.declarer().member(class, name).is_some()
                    || self.declarer().static_slot(class, name).is_some();
                return Ok(self.code.boolean(has_it || name == "__name__"));
            }
            ty => self.declarer().class_of(ty),
        };
        if self.declarer().method_of(owner.ty, "__getattr__").is_some() {
            let read = |this: &mut Self, owners: Vec<Value>, _| {
                let value = this.attribute_of(owners[0].clone(), name)?;
                this.code.discard(value);
                Ok(this.code.none())
            };
            let read = self.function_value(&[], Ty::None, vec![owner], Scan::default(), read)?;
            return self.call_library("_finds_attribute", vec![read]);
        }
        if !self.has_attribute(owner.ty, name) {
            let kinds = self.kinds_with(owner.ty, name);
            return self.by_kind(
                owner,
                &kinds,
                true,
                |this, it| this.holds_attribute(it, name),
                |_, _| Ok(no),
            );
        }
        let field = class
            .filter(|&it| self.declarer().static_slot(it, name).is_none())
            .and_then(|it| self.declarer().field_slot(it, name));
        Ok(match field.and_then(|it| self.declarer().assigned_flag(it)) {
            Some(flag) => self.code.field_place(&owner, flag, Ty::Bool),
            None => self.code.boolean(true),
        })
    }

    /// What `each` makes of an instance as the very class that it has.
    fn by_exact_class(
        &mut self,
        instance: Value,
        each: impl Fn(&mut Self, Value, ClassId) -> Checked<Value>,
    ) -> Checked<Value> {
        let mut kinds = vec![instance.ty];
        kinds.extend(self.kinds(instance.ty, false));
        kinds.retain(|it| matches!(it, Ty::Object(it) if self.types.is_user_class(*it)));
        kinds.reverse();
        let ty = instance.ty;
        let each = |this: &mut Self, it: Value| {
            let class = this.declarer().class_of(it.ty).ok_or(Reported)?;
            let result = if this.types.is_enum(class) { it } else { each(this, it, class)? };
            Ok(this.code.reinterpret(result, ty))
        };
        self.by_kind(instance, &kinds, true, each, |_, it| Ok(it))
    }

    fn field_places(
        &mut self,
        instance: &Value,
        class: ClassId,
    ) -> Vec<(Slot<'a>, Value, Option<Value>)> {
        let owners = self.types.ancestry(class).into_iter().rev();
        let slots: Vec<_> = owners
            .flat_map(|it| {
                self.classes[it].fields.iter().map(move |field| Slot::Field(it, field.0))
            })
            .collect();
        let places = slots.into_iter().map(|slot| {
            let ty = self.declarer().known_type(slot);
            let (field, flag) =
                (self.declarer().model_field(slot, ty), self.declarer().assigned_flag(slot));
            (
                slot,
                self.code.field_place(instance, field, ty),
                flag.map(|it| self.code.field_place(instance, it, Ty::Bool)),
            )
        });
        places.collect()
    }

    /// A new instance with the same fields. Any other value stays as it is.
    pub(super) fn cloned(&mut self, instance: Value) -> Checked<Value> {
        self.by_exact_class(instance, |this, original, class| {
            let copy = this.allocate(class);
            for (to, from) in
                this.field_places(&copy, class).into_iter().zip(this.field_places(&original, class))
            {
                this.code.assign(&to.1, from.1);
                to.2.zip(from.2).into_iter().for_each(|(to, from)| this.code.assign(&to, from));
            }
            Ok(copy)
        })
    }

    /// An instance or a tuple with `function(part, memo)` in place of each of its parts.
    pub(super) fn deepened(
        &mut self,
        whole: Value,
        function: Meaning<'a>,
        memo: Value,
    ) -> Checked<Value> {
        let deepen = |this: &mut Self, part| {
            this.invoke(function.clone(), &Arguments::of(vec![part, memo.clone()]), None)
        };
        if let Ty::Tuple(_) = whole.ty {
            let parts = self.code.tuple_parts(whole).into_iter().map(|part| deepen(self, part));
            return parts.collect::<Checked<_>>().map(|parts| self.code.tuple_of(parts));
        }
        self.by_exact_class(whole, |this, instance, class| {
            for (slot, place, flag) in this.field_places(&instance, class) {
                let is_set = flag.unwrap_or(this.code.boolean(true));
                this.when(is_set.expr, |this| {
                    let part =
                        deepen(this, place.clone()).and_then(|it| this.fit(slot, it, place.ty))?;
                    this.code.assign(&place, part);
                    Ok(())
                })?;
            }
            Ok(instance)
        })
    }
}

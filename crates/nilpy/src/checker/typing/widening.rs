//! A container has one type wherever it is held. So if it turns out to need wider items, each slot
//! that it may have come from is widened too, and the next pass follows that further back.

use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::errors::{Checked, Reported};
use crate::tables::Slot;
use crate::types::{Provenance, Ty, Value};

impl<'a> Checker<'a> {
    /// Converts a value for a slot, which the code being made takes to have the type `ty`.
    pub fn fit(&mut self, slot: Slot<'a>, value: Value, ty: Ty) -> Checked<Value> {
        if self.declarer().widen_slot(slot, value.ty) != ty && self.inference.is_running() {
            return Ok(self.code.zero(ty));
        }
        self.fit_as(slot.name(), value, ty)
    }

    /// Converts a value for a variable or a field whose type cannot change.
    pub fn fit_as(&mut self, name: &str, value: Value, ty: Ty) -> Checked<Value> {
        let given = value.ty;
        if self.types.are_kin(self.types.required(given), self.types.required(ty)) {
            return self.coerce(value, ty);
        }
        match self.attempt(|this| {
            if this.may_be(&value, ty) { this.demand(value, ty) } else { this.coerce(value, ty) }
        }) {
            Some(value) => Ok(value),
            None => self.declarer().retyped(name, ty, given),
        }
    }

    /// The slots in which a container of the type `ty` may be held.
    fn holders(&self, provenance: Provenance, ty: Ty) -> Vec<Slot<'a>> {
        let reads = self.inference.reads();
        let among = |slots: Option<&[Slot<'a>]>| -> Vec<_> {
            let holds = |slot: &Slot<'a>| {
                self.inference.slot_type(*slot).is_some_and(|it| self.types.mentions(it, ty))
            };
            slots.into_iter().flatten().copied().filter(holds).collect()
        };
        let nearest = match provenance {
            Provenance::Fresh => return Vec::new(),
            Provenance::Reads(start, end) => among(reads.get(start..end)),
            Provenance::Statement => Vec::new(),
        };
        if nearest.is_empty() { among(reads.get(self.code.frame().first_read..)) } else { nearest }
    }

    /// Returns whether any slot has changed.
    pub fn widen_holders(&mut self, value: &Value, to: Ty) -> bool {
        let (from, mut has_changed) = (self.types.required(value.ty), false);
        for slot in self.holders(value.provenance, from) {
            let known = self.declarer().known_type(slot);
            let wider = self.declarer().substituted(known, from, to);
            has_changed |= self.declarer().widen_slot(slot, wider) != known;
        }
        has_changed
    }

    /// A container as one of the same kind with wider items. One that nothing else holds is copied.
    pub(super) fn reconcile(&mut self, value: Value, to: Ty) -> Checked<Value> {
        let (from, kind) = (value.ty, self.types.container(to));
        if self.is_probing && kind != Some("tuple") || self.declarer().common_type([from, to]) != to
        {
            return self.mismatch(from, to);
        }
        if kind == Some("tuple") {
            return self.refilled(value, to);
        }
        if self.context.in_library() {
            return self.mismatch(from, to);
        }
        if self.widen_holders(&value, to) || kind.is_none() && self.inference.is_running() {
            return Ok(self.code.reinterpret(value, to));
        }
        match kind.is_some() && self.holders(value.provenance, from).is_empty() {
            true => self.refilled(value, to),
            false => self.mismatch(from, to),
        }
    }

    fn refilled(&mut self, value: Value, to: Ty) -> Checked<Value> {
        let (class, kind) =
            (self.declarer().class_of(to).ok_or(Reported)?, self.types.container(to));
        let (source, target) = (self.code.hold(value), self.allocate(class));
        self.fill(&target, "_take_after", vec![source.clone()])?;
        let (items, method) = match kind {
            Some("dict") => (self.call_method(source, "items", Vec::new())?, "__setitem__"),
            Some("set") => (source, "add"),
            Some("tuple") => (source, "_append"),
            _ => (source, "append"),
        };
        let (cursor, types) = (self.cursor_over(items)?, self.types.components(to));
        self.forever(|this| {
            this.releasing(|this| {
                let item = this.advance(&cursor)?;
                let parts = if types.len() == 2 { this.code.tuple_parts(item) } else { vec![item] };
                let parts = parts
                    .into_iter()
                    .zip(types)
                    .map(|(it, ty)| this.coerce(it.from(Provenance::Statement), ty));
                parts.collect::<Checked<_>>().and_then(|parts| this.fill(&target, method, parts))
            })
        })?;
        Ok(target.from(Provenance::Fresh))
    }

    /// What a container of this kind is inside an `object`: one that holds `object`s.
    pub fn general_container(&mut self, ty: Ty) -> Option<Ty> {
        let template = match (self.types.container(ty)?, ty) {
            ("tuple", _) => self.modules.builtin_template("tuple")?,
            (_, Ty::Object(class)) => self.types[class].template?,
            _ => return None,
        };
        let arguments = vec![Ty::OBJECT; self.types[template].parameters.len()];
        self.declarer().instantiate_class(template, arguments).ok().map(Ty::Object)
    }

    /// A value as an `object`.
    pub(super) fn boxed(&mut self, mut value: Value) -> Checked<Value> {
        if !self.is_probing && !self.context.in_library() {
            let general = self.general_container(value.ty);
            self.inference.note_boxed(general.unwrap_or(value.ty));
            let is_named = self.code.layout.may_be_named(value.ty);
            if let Some(general) = general.filter(|_| self.inference.opens_boxes() && !is_named) {
                value = self.attempt(|this| this.coerce(value.clone(), general)).unwrap_or(value);
            }
        }
        let boxed = self.call_library("_box", vec![value])?;
        Ok(self.code.reinterpret(boxed, Ty::OBJECT))
    }

    /// The declared type of an expression whose code is not wanted.
    pub fn type_of(&mut self, expr: &'a ast::Expr) -> Option<Ty> {
        self.trial(|this| this.value(expr)).map(|value| value.wide.map_or(value.ty, |wide| wide.ty))
    }
}

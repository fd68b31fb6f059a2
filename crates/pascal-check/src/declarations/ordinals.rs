//! Enumerations, subranges, and sets of them.

use std::sync::{Arc, OnceLock};

use model::{Enumeration, Expr, Ordinal, OrdinalKind, Path, SetType, Symbol, TypeId, TypeKind};
use pascal_syntax::{Switch, Warning, ast};

use crate::context::Context;
use crate::expressions::enumeration_item;
use crate::findings::Finding;
use crate::generics::EnumerationKey;

impl Context<'_> {
    pub(super) fn enumeration(&mut self, items: &[ast::EnumItem], path: Option<Path>) -> TypeId {
        match (items.first(), &path) {
            (Some(_), None) if self.declaring.is_instance => self.shared_enumeration(items),
            (Some(_), Some(path))
                if self.declaring.is_instance && self.env.declaring_type().is_some() =>
            {
                self.named_shared_enumeration(items, path)
            }
            _ => self.new_enumeration(items, path),
        }
    }

    /// All instances of a generic share its named enumerations too, and have the items as members.
    fn named_shared_enumeration(&mut self, items: &[ast::EnumItem], path: &Path) -> TypeId {
        let key = self.enumeration_key(items);
        let Some(ty) = self.known_enumeration(&key) else {
            let serial = self.env.module.scope.count() + 1;
            let path = Path::new(path.unit, model::Owner::Unit(path.unit), path.name, serial);
            self.declaring.is_instance = false;
            let ty = self.new_enumeration(items, Some(path));
            self.declaring.is_instance = true;
            self.note(Finding::Enumeration(key, ty));
            return ty;
        };
        if !self.has_switch(Switch::SCOPED_ENUMS) {
            for item in items {
                let value = enumeration_item(self.model, ty, item.name);
                value.into_iter().for_each(|it| self.enter(item.name, Symbol::Value(Arc::new(it))));
            }
        }
        ty
    }

    /// An anonymous enumeration in a generic is declared once, beside the generic.
    fn shared_enumeration(&mut self, items: &[ast::EnumItem]) -> TypeId {
        let key = self.enumeration_key(items);
        if let Some(ty) = self.known_enumeration(&key) {
            return ty;
        }
        let mut beside = Context::new(
            self.checker,
            self.layer,
            crate::environment::Environment::new(self.env.module.clone()),
        );
        beside.switches = self.switches;
        beside.declaring.enter_section(self.declaring.section);
        let ty = beside.new_enumeration(items, None);
        self.note(Finding::Enumeration(key, ty));
        ty
    }

    fn enumeration_key(&self, items: &[ast::EnumItem]) -> EnumerationKey {
        EnumerationKey { unit: self.unit(), items: items.iter().map(|it| it.name.span).collect() }
    }

    fn known_enumeration(&self, key: &EnumerationKey) -> Option<TypeId> {
        let ty = self.checker.generics.enumerations.lock().get(key).copied()?;
        self.model.layers.need(self.layer, self.model.layer_of(ty));
        Some(ty)
    }

    fn new_enumeration(&mut self, items: &[ast::EnumItem], path: Option<Path>) -> TypeId {
        let values = self.item_values(items);
        let low = values.iter().copied().min().unwrap_or(0);
        let high = values.iter().copied().max().unwrap_or(0);
        let (ty, members) = (OnceLock::new(), OnceLock::new());
        let spans = items.iter().map(|item| item.name.span).collect();
        let enumeration =
            self.model.add_enumeration(self.layer, Enumeration { ty, members, spans });
        let size = Ordinal::size_for(low, high).max(self.switches.enum_size);
        let ordinal = Ordinal { kind: OrdinalKind::Enum(enumeration), low, high, size };
        let is_named = path.is_some();
        let ty = self.new_type(TypeKind::Ordinal(ordinal), path);
        let members = items.iter().map(|item| item.name.spelling).zip(values.iter().copied());
        let _ = self.model[enumeration].ty.set(ty);
        let _ = self.model[enumeration].members.set(members.collect());
        if !self.has_switch(Switch::SCOPED_ENUMS) {
            for (item, value) in items.iter().zip(values) {
                let symbol = Symbol::Value(Arc::new(Expr::integer(value, ty, item.name.span)));
                self.enter_item(item.name, symbol, is_named);
            }
        }
        ty
    }

    /// A value may be given in terms of the items before it, which count as integers there.
    fn item_values(&mut self, items: &[ast::EnumItem]) -> Vec<i128> {
        if items.iter().all(|item| item.value.is_none()) {
            return (0..items.len() as i128).collect();
        }
        let earlier = Arc::new(model::Scope::default());
        self.within(crate::environment::Frame::Names(earlier.clone()), |cx| {
            let (mut next, mut has_descended) = (0, false);
            let value_of = |item: &ast::EnumItem| {
                let value = item.value.as_ref().and_then(|it| cx.item_value(it)).unwrap_or(next);
                if value < next
                    && item.name.span != items[0].name.span
                    && !std::mem::replace(&mut has_descended, true)
                {
                    cx.reporter.warn(
                        cx.switches,
                        Warning::EnumerationOrder,
                        item.name.span,
                        "the values do not ascend",
                    );
                }
                let number = Arc::new(Expr::integer(value, TypeId::I32, item.name.span));
                earlier.insert(item.name.name, cx.entry(item.name, Symbol::Value(number)));
                next = value + 1;
                value
            };
            items.iter().map(value_of).collect()
        })
    }

    fn item_value(&mut self, syntax: &ast::Expr) -> Option<i128> {
        let (value, ty) = self.constant_ordinal(syntax)?;
        let is_number = self.model.is_integer(ty) || self.model.is_character(ty);
        self.reporter.require_kind(ty, is_number, "an integer", syntax.span);
        if i32::try_from(value).is_err() && u32::try_from(value).is_err() {
            self.reporter
                .error(syntax.span, "the value of an enumeration's item must fit in 32 bits");
            return None;
        }
        Some(i128::from(value as i32))
    }

    /// The items of an enumeration within a type are also known outside that type.
    fn enter_item(&mut self, name: ast::Ident, symbol: Symbol, is_named: bool) {
        if self.env.declaring_type().is_none() || self.declaring.is_instance {
            return self.enter(name, symbol);
        }
        let routine = self.env.current_routine();
        let module = self.env.module.clone();
        let outer = routine.as_ref().map_or(&*module.scope, |it| &it.scope);
        let visibility = self.declaring.section;
        match outer.first(name.name) {
            None => outer
                .insert(name.name, model::Entry { visibility, ..self.entry(name, symbol.clone()) }),
            Some(first) if !is_named || self.is_pedantic() => {
                self.reporter.duplicate(name, first.span)
            }
            Some(_) => {}
        }
        if is_named {
            self.enter(name, symbol);
        }
    }

    pub(super) fn subrange(
        &mut self,
        first: &ast::Expr,
        last: &ast::Expr,
        path: Option<Path>,
    ) -> TypeId {
        let span = first.span.to(last.span);
        let bounds = self.constant_ordinal(first).zip(self.constant_ordinal(last));
        let Some(((low, low_type), (high, high_type))) = bounds else { return TypeId::ERROR };
        let Some((base, other)) = self.model.ordinal(low_type).zip(self.model.ordinal(high_type))
        else {
            return TypeId::ERROR;
        };
        let kind = match (base.kind, other.kind) {
            (first, second) if first == second => first,
            (OrdinalKind::Char, OrdinalKind::WideChar)
            | (OrdinalKind::WideChar, OrdinalKind::Char) => OrdinalKind::WideChar,
            _ => {
                return self
                    .reporter
                    .no_type(span, "the bounds of a range must have the same type");
            }
        };
        if low > high {
            return self.reporter.no_type(span, "the range's upper bound is below its lower bound");
        }
        if low < 0 && high > i64::MAX.into() {
            return self.reporter.no_type(span, "no integer type holds both bounds of this range");
        }
        let size = match kind {
            OrdinalKind::Integer => Ordinal::size_for(low, high),
            OrdinalKind::Enum(_) => Ordinal::size_for(low, high).max(self.switches.enum_size),
            _ => base.size.max(other.size),
        };
        self.new_type(TypeKind::Ordinal(Ordinal { kind, low, high, size }), path)
    }

    pub(super) fn set_type(&mut self, syntax: &ast::TypeExpr, path: Option<Path>) -> TypeId {
        let mut element = self.resolve_type(syntax);
        if element == TypeId::WIDE_CHAR
            && self.has_feature(pascal_syntax::ModeSwitches::UNICODESTRINGS)
        {
            element = TypeId::CHAR;
        }
        let range = self.model.ordinal(element).filter(|range| range.low >= 0 && range.high <= 255);
        let Some(range) = range else {
            self.reporter.require_kind(
                element,
                false,
                "an ordinal type within 0..255",
                syntax.span,
            );
            return TypeId::ERROR;
        };
        let (low, high) = (range.low as u32, range.high as u32);
        let (base, size) = match u32::from(self.switches.set_packing) {
            0 => (0, if high < 32 { 4 } else { 32 }),
            unit => {
                let base = low - low % (unit * 8);
                let size = (high - base) / (unit * 8) * unit + unit;
                (base, if size == 3 { 4 } else { size })
            }
        };
        self.new_type(TypeKind::Set(SetType { element, base, size }), path)
    }
}

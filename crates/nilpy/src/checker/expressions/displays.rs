//! Tuple, list, set and dict displays, and comprehensions.

use ruff_python_ast as ast;

use crate::builder::Flow;
use crate::checker::Checker;
use crate::checker::expressions::{Argument, Arguments};
use crate::checker::statements::Binder;
use crate::errors::{Checked, Reported};
use crate::reader::Reader;
use crate::types::{Provenance, Ty, Value};

/// The methods that put one item, and many, in each kind of collection.
fn fillers(kind: &str) -> (&'static str, &'static str) {
    match kind {
        "set" => ("add", "update"),
        "dict" => ("__setitem__", "update"),
        "list" => ("append", "extend"),
        _ => ("_append", "_extend"),
    }
}

impl<'a> Checker<'a> {
    pub(super) fn tuple_display(
        &mut self,
        elements: &'a [ast::Expr],
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let items = self.spread(elements)?.positional();
        self.tuple_from(items, expected)
    }

    pub(super) fn tuple_from(
        &mut self,
        items: Vec<Argument<'a>>,
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let item = self.expected_items("tuple", expected).map(|items| items[0]);
        if items.iter().any(|it| matches!(it, Argument::Spread(_))) {
            return self.build_collection("tuple", &items, item);
        }
        let wanted = match expected.map(|ty| self.types.required(ty)) {
            Some(Ty::Tuple(row)) => self.types.row(row),
            _ => Vec::new(),
        };
        let parts = items.iter().enumerate().map(|(index, part)| {
            let wanted = wanted.get(index).copied().or(item);
            let value = self.argument(part, wanted)?;
            let converted = wanted
                .filter(|&ty| !self.types.is_partial(ty))
                .and_then(|ty| self.attempt(|this| this.coerce(value.clone(), ty)));
            Ok(converted.unwrap_or(value))
        });
        let parts = parts.collect::<Checked<_>>()?;
        Ok(self.code.tuple_of(parts))
    }

    pub(super) fn collection_display(
        &mut self,
        kind: &str,
        elements: &'a [ast::Expr],
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let items = self.spread(elements)?.positional();
        self.build_collection(
            kind,
            &items,
            self.expected_items(kind, expected).map(|items| items[0]),
        )
    }

    pub fn sequence_of(&mut self, parts: Vec<Value>, item: Ty) -> Checked<Value> {
        let parts = parts.into_iter().map(|part| self.coerce(part, item).map(Argument::Value));
        let parts = parts.collect::<Checked<Vec<_>>>()?;
        self.build_collection("tuple", &parts, Some(item))
    }

    /// The type arguments that a display of `kind` is expected to have.
    fn expected_items(&self, kind: &str, expected: Option<Ty>) -> Option<Vec<Ty>> {
        let expected = self.types.required(expected?);
        if expected == Ty::OBJECT && self.inference.opens_boxes() && !self.context.in_library() {
            return Some(vec![Ty::OBJECT; 1 + usize::from(kind == "dict")]);
        }
        let iterable = || self.types.arguments_of(expected, "Iterable").filter(|_| kind != "dict");
        self.types.arguments_of(expected, kind).or_else(iterable)
    }

    /// Values of one type: the expected one if all fit it, or else the least that holds them all.
    pub fn uniform(
        &mut self,
        items: &[Argument<'a>],
        expected: Option<Ty>,
    ) -> Checked<(Ty, Vec<Value>)> {
        let values = items.iter().map(|item| match item {
            Argument::Spread(items) => self.item_type(items.ty).map(|ty| self.code.zero(ty)),
            _ => self.argument(item, expected),
        });
        let values = values.collect::<Checked<Vec<_>>>()?;
        let own = self.declarer().common_type(values.iter().map(|value| value.ty));
        let ty = match expected {
            Some(ty)
                if values.iter().all(|value| self.fits(value.ty, ty))
                    && (values.is_empty() || !self.types.is_partial(ty)) =>
            {
                ty
            }
            Some(ty) if self.types.are_kin(own, ty) => self.declarer().common_type([own, ty]),
            _ => own,
        };
        let values = values.into_iter().zip(items).map(|(value, item)| match item {
            Argument::Spread(items) if value.ty != ty && !self.fits(value.ty, ty) => {
                let (listed, wider) = (
                    self.call_library("_new_list", vec![items.clone()])?,
                    self.declarer().builtin_type("list", &[ty])?,
                );
                self.coerce(listed, wider)
            }
            Argument::Spread(items) => Ok(items.clone()),
            Argument::Syntax(expr)
                if value.ty != ty && matches!(value.provenance, Provenance::Fresh) =>
            {
                self.expect(expr, ty)
            }
            _ => self.coerce(value, ty),
        });
        Ok((ty, values.collect::<Checked<_>>()?))
    }

    pub fn build_collection(
        &mut self,
        kind: &str,
        items: &[Argument<'a>],
        item: Option<Ty>,
    ) -> Checked<Value> {
        let (item, values) = self.uniform(items, item)?;
        let class = self.declarer().builtin_class(kind, &[item])?;
        let (collection, (one, many)) = (self.allocate(class), fillers(kind));
        if kind == "tuple" || kind == "list" && !items.is_empty() {
            self.fill(&collection, "_start", vec![self.code.integer(items.len() as i64)])?;
        }
        let is_constant = kind == "set"
            && item != Ty::Str
            && values.len() > 2
            && values.iter().all(Value::is_constant);
        for (value, item) in values.into_iter().zip(items) {
            self.fill(
                &collection,
                if matches!(item, Argument::Spread(_)) { many } else { one },
                vec![value],
            )?;
        }
        // CPython copies such a set from a constant, which can change its order.
        if is_constant {
            self.call_method(collection, "_as_constant", Vec::new())
        } else {
            Ok(collection.from(Provenance::Fresh))
        }
    }

    pub fn fill(&mut self, collection: &Value, method: &str, values: Vec<Value>) -> Checked<()> {
        let call = self.call_method(collection.clone(), method, values)?;
        self.code.discard(call);
        Ok(())
    }

    pub(super) fn dict_display(
        &mut self,
        items: &'a [ast::DictItem],
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let entries = items
            .iter()
            .map(|it| (it.key.as_ref().map(Argument::Syntax), Argument::Syntax(&it.value)));
        self.build_dict(entries.collect(), expected)
    }

    /// `dict(other, key=value)`.
    pub fn keyword_dict(
        &mut self,
        arguments: &Arguments<'a>,
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let entries = arguments.0.iter().map(|(name, value)| {
            let value = if let Argument::Mapping(entries) = value {
                Argument::Value(entries.clone())
            } else {
                value.clone()
            };
            (name.map(|name| Argument::Value(self.code.text(name))), value)
        });
        self.build_dict(entries.collect(), expected)
    }

    /// An entry without a key is a dict to merge.
    fn build_dict(
        &mut self,
        entries: Vec<(Option<Argument<'a>>, Argument<'a>)>,
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let (mut keys, mut values, mut merged) = (Vec::new(), Vec::new(), Vec::new());
        for (key, value) in entries {
            let mut other = key.is_none().then(|| self.argument(&value, None)).transpose()?;
            if let Some(unknown) = other.take_if(|it| it.ty == Ty::OBJECT) {
                self.inference.note_opened_box();
                other = Some(self.general_type("dict").and_then(|ty| self.demand(unknown, ty))?);
            }
            let (key, value) =
                match (key, other.as_ref().and_then(|it| self.types.arguments_of(it.ty, "dict"))) {
                    (Some(key), _) => (key, value),
                    (None, Some(types)) => (
                        Argument::Value(self.code.zero(types[0])),
                        Argument::Value(self.code.zero(types[1])),
                    ),
                    (None, None) => return self.error("only a dict can be merged here"),
                };
            keys.push(key);
            values.push(value);
            merged.push(other);
        }
        let expected = self.expected_items("dict", expected);
        let (key, keys) = self.uniform(&keys, expected.as_ref().map(|it| it[0]))?;
        let (value, values) = self.uniform(&values, expected.map(|it| it[1]))?;
        let class = self.declarer().builtin_class("dict", &[key, value])?;
        let dict = self.allocate(class);
        for ((key, value), other) in keys.into_iter().zip(values).zip(merged) {
            match other {
                Some(other) => self
                    .coerce(other.from(Provenance::Fresh), dict.ty)
                    .and_then(|it| self.fill(&dict, "update", vec![it]))?,
                None => self.fill(&dict, "__setitem__", vec![key, value])?,
            }
        }
        Ok(dict.from(Provenance::Fresh))
    }

    /// `results` is the element, or a dict's key and value.
    pub(super) fn comprehension(
        &mut self,
        kind: &str,
        results: &[&'a ast::Expr],
        clauses: &'a [ast::Comprehension],
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let expected = self.expected_items(kind, expected);
        let mut made = None;
        let (loops, outcome) = self.block(|this| {
            this.comprehend(clauses, None, |this| {
                let (mut types, mut values) = (Vec::new(), Vec::new());
                for (index, result) in results.iter().enumerate() {
                    let wanted = expected.as_ref().map(|types| types[index]);
                    let (ty, value) = this.uniform(&[Argument::Syntax(result)], wanted)?;
                    types.push(ty);
                    values.extend(value);
                }
                let class = this.declarer().builtin_class(kind, &types)?;
                let stored = this.code.layout.stored(Ty::Object(class));
                let collection = Value::new(this.code.scratch(stored), Ty::Object(class));
                made = Some((class, collection.clone()));
                this.fill(&collection, fillers(kind).0, values)
            })
        });
        outcome?;
        let (class, collection) = made.ok_or(Reported)?;
        let empty = self.new_instance(class);
        self.code.assign(&collection, empty);
        self.code.release_later(collection.expr.clone());
        self.code.emit_all(loops);
        Ok(collection.from(Provenance::Fresh))
    }

    /// Runs `body` for each item of the clauses. `first` is the first iterable, if it is evaluated.
    pub fn comprehend(
        &mut self,
        clauses: &'a [ast::Comprehension],
        first: Option<Value>,
        body: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        let (entry, was_skipping) = (self.code.flow(), self.code.frame().is_skipping);
        let outcome = self.scoped(|this| this.clauses(clauses, first, Box::new(body)));
        self.code.switch_flow(entry);
        self.code.frame_mut().is_skipping = was_skipping;
        outcome
    }

    fn clauses(
        &mut self,
        clauses: &'a [ast::Comprehension],
        first: Option<Value>,
        body: Body<'_, 'a>,
    ) -> Checked<()> {
        let [clause, rest @ ..] = clauses else { return self.releasing(body) };
        if clause.is_async {
            return self.unsupported("`async`", "use a generator");
        }
        let cursor = match first {
            Some(source) => self.cursor_over(source)?,
            None => self.cursor(&clause.iter)?,
        };
        self.forever(|this| {
            let item = this.advance(&cursor)?;
            this.bind_target(&clause.target, item, Binder::Scoped)?;
            for filter in &clause.ifs {
                let test = this.condition(filter)?;
                this.when(this.code.not(test.expr), |this| {
                    this.code.emit(model::StmtKind::Continue)
                });
                this.code.frame_mut().is_skipping |= !test.yes.is_reachable;
                this.code.switch_flow(Flow { is_reachable: true, ..test.yes });
            }
            this.clauses(rest, None, body)
        })
    }
}

type Body<'b, 'a> = Box<dyn FnOnce(&mut Checker<'a>) -> Checked<()> + 'b>;

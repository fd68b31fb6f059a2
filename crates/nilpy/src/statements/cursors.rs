//! Iteration. `range`, `enumerate`, `zip` and `reversed` in a header make no iterator, nor do
//! the library's containers, which are walked by position: `_seek(p)` is the first position from
//! `p` that holds an item, or -1, and `_item(p)` is that item.

use model::{BinaryOp, Comparison, ExprKind};
use ruff_python_ast as ast;

use crate::checker::{Checked, Checker, Reported};
use crate::expressions::{Argument, Arguments, Value};
use crate::runtime::Native;
use crate::typing::Ty;

/// A display up to this long is walked as a record, without building its list.
const LONGEST_UNBUILT: usize = 32;

pub enum Cursor {
    Range {
        next: Value,
        stop: Value,
        step: i64,
    },
    /// With the size at the start, for a container that must keep it.
    Positions {
        source: Value,
        position: Value,
        size: Option<Value>,
    },
    /// A list or a range, from its end.
    Backward {
        source: Value,
        position: Value,
    },
    /// A tuple of fixed length whose parts have one type.
    Parts {
        tuple: Value,
        position: Value,
    },
    Iterator(Value),
    Enumerate(Box<Cursor>, Value),
    Zip(Vec<Cursor>),
}

impl Cursor {
    pub fn iterator(&self) -> Option<&Value> {
        if let Cursor::Iterator(iterator) = self { Some(iterator) } else { None }
    }
}

impl<'a> Checker<'a> {
    pub fn item_type(&mut self, ty: Ty) -> Checked<Ty> {
        let sample = self.zero(ty);
        let ty = self.as_container_for(sample, "__iter__")?.ty;
        if let Ty::Tuple(row) = ty {
            return Ok(self.common_type(self.rows.get(row)));
        }
        if let Some(item) = self.result_of_method(ty, "_item")? {
            return Ok(if let Ty::Pointer(row) = item { self.rows.first(row) } else { item });
        }
        let iterator = self.result_of_method(ty, "__iter__")?;
        if iterator.is_none()
            && let Some(item) = self.result_of_method(ty, "__getitem__")?
        {
            return Ok(item);
        }
        let iterator = iterator.unwrap_or(ty);
        if let Some(arguments) = self.arguments_of(iterator, "Iterable") {
            return Ok(arguments[0]);
        }
        match self.result_of_method(iterator, "__next__")? {
            Some(item) => Ok(item),
            None if matches!(ty, Ty::Optional(_) | Ty::Unknown) => {
                self.no_attribute(ty, "__iter__")
            }

            None if self.has_enumerator(ty) => {
                let sample = self.zero(ty);
                let start = self.member_of(sample, "GetEnumerator")?;
                let enumerator = self.invoke(start, &Arguments::default(), None)?;
                self.attribute_of(enumerator, "Current").map(|item| item.ty)
            }
            None => self.error(format!("`{}` is not iterable", self.describe(ty))),
        }
    }

    /// Whether Pascal's `for..in` takes the type.
    fn has_enumerator(&self, ty: Ty) -> bool {
        !self.pascal_attribute_symbols(ty, "GetEnumerator").is_empty()
    }

    fn result_of_method(&mut self, ty: Ty, name: &str) -> Checked<Option<Ty>> {
        let is_library = self.class_of(ty).is_some_and(|class| !self.is_user_class(class));
        let defs = self.method_of(ty, name).filter(|_| is_library || name.starts_with("__"));
        defs.map(|defs| self.plain_function(defs[0]).map(|function| self[function].result))
            .transpose()
    }

    /// Emits what starts the iteration.
    pub fn cursor(&mut self, iterable: &'a ast::Expr) -> Checked<Cursor> {
        self.located(iterable, |this| {
            if let ast::Expr::List(ast::ExprList { elts, .. })
            | ast::Expr::Tuple(ast::ExprTuple { elts, .. }) = iterable
                && (1..=LONGEST_UNBUILT).contains(&elts.len())
                && !elts.iter().any(ast::Expr::is_starred_expr)
            {
                let (_, parts) =
                    this.uniform(&elts.iter().map(Argument::Syntax).collect::<Vec<_>>(), None)?;
                return this.tuple_of(parts).and_then(|tuple| this.cursor_over(tuple));
            }
            let call = iterable
                .as_call_expr()
                .filter(|call| !call.arguments.args.iter().any(ast::Expr::is_starred_expr));
            match call.and_then(|call| this.attempt(|this| this.inline_cursor(call))) {
                Some(cursor) => Ok(cursor),
                None => this.value(iterable).and_then(|source| this.cursor_over(source)),
            }
        })
    }

    fn inline_cursor(&mut self, call: &'a ast::ExprCall) -> Checked<Cursor> {
        let (arguments, keywords) = (&*call.arguments.args, &*call.arguments.keywords);
        match (self.builtin_name(&call.func), arguments, keywords) {
            (Some("range"), [_] | [_, _] | [_, _, _], []) => {
                let bounds = arguments.iter().map(|bound| {
                    self.expect(bound, Ty::Int).map(|it| self.copy_unless_constant(it))
                });
                let mut bounds = bounds.collect::<Checked<Vec<_>>>()?;
                if bounds.len() == 1 {
                    bounds.insert(0, self.integer(0));
                }
                let step = bounds
                    .get(2)
                    .map_or(Some(1), Value::as_integer)
                    .filter(|&step| step != 0 && step != i64::MIN);
                Ok(Cursor::Range {
                    next: self.copy(bounds[0].clone()),
                    stop: bounds[1].clone(),
                    step: step.ok_or(Reported)?,
                })
            }
            (Some("enumerate"), [items, start @ ..], _) if start.len() + keywords.len() <= 1 => {
                let items = Box::new(self.cursor(items)?);
                let start = match keywords.first() {
                    Some(keyword) => Some(
                        Some(&keyword.value)
                            .filter(|_| keyword.arg.as_deref() == Some("start"))
                            .ok_or(Reported)?,
                    ),
                    None => start.first(),
                };
                let start =
                    start.map_or(Ok(self.integer(0)), |start| self.expect(start, Ty::Int))?;
                Ok(Cursor::Enumerate(items, self.copy(start)))
            }
            (Some("zip"), [_, ..], []) => {
                arguments.iter().map(|it| self.cursor(it)).collect::<Checked<_>>().map(Cursor::Zip)
            }
            (Some("reversed"), [items], []) => {
                let source = self.value(items)?;
                ["list", "range"]
                    .iter()
                    .find_map(|it| self.arguments_of(source.ty, it))
                    .ok_or(Reported)?;
                let source = self.copy(source);
                let length = self.call_method(source.clone(), "__len__", Vec::new())?;
                Ok(Cursor::Backward { source, position: self.copy(length) })
            }
            // In `for x in table.get(key, ())`, any empty container will do.
            (None, [key, ast::Expr::Tuple(default)], []) if default.is_empty() => {
                let method = call.func.as_attribute_expr().filter(|it| it.attr.as_str() == "get");
                let table = self.value(&method.ok_or(Reported)?.value)?;
                let held = self.arguments_of(table.ty, "dict").ok_or(Reported)?[1];
                let is_plain =
                    ["list", "set", "dict"].iter().any(|it| self.arguments_of(held, it).is_some());
                let class = self.class_of(held).filter(|_| is_plain).ok_or(Reported)?;
                let arguments = vec![self.value(key)?, self.allocate(class)];
                self.call_method(table, "get", arguments).and_then(|items| self.cursor_over(items))
            }
            _ => Err(Reported),
        }
    }

    fn copy_unless_constant(&mut self, value: Value) -> Value {
        if value.is_constant() { value } else { self.copy(value) }
    }

    pub fn cursor_over(&mut self, source: Value) -> Checked<Cursor> {
        let source = self.as_container_for(source, "__iter__")?;
        let (ty, item) = (source.ty, self.item_type(source.ty)?);
        if let Some(uniform) = self.uniform_tuple(ty) {
            let tuple = self.coerce(source, uniform)?;
            return Ok(Cursor::Parts {
                tuple: self.copy(tuple),
                position: self.copy(self.integer(0)),
            });
        }
        if let Ty::Tuple(_) = ty {
            return self.as_sequence(source).and_then(|sequence| self.cursor_over(sequence));
        }
        if self.result_of_method(ty, "_item")?.is_some() {
            let source = self.copy_unless_constant(source);
            let size = self
                .method_of(ty, "_check_size")
                .map(|_| self.call_method(source.clone(), "__len__", Vec::new()));
            let size = size.transpose()?.map(|size| self.copy(size));
            return Ok(Cursor::Positions { source, position: self.copy(self.integer(0)), size });
        }
        let iterator = self.iterator_of(source, item)?;
        Ok(Cursor::Iterator(self.copy(iterator)))
    }

    /// `iter(source)`, for what is not walked by position.
    fn iterator_of(&mut self, source: Value, item: Ty) -> Checked<Value> {
        let (ty, witness) = (source.ty, self.zero(item));
        if self.arguments_of(ty, "Iterator").is_some() {
            return Ok(source);
        }
        let adapter = match self.method_of(ty, "__getitem__") {
            Some(_) => "_by_index",
            None if self.has_enumerator(ty) => "_by_enumerator",
            None => "_until_stopped",
        };
        let adapt =
            |this: &mut Self, source, _| this.call_library(adapter, vec![source, witness.clone()]);
        let iterator = self.special_method(source, "__iter__", Vec::new(), adapt)?;
        match iterator.ty {
            ty if self.arguments_of(ty, "Iterator").is_some() => Ok(iterator),
            ty if self.arguments_of(ty, "Iterable").is_some() => self.iterator_of(iterator, item),
            _ => self.call_library("_until_stopped", vec![iterator, witness]),
        }
    }

    /// A source that is walked later has its `__iter__` called now.
    pub fn started(&mut self, source: Value) -> Checked<Value> {
        let is_tuple =
            self.is_named_tuple(source.ty) && self.definers(source.ty, "__iter__").is_empty();
        if is_tuple || !matches!(source.ty, Ty::Object(class) if !self.is_final(class)) {
            return Ok(source);
        }
        let item = self.item_type(source.ty)?;
        self.iterator_of(source, item)
    }

    /// Emits what leaves the loop at the end, and returns the next item.
    pub fn advance(&mut self, cursor: &Cursor) -> Checked<Value> {
        match cursor {
            Cursor::Range { next, stop, step } => {
                let operator = if *step > 0 { Comparison::Less } else { Comparison::Greater };
                self.break_unless(self.compare_plain(
                    operator,
                    next.expr.clone(),
                    stop.expr.clone(),
                ));
                Ok(self.count_on(next, *step))
            }
            Cursor::Positions { source, position, size } => {
                if let Some(size) = size {
                    let check =
                        self.call_method(source.clone(), "_check_size", vec![size.clone()])?;
                    self.discard(check);
                }
                let found = self.call_method(source.clone(), "_seek", vec![position.clone()])?;
                self.assign(position, found);
                self.break_unless(self.compare_plain(
                    Comparison::GreaterEqual,
                    position.expr.clone(),
                    self.integer(0).expr,
                ));
                let current = self.count_on(position, 1);
                self.call_method(source.clone(), "_item", vec![current])
            }
            Cursor::Backward { source, position } => {
                self.count_on(position, -1);
                let length = self.call_method(source.clone(), "__len__", Vec::new())?;
                let has_item = self.native(Native::IsBelow, vec![position.clone(), length])?;
                self.break_unless(has_item.expr);
                self.call_method(source.clone(), "_item", vec![position.clone()])
            }
            Cursor::Parts { tuple, position } => {
                let count = self.integer(self.components(tuple.ty).len() as i64);
                self.break_unless(self.compare_plain(
                    Comparison::Less,
                    position.expr.clone(),
                    count.expr,
                ));
                let current = self.count_on(position, 1);
                Ok(self.part_at(tuple.clone(), current))
            }
            Cursor::Iterator(iterator) => {
                let has_item = self.call_method(iterator.clone(), "_advance", Vec::new())?;
                self.break_unless(has_item.expr);
                self.attribute_of(iterator.clone(), "_current")
            }
            Cursor::Enumerate(items, counter) => {
                let item = self.advance(items)?;
                let index = self.count_on(counter, 1);
                self.tuple_of(vec![index, item])
            }
            Cursor::Zip(cursors) => {
                let parts =
                    cursors.iter().map(|each| self.advance(each).map(|item| self.hold(item)));
                let parts = parts.collect::<Checked<_>>()?;
                self.tuple_of(parts)
            }
        }
    }

    /// Adds to a counter, and returns what it was. A step of one stops before it can overflow.
    fn count_on(&mut self, counter: &Value, step: i64) -> Value {
        let current = Value::new(self.scratch(counter.expr.ty), Ty::Int);
        self.assign(&current, counter.clone());
        let (left, right) = (Box::new(current.expr.clone()), Box::new(self.integer(step).expr));
        let next = self.node(
            ExprKind::Binary { operator: BinaryOp::Add, left, right, checked: step.abs() > 1 },
            Ty::Int,
        );
        self.assign(counter, next);
        current
    }
}

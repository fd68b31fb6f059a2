//! Iteration. `range`, `enumerate`, `zip` and `reversed` in a header make no iterator, nor do
//! the library's containers, which are walked by position: `_seek(p)` is the first position from
//! `p` that holds an item, or -1, and `_item(p)` is that item.

use model::{Comparison, StmtKind};
use ruff_python_ast as ast;

use crate::builder::{SMALL, compare_plain};
use crate::checker::Checker;
use crate::checker::expressions::{Argument, Arguments};
use crate::checker::typing::Failure;
use crate::errors::{Checked, Reported};
use crate::names::Names;
use crate::reader::Reader;
use crate::runtime::Native;
use crate::types::{Ty, Types, Value};

/// A display up to this long is walked as a record, without building its list.
const LONGEST_UNBUILT: usize = 32;

pub enum Cursor {
    /// A counter that starts small is a plain word, as it cannot get large in time.
    Range {
        next: Value,
        stop: Value,
        step: i64,
        is_word: bool,
    },
    /// Over what has no value.
    Never,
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
        let ty = self.types.required(ty);
        if ty == Ty::Unknown || ty == Ty::OBJECT {
            return Ok(ty);
        }
        let sample = self.code.zero(ty);
        let ty = self.as_container_for(sample, "__iter__")?.ty;
        if let Ty::Tuple(row) = ty {
            let parts = self.types.row(row);
            return Ok(self.declarer().common_type(parts));
        }
        if let Some(item) = self.declarer().result_of_method(ty, "_item")? {
            return Ok(if let Ty::Pointer(row) = item { self.types.first(row) } else { item });
        }
        let iterator = self.result_type(ty, "__iter__", &[]);
        if iterator.is_none()
            && let Some(item) = self.result_type(ty, "__getitem__", &[Ty::Int])
        {
            return Ok(item);
        }
        let iterator = iterator.unwrap_or(ty);
        if let Some(arguments) = self.types.arguments_of(iterator, "Iterable") {
            return Ok(arguments[0]);
        }
        match self.result_type(iterator, "__next__", &[]) {
            _ if iterator == Ty::Unknown => Ok(iterator),
            Some(item) => Ok(item),
            None if has_enumerator(self.names(), ty) => {
                let sample = self.code.zero(ty);
                let start = self.member_of(sample, "GetEnumerator")?;
                let enumerator = self.invoke(start, &Arguments::default(), None)?;
                self.attribute_of(enumerator, "Current").map(|item| item.ty)
            }
            None if self.has_iterable_kinds(ty) => Ok(Ty::OBJECT),
            None => self.error(format!("`{}` is not iterable", self.types.describe(ty))),
        }
    }

    /// Whether only some subclasses can be iterated over.
    fn has_iterable_kinds(&mut self, ty: Ty) -> bool {
        self.declarer().method_of(ty, "__iter__").is_none()
            && !self.kinds_with(ty, "__iter__").is_empty()
    }

    /// Of a method, if the type has it.
    fn result_type(&mut self, ty: Ty, method: &str, arguments: &[Ty]) -> Option<Ty> {
        self.declarer().method_of(ty, method)?;
        let (sample, arguments) =
            (self.code.zero(ty), arguments.iter().map(|&it| self.code.zero(it)).collect());
        self.trial(|this| this.call_method(sample, method, arguments)).map(|it| it.ty)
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
                let tuple = this.code.tuple_of(parts);
                return this.cursor_over(tuple);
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
        match (self.names().builtin_name(&call.func), arguments, keywords) {
            (Some("range"), [_] | [_, _] | [_, _, _], []) => self.range_cursor(arguments),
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
                    start.map_or(Ok(self.code.integer(0)), |start| self.expect(start, Ty::Int))?;
                let start = Some(start)
                    .filter(|it| self.code.is_small(&it.expr) || self.is_unchecked())
                    .ok_or(Reported)?;
                Ok(Cursor::Enumerate(items, self.code.copy(start)))
            }
            (Some("zip"), [_, ..], []) => {
                arguments.iter().map(|it| self.cursor(it)).collect::<Checked<_>>().map(Cursor::Zip)
            }
            (Some("reversed"), [items], []) => {
                let source = self.value(items)?;
                ["list", "range"]
                    .iter()
                    .find_map(|it| self.types.arguments_of(source.ty, it))
                    .ok_or(Reported)?;
                let source = self.code.copy(source);
                let length = self.call_method(source.clone(), "__len__", Vec::new())?;
                Ok(Cursor::Backward { source, position: self.code.copy(length) })
            }
            // In `for x in table.get(key, ())`, any empty container will do.
            (None, [key, ast::Expr::Tuple(default)], []) if default.is_empty() => {
                let method = call.func.as_attribute_expr().filter(|it| it.attr.as_str() == "get");
                let table = self.value(&method.ok_or(Reported)?.value)?;
                let held = self.types.arguments_of(table.ty, "dict").ok_or(Reported)?[1];
                let is_plain = ["list", "set", "dict"]
                    .iter()
                    .any(|it| self.types.arguments_of(held, it).is_some());
                let class = self.declarer().class_of(held).filter(|_| is_plain).ok_or(Reported)?;
                let arguments = vec![self.value(key)?, self.allocate(class)];
                self.call_method(table, "get", arguments).and_then(|items| self.cursor_over(items))
            }
            _ => Err(Reported),
        }
    }

    fn range_cursor(&mut self, arguments: &'a [ast::Expr]) -> Checked<Cursor> {
        const LONGEST_STEP: u64 = 1 << 8;
        let (mut bounds, mut is_word) = (Vec::new(), arguments.len() == 1);
        for (index, bound) in arguments.iter().enumerate() {
            let bound = self.value(bound)?;
            if bound.ty == Ty::Unknown {
                self.code.discard(bound);
                return Ok(Cursor::Never);
            }
            let bound = self.as_index(bound)?;
            is_word |= index == 0 && self.code.is_small(&bound.expr);
            bounds.push(self.code.copy_unless_constant(bound));
        }
        if bounds.len() == 1 {
            bounds.insert(0, self.code.integer(0));
        }
        let step = bounds
            .get(2)
            .map_or(Some(1), Value::as_integer)
            .filter(|&it| it != 0)
            .ok_or(Reported)?;
        let is_word = is_word && step.unsigned_abs() <= LONGEST_STEP || self.is_unchecked();
        let mut stop = bounds[1].clone();
        // The optimiser then knows that the counter, and what lies near it, is small.
        if is_word && step > 0 && !stop.is_constant() && !self.is_unchecked() {
            let limit = self.code.integer(SMALL.end / 2);
            let is_below = compare_plain(Comparison::Less, stop.expr.clone(), limit.expr.clone());
            let least = self.code.choose(is_below, stop, limit);
            stop = self.code.copy(least);
        }
        Ok(Cursor::Range { next: self.code.copy(bounds[0].clone()), stop, step, is_word })
    }

    pub fn cursor_over(&mut self, source: Value) -> Checked<Cursor> {
        let source = self.iterable(source)?;
        if source.ty == Ty::Unknown {
            self.code.discard(source);
            return Ok(Cursor::Never);
        }
        let (ty, item) = (source.ty, self.item_type(source.ty)?);
        if let Some(uniform) = self.declarer().uniform_tuple(ty) {
            let tuple = self.coerce(source, uniform)?;
            return Ok(Cursor::Parts {
                tuple: self.code.copy(tuple),
                position: self.code.copy(self.code.integer(0)),
            });
        }
        if let Ty::Tuple(_) = ty {
            return self.as_sequence(source).and_then(|sequence| self.cursor_over(sequence));
        }
        if self.declarer().result_of_method(ty, "_item")?.is_some() {
            let source = self.code.copy_unless_constant(source);
            let size = self
                .declarer()
                .method_of(ty, "_check_size")
                .map(|_| self.call_method(source.clone(), "__len__", Vec::new()));
            let size = size.transpose()?.map(|size| self.code.copy(size));
            return Ok(Cursor::Positions {
                source,
                position: self.code.copy(self.code.integer(0)),
                size,
            });
        }
        let iterator = self.iterator_of(source, item)?;
        Ok(Cursor::Iterator(self.code.copy(iterator)))
    }

    /// The value, if its type says how to iterate over it. If not, that is found out at run time.
    pub fn iterable(&mut self, source: Value) -> Checked<Value> {
        const MESSAGE: &str = "'{}' object is not iterable";
        let source = self.present_for(source, MESSAGE)?;
        let (source, ty) = (self.as_container_for(source.clone(), "__iter__")?, source.ty);
        let verdict = |types: &Types| Failure::about(types, ty, MESSAGE);
        self.or_raise(std::slice::from_ref(&source), verdict, |this| {
            match this.item_type(source.ty)? {
                Ty::OBJECT if ty == Ty::OBJECT || this.has_iterable_kinds(ty) => {
                    this.dynamically(source.clone(), "__iter__", MESSAGE, |this, it| {
                        this.call_library("_objects_in", vec![it])
                    })
                }
                _ => Ok(source.clone()),
            }
        })
    }

    /// `iter(source)`, for what is not walked by position.
    fn iterator_of(&mut self, source: Value, item: Ty) -> Checked<Value> {
        let (ty, witness) = (source.ty, self.code.zero(item));
        if self.types.arguments_of(ty, "Iterator").is_some() {
            return Ok(source);
        }
        let adapter = match self.declarer().method_of(ty, "__getitem__") {
            Some(_) => "_by_index",
            None if has_enumerator(self.names(), ty) => "_by_enumerator",
            None => "_until_stopped",
        };
        let adapt =
            |this: &mut Self, source, _| this.call_library(adapter, vec![source, witness.clone()]);
        let iterator = self.special_method(source, "__iter__", Vec::new(), adapt)?;
        match iterator.ty {
            ty if self.types.arguments_of(ty, "Iterator").is_some() => Ok(iterator),
            ty if self.types.arguments_of(ty, "Iterable").is_some() => {
                self.iterator_of(iterator, item)
            }
            Ty::Unknown => self
                .declarer()
                .builtin_type("Iterator", &[item])
                .and_then(|ty| self.coerce(iterator, ty)),
            _ => self.call_library("_until_stopped", vec![iterator, witness]),
        }
    }

    /// A source that is walked later has its `__iter__` called now.
    pub fn started(&mut self, source: Value) -> Checked<Value> {
        let is_tuple = self.types.is_named_tuple(source.ty)
            && self.declarer().definers(source.ty, "__iter__").is_empty();
        if is_tuple || !matches!(source.ty, Ty::Object(class) if !self.types.is_final(class)) {
            return Ok(source);
        }
        let source = self.iterable(source)?;
        if source.ty == Ty::Unknown {
            return Ok(source);
        }
        let item = self.item_type(source.ty)?;
        self.iterator_of(source, item)
    }

    /// Emits what leaves the loop at the end, and returns the next item.
    pub fn advance(&mut self, cursor: &Cursor) -> Checked<Value> {
        match cursor {
            Cursor::Range { next, stop, step, is_word } => {
                let operator = if *step > 0 { Comparison::Less } else { Comparison::Greater };
                let goes_on = match is_word {
                    true => self.code.compare_words(operator, next.clone(), stop.clone()),
                    false => self.code.compare_numbers(operator, next.clone(), stop.clone()),
                };
                self.code.break_unless(goes_on.expr);
                if *is_word {
                    return Ok(self.code.count_on(next, *step));
                }
                let current = self.code.accumulator(Ty::Int);
                self.code.assign(&current, next.clone());
                let following =
                    self.binary(ast::Operator::Add, current.clone(), self.code.integer(*step))?;
                self.code.assign(next, following);
                Ok(current)
            }
            Cursor::Never => {
                self.code.emit(StmtKind::Break);
                Ok(self.code.zero(Ty::Unknown))
            }
            Cursor::Positions { source, position, size } => {
                if let Some(size) = size {
                    let check =
                        self.call_method(source.clone(), "_check_size", vec![size.clone()])?;
                    self.code.discard(check);
                }
                let found = self.call_method(source.clone(), "_seek", vec![position.clone()])?;
                self.code.assign(position, found);
                self.code.break_unless(compare_plain(
                    Comparison::GreaterEqual,
                    position.expr.clone(),
                    self.code.integer(0).expr,
                ));
                let current = self.code.count_on(position, 1);
                self.call_method(source.clone(), "_item", vec![current])
            }
            Cursor::Backward { source, position } => {
                self.code.count_on(position, -1);
                let length = self.call_method(source.clone(), "__len__", Vec::new())?;
                let has_item = self.code.native(Native::IsBelow, vec![position.clone(), length]);
                self.code.break_unless(has_item.expr);
                self.call_method(source.clone(), "_item", vec![position.clone()])
            }
            Cursor::Parts { tuple, position } => {
                let count = self.code.integer(self.types.components(tuple.ty).len() as i64);
                self.code.break_unless(compare_plain(
                    Comparison::Less,
                    position.expr.clone(),
                    count.expr,
                ));
                let current = self.code.count_on(position, 1);
                Ok(self.code.part_at(tuple.clone(), current))
            }
            Cursor::Iterator(iterator) => {
                let has_item = self.call_method(iterator.clone(), "_advance", Vec::new())?;
                self.code.break_unless(has_item.expr);
                self.attribute_of(iterator.clone(), "_current")
            }
            Cursor::Enumerate(items, counter) => {
                let item = self.advance(items)?;
                let index = self.code.count_on(counter, 1);
                Ok(self.code.tuple_of(vec![index, item]))
            }
            Cursor::Zip(cursors) => {
                let parts =
                    cursors.iter().map(|each| self.advance(each).map(|item| self.code.hold(item)));
                let parts = parts.collect::<Checked<_>>()?;
                Ok(self.code.tuple_of(parts))
            }
        }
    }
}

/// Whether Pascal's `for..in` takes the type.
fn has_enumerator(names: Names, ty: Ty) -> bool {
    !names.pascal_attribute_symbols(ty, "GetEnumerator").is_empty()
}

//! Calling a class. `__init__` is a constructor, and a `type[Base]` is a metaclass value.
//!
//! An instance belongs to its references, unless its class has a Pascal ancestor. Then it also
//! lives until it is freed, as Pascal code expects: an owner may be about to take it.

use model::{Callee, ExprKind, Lifecycle};

use crate::builder::same_address;
use crate::checker::Checker;
use crate::checker::expressions::Arguments;
use crate::checker::expressions::own_calls::Choice;
use crate::checker::expressions::specials::Answer;
use crate::checker::typing::Failure;
use crate::errors::{Checked, Reported};
use crate::reader::Reader;
use crate::runtime::{Native, RootMethod};
use crate::scan::Scan;
use crate::types::{ClassId, TemplateId, Ty, Value};

impl<'a> Checker<'a> {
    /// The library makes its own types with functions called `_new_list` and so on.
    pub(super) fn call_template(
        &mut self,
        template: TemplateId,
        arguments: &Arguments<'a>,
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let (name, module) = (self.types[template].node.name.as_str(), self.types[template].module);
        let is_typed_dict = self.types[template]
            .node
            .bases()
            .iter()
            .any(|it| crate::rewriting::last_name(it) == "TypedDict");
        if is_typed_dict {
            return self.keyword_dict(arguments, expected);
        }
        if module.is_library() {
            if let ("str" | "bool", [(None, argument)]) = (name, &arguments.0[..]) {
                let value = self.argument(argument, None)?;
                return if name == "str" { self.str_of(value) } else { self.truth(value) };
            }
            if name == "dict" && arguments.has_keywords() {
                return self.keyword_dict(arguments, expected);
            }
            if let Some(maker) = self.modules[module].globals.get(format!("_new_{name}").as_str()) {
                let maker = self.global_meaning(maker.clone())?;
                return self.invoke(maker, arguments, expected);
            }
        }
        let class = self.constructed_class(template, arguments, expected)?;
        if self.types.is_enum(class) {
            let [(None, value)] = &arguments.0[..] else {
                return self.error(format!("`{name}` takes the value of a member"));
            };
            return self
                .argument(value, None)
                .and_then(|it| self.find_member(class, "_by_value", it));
        }
        let kind = self.code.class_value(class);
        self.construct(class, kind, arguments)
    }

    /// A zeroed instance, on which no constructor has run.
    pub fn allocate(&mut self, class: ClassId) -> Value {
        let instance = self.new_instance(class);
        self.code.copy(instance)
    }

    pub(super) fn new_instance(&mut self, class: ClassId) -> Value {
        if !self.types.is_user_class(class) || !self.inference.is_running() {
            self.declarer().define_class(class);
        }
        if !self.inference.is_running() {
            self.declarer().weigh(class, &[]);
            self.classes.note_made(class);
        }
        Value::new(
            self.model.allocate_counted(self.types[class].ty, self.code.at()),
            Ty::Object(class),
        )
    }

    pub fn construct(
        &mut self,
        class: ClassId,
        kind: Value,
        arguments: &Arguments<'a>,
    ) -> Checked<Value> {
        if !matches!(kind.expr.kind, ExprKind::ClassRef(_)) {
            return self.construct_any(class, kind, arguments);
        }
        if let Some(message) = self.declarer().abstract_complaint(class) {
            return self.type_error(&message, Ty::Object(class));
        }
        if !self.declarer().is_owned_by_references(class) {
            return self.construct_through(class, kind, arguments);
        }
        let Some(defs) = self.declarer().method_of(Ty::Object(class), "__init__") else {
            return match self.types.pascal_ancestor(class) {
                ClassId::OBJECT if arguments.0.is_empty() => Ok(self.allocate(class)),
                _ => self.construct_through(class, kind, arguments),
            };
        };
        let all = arguments.after(Some(self.code.zero(Ty::Object(class))));
        if let Some(failure) = self.miscount_of(defs[0], &all)? {
            return Ok(failure);
        }
        let (function, values) = self.resolve_call(&defs, &all, None, Choice::Any)?;
        let mut values: Vec<Value> =
            values.into_iter().map(|value| self.code.hold(value)).collect();
        let instance = self.allocate(class);
        values[0] = instance.clone();
        // CPython gives an exception its arguments before `__init__` has a say.
        if self.declarer().is_python_exception(class)
            && !self.defs[defs[0]].module.is_library()
            && !Scan::of_body(&self.defs[defs[0]].node.body).calls_super
        {
            let given = Arguments::of(
                values[1..=arguments.positional().len().min(values.len() - 1)].to_vec(),
            );
            let call = self.call_method_with(instance.clone(), "_set_arguments", &given)?;
            self.code.discard(call);
        }
        let call = self.call_function(function, values, true)?;
        self.code.discard(call);
        Ok(instance)
    }

    /// Stands for a value of the type `ty`, and raises TypeError if it is ever evaluated.
    pub fn type_error(&mut self, message: &str, ty: Ty) -> Checked<Value> {
        let failure = self.call_library("_type_error", vec![self.code.text(message)])?;
        self.code.discard(failure);
        Ok(self.code.zero(ty))
    }

    /// NewInstance of the class `kind`, then the constructor that `class` has, virtually.
    fn construct_through(
        &mut self,
        class: ClassId,
        kind: Value,
        arguments: &Arguments<'a>,
    ) -> Checked<Value> {
        let instance = match self.declarer().method_of(Ty::Object(class), "__init__") {
            Some(defs) => {
                let placeholder = self.code.zero(Ty::Object(class));
                let (function, mut values) =
                    self.declarer().plain_function(defs[0]).and_then(|_| {
                        self.resolve_call(
                            &defs,
                            &arguments.after(Some(placeholder)),
                            None,
                            Choice::Plain,
                        )
                    })?;
                let routine = self.functions[function].routine;
                self.bodies.demand(routine);
                values[0] = kind;
                self.crossing(self.program.is_mixed, values, |this, values| {
                    let call = this.code.call_routine(
                        routine,
                        Callee::Virtual(routine),
                        values,
                        Lifecycle::Allocate,
                    );
                    Ok(this.code.received(call, Ty::Object(class)))
                })?
            }
            None if self.types.pascal_ancestor(class) == ClassId::OBJECT
                && !arguments.0.is_empty() =>
            {
                return self.error(format!("`{}` takes no arguments", self.types[class].name));
            }
            None => self
                .pascal_attribute(kind, RootMethod::Create.name())
                .and_then(|it| self.invoke(it, arguments, None))?,
        };
        if !self.declarer().is_owned_by_references(class) {
            return Ok(instance);
        }
        let instance = self.code.copy(instance);
        let disown = self.call_runtime(Native::Disown, vec![instance.clone()])?;
        self.code.discard(disown);
        Ok(instance)
    }

    /// Each of the program's classes that `kind` may be has a constructor of its own to find.
    fn construct_any(
        &mut self,
        class: ClassId,
        kind: Value,
        arguments: &Arguments<'a>,
    ) -> Checked<Value> {
        let mut own = [vec![class], self.types.descendants(class)].concat();
        let is_named =
            |it| class != ClassId::OBJECT || self.inference.boxed().contains(&Ty::Class(it));
        own.retain(|&it| self.types.is_user_class(it) && is_named(it));
        if own.is_empty() {
            return self.construct_through(class, kind, arguments);
        }
        let (kind, arguments, mut answers) =
            (self.code.hold(kind), &self.held_arguments(arguments)?, Vec::new());
        for each in own {
            let exact = self.code.class_value(each);
            let test = same_address(kind.expr.clone(), exact.expr.clone());
            let made = self.attempt(|this| {
                this.sequence(|this| {
                    this.raising_freely(|this| this.construct(each, exact, arguments))
                })
            });
            let made = made.map(|it| self.coerce(it, Ty::Object(class))).transpose()?;
            answers.push(Answer {
                test,
                result: made.ok_or_else(|| "__init__() cannot take these arguments".into()),
            });
        }
        let has_others = self.program.is_exported
            || !self.types.is_user_class(class) && class != ClassId::OBJECT;
        self.first_answer(answers, |this| {
            let other = has_others.then(|| {
                this.attempt(|this| {
                    this.sequence(|this| this.construct_through(class, kind, arguments))
                })
            });
            other.flatten().map_or_else(
                || this.raising(Failure::of_type("__init__() cannot take these arguments".into())),
                Ok,
            )
        })
    }

    pub(super) fn inherits_from(&mut self, kind: &Value, class: ClassId) -> Checked<model::Expr> {
        let Ty::Class(known) = kind.ty else { return Err(Reported) };
        if self.types.is_subclass(known, class) {
            return Ok(self.code.boolean(true).expr);
        }
        let class = self.code.class_value(class);
        self.call_runtime(Native::IsSubclass, vec![kind.clone(), class]).map(|test| test.expr)
    }

    /// Calls a method of a Pascal ancestor, without dispatch.
    pub fn call_inherited(
        &mut self,
        ancestor: ClassId,
        receiver: Value,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Checked<Value> {
        let callee = self.inherited_routines(ancestor, receiver, name)?;
        self.invoke(callee, arguments, None)
    }
}

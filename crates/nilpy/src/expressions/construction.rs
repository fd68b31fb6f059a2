//! Calling a class. `__init__` is a constructor, and a `type[Base]` is a metaclass value.
//!
//! An instance belongs to its references, unless its class has a Pascal ancestor. Then it also
//! lives until it is freed, as Pascal code expects: an owner may be about to take it.

use model::{Callee, Dispatch, ExprKind, Lifecycle};

use crate::checker::{Checked, Checker, Reported};
use crate::declarations::{ClassId, Member, TemplateId, Trait};
use crate::expressions::{Arguments, Value};
use crate::routines::Scan;
use crate::runtime::{Native, RootMethod};
use crate::typing::Ty;

impl<'a> Checker<'a> {
    /// The library makes its own types with functions called `_new_list` and so on.
    pub fn call_template(
        &mut self,
        template: TemplateId,
        arguments: &Arguments<'a>,
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let (name, module) = (self[template].node.name.as_str(), self[template].module);
        if self.is_library(module) {
            if let ("str" | "bool", [(None, argument)]) = (name, &arguments.0[..]) {
                let value = self.argument(argument, None)?;
                return if name == "str" { self.str_of(value) } else { self.truth(value) };
            }
            if name == "dict" && arguments.has_keywords() {
                return self.keyword_dict(arguments, expected);
            }
            if let Some(maker) = self.modules[module.0].globals.get(format!("_new_{name}").as_str())
            {
                let maker = self.global_meaning(maker.clone())?;
                return self.invoke(maker, arguments, expected);
            }
        }
        let class = self.constructed_class(template, arguments, expected)?;
        if self.is_enum(class) {
            let [(None, value)] = &arguments.0[..] else {
                return self.error(format!("`{name}` takes the value of a member"));
            };
            return self
                .argument(value, None)
                .and_then(|it| self.find_member(class, "_by_value", it));
        }
        let kind = self.class_value(class);
        self.construct(class, kind, arguments)
    }

    /// A zeroed instance, on which no constructor has run.
    pub fn allocate(&mut self, class: ClassId) -> Value {
        if !self.is_user_class(class) {
            self.define_class(class);
        }
        self.copy(Value::new(
            self.model.allocate_counted(self[class].ty, self.at),
            Ty::Object(class),
        ))
    }

    fn is_owned_by_references(&mut self, class: ClassId) -> bool {
        let ancestor = self.pascal_ancestor(class);
        let base = self.exception_base();
        ancestor != class
            && (ancestor == ClassId::OBJECT
                || base != ClassId::OBJECT && self.is_subclass(ancestor, base))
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
        if let Some(message) = self.abstract_complaint(class) {
            return self.type_error(&message, Ty::Object(class));
        }
        if !self.is_owned_by_references(class) {
            return self.construct_through(class, kind, arguments);
        }
        let Some(defs) = self.method_of(Ty::Object(class), "__init__") else {
            return match self.pascal_ancestor(class) {
                ClassId::OBJECT if arguments.0.is_empty() => Ok(self.allocate(class)),
                _ => self.construct_through(class, kind, arguments),
            };
        };
        let placeholder = self.zero(Ty::Object(class));
        let (function, values) =
            self.resolve_call(&defs, &arguments.after(Some(placeholder)), None, false)?;
        let mut values: Vec<Value> = values.into_iter().map(|value| self.hold(value)).collect();
        let instance = self.allocate(class);
        values[0] = instance.clone();
        // CPython gives an exception its arguments before `__init__` has a say.
        if self.is_python_exception(class)
            && !self.is_library(self[defs[0]].module)
            && !Scan::of_body(&self[defs[0]].node.body).calls_super
        {
            let given = Arguments::of(
                values[1..=arguments.positional().len().min(values.len() - 1)].to_vec(),
            );
            let call = self.call_method_with(instance.clone(), "_set_arguments", &given)?;
            self.discard(call);
        }
        let call = self.call_function(function, values, true)?;
        self.discard(call);
        Ok(instance)
    }

    /// Stands for a value of the type `ty`, and raises TypeError if it is ever evaluated.
    pub fn type_error(&mut self, message: &str, ty: Ty) -> Checked<Value> {
        let failure = self.call_library("_type_error", vec![self.text(message)])?;
        self.discard(failure);
        Ok(self.zero(ty))
    }

    fn abstract_complaint(&mut self, class: ClassId) -> Option<String> {
        self.complete_class(class);
        let mut names = self.attribute_names(class);
        names.retain(|name| {
            self.member(class, name).is_some_and(|it| self[it.defs()[0]].has(Trait::Abstract))
        });
        names.sort_unstable();
        names.dedup();
        let (plural, class) = (if names.len() > 1 { "s" } else { "" }, self[class].name);
        let message = format!(
            "Can't instantiate abstract class {class} with abstract method{plural} {}",
            names.join(", ")
        );
        (!names.is_empty()).then_some(message)
    }

    /// NewInstance of the class `kind`, then the constructor that `class` has, virtually.
    fn construct_through(
        &mut self,
        class: ClassId,
        kind: Value,
        arguments: &Arguments<'a>,
    ) -> Checked<Value> {
        let instance = match self.method_of(Ty::Object(class), "__init__") {
            Some(defs) => {
                let placeholder = self.zero(Ty::Object(class));
                let (function, mut values) =
                    self.resolve_call(&defs, &arguments.after(Some(placeholder)), None, false)?;
                let routine = self[function].routine;
                values[0] = kind;
                self.crossing(self.program.is_mixed, values, |this, values| {
                    let call = this.call_routine(
                        routine,
                        Callee::Virtual(routine),
                        values,
                        Lifecycle::Allocate,
                    )?;
                    Ok(this.received(call, Ty::Object(class)))
                })?
            }
            None if self.pascal_ancestor(class) == ClassId::OBJECT && !arguments.0.is_empty() => {
                return self.error(format!("`{}` takes no arguments", self[class].name));
            }
            None => self
                .pascal_attribute(kind, RootMethod::Create.name())
                .and_then(|it| self.invoke(it, arguments, None))?,
        };
        if !self.is_owned_by_references(class) {
            return Ok(instance);
        }
        let instance = self.copy(instance);
        let disown = self.native(Native::Disown, vec![instance.clone()])?;
        self.discard(disown);
        Ok(instance)
    }

    /// A subclass whose `__init__` takes other parameters has a constructor of its own to find.
    fn construct_any(
        &mut self,
        class: ClassId,
        kind: Value,
        arguments: &Arguments<'a>,
    ) -> Checked<Value> {
        let kind = self.hold(kind);
        let mut others = self.descendants(class);
        others.retain(|&each| self.introduces_constructor(each));
        if others.is_empty() {
            return self.construct_through(class, kind, arguments);
        }
        let held = self.held_arguments(arguments)?;
        let ty = Ty::Object(class);
        let failure =
            self.sequence(|this| this.type_error("__init__() cannot take these arguments", ty))?;
        let (mut result, mut is_possible) = (failure.clone(), false);
        for each in [vec![class], others].concat() {
            let narrowed = self.reinterpret(kind.clone(), Ty::Class(each));
            let made = self.attempt(|this| {
                this.sequence(|this| this.construct_through(each, narrowed, &held))
            });
            is_possible |= made.is_some();
            let made = made.map_or(failure.clone(), |made| self.reinterpret(made, ty));
            let test = self.inherits_from(&kind, each)?;
            result = self.choose(test, made, result);
        }
        if is_possible { Ok(result) } else { self.construct_through(class, kind, &held) }
    }

    fn introduces_constructor(&mut self, class: ClassId) -> bool {
        self.complete_class(class);
        let Some(Member::Methods(defs)) = self.own_member(class, "__init__") else { return false };
        let function = self.attempt(|this| this.plain_function(defs[0]));
        function.is_some_and(|function| {
            self.model[self[function].routine].dispatch == Dispatch::Virtual
        })
    }

    pub fn inherits_from(&mut self, kind: &Value, class: ClassId) -> Checked<model::Expr> {
        let Ty::Class(known) = kind.ty else { return Err(Reported) };
        if self.is_subclass(known, class) {
            return Ok(self.boolean(true).expr);
        }
        let class = self.class_value(class);
        self.native(Native::IsSubclass, vec![kind.clone(), class]).map(|test| test.expr)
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

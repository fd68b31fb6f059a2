//! `@dataclass`, `NamedTuple` and `@total_ordering`. As in CPython, the methods are written as
//! source text and then parsed.

use std::fmt::Write;

use ruff_python_ast as ast;
use ruff_text_size::Ranged;

use crate::checker::{Checked, Checker, Context};
use crate::declarations::ClassId;
use crate::expressions::{Argument, Arguments, Value};
use crate::typing::Ty;

const ORDERINGS: [(&str, &str); 4] = [("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">=")];

#[derive(Clone, Default)]
pub struct Dataclass {
    /// The options that are on.
    options: Vec<String>,
    /// Inherited ones first.
    fields: Vec<DataField>,
}

#[derive(Clone)]
struct DataField {
    name: String,
    annotation: String,
    default: Option<String>,
    options: Vec<String>,
}

impl Dataclass {
    pub fn has(&self, option: &str) -> bool {
        self.options.iter().any(|each| each == option)
    }

    fn fields_with<'d>(&'d self, option: &'d str) -> impl Iterator<Item = &'d DataField> {
        self.fields.iter().filter(move |field| field.options.iter().any(|each| each == option))
    }

    fn key(&self, owner: &str) -> String {
        let parts: String =
            self.fields_with("compare").map(|it| format!("{owner}.{},", it.name)).collect();
        format!("({parts})")
    }

    fn initializer(&self, calls_post_init: bool) -> String {
        let mut text = format!("def __init__(self{}", if self.has("kw_only") { ", *" } else { "" });
        for DataField { name, annotation, default, .. } in self.fields_with("init") {
            let default = default.as_ref().map_or(String::new(), |value| format!(" = {value}"));
            let _ = write!(text, ", {name}: {annotation}{default}");
        }
        text.push_str(") -> None:\n pass\n");
        for field in &self.fields {
            let is_parameter = field.options.iter().any(|option| option == "init");
            if let Some(value) =
                if is_parameter { Some(&field.name) } else { field.default.as_ref() }
            {
                let _ = writeln!(text, " self.{} = {value}", field.name);
            }
        }
        text + if calls_post_init { " self.__post_init__()\n" } else { "" }
    }

    fn tuple_method(&self) -> String {
        let types: Vec<_> = self.fields.iter().map(|field| field.annotation.as_str()).collect();
        format!(
            "def _as_tuple(self) -> tuple[{}]: return {}\n\
             def __eq__(self, other: object) -> bool: return self._as_tuple() == other._as_tuple() \
             if isinstance(other, Self) else other == self._as_tuple()\n",
            types.join(", "),
            self.key("self")
        )
    }

    fn methods(&self, calls_post_init: bool) -> String {
        let class = "Self";
        let (mine, theirs) = (self.key("self"), self.key("other"));
        let shown = self.fields_with("repr").map(|field| format!("{0}={{self.{0}!r}}", field.name));
        let mut shown =
            format!("f'{{type(self).__name__}}({})'", shown.collect::<Vec<_>>().join(", "));
        if !self.has("tuple") {
            shown = format!("_shown_once(self, '...', lambda: {shown})");
        }
        let comparisons = ORDERINGS.map(|(name, operator)| {
            format!(
                "def __{name}__(self, other: {class}) -> bool:\n \
                 if type(other) is not type(self): _decline('{name}', self, other)\n \
                 return {mine} {operator} {theirs}\n"
            )
        });
        let methods = [
            (self.has("init"), self.initializer(calls_post_init)),
            (self.has("tuple"), self.tuple_method()),
            (self.has("repr"), format!("def __repr__(self) -> str: return {shown}\n")),
            (
                self.has("eq"),
                format!(
                    "def __eq__(self, other: object) -> bool: return isinstance(other, {class}) \
                     and type(other) is type(self) and {mine} == {theirs}\n"
                ),
            ),
            (
                self.has("eq") && self.has("frozen") || self.has("unsafe_hash"),
                format!("def __hash__(self) -> int: return _hash_if_able({mine})\n"),
            ),
            (self.has("order"), comparisons.concat()),
        ];
        methods.into_iter().filter(|(is_wanted, _)| *is_wanted).map(|(_, text)| text).collect()
    }
}

impl<'a> Checker<'a> {
    pub fn read_class_decorators(
        &mut self,
        class: ClassId,
        node: &'a ast::StmtClassDef,
    ) -> Checked<()> {
        if self.in_library() {
            return Ok(());
        }
        if self.has_base(class, "NamedTuple") {
            let options = ["init", "repr", "eq", "frozen", "tuple"].map(String::from).to_vec();
            self[class].dataclass = Some(Dataclass { options, fields: Vec::new() });
        }
        for decorator in &node.decorator_list {
            let call = decorator.expression.as_call_expr();
            match self.builtin_name(call.map_or(&decorator.expression, |call| &call.func)) {
                Some("final" | "total_ordering" | "unique") => continue,
                Some("dataclass") => {}
                _ => {
                    return self.located(decorator, |this| {
                        this.unsupported("this class decorator", "only `@dataclass` is known")
                    });
                }
            }
            let inherited =
                self.ancestry(class).into_iter().find_map(|it| self[it].dataclass.clone());
            let mut options = ["init", "repr", "eq"].map(String::from).to_vec();
            for keyword in call.iter().flat_map(|call| &call.arguments.keywords) {
                let known =
                    ["init", "repr", "eq", "order", "frozen", "unsafe_hash", "kw_only", "slots"];
                self.read_option(keyword, &known, &mut options)?;
            }
            self[class].dataclass = Some(Dataclass { options, ..inherited.unwrap_or_default() });
        }
        Ok(())
    }

    fn read_option(
        &mut self,
        keyword: &ast::Keyword,
        known: &[&str],
        on: &mut Vec<String>,
    ) -> Checked<()> {
        let name = keyword.arg.as_deref().filter(|name| known.contains(name));
        let Some((name, value)) = name.zip(keyword.value.as_boolean_literal_expr()) else {
            return self
                .unsupported("this option", &format!("set {} to True or False", known.join(", ")));
        };
        on.retain(|option| option != name);
        on.extend(value.value.then(|| name.to_owned()));
        Ok(())
    }

    fn source_text(&self, node: &impl Ranged) -> String {
        format!("({})", String::from_utf8_lossy(self.model.sources.text(self.span(node))))
    }

    pub fn add_dataclass_field(
        &mut self,
        class: ClassId,
        name: &str,
        assign: &'a ast::StmtAnnAssign,
    ) -> Checked<()> {
        let mut field = DataField {
            name: name.to_owned(),
            annotation: self.source_text(&*assign.annotation),
            default: assign.value.as_deref().map(|value| self.source_text(value)),
            options: ["init", "repr", "compare"].map(String::from).to_vec(),
        };
        let call = assign.value.as_deref().and_then(ast::Expr::as_call_expr);
        if let Some(call) = call.filter(|call| self.builtin_name(&call.func) == Some("field")) {
            field.default = None;
            for keyword in &call.arguments.keywords {
                field.default = match (keyword.arg.as_deref(), &keyword.value) {
                    (Some("default"), value) => Some(self.source_text(value)),
                    (Some("default_factory"), ast::Expr::Lambda(factory)) => {
                        Some(format!("_fresh({})", self.source_text(&*factory.body)))
                    }
                    (Some("default_factory"), factory) => {
                        Some(format!("_fresh({}())", self.source_text(factory)))
                    }
                    _ => self
                        .read_option(keyword, &["init", "repr", "compare"], &mut field.options)
                        .map(|()| field.default)?,
                };
            }
        } else if matches!(
            assign.value.as_deref(),
            Some(ast::Expr::List(_) | ast::Expr::Dict(_) | ast::Expr::Set(_))
        ) {
            return self.error_with(
                "a dataclass field cannot have a mutable default",
                "use `field(default_factory=...)`",
            );
        }
        let fields = &mut self[class].dataclass.get_or_insert_default().fields;
        match fields.iter_mut().find(|known| known.name == name) {
            Some(inherited) => *inherited = field,
            None => fields.push(field),
        }
        Ok(())
    }

    pub fn generate_dataclass_methods(&mut self, class: ClassId) -> Checked<()> {
        let Some(dataclass) = self[class].dataclass.clone() else { return Ok(()) };
        let text = dataclass.methods(self.member(class, "__post_init__").is_some());
        self.generate_methods(class, &text)
    }

    /// `@total_ordering`: the other comparisons, from the first that the class has.
    pub fn generate_orderings(&mut self, class: ClassId) -> Checked<()> {
        let given = ORDERINGS.iter().find_map(|&(name, operator)| {
            let def = self.own_member(class, &format!("__{name}__"))?.defs()[0];
            Some((name, operator, self[def].node.parameters.iter().nth(1)?.annotation()?))
        });
        let Some((method, given, other)) = given else {
            return self.error("`@total_ordering` needs one of `<`, `<=`, `>` and `>=`");
        };
        let other = self.source_text(other);
        let methods = ORDERINGS.map(|(name, wanted)| {
            let is_opposite = wanted[..1] != given[..1];
            let test = format!("{}self.__{method}__(other)", if is_opposite { "not " } else { "" });
            let takes_equal = (given.len() == 2) != is_opposite;
            let rest = match (takes_equal, wanted.len() == 2) {
                (true, false) => " and self != other",
                (false, true) => " or self == other",
                _ => "",
            };
            format!("def __{name}__(self, other: {other}) -> bool: return {test}{rest}\n")
        });
        self.generate_methods(class, &methods.concat())
    }

    /// Declares those of the methods that the class lacks.
    pub fn generate_methods(&mut self, class: ClassId, text: &str) -> Checked<()> {
        let Ok(parsed) = ruff_python_parser::parse_module(text) else {
            return self.error("a field without a default follows one that has a default");
        };
        let context = Context { fixed_span: Some(self.at), ..self.context.clone() };
        for statement in self.syntax.keep(parsed.into_syntax()) {
            let name = statement.as_function_def_stmt().map_or("", |node| node.name.as_str());
            if self.own_member(class, name).is_none() {
                self.within(context.clone(), |this| this.declare_member(class, statement))?;
            }
        }
        Ok(())
    }

    /// The fields that the generated `__init__` takes.
    pub fn positional_fields(&mut self, class: ClassId) -> Vec<&'a str> {
        let dataclass = self.ancestry(class).into_iter().find_map(|it| self[it].dataclass.clone());
        let fields = dataclass.iter().flat_map(|dataclass| dataclass.fields_with("init"));
        fields.filter_map(|field| Some(self.field_slot(class, &field.name)?.name())).collect()
    }

    /// `replace(original, field=value)`.
    pub fn replace_fields_of(
        &mut self,
        original: Value,
        changes: &Arguments<'a>,
    ) -> Checked<Value> {
        let class = self.class_of(original.ty).filter(|&class| self[class].dataclass.is_some());
        let Some(class) = class else {
            return self.error(format!("`{}` is not a dataclass", self.describe(original.ty)));
        };
        if !self.descendants(class).is_empty() {
            return self.unsupported("`replace` on a class with subclasses", "call the class");
        }
        let (original, mut arguments) = (self.hold(original), changes.clone());
        for name in self.positional_fields(class) {
            if changes.0.iter().all(|(keyword, _)| *keyword != Some(name)) {
                let kept = self.attribute_of(original.clone(), name)?;
                arguments.0.push((Some(name), Argument::Value(kept)));
            }
        }
        let kind = self.class_value(class);
        self.construct(class, kind, &arguments)
    }

    /// `asdict`, of a dataclass or a NamedTuple whose fields are plain values.
    pub fn fields_as_dict(&mut self, instance: Value, expected: Option<Ty>) -> Checked<Value> {
        let (instance, mut fields) = (self.hold(instance), Arguments::default());
        let class = self.class_of(instance.ty).unwrap_or(ClassId::OBJECT);
        let Some(dataclass) = self[class].dataclass.clone() else {
            return self.error(format!("`{}` is not a dataclass", self.describe(instance.ty)));
        };
        for field in &dataclass.fields {
            let name = self.model.text(self.model.names.intern(&field.name));
            let value = self.attribute_of(instance.clone(), name)?;
            if !dataclass.has("tuple") && matches!(self.required(value.ty), Ty::Object(_)) {
                return self.unsupported("`asdict` of nested objects", "write a dict display");
            }
            fields.0.push((Some(name), Argument::Value(value)));
        }
        self.keyword_dict(&fields, expected)
    }

    pub fn is_frozen(&self, class: ClassId) -> bool {
        let mut classes = self.ancestry(class).into_iter();
        classes.any(|each| self[each].dataclass.as_ref().is_some_and(|it| it.has("frozen")))
    }
}

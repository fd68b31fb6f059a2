//! `@dataclass`. As in CPython, the methods are written as source text and then parsed.

use std::fmt::Write;

use ruff_python_ast as ast;
use ruff_text_size::Ranged;

use crate::checker::{Checked, Checker, Context};
use crate::declarations::ClassId;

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

    fn methods(&self, class: &str, calls_post_init: bool) -> String {
        let (mine, theirs) = (self.key("self"), self.key("other"));
        let shown = self.fields_with("repr").map(|field| format!("{0}={{self.{0}!r}}", field.name));
        let shown = shown.collect::<Vec<_>>().join(", ");
        let comparisons = ORDERINGS.map(|(name, operator)| {
            format!(
                "def __{name}__(self, other: {class}) -> bool: return {mine} {operator} {theirs}\n"
            )
        });
        let methods = [
            (self.has("init"), self.initializer(calls_post_init)),
            (
                self.has("repr"),
                format!("def __repr__(self) -> str: return f'{{type(self).__name__}}({shown})'\n"),
            ),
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
        for decorator in &node.decorator_list {
            let call = decorator.expression.as_call_expr();
            match self.builtin_name(call.map_or(&decorator.expression, |call| &call.func)) {
                Some("final") => continue,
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

    pub fn generate_dataclass_methods(&mut self, class: ClassId) {
        let Some(dataclass) = self[class].dataclass.clone() else { return };
        let text =
            dataclass.methods(self[class].name, self.member(class, "__post_init__").is_some());
        let Ok(parsed) = ruff_python_parser::parse_module(&text) else {
            let _ = self
                .error::<()>("a dataclass field without a default follows one that has a default");
            return;
        };
        let context = Context { fixed_span: Some(self.at), ..self.context.clone() };
        for statement in self.syntax.keep(parsed.into_syntax()) {
            let name = statement.as_function_def_stmt().map_or("", |node| node.name.as_str());
            if self.own_member(class, name).is_none() {
                let _ = self.within(context.clone(), |this| this.declare_member(class, statement));
            }
        }
    }

    pub fn is_frozen(&self, class: ClassId) -> bool {
        let mut classes = self.ancestry(class).into_iter();
        classes.any(|each| self[each].dataclass.as_ref().is_some_and(|it| it.has("frozen")))
    }
}

//! `@dataclass`, `NamedTuple` and `@total_ordering`. As in CPython, the methods are written as
//! source text and then parsed.

use ruff_python_ast as ast;
use ruff_text_size::Ranged;

use crate::context::Context;
use crate::declarer::Declarer;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::tables::{DataField, Dataclass, ORDERINGS, derived_orderings};
use crate::types::ClassId;

impl<'a> Declarer<'_, 'a> {
    pub(super) fn read_class_decorators(
        &mut self,
        class: ClassId,
        node: &'a ast::StmtClassDef,
    ) -> Checked<()> {
        if self.context.in_library() {
            return Ok(());
        }
        if self.types.has_base(class, "NamedTuple") {
            let options = ["init", "repr", "eq", "frozen", "tuple"].map(String::from).to_vec();
            self.classes.set_dataclass(class, Dataclass::new(options, None));
        }
        for decorator in &node.decorator_list {
            let call = decorator.expression.as_call_expr();
            match self.names().builtin_name(call.map_or(&decorator.expression, |call| &call.func)) {
                Some("final" | "runtime_checkable" | "total_ordering" | "unique") => continue,
                Some("dataclass") => {}
                _ => {
                    return self.located(decorator, |this| {
                        this.unsupported(
                            "this class decorator",
                            "call it after the class, with the class as its argument",
                        )
                    });
                }
            }
            let inherited = self.classes.nearest_dataclass(class).cloned();
            let mut options = ["init", "repr", "eq"].map(String::from).to_vec();
            for keyword in call.iter().flat_map(|call| &call.arguments.keywords) {
                let known =
                    ["init", "repr", "eq", "order", "frozen", "unsafe_hash", "kw_only", "slots"];
                self.read_option(keyword, &known, &mut options)?;
            }
            self.classes.set_dataclass(class, Dataclass::new(options, inherited));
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

    pub(super) fn add_dataclass_field(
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
        if let Some(call) =
            call.filter(|call| self.names().builtin_name(&call.func) == Some("field"))
        {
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
        self.classes.add_data_field(class, field);
        Ok(())
    }

    pub(super) fn generate_dataclass_methods(&mut self, class: ClassId) -> Checked<()> {
        let Some(dataclass) = self.classes[class].dataclass.clone() else { return Ok(()) };
        let text = dataclass.methods(self.member(class, "__post_init__").is_some());
        self.generate_methods(class, &text)
    }

    /// `@total_ordering`: the other comparisons, from the first that the class has.
    pub(super) fn generate_orderings(&mut self, class: ClassId) -> Checked<()> {
        let given = ORDERINGS.iter().find_map(|&(name, operator)| {
            let def = self.classes.own_member(class, &format!("__{name}__"))?.defs()[0];
            Some((name, operator, self.defs[def].node.parameters.iter().nth(1)?.annotation()))
        });
        let Some((method, given, other)) = given else {
            return self.error("`@total_ordering` needs one of `<`, `<=`, `>` and `>=`");
        };
        let other = other.map_or("_Unknown".into(), |it| self.source_text(it));
        self.generate_methods(class, &derived_orderings(method, given, &other))
    }

    /// Declares those of the methods that the class lacks.
    pub(super) fn generate_methods(&mut self, class: ClassId, text: &str) -> Checked<()> {
        let Ok(parsed) = ruff_python_parser::parse_module(text) else {
            return self.error("a field without a default follows one that has a default");
        };
        let context = Context { fixed_span: Some(self.at), ..self.context.clone() };
        for statement in self.syntax.keep(parsed.into_syntax()) {
            let name = statement.as_function_def_stmt().map_or("", |node| node.name.as_str());
            if self.classes.own_member(class, name).is_none() {
                self.within(context.clone(), |this| this.declare_member(class, statement))?;
            }
        }
        Ok(())
    }

    /// The fields that the generated `__init__` takes.
    pub fn positional_fields(&mut self, class: ClassId) -> Vec<&'a str> {
        let dataclass = self.classes.nearest_dataclass(class).cloned();
        let fields = dataclass.iter().flat_map(|dataclass| dataclass.fields_with("init"));
        fields.filter_map(|field| Some(self.field_slot(class, &field.name)?.name())).collect()
    }
}

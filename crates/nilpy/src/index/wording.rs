//! A declaration as a Python programmer would write it, with the types that are inferred.

use ruff_python_ast as ast;
use ruff_text_size::{Ranged, TextRange};

use crate::index::{Indexer, Kind};
use crate::scan::Scan;
use crate::types::Ty;

/// The annotations that leave a part of the type to be inferred.
const INCOMPLETE: [&str; 8] = ["Dict", "Final", "List", "Set", "deque", "dict", "list", "set"];

impl<'a> Indexer<'_, 'a> {
    fn one_line(&self, node: impl Ranged) -> String {
        self.text(node).lines().map(str::trim).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn class_heading(&self, node: &ast::StmtClassDef) -> String {
        let generic = node.type_params.as_deref().map_or("", |it| self.text(it));
        let bases: Vec<_> = node.bases().iter().map(|it| self.one_line(it)).collect();
        match bases.is_empty() {
            true => format!("class {}{generic}", node.name),
            false => format!("class {}{generic}({})", node.name, bases.join(", ")),
        }
    }

    pub(super) fn function_heading(&self, node: &ast::StmtFunctionDef) -> String {
        let list = &node.parameters;
        let mut parts: Vec<_> = list.iter().map(|it| self.one_line(it)).collect();
        if list.vararg.is_none() && !list.kwonlyargs.is_empty() {
            parts.insert(list.posonlyargs.len() + list.args.len(), "*".into());
        }
        if !list.posonlyargs.is_empty() {
            parts.insert(list.posonlyargs.len(), "/".into());
        }
        let result = match node.returns.as_deref() {
            Some(annotation) => format!(" -> {}", self.one_line(annotation)),
            None if Scan::of_body(&node.body).has_result => String::new(),
            None => " -> None".into(),
        };
        let generic = node.type_params.as_deref().map_or("", |it| self.text(it));
        format!("def {}{generic}({}){result}", self.text(&node.name), parts.join(", "))
    }

    pub(super) fn parameter_text(
        &self,
        parameter: ast::AnyParameterRef,
        kind: Kind,
        ty: Option<Ty>,
    ) -> String {
        let (types, name) = (self.names.types, self.text(parameter.name()));
        match (parameter.annotation(), ty, kind) {
            (None, Some(ty), _) => format!("{name}: {}", types.describe(ty)),
            (None, _, Kind::Class(it)) if name == "cls" => {
                format!("{name}: type[{}]", types[it].node.name)
            }
            (None, _, Kind::Class(it)) => format!("{name}: {}", types[it].node.name),
            _ => self.one_line(parameter),
        }
    }

    /// Without a type, as for an alias, an assignment of one line speaks for itself.
    pub(super) fn variable_text(
        &self,
        name: TextRange,
        statement: Option<&'a ast::Stmt>,
        ty: Option<Ty>,
    ) -> String {
        let name = self.text(name);
        let annotation = statement.and_then(ast::Stmt::as_ann_assign_stmt);
        let written = annotation.map(|it| self.one_line(&*it.annotation));
        let value = statement.and_then(ast::Stmt::as_assign_stmt).map(|it| self.text(&*it.value));
        match (written, ty, value) {
            (Some(written), ty, _) if ty.is_none() || !INCOMPLETE.contains(&&*written) => {
                format!("{name}: {written}")
            }
            (_, Some(ty), _) => format!("{name}: {}", self.names.types.describe(ty)),
            (_, _, Some(value)) if !value.contains('\n') => format!("{name} = {value}"),
            _ => name.into(),
        }
    }
}

/// Appends the body's docstring, without the indentation that its lines share.
pub(super) fn documented(heading: String, body: &[ast::Stmt]) -> String {
    let first = body.first().and_then(|it| it.as_expr_stmt()?.value.as_string_literal_expr());
    let Some(docstring) = first.map(|it| it.value.to_str()) else { return heading };
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let later = docstring.lines().skip(1).filter(|line| !line.trim().is_empty());
    let shared = later.map(indentation).min().unwrap_or(0);
    let lines: Vec<_> = docstring.lines().map(|it| &it[indentation(it).min(shared)..]).collect();
    format!("{heading}\n\n{}", lines.join("\n").trim())
}

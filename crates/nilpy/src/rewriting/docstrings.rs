//! Finds docstrings and the examples in them, by the rules of CPython's `doctest`.

use ruff_python_ast as ast;

/// A module, a function or a class, by its dotted name within the module.
pub struct Documented<'a> {
    pub name: String,
    pub docstring: Option<&'a ast::ExprStringLiteral>,
}

pub struct Example {
    /// Without their prompts.
    pub lines: Vec<String>,
    pub want: String,
    /// Of its first line in the docstring.
    pub line: usize,
}

impl Example {
    pub fn source(&self) -> String {
        self.lines.iter().map(|line| format!("{line}\n")).collect()
    }

    pub fn expects_exception(&self) -> bool {
        self.want.starts_with("Traceback (")
    }
}

pub fn docstring(body: &[ast::Stmt]) -> Option<&ast::ExprStringLiteral> {
    body.first()?.as_expr_stmt()?.value.as_string_literal_expr()
}

pub fn documented(module: &[ast::Stmt]) -> Vec<Documented<'_>> {
    let mut found = vec![Documented { name: String::new(), docstring: docstring(module) }];
    add_members(module, "", &mut found);
    found
}

fn add_members<'a>(body: &'a [ast::Stmt], owner: &str, found: &mut Vec<Documented<'a>>) {
    for statement in body {
        let (name, inner, decorators) = match statement {
            ast::Stmt::FunctionDef(it) => (&it.name, &it.body, &it.decorator_list),
            ast::Stmt::ClassDef(it) => (&it.name, &it.body, &it.decorator_list),
            ast::Stmt::If(it) => {
                add_members(&it.body, owner, found);
                continue;
            }
            _ => continue,
        };
        // A later definition replaces an earlier one, but a setter belongs to its property.
        if decorators.iter().any(|it| super::decorators::last_name(&it.expression) == "setter") {
            continue;
        }
        let name = format!("{owner}.{name}");
        found.retain(|it| it.name != name);
        found.push(Documented { name: name.clone(), docstring: docstring(inner) });
        if statement.is_class_def_stmt() {
            add_members(inner, &name, found);
        }
    }
}

fn without_tabs(line: &str) -> String {
    let mut plain = String::new();
    for character in line.chars() {
        match character {
            '\t' => plain += &" ".repeat(8 - plain.chars().count() % 8),
            _ => plain.push(character),
        }
    }
    plain
}

pub fn examples(docstring: &str) -> Vec<Example> {
    let lines: Vec<String> = docstring.split('\n').map(without_tabs).collect();
    let starts = |line: &str, prompt| line.trim_start_matches(' ').starts_with(prompt);
    let (mut lines, mut found) = (lines.iter().enumerate().peekable(), Vec::new());
    while let Some((line, first)) = lines.find(|(_, it)| starts(it, ">>>")) {
        let indent = first.len() - first.trim_start_matches(' ').len();
        let after = |text: &str, count| text.chars().skip(count).collect::<String>();
        let mut source = vec![after(first, indent + 4)];
        while let Some((_, more)) = lines.next_if(|(_, it)| starts(it, "...")) {
            source.push(after(more, indent + 4));
        }
        let mut want = String::new();
        let is_output = |it: &str| !it.trim_start_matches(' ').is_empty() && !starts(it, ">>>");
        while let Some((_, output)) = lines.next_if(|(_, it)| is_output(it)) {
            want += &(after(output, indent) + "\n");
        }
        let is_blank = matches!(&source[..], [only] if only.trim().is_empty() || starts(only, "#"));
        let is_skipped = source.iter().any(|it| it.contains("doctest:") && it.contains("+SKIP"));
        found.extend((!is_blank && !is_skipped).then_some(Example { lines: source, want, line }));
    }
    found
}

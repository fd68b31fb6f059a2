//! In a program that calls `testmod`, each docstring becomes a function that runs its examples. The
//! module `doctest` is told of each example as it starts and ends, and judges what it printed.

use ruff_python_ast::visitor::transformer::{Transformer, walk_stmt};
use ruff_python_ast::{self as ast, Suite};
use ruff_text_size::{Ranged, TextRange};

use crate::rewriting::docstrings::{Documented, Example, documented, examples};
use crate::rewriting::fusing::{Bound, fuse_within};
use crate::rewriting::generated::{expression, quoted, statements};
use crate::rewriting::webs::split_examples;

const GUARD: &str = "
try:
    doctest$._end(None)
except BaseException as raised:
    doctest$._end(raised)
";

/// As at a prompt, a statement that is an expression shows its value.
struct Echo;

impl Transformer for Echo {
    fn visit_stmt(&self, statement: &mut ast::Stmt) {
        match statement {
            ast::Stmt::FunctionDef(_) | ast::Stmt::ClassDef(_) => {}
            ast::Stmt::Expr(it) => {
                let mut call = expression("doctest$._show(it)", it.range).expect_call_expr();
                std::mem::swap(&mut call.arguments.args[0], &mut it.value);
                *it.value = call.into();
            }
            _ => walk_stmt(self, statement),
        }
    }
}

/// Reads one docstring's examples in order.
struct Reading<'t> {
    text: &'t str,
    place: TextRange,
    /// Where in the text the next prompt is looked for.
    next: usize,
}

impl Reading<'_> {
    /// The example's lines at their offsets in the file, with comments between them. In a string
    /// or after a backslash there can be none.
    fn in_place(&mut self, example: &Example) -> String {
        let source = example.source();
        let may_pad = !["\"\"\"", "'''", "\\\n"].iter().any(|it| source.contains(it));
        let mut padded = String::new();
        for (index, line) in example.lines.iter().enumerate() {
            let prompt = if index == 0 { ">>>" } else { "..." };
            let rest = &self.text[self.next..self.place.end().into()];
            self.next += rest.find(prompt).map_or(0, |at| at + prompt.len());
            let room = self.text.len().saturating_sub(source.len());
            if (index == 0 || may_pad) && self.next.min(room) > padded.len() {
                padded += &"#".repeat(self.next.min(room) - padded.len());
                padded.push('\n');
            }
            padded += &format!("{line}\n");
            let rest = &self.text[self.next..self.place.end().into()];
            self.next += rest.find('\n').unwrap_or(0);
        }
        padded
    }

    fn statements(&mut self, example: &Example) -> Suite {
        let mut body = match ruff_python_parser::parse_module(&self.in_place(example)) {
            Ok(parsed) => parsed.into_syntax().body,
            Err(_) => statements("raise SyntaxError('invalid syntax')", self.place),
        };
        Echo.visit_body(&mut body);
        body
    }

    fn guarded(&self, body: Suite) -> ast::Stmt {
        let mut guard = statements(GUARD, self.place).remove(0).expect_try_stmt();
        guard.body.splice(0..0, body);
        guard.into()
    }

    /// What is not expected to raise is taken to finish, so that its variables can be told apart.
    fn body(&mut self, examples: &[Example], bound: &Bound) -> Suite {
        let unguarded = examples.iter().map(|example| match example.expects_exception() {
            true => {
                let body = self.statements(example);
                Suite::from([self.guarded(body)])
            }
            false => self.statements(example),
        });
        let mut parts: Vec<Suite> = unguarded.collect();
        parts.iter_mut().for_each(|part| fuse_within(bound, part));
        let lengths: Vec<_> = parts.iter().map(Suite::len).collect();
        let mut all: Vec<ast::Stmt> = parts.into_iter().flatten().collect();
        split_examples(&mut all);
        let first_line = self.text[..self.place.start().into()].matches('\n').count() + 1;
        let mut body = Suite::new();
        for (example, length) in examples.iter().zip(lengths) {
            let (source, want) = (quoted(&example.source()), quoted(&example.want));
            let start = format!("doctest$._start({source}, {want}, {})", first_line + example.line);
            body.extend(statements(&start, self.place));
            match all.drain(..length).collect::<Suite>() {
                guarded if example.expects_exception() => body.extend(guarded),
                plain => body.push(self.guarded(plain)),
            }
        }
        body
    }
}

/// The function that runs a docstring's examples, and the statement that makes it known.
fn test(
    number: usize,
    Documented { name, docstring }: &Documented,
    text: &str,
    bound: &Bound,
) -> Suite {
    let (name, place) = (quoted(name), docstring.map_or_else(TextRange::default, Ranged::range));
    let examples = docstring.map_or_else(Vec::new, |it| examples(it.value.to_str()));
    if examples.is_empty() {
        return statements(&format!("doctest$._add({name}, __file__, None)"), place);
    }
    let function = format!("examples${number}");
    let code =
        format!("def {function}() -> None: pass\ndoctest$._add({name}, __file__, {function})");
    let mut both = statements(&code, place);
    if let ast::Stmt::FunctionDef(function) = &mut both[0] {
        function.body = Reading { text, place, next: place.start().into() }.body(&examples, bound);
    }
    both
}

pub fn add_examples(module: &mut ast::ModModule, text: &str) {
    if !super::inner_classes::mentions(&module.body, "testmod") || !text.contains("doctest") {
        return;
    }
    let (mut added, bound) =
        (statements("import doctest as doctest$", TextRange::default()), Bound::of(&module.body));
    for (number, each) in documented(&module.body).iter().enumerate() {
        added.extend(test(number, each, text, &bound));
    }
    module.body.splice(0..0, added);
}

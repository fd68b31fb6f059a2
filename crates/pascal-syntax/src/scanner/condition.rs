//! Evaluates the expression in `{$if}`. It has Pascal's operators and precedence. `and` and `or`
//! stop early, so that `declared(X) and (X > 1)` is safe.

use super::arguments::Arguments;
use super::operations::{self, Outcome};
use super::{Context, Scanner, directives, is_word_start};
use crate::ast::{BinaryOp, Ident};
use crate::{Answer, IncludeRequest, Mode, ModeSwitches, Question, limits};

/// From the loosest to the tightest. Of two with the same start, the longer comes first.
const LEVELS: [&[(&str, BinaryOp)]; 3] = [
    &[
        ("<>", BinaryOp::NotEqual),
        ("<=", BinaryOp::LessEqual),
        (">=", BinaryOp::GreaterEqual),
        ("=", BinaryOp::Equal),
        ("<", BinaryOp::Less),
        (">", BinaryOp::Greater),
        ("in", BinaryOp::In),
    ],
    &[
        ("+", BinaryOp::Add),
        ("-", BinaryOp::Subtract),
        ("or", BinaryOp::Or),
        ("|", BinaryOp::Or),
        ("xor", BinaryOp::Xor),
    ],
    &[
        ("*", BinaryOp::Multiply),
        ("/", BinaryOp::Divide),
        ("div", BinaryOp::IntDivide),
        ("mod", BinaryOp::Modulo),
        ("and", BinaryOp::And),
        ("&", BinaryOp::And),
        ("shl", BinaryOp::ShiftLeft),
        ("shr", BinaryOp::ShiftRight),
    ],
];

pub fn holds(scanner: &Scanner, text: Arguments, context: &mut Context) -> Result<bool, String> {
    let mut evaluator = Evaluator::new(scanner, text, context);
    let outcome = evaluator.expression(0).and_then(|value| operations::truth(&value));
    outcome.map_err(|message| evaluator.explain(message))
}

/// The right side of MacPas's `{$setc}`.
pub fn value(scanner: &Scanner, text: Arguments, context: &mut Context) -> Outcome {
    Evaluator::new(scanner, text, context).expression(0)
}

struct Evaluator<'e, 'c> {
    scanner: &'e Scanner<'e>,
    text: Arguments<'e>,
    context: &'e mut Context<'c>,
    /// Off in an operand that cannot change the outcome.
    is_live: bool,
    depth: u32,
    /// The first name that meant nothing: the likely cause of a later error.
    unknown: Option<String>,
}

impl<'e, 'c> Evaluator<'e, 'c> {
    fn new(scanner: &'e Scanner, text: Arguments<'e>, context: &'e mut Context<'c>) -> Self {
        Evaluator { scanner, text, context, is_live: true, depth: 0, unknown: None }
    }

    fn explain(&self, message: String) -> String {
        match &self.unknown {
            Some(name) => format!("`{name}` is neither a constant nor a macro with a value"),
            None => message,
        }
    }

    fn expression(&mut self, level: usize) -> Outcome {
        let Some(operators) = LEVELS.get(level) else { return self.nested_factor() };
        let mut left = self.expression(level + 1)?;
        while let Some(&(_, op)) = operators.iter().find(|row| self.eat(row.0)) {
            let is_decided = matches!(
                (op, &left),
                (BinaryOp::And, Answer::Boolean(false)) | (BinaryOp::Or, Answer::Boolean(true))
            );
            let was_live = self.is_live;
            self.is_live &= !is_decided;
            let right = self.expression(level + 1)?;
            if self.is_live {
                left = operations::apply(op, left, right)?;
            }
            self.is_live = was_live;
        }
        Ok(left)
    }

    fn nested_factor(&mut self) -> Outcome {
        if self.depth == limits::NESTING {
            return Err("this condition is nested too deeply".into());
        }
        self.depth += 1;
        let value = self.factor();
        self.depth -= 1;
        value
    }

    fn factor(&mut self) -> Outcome {
        if self.eat("(") {
            let value = self.expression(0)?;
            self.expect(")").map(|()| value)
        } else if self.eat("[") {
            self.set()
        } else if self.eat("not") {
            let operand = self.nested_factor()?;
            if self.is_live { operations::not(operand) } else { Ok(operand) }
        } else if self.eat("-") {
            let operand = self.nested_factor()?;
            let negated = operations::apply(BinaryOp::Subtract, Answer::Integer(0), operand);
            if self.is_live { negated } else { Ok(Answer::Integer(0)) }
        } else if let Some(text) = self.text.quoted() {
            Ok(Answer::String(text))
        } else if is_word_start(self.text.peek()) {
            self.named()
        } else {
            let fits = |byte: u8| byte.is_ascii_alphanumeric() || b"$%&._".contains(&byte);
            let digits = self.text.take_ascii(fits);
            let number = match self.scanner.settings.has(ModeSwitches::UNDERSCOREISSEPARATOR) {
                true => operations::number(&digits.replace('_', "")),
                false => operations::number(digits),
            };
            number.ok_or_else(|| "expected a value in this condition".into())
        }
    }

    fn set(&mut self) -> Outcome {
        let mut elements = Vec::new();
        while !self.eat("]") {
            match self.nested_factor()? {
                Answer::Integer(element) => elements.push(element),
                _ if self.is_live => return Err("a set's elements must be ordinal".into()),
                _ => {}
            }
            self.eat(",");
        }
        Ok(Answer::Set(elements))
    }

    fn named(&mut self) -> Outcome {
        let before = self.text;
        let name = self.text.word();
        let is_call = self.text.peek() == b'(';
        let is_mac = self.scanner.settings.mode == Mode::MacPas;
        match name.to_ascii_lowercase().as_str() {
            "true" => Ok(Answer::Boolean(true)),
            "false" => Ok(Answer::Boolean(false)),
            "defined" => self.is_defined().map(Answer::Boolean),
            "undefined" if is_mac => self.is_defined().map(|is| Answer::Boolean(!is)),
            "option" if is_mac => self.in_parentheses(|this| {
                directives::switch_state(this.scanner.switches, this.text.word())
                    .map(Answer::Boolean)
            }),
            "ord" if is_call => {
                self.in_parentheses(|this| this.expression(0).map(operations::ordinal))
            }
            "declared" if is_call => self.in_parentheses(Self::is_declared),
            "fileexists" if is_call => self.in_parentheses(Self::file_exists),
            "sizeof" if is_call => self.in_parentheses(|this| this.measure(Question::SizeOf)),
            "low" if is_call => self.in_parentheses(|this| this.measure(Question::Low)),
            "high" if is_call => self.in_parentheses(|this| this.measure(Question::High)),
            _ if is_call && !self.is_live => self.in_parentheses(|this| this.expression(0)),
            _ => {
                self.text = before;
                Ok(self.value_of_name())
            }
        }
    }

    fn is_defined(&mut self) -> Result<bool, String> {
        let has_parentheses = self.eat("(");
        let is_defined = self.scanner.conditional_symbol(self.text.word()).is_some();
        if has_parentheses {
            self.expect(")")?;
        }
        Ok(is_defined)
    }

    /// `declared(Name)` or `declared(TPair<,>)`
    fn is_declared(&mut self) -> Outcome {
        let path = self.path();
        let mut type_parameters = 0;
        if self.eat("<") {
            type_parameters = 1;
            while self.eat(",") {
                type_parameters += 1;
            }
            self.expect(">")?;
        }
        let answer = self.ask(Question::Declared { type_parameters }, &path);
        Ok(Answer::Boolean(answer.is_some_and(|answer| answer != Answer::Boolean(false))))
    }

    /// It is looked for as an include file is.
    fn file_exists(&mut self) -> Outcome {
        let name = self.text.quoted().ok_or("expected a file's name in quotes")?;
        let (name, from) = (&super::decode(&name), self.text.span.file);
        let (module, paths) = (self.scanner.module, &self.scanner.settings.include_paths);
        let request = IncludeRequest { name, from, module, paths };
        Ok(Answer::Boolean(self.is_live && self.context.host.include(&request).is_some()))
    }

    fn measure(&mut self, question: Question) -> Outcome {
        let path = self.path();
        match self.ask(question, &path) {
            None if self.is_live => Err(format!("`{}` is not a known type", self.spell(&path))),
            answer => Ok(answer.unwrap_or(Answer::Integer(0))),
        }
    }

    /// A macro's text, or else a constant's value. As in fpc, any other name is its own text.
    fn value_of_name(&mut self) -> Answer {
        let mut path = self.path();
        if let [name] = &mut path[..] {
            for _ in 0..limits::INSERTION_DEPTH {
                let Some(Some(text)) = self.scanner.symbols.get(&name.name) else { break };
                let text = String::from_utf8_lossy(text.trim_ascii());
                if let Some(value) = operations::literal(&text) {
                    return value;
                }
                *name = self.ident(&text);
            }
        }
        self.ask(Question::Value, &path).unwrap_or_else(|| {
            let name = self.spell(&path);
            if self.is_live {
                self.unknown.get_or_insert_with(|| name.clone());
            }
            Answer::String(name.to_ascii_uppercase().into_bytes())
        })
    }

    fn ask(&mut self, question: Question, path: &[Ident]) -> Option<Answer> {
        self.is_live.then(|| self.context.host.ask(question, path, self.context.open))?
    }

    fn path(&mut self) -> Vec<Ident> {
        let mut path = Vec::new();
        while path.is_empty() || self.eat(".") {
            self.eat("&");
            let word = self.text.word();
            path.push(self.ident(word));
        }
        path
    }

    fn ident(&self, text: &str) -> Ident {
        let spelling = self.scanner.names.intern(text);
        Ident { name: self.scanner.names.fold(spelling), spelling, span: self.text.span_of(text) }
    }

    fn spell(&self, path: &[Ident]) -> String {
        let parts: Vec<_> = path.iter().map(|it| self.scanner.names.text(it.spelling)).collect();
        parts.join(".")
    }

    fn in_parentheses(&mut self, inner: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        self.expect("(")?;
        let value = inner(self)?;
        self.expect(")").map(|()| value)
    }

    fn eat(&mut self, token: &str) -> bool {
        match is_word_start(token.as_bytes()[0]) {
            true => self.text.eat_word(token),
            false => self.text.eat(token),
        }
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        self.eat(token).then_some(()).ok_or_else(|| format!("expected `{token}` in this condition"))
    }
}

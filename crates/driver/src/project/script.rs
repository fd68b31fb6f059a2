//! The "conditionals" of a project or package: a small Pascal-like script that sets variables
//! such as `CustomOptions` and `UnitPath`. It runs as it is parsed, and every value is text.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

/// How deeply statements and expressions may nest.
const DEEPEST: usize = 100;

/// The binary operators, from the weakest to the strongest.
const OPERATORS: [&[&str]; 3] = [&["=", "<>", "<", ">", "<=", ">="], &["+", "or", "xor"], &["and"]];

/// By their names in lower case.
pub type Variables = FxHashMap<String, String>;

#[derive(Clone, PartialEq)]
enum Token {
    /// A name or a symbol, in lower case.
    Word(String),
    Value(String),
}

/// The variables that the script sets. As in Lazarus, a fault ends it quietly.
pub fn run(text: &str, predefined: &dyn Fn(&str) -> Option<String>) -> Variables {
    let tokens = std::iter::successors(next_token(text), |(_, rest)| next_token(rest));
    let mut tokens: Vec<_> = tokens.map(|(token, _)| token).collect();
    tokens.reverse();
    let mut script = Script { tokens, variables: Variables::default(), predefined };
    script.statements(true, 0);
    script.variables
}

fn next_token(mut text: &str) -> Option<(Token, &str)> {
    loop {
        text = text.trim_start();
        let comments = [("//", "\n"), ("{", "}"), ("(*", "*)")];
        let Some((_, end)) = comments.iter().find(|it| text.starts_with(it.0)) else { break };
        text = text.split_once(end)?.1;
    }
    if text.starts_with('\'') {
        let mut parts = Vec::new();
        while let Some(inside) = text.strip_prefix('\'') {
            let (part, rest) = inside.split_once('\'')?;
            parts.push(part);
            text = rest;
        }
        return Some((Token::Value(parts.join("'")), text));
    }
    let name_length = text.find(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    let length = match name_length.unwrap_or(text.len()) {
        0 if [":=", "+=", "<>", "<=", ">="].iter().any(|it| text.starts_with(it)) => 2,
        0 => text.chars().next()?.len_utf8(),
        length => length,
    };
    let (word, rest) = text.split_at(length);
    let is_number = word.parse::<i64>().is_ok();
    Some((
        if is_number { Token::Value(word.into()) } else { Token::Word(word.to_lowercase()) },
        rest,
    ))
}

struct Script<'a> {
    /// The next one is the last.
    tokens: Vec<Token>,
    variables: Variables,
    predefined: &'a dyn Fn(&str) -> Option<String>,
}

impl Script<'_> {
    fn eat(&mut self, word: &str) -> bool {
        self.tokens.pop_if(|next| matches!(next, Token::Word(it) if it == word)).is_some()
    }

    fn expect(&mut self, word: &str) -> Option<()> {
        self.eat(word).then_some(())
    }

    fn name(&mut self) -> Option<String> {
        let Token::Word(name) = self.tokens.pop()? else { return None };
        Some(name)
    }

    fn variable(&self, name: &str) -> Option<String> {
        self.variables.get(name).cloned().or_else(|| (self.predefined)(name))
    }

    fn statements(&mut self, runs: bool, depth: usize) -> Option<()> {
        while !self.tokens.is_empty() && !self.eat("end") {
            self.statement(runs, depth)?;
        }
        Some(())
    }

    fn statement(&mut self, runs: bool, depth: usize) -> Option<()> {
        match self.name().filter(|_| depth < DEEPEST)?.as_str() {
            ";" => {}
            "begin" => self.statements(runs, depth + 1)?,
            "if" => {
                let holds = is_true(&self.expression(0, depth)?);
                self.expect("then")?;
                self.statement(runs && holds, depth + 1)?;
                if self.eat("else") {
                    self.statement(runs && !holds, depth + 1)?;
                }
            }
            "undefine" => {
                let name = self.named_argument()?;
                self.variables.retain(|it, _| !runs || *it != name);
            }
            name => {
                let start = match self.name()?.as_str() {
                    ":=" => String::new(),
                    "+=" => self.variable(name).unwrap_or_default(),
                    _ => return None,
                };
                let value = start + &self.expression(0, depth)?;
                self.variables.extend(runs.then(|| (name.into(), value)));
            }
        }
        Some(())
    }

    fn expression(&mut self, level: usize, depth: usize) -> Option<String> {
        let Some(operators) = OPERATORS.get(level) else { return self.factor(depth + 1) };
        let mut left = self.expression(level + 1, depth)?;
        while let Some(operator) = operators.iter().find(|it| self.eat(it)) {
            left = apply(operator, left, &self.expression(level + 1, depth)?);
        }
        Some(left)
    }

    fn factor(&mut self, depth: usize) -> Option<String> {
        let word = match self.tokens.pop().filter(|_| depth < DEEPEST)? {
            Token::Value(value) => return Some(value),
            Token::Word(word) => word,
        };
        Some(match word.as_str() {
            "(" => self.expression(0, depth).filter(|_| self.eat(")"))?,
            "not" => truth(!is_true(&self.factor(depth + 1)?)),
            "true" | "false" => truth(word == "true"),
            "defined" | "undefined" => {
                let name = self.named_argument()?;
                truth(self.variable(&name).is_some() == (word == "defined"))
            }
            "getidevalue" | "getprojvalue" => {
                (self.predefined)(&self.factor(depth + 1)?.to_lowercase()).unwrap_or_default()
            }
            "getenv" => std::env::var(self.factor(depth + 1)?).unwrap_or_default(),
            "string" | "integer" | "int64" => self.factor(depth + 1)?,
            name => self.variable(name).unwrap_or_default(),
        })
    }

    /// `(Name)`
    fn named_argument(&mut self) -> Option<String> {
        self.expect("(")?;
        self.name().filter(|_| self.eat(")"))
    }
}

fn truth(holds: bool) -> String {
    u8::from(holds).to_string()
}

fn is_true(value: &str) -> bool {
    !["", "0"].contains(&value)
}

fn apply(operator: &str, left: String, right: &str) -> String {
    let numbers = left.parse::<i64>().ok().zip(right.parse::<i64>().ok());
    let order = numbers.map_or_else(|| left.as_str().cmp(right), |(a, b)| a.cmp(&b));
    truth(match operator {
        "+" => return numbers.map_or(left + right, |(a, b)| a.wrapping_add(b).to_string()),
        "and" => is_true(&left) && is_true(right),
        "or" => is_true(&left) || is_true(right),
        "xor" => is_true(&left) != is_true(right),
        _ => operator.contains(match order {
            Ordering::Less => '<',
            Ordering::Equal => '=',
            Ordering::Greater => '>',
        }),
    })
}

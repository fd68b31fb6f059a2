//! The "conditionals" of a project or package: a small Pascal-like script that sets variables
//! such as `CustomOptions` and `UnitPath`. It runs as it is parsed.

use std::cmp::Ordering;
use std::fmt;

use rustc_hash::FxHashMap;

/// How deeply statements and expressions may nest.
const DEEPEST: usize = 100;

/// The longest text that a script may build, in bytes.
const LONGEST: usize = 1 << 20;

/// The binary operators, from the weakest to the strongest.
const OPERATORS: [&[&str]; 3] = [&["=", "<>", "<", ">", "<=", ">="], &["+", "or", "xor"], &["and"]];

/// By their names in lower case.
pub type Variables = FxHashMap<String, Value>;

#[derive(Clone, Default, PartialEq)]
pub enum Value {
    /// That of a name that nothing has set. It is true, and every comparison with it is false.
    #[default]
    Undefined,
    Number(i64),
    Text(String),
}

#[derive(Clone, PartialEq)]
enum Token {
    /// A name or a symbol, in lower case.
    Word(String),
    Value(Value),
}

/// Changes the variables. `ask` answers `GetIDEValue` and `GetProjValue`. As in Lazarus, a fault
/// ends the script, and what it has set until then stands.
pub fn run(text: &str, variables: &mut Variables, ask: &dyn Fn(&str) -> Value) {
    let tokens = std::iter::successors(next_token(text), |(_, rest)| next_token(rest));
    let mut tokens: Vec<_> = tokens.map(|(token, _)| token).collect();
    tokens.reverse();
    Script { tokens, variables, ask }.statements(true, 0);
}

fn next_token(mut text: &str) -> Option<(Token, &str)> {
    loop {
        text = text.trim_start();
        let comments: [(_, &[_]); 3] = [("//", &["\n", "\r"]), ("{", &["}"]), ("(*", &["*)"])];
        let Some((_, ends)) = comments.iter().find(|it| text.starts_with(it.0)) else { break };
        text = ends.iter().find_map(|end| text.split_once(end))?.1;
    }
    if text.starts_with(['\'', '#']) {
        return literal(text);
    }
    let first = text.chars().next()?;
    let (word, rest) = text.split_at(match first {
        _ if [":=", "+=", "<>", "<=", ">="].iter().any(|it| text.starts_with(it)) => 2,
        '$' | '%' | '&' | '_' => 1 + word_length(&text[1..]),
        _ => word_length(text).max(first.len_utf8()),
    });
    let number = number(word).map(|it| Token::Value(Value::Number(it)));
    Some((number.unwrap_or_else(|| Token::Word(word.to_lowercase())), rest))
}

fn word_length(text: &str) -> usize {
    text.find(|it: char| !it.is_ascii_alphanumeric() && it != '_').unwrap_or(text.len())
}

fn number(word: &str) -> Option<i64> {
    let radixes = [("$", 16), ("&", 8), ("%", 2), ("", 10)];
    radixes.iter().find_map(|it| i64::from_str_radix(word.strip_prefix(it.0)?, it.1).ok())
}

/// `'one'#32'two'`. Unlike in Pascal, two quotes stand for nothing.
fn literal(mut text: &str) -> Option<(Token, &str)> {
    let mut value = String::new();
    loop {
        if let Some(inside) = text.strip_prefix('\'') {
            let part;
            (part, text) = inside.split_once('\'')?;
            value += part;
        } else if let Some(rest) = text.strip_prefix('#') {
            let code;
            (code, text) = rest.split_at(word_length(rest));
            value.push(code.parse::<u8>().ok()?.into());
        } else {
            return Some((Token::Value(Value::Text(value)), text));
        }
    }
}

struct Script<'a> {
    /// The next one is the last.
    tokens: Vec<Token>,
    variables: &'a mut Variables,
    ask: &'a dyn Fn(&str) -> Value,
}

impl Script<'_> {
    fn is_at(&self, word: &str) -> bool {
        matches!(self.tokens.last(), Some(Token::Word(it)) if it == word)
    }

    fn eat(&mut self, word: &str) -> bool {
        self.is_at(word) && self.tokens.pop().is_some()
    }

    fn name(&mut self) -> Option<String> {
        let Token::Word(name) = self.tokens.pop()? else { return None };
        Some(name)
    }

    fn variable(&self, name: &str) -> Value {
        self.variables.get(name).cloned().unwrap_or_default()
    }

    fn statements(&mut self, runs: bool, depth: usize) -> Option<()> {
        while !self.tokens.is_empty() && !self.eat("end") {
            self.statement(runs, depth)?;
            (self.eat(";") || self.is_at("end")).then_some(())?;
        }
        Some(())
    }

    fn statement(&mut self, runs: bool, depth: usize) -> Option<()> {
        if self.is_at(";") {
            return Some(());
        }
        match self.name().filter(|_| depth < DEEPEST)?.as_str() {
            "begin" => self.statements(runs, depth + 1)?,
            "if" => {
                let holds = self.expression(0, depth).filter(|_| self.eat("then"))?.is_true();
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
                    ":=" => Value::Undefined,
                    "+=" => self.variable(name),
                    _ => return None,
                };
                let value = start.plus(self.expression(0, depth)?)?;
                let ends = [";", "else", "end"].iter().any(|it| self.is_at(it));
                (ends || self.tokens.is_empty()).then_some(())?;
                self.variables.extend(runs.then(|| (name.into(), value)));
            }
        }
        Some(())
    }

    fn expression(&mut self, level: usize, depth: usize) -> Option<Value> {
        let Some(operators) = OPERATORS.get(level) else { return self.factor(depth + 1) };
        let mut left = self.expression(level + 1, depth)?;
        while let Some(operator) = operators.iter().find(|it| self.eat(it)) {
            left = left.apply(operator, self.expression(level + 1, depth)?)?;
        }
        Some(left)
    }

    fn factor(&mut self, depth: usize) -> Option<Value> {
        let word = match self.tokens.pop().filter(|_| depth < DEEPEST)? {
            Token::Value(value) => return Some(value),
            Token::Word(word) => word,
        };
        let mut argument = || self.factor(depth + 1).map(|it| it.to_string());
        Some(match word.as_str() {
            "getidevalue" | "getprojvalue" => {
                let name = argument()?.to_lowercase();
                (self.ask)(&name)
            }
            "getenv" => Value::Text(std::env::var(argument()?).unwrap_or_default()),
            "string" => Value::Text(argument()?),
            "integer" | "int64" => Value::Number(number(&argument()?).unwrap_or(0)),
            "(" => self.expression(0, depth).filter(|_| self.eat(")"))?,
            "not" => (!self.factor(depth + 1)?.is_true()).into(),
            "true" | "false" => (word == "true").into(),
            "defined" | "undefined" => {
                let name = self.named_argument()?;
                (self.variables.contains_key(&name) == (word == "defined")).into()
            }
            name if word_length(name) > 0 => self.variable(name),
            _ => return None,
        })
    }

    /// `(Name)`
    fn named_argument(&mut self) -> Option<String> {
        self.eat("(").then(|| self.name())?.filter(|_| self.eat(")"))
    }
}

impl Value {
    fn is_true(&self) -> bool {
        self.to_string() != "0"
    }

    fn plus(self, other: Value) -> Option<Value> {
        match (self, other) {
            (Value::Undefined, only) | (only, Value::Undefined) => Some(only),
            (Value::Number(a), Value::Number(b)) => Some(Value::Number(a.wrapping_add(b))),
            (a, b) => Some(format!("{a}{b}")).filter(|it| it.len() < LONGEST).map(Value::Text),
        }
    }

    fn apply(self, operator: &str, other: Value) -> Option<Value> {
        let holds = match operator {
            "+" => return self.plus(other),
            "and" => self.is_true() && other.is_true(),
            "or" => self.is_true() || other.is_true(),
            "xor" => self.is_true() != other.is_true(),
            _ => match self.order(&other) {
                Some(Ordering::Less) => operator.contains('<'),
                Some(Ordering::Equal) => operator.contains('='),
                Some(Ordering::Greater) => operator.contains('>'),
                None => false,
            },
        };
        Some(holds.into())
    }

    fn order(&self, other: &Value) -> Option<Ordering> {
        match (self, other) {
            (Value::Undefined, _) | (_, Value::Undefined) => None,
            (Value::Number(a), Value::Number(b)) => Some(a.cmp(b)),
            (a, b) => Some(a.to_string().cmp(&b.to_string())),
        }
    }
}

impl From<bool> for Value {
    fn from(holds: bool) -> Value {
        Value::Number(holds.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Undefined => Ok(()),
            Value::Number(number) => number.fmt(formatter),
            Value::Text(text) => text.fmt(formatter),
        }
    }
}

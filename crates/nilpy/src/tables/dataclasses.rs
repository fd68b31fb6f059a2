//! A dataclass's options and fields, and the source text of the methods that follow from them.

use std::fmt::Write;

pub const ORDERINGS: [(&str, &str); 4] = [("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">=")];

#[derive(Clone, Default)]
pub struct Dataclass {
    /// The options that are on.
    options: Vec<String>,
    /// Inherited ones first.
    fields: Vec<DataField>,
}

#[derive(Clone)]
pub struct DataField {
    pub name: String,
    pub annotation: String,
    pub default: Option<String>,
    pub options: Vec<String>,
}

impl Dataclass {
    pub fn new(options: Vec<String>, inherited: Option<Dataclass>) -> Dataclass {
        Dataclass { options, ..inherited.unwrap_or_default() }
    }

    /// It takes the place of an inherited one of the same name.
    pub(super) fn add_field(&mut self, field: DataField) {
        match self.fields.iter_mut().find(|known| known.name == field.name) {
            Some(inherited) => *inherited = field,
            None => self.fields.push(field),
        }
    }

    pub fn fields(&self) -> &[DataField] {
        &self.fields
    }

    pub fn has(&self, option: &str) -> bool {
        self.options.iter().any(|each| each == option)
    }

    pub fn fields_with<'d>(&'d self, option: &'d str) -> impl Iterator<Item = &'d DataField> {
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

    pub fn methods(&self, calls_post_init: bool) -> String {
        let class = "Self";
        let (mine, theirs) = (self.key("self"), self.key("other"));
        let shown = self.fields_with("repr").map(|field| format!("{0}={{self.{0}!r}}", field.name));
        let mut shown =
            format!("f'{{type(self).__qualname__}}({})'", shown.collect::<Vec<_>>().join(", "));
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

/// Every ordering in terms of `__method__`, whose operator is `given` and whose operand has the
/// annotation `other`.
pub fn derived_orderings(method: &str, given: &str, other: &str) -> String {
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
    methods.concat()
}

//! The signatures of lambdas, nested functions and functions that are used as values.
//!
//! Each such place in the source has a *shape*. Its parameters are slots that its calls widen, and
//! its result is a slot too. Functions that meet in one variable come to share a shape.

use ruff_python_ast as ast;
use ruff_python_ast::comparable::ComparableParameters;
use rustc_hash::FxHashMap;

use crate::tables::{DefId, Site};
use crate::types::ShapeId;

/// How arguments find their places.
#[derive(Clone, Default)]
pub enum Shape<'a> {
    /// As in the first call, of which there has been none.
    #[default]
    Uncalled,
    /// As in the first call, which had these keywords.
    Called(Vec<Option<&'a str>>),
    /// By the parameters of a nested function, or of the `def` whose defaults they have.
    Declared(&'a ast::Parameters, Option<DefId>),
}

impl Shape<'_> {
    pub fn arity(&self) -> usize {
        match self {
            Shape::Uncalled => 0,
            Shape::Called(keywords) => keywords.len(),
            Shape::Declared(parameters, _) => parameters.len(),
        }
    }

    fn is_positional(&self) -> bool {
        match self {
            Shape::Declared(it, _) => it.posonlyargs.len() + it.args.len() == it.len(),
            Shape::Called(keywords) => keywords.iter().all(Option::is_none),
            Shape::Uncalled => true,
        }
    }

    /// One that serves the functions of both.
    fn with(&self, other: &Self) -> Option<Self> {
        let is_literal = |it: &ast::Parameters| {
            it.iter().filter_map(|it| it.default()).all(ast::Expr::is_literal_expr)
        };
        match (self, other) {
            (Shape::Uncalled, both) | (both, Shape::Uncalled) => Some(both.clone()),
            (&Shape::Declared(one, _), &Shape::Declared(other, _))
                if std::ptr::eq(one, other)
                    || is_literal(one) && ComparableParameters::from(one) == other.into() =>
            {
                Some(self.clone())
            }
            _ => (self.arity() == other.arity() && self.is_positional() && other.is_positional())
                .then(|| Shape::Called(vec![None; self.arity()])),
        }
    }
}

#[derive(Default)]
pub struct Shapes<'a> {
    ids: FxHashMap<Site, ShapeId>,
    /// With the earlier one that it has joined, or else itself.
    shapes: Vec<(Shape<'a>, ShapeId)>,
    /// So many can no longer change.
    settled: usize,
}

impl<'a> Shapes<'a> {
    pub fn at(&mut self, site: Site, shape: Shape<'a>) -> ShapeId {
        let id = *self.ids.entry(site).or_insert(ShapeId(self.shapes.len()));
        if id.0 == self.shapes.len() {
            self.shapes.push((shape, id));
        }
        self.leader(id)
    }

    pub fn leader(&self, mut id: ShapeId) -> ShapeId {
        while self.shapes[id.0].1 != id {
            id = self.shapes[id.0].1;
        }
        id
    }

    pub fn get(&self, id: ShapeId) -> &Shape<'a> {
        &self.shapes[self.leader(id).0].0
    }

    /// Returns whether that was its first call.
    pub fn note_call(&mut self, id: ShapeId, keywords: Vec<Option<&'a str>>) -> bool {
        let (leader, settled) = (self.leader(id).0, self.settled);
        let is_first = matches!(self.shapes[leader].0, Shape::Uncalled) && leader >= settled;
        if is_first {
            self.shapes[leader].0 = Shape::Called(keywords);
        }
        is_first
    }

    /// Makes one of two leaders, if it can, and returns that.
    pub fn unite(&mut self, one: ShapeId, other: ShapeId) -> Option<ShapeId> {
        let (first, second) = (one.min(other), one.max(other));
        let shape = self.get(first).with(self.get(second)).filter(|_| first.0 >= self.settled)?;
        self.shapes[first.0].0 = shape;
        self.shapes[second.0].1 = first;
        Some(first)
    }

    pub fn settle(&mut self) {
        self.settled = self.shapes.len();
    }
}

//! Which errors count in a prototype. A declaration or statement that has met nothing made from a
//! type parameter is wrong in every instance, so its errors are reported; the others must wait
//! for an instance.

use model::{Model, Owner, Parameter, Symbol, TypeId, Visibility};
use pascal_syntax::ast;
use source::{Name, Span};

use super::{is_open, owners, path_of};
use crate::context::Context;

fn is_dependent(model: &Model, ty: TypeId) -> bool {
    let is_derived = model[ty].path.name.is_none() && model[ty].path.serial == 0;
    let part = || model.element(ty).or(model.pointee(ty)).or(model.referenced_class(ty));
    ty == TypeId::ERROR
        || is_open(model, Owner::Type(ty))
        || is_derived && part().is_some_and(|part| is_dependent(model, part))
}

fn involves_parameters(model: &Model, symbol: &Symbol) -> bool {
    let any = |parameters: &[Parameter], ty| {
        is_dependent(model, ty) || parameters.iter().any(|it| is_dependent(model, it.ty))
    };
    match *symbol {
        Symbol::Type(ty) => is_dependent(model, ty),
        Symbol::Value(ref value) => is_dependent(model, value.ty),
        Symbol::Variable(variable) => is_dependent(model, model[variable].ty),
        Symbol::Field(field) => is_dependent(model, model[field].ty),
        Symbol::Property(property) => any(&model[property].parameters, model[property].ty),
        Symbol::Routine(routine) => {
            any(&model[routine].signature.parameters, model[routine].signature.result)
        }
        Symbol::Generic(_) => true,
        Symbol::Label(_) | Symbol::Unit(_) | Symbol::Intrinsic(_) => false,
    }
}

/// Whether other units can name `owner`, or the type that it stands in.
pub fn is_exported(model: &Model, owner: Owner) -> bool {
    let outermost = owners(model, owner).filter_map(|owner| path_of(model, owner)).last();
    outermost.is_some_and(|path| {
        let name = path.name.map_or(Name::EMPTY, |name| model.names.fold(name));
        model[path.unit]
            .whole_scope()
            .get(name)
            .iter()
            .all(|it| it.visibility == Visibility::Public)
    })
}

impl Context<'_> {
    /// Runs `check` on one declaration or statement. What it depends on concerns only itself.
    pub fn separately<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.reporter.pass.is_dependent();
        let result = check(self);
        self.reporter.pass.set_dependent(outer);
        result
    }

    pub fn depend_on(&mut self, symbol: &Symbol) {
        if self.reporter.pass.is_prototype() && involves_parameters(self.model, symbol) {
            self.reporter.pass.set_dependent(true);
        }
    }

    /// Notes what a name in an expression means. The first is declared at `declaration`.
    pub fn note_meaning(&mut self, symbols: &[Symbol], declaration: Span, name: ast::Ident) {
        if !self.reporter.pass.is_prototype() {
            return;
        }
        if symbols.is_empty() || self.lookup().may_inherit_anything() {
            self.reporter.pass.set_dependent(true);
        }
        symbols.iter().for_each(|symbol| self.depend_on(symbol));
        let entries = self.env.module.scope.get(name.name);
        let is_private =
            entries.iter().any(|it| it.span == declaration && it.visibility != Visibility::Public);
        let is_data_or_code = matches!(symbols, [Symbol::Routine(_) | Symbol::Variable(_), ..]);
        if is_private && is_data_or_code && is_exported(self.model, self.env.owner()) {
            let message =
                "a generic of the interface cannot use what only the implementation declares";
            self.reporter.certain_error(name.span, message);
        }
    }
}

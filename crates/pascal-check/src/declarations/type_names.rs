//! Names in the place of a type: `T`, `Unit.T`, `TOuter.TInner` and `TList<T>`. Only types and
//! units count here, so a field may have the name of its type.

use model::{Entry, Symbol, TypeId};
use pascal_syntax::ast::{self, ExprKind, Ident};
use source::{Diagnostic, Span};

use crate::context::Context;
use crate::editor::selections::{self, Qualifier};

impl Context<'_> {
    pub(super) fn named_type(&mut self, syntax: &ast::Expr) -> TypeId {
        match self.type_or_unit(syntax, false) {
            Some(Symbol::Type(ty)) => ty,
            Some(_) => self.reporter.no_type(syntax.span, "expected a type, found a unit"),
            None => TypeId::ERROR,
        }
    }

    fn type_or_unit(&mut self, syntax: &ast::Expr, may_be_unit: bool) -> Option<Symbol> {
        match &syntax.kind {
            ExprKind::Name(name)
                if !may_be_unit && self.declaring.unfinished.contains(&name.name) =>
            {
                let spelling = self.model.text(name.spelling);
                self.reporter
                    .error(name.span, format!("`{spelling}` is used in its own declaration"));
                None
            }
            ExprKind::Name(_) | ExprKind::Member { .. } => {
                if may_be_unit && let Some(unit) = self.lookup().unit_spelled(syntax) {
                    self.recorder.unit(syntax.span, unit);
                    return Some(Symbol::Unit(unit));
                }
                self.find_in_path(syntax, 0, may_be_unit)
            }
            ExprKind::Specialize { base, arguments } => {
                let generic = self.find_in_path(base, arguments.len(), false);
                let arguments: Vec<TypeId> = arguments
                    .iter()
                    .map(|it| self.constant_argument(it).unwrap_or_else(|| self.value_type(it)))
                    .collect();
                match generic? {
                    Symbol::Generic(generic) => self.specialize(generic, &arguments, syntax.span),
                    _ => None,
                }
            }
            ExprKind::StringKeyword => Some(Symbol::Type(self.dialect().string_type())),
            ExprKind::FileKeyword => Some(Symbol::Type(TypeId::FILE)),
            ExprKind::Error => None,
            _ => {
                self.reporter.error(syntax.span, "expected the name of a type");
                None
            }
        }
    }

    fn find_in_path(
        &mut self,
        syntax: &ast::Expr,
        arity: usize,
        may_be_unit: bool,
    ) -> Option<Symbol> {
        let (qualifier, name) = match &syntax.kind {
            ExprKind::Name(name) => (None, *name),
            ExprKind::Member { base, name } => (Some(self.type_or_unit(base, true)?), *name),
            _ => return self.type_or_unit(syntax, false),
        };
        match qualifier {
            Some(Symbol::Unit(unit)) => selections::record(self, Qualifier::Unit(unit), name),
            Some(Symbol::Type(ty)) => selections::record(self, Qualifier::Type(ty), name),
            _ => {}
        }
        if name.is_missing()
            || matches!(qualifier, Some(Symbol::Type(ty)) if self.model.is_unknown(ty))
        {
            return None;
        }
        let fits = |entry: &Entry| {
            self.lookup().is_type_entry(entry, arity)
                || (may_be_unit && matches!(entry.symbol, Symbol::Unit(_)))
        };
        let found = self.lookup().find_qualified(qualifier.as_ref(), name, fits);
        if found.is_none()
            && may_be_unit
            && let Some(variable) = self.lookup().variable_named(qualifier.as_ref(), name)
        {
            self.recorder.name(name, self.model[variable].span);
            return Some(Symbol::Type(self.model[variable].ty));
        }
        if found.is_none() {
            self.for_certain(|cx| cx.report_missing_type(qualifier, name, arity));
        }
        let entry = found?;
        self.recorder.symbol(name, &entry.symbol, entry.span);
        let is_own_name = matches!(entry.symbol, Symbol::Type(ty)
            if self.model[ty].path.name == Some(entry.spelling) && !self.model[ty].path.arguments.is_empty()
                && self.env.types().any(|outer| outer == ty));
        if is_own_name
            && !may_be_unit
            && self.mode().is_delphi()
            && self.reporter.pass.is_prototype()
        {
            let message = "in Delphi mode a generic's name needs its type arguments";
            self.reporter.certain_error(name.span, message);
        }
        Some(entry.symbol)
    }

    /// Where the type that a name or a path stands for is declared, unless this is inside it.
    pub fn outer_type_declaration(&mut self, syntax: &ast::Expr) -> Option<Span> {
        let (qualifier, name) = match &syntax.kind {
            ExprKind::Name(name) => (None, *name),
            ExprKind::Member { base, name } => {
                (Some(self.attempt(|cx| cx.type_or_unit(base, true))??), *name)
            }
            _ => return None,
        };
        let entry = self
            .lookup()
            .find_qualified(qualifier.as_ref(), name, |it| self.lookup().is_type_entry(it, 0))?;
        let is_inside =
            matches!(entry.symbol, Symbol::Type(ty) if self.env.types().any(|it| it == ty));
        (!is_inside).then_some(entry.span)
    }

    fn report_missing_type(&mut self, qualifier: Option<Symbol>, name: Ident, arity: usize) {
        let model = self.model;
        let spelling = model.text(name.spelling);
        let Some(other) = self.lookup().find_qualified(qualifier.as_ref(), name, |_| true) else {
            return match qualifier {
                Some(Symbol::Unit(unit)) => self.unknown_in(unit, name),
                Some(Symbol::Type(ty)) => self.unknown_member(ty, name),
                _ => self.unknown_name(name),
            };
        };
        let message = match other.symbol {
            Symbol::Generic(generic) if self.checker.memory.generics.is_type(generic) => {
                let wanted = self.checker.memory.generics.arity(generic);
                let plural = if wanted == 1 { "" } else { "s" };
                format!(
                    "the generic `{spelling}` takes {wanted} type argument{plural}, but is given {arity}"
                )
            }
            Symbol::Type(TypeId::ERROR) => return,
            Symbol::Type(_) => format!("`{spelling}` is not a generic"),
            _ => format!("`{spelling}` is not a type"),
        };
        self.reporter.report(Diagnostic::error(name.span, message));
    }
}

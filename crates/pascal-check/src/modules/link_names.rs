//! The names by which routines and variables are known to the linker.

use model::{Definer, Export, Model, Symbol};
use parking_lot::RwLock;
use pascal_syntax::ast;
use rustc_hash::FxHashMap;
use source::{Diagnostic, Span};

use crate::context::Context;
use crate::findings::Finding;
use crate::operand::Operand;

#[derive(Default)]
pub struct LinkNames {
    /// The first of those that claim a name is its definer.
    claims: RwLock<FxHashMap<String, Vec<(Definer, Span)>>>,
    exported: RwLock<Vec<Export>>,
}

impl LinkNames {
    /// Claims come in any order. The library's go first, and then they go by their places.
    pub fn define(&self, model: &Model, name: String, definer: Definer, span: Span) {
        let mut all = self.claims.write();
        let claims = all.entry(name).or_default();
        claims.push((definer, span));
        claims.sort_by_key(|&(definer, span)| {
            let unit = match definer {
                Definer::Routine(routine) => model[routine].path.unit,
                Definer::Variable(variable) => model[variable].path.unit,
            };
            (!model[unit].is_library, model.sources.path(span.file), span.start)
        });
    }

    pub fn export(&self, export: Export) {
        self.exported.write().push(export);
    }

    pub fn report_doubles(&self, model: &Model) {
        for (name, claims) in self.claims.read().iter() {
            for (_, span) in claims.iter().filter(|claim| claim.0 != claims[0].0) {
                let message = format!("the link name `{name}` is defined twice");
                model.diagnostics.push(Diagnostic::error(*span, message));
            }
        }
    }

    pub fn definer(&self, name: &str) -> Option<Definer> {
        Some(self.claims.read().get(name)?[0].0)
    }

    pub fn is_exported(&self, definer: Definer) -> bool {
        self.exported.read().iter().any(|it| self.definer(&it.name) == Some(definer))
    }

    /// All that have a link name, in no order.
    pub fn definers(&self) -> Vec<Definer> {
        self.claims.read().values().map(|claims| claims[0].0).collect()
    }

    fn has_export(&self, test: impl Fn(&Export) -> bool) -> bool {
        self.exported.read().iter().any(test)
    }

    pub fn exported(&self) -> Vec<Export> {
        self.exported.read().clone()
    }
}

impl Context<'_> {
    fn link_text(&mut self, syntax: &ast::Expr) -> Option<String> {
        Some(String::from_utf8_lossy(&self.constant_text(syntax)?).into_owned())
    }

    fn ordinal(&mut self, syntax: &ast::Expr, least: u16) -> Option<u16> {
        let number = u16::try_from(self.constant_integer(syntax)?).ok().filter(|&it| it >= least);
        if number.is_none() {
            self.reporter.error(syntax.span, format!("an index goes from {least} to {}", u16::MAX));
        }
        number
    }

    /// The symbol that an `external` directive names; by default, the name as declared.
    pub fn external(&mut self, syntax: &ast::External, declared: ast::Ident) -> model::External {
        let library = syntax.library.as_ref().and_then(|library| self.link_text(library));
        let name = syntax.name.as_ref().and_then(|name| self.link_text(name));
        if name.as_ref().is_some_and(String::is_empty) {
            self.reporter.error(declared.span, "the external name is empty");
        }
        if name.is_none() {
            self.recorder.link_name(declared.span);
        }
        if (syntax.is_weak || syntax.is_delayed)
            && library.is_some()
            && self.model.target.is_windows()
        {
            let word = if syntax.is_weak { "weakexternal" } else { "delayed" };
            let error =
                Diagnostic::error(declared.span, format!("`{word}` is not supported for a DLL"));
            self.reporter
                .report(error.with_hint("find it with `LoadLibrary` and `GetProcAddress`"));
        }
        // Beside a name, an index is only a hint for the loader.
        let ordinal = syntax.index.as_ref().and_then(|index| self.ordinal(index, 0));
        let ordinal = ordinal.filter(|&number| number > 0 && name.is_none());
        model::External {
            ordinal,
            if_newer: self.switches.severity(pascal_syntax::Warning::NewerGlibc),
            name: name.unwrap_or_else(|| self.model.text(declared.spelling).to_owned()),
            library: library.filter(|library| !library.is_empty()),
            is_weak: syntax.is_weak,
        }
    }

    /// The link names that a declaration gives to what it defines.
    pub fn aliases(&mut self, linkage: &ast::Linkage, declared: ast::Ident) -> Vec<String> {
        if linkage.external.is_some() {
            return Vec::new();
        }
        if linkage.aliases.is_empty() && (linkage.is_cvar || linkage.is_public) {
            self.recorder.link_name(declared.span);
            return vec![self.model.text(declared.spelling).to_owned()];
        }
        linkage.aliases.iter().filter_map(|alias| self.link_text(alias)).collect()
    }

    pub fn define_link_names(&self, names: &[String], definer: Definer, span: Span) {
        for name in names.iter().filter(|_| !self.reporter.pass.is_draft()) {
            self.note(Finding::LinkName(name.clone(), definer, span));
        }
    }

    pub fn declare_export(&mut self, export: &ast::Export) {
        let span = export.target.span;
        let (definer, path) = match self.exported_symbol(&export.target) {
            Some(Symbol::Routine(routine))
                if self.model[routine].flags().contains(model::RoutineFlags::LOCAL) =>
            {
                return self.reporter.error(span, "a `local` routine cannot be exported");
            }
            Some(Symbol::Routine(routine)) => {
                (Definer::Routine(routine), &self.model[routine].path)
            }
            Some(Symbol::Variable(variable)) => {
                self.excuse([variable]);
                (Definer::Variable(variable), &self.model[variable].path)
            }
            _ => return,
        };
        let name = export.name.as_ref().and_then(|name| self.link_text(name));
        let own = path.name.map(|it| self.model.text(it).to_owned());
        if name.is_none() {
            self.recorder.link_name(match definer {
                Definer::Routine(routine) => self.model[routine].span,
                Definer::Variable(variable) => self.model[variable].span,
            });
        }
        let is_renamed = name.is_some() && name != own;
        let name = name.or(own);
        let ordinal = export.index.as_ref().and_then(|index| self.ordinal(index, 1));
        let (is_windows, link_names) = (self.model.target.is_windows(), &self.checker.link_names);
        let complaint = if ordinal.is_some() && !is_windows {
            Some("only Windows exports by an index")
        } else if matches!(path.owner, model::Owner::Type(_)) {
            Some("a member of a type cannot be exported")
        } else if is_windows
            && matches!(definer, Definer::Variable(it) if matches!(self.model[it].storage, model::Storage::ThreadLocal))
        {
            Some("a DLL cannot export a threadvar")
        } else if is_renamed
            && !is_windows
            && matches!(definer, Definer::Variable(it) if self.model[it].aliases.is_empty())
        {
            Some("a variable is exported under its own name")
        } else if link_names.has_export(|it| Some(&it.name) == name.as_ref()) {
            Some("this name is exported already")
        } else if ordinal.is_some() && link_names.has_export(|it| it.ordinal == ordinal) {
            Some("this index is exported already")
        } else {
            None
        };
        self.reporter.restrict(span, complaint);
        self.define_link_names(name.as_slice(), definer, span);
        name.into_iter().for_each(|name| self.note(Finding::Export(Export { name, ordinal })));
    }

    fn exported_symbol(&mut self, target: &ast::Expr) -> Option<Symbol> {
        match self.operand(target) {
            Operand::Routines(routines) => {
                routines.candidates.first().copied().map(Symbol::Routine)
            }
            Operand::Value(model::Expr { kind: model::ExprKind::Variable(variable), .. }) => {
                Some(Symbol::Variable(variable))
            }
            operand => {
                if !operand.is_error() {
                    self.reporter.error(target.span, "only routines and variables can be exported");
                }
                None
            }
        }
    }
}

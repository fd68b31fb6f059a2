//! The names in `import`. An imported name keeps its declaration, but an alias is one of its own.

use ruff_python_ast as ast;
use ruff_text_size::{TextLen, TextRange};
use source::index::Category;

use crate::index::{Indexer, Kind, Meaning};
use crate::loading::{Import, source_of};

impl<'a> Indexer<'_, 'a> {
    pub(super) fn import(&mut self, alias: &'a ast::Alias) {
        let parts = self.dotted_name(&alias.name, &alias.name);
        match (&alias.asname, &parts[..]) {
            (Some(name), [.., (_, meaning)]) => self.alias(alias, name, *meaning),
            (None, [(first, meaning), ..]) => self.imported(self.text(first), *first, *meaning),
            _ => {}
        }
    }

    pub(super) fn import_from(&mut self, import: &'a ast::StmtImportFrom) {
        let source = source_of(import, &self.names.module().source.package);
        if let Some(name) = &import.module {
            self.dotted_name(name, &source);
        }
        for alias in import.names.iter().filter(|it| it.name.as_str() != "*") {
            let name = &alias.name;
            let member = self.module_named(&source).and_then(|it| self.member(it.kind, name));
            let meaning = member.or_else(|| self.module_named(&format!("{source}.{name}")));
            self.refer(name, meaning);
            match &alias.asname {
                Some(other) => self.alias(alias, other, meaning),
                None => self.imported(name, name.range, meaning),
            }
        }
    }

    /// Each part of a name that `absolute` ends with, and the module that it means.
    fn dotted_name(
        &mut self,
        name: &ast::Identifier,
        absolute: &str,
    ) -> Vec<(TextRange, Option<Meaning<'a>>)> {
        let mut module = absolute.strip_suffix(name.as_str()).unwrap_or_default().to_owned();
        // The `pascal` of `pascal.SysUtils` is not loaded as a module.
        let prefix = self.module_named(absolute).and(Some(Meaning::BUILT_IN));
        let (mut start, mut parts) = (name.range.start(), Vec::new());
        for piece in self.text(name).split('.') {
            let end = start + piece.trim_end().text_len();
            let range = TextRange::new(end - piece.trim().text_len(), end);
            module += piece.trim();
            let meaning = self.module_named(&module).or(prefix);
            self.refer(range, meaning);
            parts.push((range, meaning));
            module.push('.');
            start += piece.text_len() + '.'.text_len();
        }
        parts
    }

    /// A package is not among the imports of the modules that it loads itself.
    fn module_named(&self, name: &str) -> Option<Meaning<'a>> {
        let import = self.names.module().source.imports.get(name).copied().or_else(|| {
            let package = self.names.modules.iter().find(|it| it.source.name == name)?;
            Some(Import::Python(package.source.id))
        });
        import.map(|import| self.module_meaning(import))
    }

    /// What cannot be found is declared by its import, so that its uses still lead somewhere.
    fn imported(&mut self, name: &'a str, range: TextRange, meaning: Option<Meaning<'a>>) {
        match meaning {
            Some(meaning) => _ = self.catalogue.meanings.insert(self.span(range), meaning),
            None => self.bind_variable(name, range, None, Kind::Unknown),
        }
    }

    fn alias(&mut self, whole: &ast::Alias, name: &'a ast::Identifier, of: Option<Meaning<'a>>) {
        let kind = of.map_or(Kind::Unknown, |it| it.kind);
        let category = match kind {
            Kind::Module(_) => Category::Module,
            Kind::Class(_) => Category::Class,
            Kind::Function(..) => Category::Routine,
            Kind::Value(_) | Kind::Unknown => Category::Variable,
        };
        let text = format!("import {}", self.text(whole));
        self.define(name, whole.range, category, text, kind);
    }
}

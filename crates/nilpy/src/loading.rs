//! Parses modules and follows their imports. No lock is held while the host is asked for a
//! Pascal unit, because that unit may use a Python module in its turn.

use model::{Model, UnitId};
use parking_lot::Mutex;
use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{self as ast, PySourceType, PythonVersion};
use ruff_python_parser::ParseOptions;
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;
use source::{Diagnostic, FileId, Span};

use crate::Host;
use crate::rewriting::{InnerClass, mangle_private_names, rewrite};
use crate::runtime::Runtime;

/// The files whose public names are the builtins.
const BUILTINS: [&str; 25] = [
    "objects",
    "exceptions",
    "iterators",
    "generators",
    "numbers",
    "strings",
    "bytes",
    "codecs",
    "lists",
    "sorting",
    "runs",
    "tuples",
    "ranges",
    "dicts",
    "views",
    "sets",
    "aggregates",
    "files",
    "functions",
    "enums",
    "formats",
    "percent",
    "mappings",
    "dynamic",
    "calls",
];

/// Modules whose names only the compiler interprets.
const MARKER_MODULES: [&str; 8] =
    ["__future__", "abc", "collections.abc", "dataclasses", "enum", "operator", "types", "typing"];

/// The checker recurses over the syntax tree, so deeper trees are refused.
const NESTING_LIMIT: usize = 200;

/// Keeps syntax trees for as long as a compilation lasts.
#[derive(Default)]
pub struct Syntax {
    modules: boxcar::Vec<ast::ModModule>,
    expressions: boxcar::Vec<ast::Expr>,
}

impl Syntax {
    pub(crate) fn keep(&self, module: ast::ModModule) -> &[ast::Stmt] {
        &self.modules[self.modules.push(module)].body
    }

    pub(crate) fn expression(&self, text: &str) -> Option<&ast::Expr> {
        let parsed = ruff_python_parser::parse_expression(text.trim()).ok()?;
        Some(&self.expressions[self.expressions.push(parsed.into_expr())])
    }

    /// The annotation in a string, with its true places in `source`.
    pub(crate) fn quoted(&self, source: &str, text: &ast::ExprStringLiteral) -> Option<&ast::Expr> {
        let parsed =
            ruff_python_parser::parse_string_annotation(source, text.as_single_part_string()?);
        Some(&self.expressions[self.expressions.push(parsed.ok()?.into_expr())])
    }
}

/// A module's place in the order of loading: after everything that it imports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModuleId {
    index: usize,
    role: Role,
}

impl ModuleId {
    /// The first file of the builtins.
    pub const FIRST: ModuleId = ModuleId { index: 0, role: Role::Builtins };

    pub fn index(self) -> usize {
        self.index
    }

    /// Whether it is written in the library's dialect, whose types are all declared.
    pub fn is_library(self) -> bool {
        matches!(self.role, Role::Builtins | Role::Library)
    }

    /// Whether it comes with the compiler.
    pub fn is_bundled(self) -> bool {
        self.role != Role::User
    }

    pub fn is_builtins(self) -> bool {
        self.role == Role::Builtins
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Import {
    Python(ModuleId),
    Pascal(UnitId),
    Markers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Role {
    Builtins,
    Library,
    /// Bundled, and checked as the user's code is.
    Ordinary,
    User,
}

#[derive(Clone)]
pub struct Source<'a> {
    pub id: ModuleId,
    pub name: String,
    pub file: FileId,
    pub body: &'a [ast::Stmt],
    /// The same before it was rewritten, for an index.
    pub written: &'a [ast::Stmt],
    pub inner_classes: Vec<InnerClass>,
    /// What its relative imports start from.
    pub package: String,
    /// By absolute dotted name.
    pub imports: FxHashMap<String, Import>,
}

#[derive(Default)]
pub struct Loaded<'a> {
    pub sources: Vec<Source<'a>>,
    pub runtime: Runtime,
    /// Whether either language calls the other.
    pub is_mixed: bool,
    /// Whether Pascal code uses a module, and so sees its variables and fields.
    pub is_exported: bool,
    /// Whether some module is kept in spite of a syntax error or a missing import.
    pub is_flawed: bool,
    main: Option<FileId>,
    open: Vec<FileId>,
}

pub struct Loader<'a> {
    model: &'a Model,
    syntax: &'a Syntax,
    pub loaded: Mutex<Loaded<'a>>,
    /// Whether to keep what can be read of a module that has errors.
    pub is_lenient: bool,
}

impl<'a> Loader<'a> {
    pub fn new(model: &'a Model, syntax: &'a Syntax) -> Loader<'a> {
        Loader { model, syntax, loaded: Mutex::default(), is_lenient: false }
    }

    pub fn load_root(&self, file: FileId, for_pascal: bool, host: &dyn Host) -> Option<ModuleId> {
        let start = Span { file, start: 0, end: 0 };
        if self.loaded.lock().runtime.unit().is_none() {
            self.load_runtime(start, host)?;
            for name in BUILTINS {
                let file = host.bundled_file(&format!("builtins/{name}.py"))?;
                self.load(&format!("python.builtins.{name}"), file, Role::Builtins, start, host)?;
            }
        }
        if for_pascal {
            self.note_mixing(host);
            self.loaded.lock().is_exported = true;
        } else {
            self.loaded.lock().main = Some(file);
        }
        let name = self.model.sources.path(file).file_stem()?.to_string_lossy().into_owned();
        self.load(&name, file, Role::User, start, host)
    }

    fn load_runtime(&self, at: Span, host: &dyn Host) -> Option<()> {
        let runtime = Runtime::new(self.model, host.pascal_unit("NilPython", Some(at))?);
        let report = |name| {
            let message = format!("the unit NilPython lacks `{name}`");
            self.model.diagnostics.push(Diagnostic::error(at, message));
        };
        self.loaded.lock().runtime = runtime.map_err(report).ok()?;
        Some(())
    }

    fn note_mixing(&self, host: &dyn Host) {
        let was_mixed = std::mem::replace(&mut self.loaded.lock().is_mixed, true);
        if !was_mixed
            && !self.model.target.is_bare_metal()
            && let Some(sysutils) = host.pascal_unit("SysUtils", None)
        {
            self.loaded.lock().runtime.add_sysutils(self.model, sysutils);
        }
    }

    fn find(&self, test: impl Fn(&Source) -> bool) -> Option<ModuleId> {
        self.loaded.lock().sources.iter().find(|source| test(source)).map(|source| source.id)
    }

    /// The bundled module of this name. The user's own comes before an ordinary one.
    fn bundled(name: &str, importer: Importer, host: &dyn Host) -> Option<(FileId, Role)> {
        let library = host.bundled_file(&format!("{name}.py")).map(|file| (file, Role::Library));
        library.or_else(|| {
            let file = host.bundled_file(&format!("ordinary/{name}.py"))?;
            let own = host.python_module(name, importer.file).filter(|&it| it != importer.file);
            (importer.is_bundled || own.is_none()).then_some((file, Role::Ordinary))
        })
    }

    fn load(
        &self,
        name: &str,
        file: FileId,
        role: Role,
        at: Span,
        host: &dyn Host,
    ) -> Option<ModuleId> {
        if let Some(module) = self.find(|source| source.file == file) {
            return Some(module);
        }
        if self.loaded.lock().open.contains(&file) {
            let error =
                Diagnostic::error(at, format!("circular import of `{name}` is unsupported"));
            self.model.diagnostics.push(error.with_hint("move what both need to a third module"));
            return None;
        }
        let Parsed { body, written, inner_classes } = self.parse(file, role)?;
        let importer = Importer { file, is_bundled: role != Role::User };
        let mut survey = Survey::default();
        survey.visit_body(body);
        let is_package =
            self.model.sources.path(file).file_stem().is_some_and(|it| it == "__init__");
        let package = if is_package { name } else { parent_of(name) }.to_owned();
        self.loaded.lock().open.push(file);
        let (mut imports, mut is_complete) = (FxHashMap::default(), true);
        for wanted in
            survey.imports.into_iter().flat_map(|it| self.wanted_by(it, &package, importer, host))
        {
            let at = span_in(file, wanted.range);
            if !imports.contains_key(&wanted.name) && self.is_to_load(&wanted, importer, host) {
                let import = self.import(&wanted.name, at, wanted.need, importer, host);
                is_complete &= import.is_some();
                imports.extend(import.map(|import| (wanted.name, import)));
            }
        }
        let mut loaded = self.loaded.lock();
        loaded.open.pop();
        loaded.is_flawed |= !is_complete && self.is_lenient;
        (is_complete || self.is_lenient).then(|| {
            let id = ModuleId { index: loaded.sources.len(), role };
            let name = name.to_owned();
            loaded.sources.push(Source {
                id,
                name,
                file,
                body,
                written,
                inner_classes,
                package,
                imports,
            });
            id
        })
    }

    fn wanted_by(
        &self,
        statement: &ast::Stmt,
        package: &str,
        importer: Importer,
        host: &dyn Host,
    ) -> Vec<Wanted> {
        let mut wanted = imported_names(statement, package);
        if wanted.iter().any(|it| it.need == Need::Possible && self.is_to_load(it, importer, host))
        {
            wanted
                .iter_mut()
                .filter(|it| it.need == Need::Module)
                .for_each(|it| it.need = Need::Package);
        }
        wanted
    }

    fn is_to_load(&self, wanted: &Wanted, importer: Importer, host: &dyn Host) -> bool {
        let first = wanted.name.split('.').next().unwrap_or_default();
        let is_ours =
            MARKER_MODULES.contains(&first) || Self::bundled(first, importer, host).is_some();
        match wanted.need {
            // Only after a syntax error is a part of the name missing.
            _ if wanted.name.split('.').any(str::is_empty) && self.loaded.lock().is_flawed => false,
            Need::Module => true,
            _ if is_ours => wanted.need == Need::Package && first == "os",
            need => match host.python_module(&wanted.name, importer.file) {
                Some(file) => !self.loaded.lock().open.contains(&file),
                None => need == Need::Package,
            },
        }
    }

    fn import(
        &self,
        name: &str,
        at: Span,
        need: Need,
        importer: Importer,
        host: &dyn Host,
    ) -> Option<Import> {
        if MARKER_MODULES.contains(&name) {
            return Some(Import::Markers);
        }
        if let Some(unit) = name.strip_prefix("pascal.") {
            self.note_mixing(host);
            return host.pascal_unit(unit, Some(at)).map(Import::Pascal);
        }
        if let Some((file, role)) = Self::bundled(name, importer, host) {
            return self.load(&format!("python.{name}"), file, role, at, host).map(Import::Python);
        }
        if let Some(file) = host.python_module(name, at.file) {
            return self.load(name, file, Role::User, at, host).map(Import::Python);
        }
        // A folder is a package even without `__init__.py`.
        if need == Need::Package {
            let known = self.find(|source| source.name == name);
            let empty = || self.model.sources.add(format!("<package>/{name}"), "");
            return known
                .or_else(|| self.load(name, empty(), Role::User, at, host))
                .map(Import::Python);
        }
        let hint = "import your own modules, `pascal.UNIT`, or one that docs/python.md lists";
        let message = format!("module `{name}` is not found, or is unsupported");
        self.model.diagnostics.push(Diagnostic::error(at, message).with_hint(hint));
        None
    }

    fn parse(&self, file: FileId, role: Role) -> Option<Parsed<'a>> {
        let report = |span, message: String| {
            self.model.diagnostics.push(Diagnostic::error(span, message));
            None
        };
        let text = match std::str::from_utf8(self.model.sources.bytes(file)) {
            Ok(text) => text,
            Err(error) => {
                let start = error.valid_up_to() as u32;
                let span = Span { file, start, end: start + 1 };
                return report(span, "this file is not UTF-8; save it in that encoding".into());
            }
        };
        let options = ParseOptions::from(PySourceType::Python);
        let parsed = ruff_python_parser::parse_unchecked(
            text,
            options.with_target_version(PythonVersion::PY312),
        );
        if let Some(error) = parsed.errors().first() {
            report(span_in(file, error.location), format!("syntax error: {}", error.error));
            if !self.is_lenient {
                return None;
            }
            self.loaded.lock().is_flawed = true;
        }
        let mut module = parsed.try_into_module()?.into_syntax();
        self.check_depth(file, &module)?;
        let written = self.is_lenient.then(|| module.clone());
        let mut inner_classes = Vec::new();
        if matches!(role, Role::User | Role::Ordinary) {
            inner_classes = rewrite(&mut module, text, self.loaded.lock().main == Some(file));
            self.check_depth(file, &module)?;
        }
        let body = self.syntax.keep(module);
        let written = written.map_or(body, |mut module| {
            mangle_private_names(&mut module);
            self.syntax.keep(module)
        });
        Some(Parsed { body, written, inner_classes })
    }

    fn check_depth(&self, file: FileId, module: &ast::ModModule) -> Option<()> {
        let mut survey = Survey::default();
        survey.visit_body(&module.body);
        let Some(range) = survey.too_deep else { return Some(()) };
        let error = Diagnostic::error(span_in(file, range), "this code is nested too deeply");
        self.model.diagnostics.push(error.with_hint("split it into several statements"));
        None
    }
}

#[derive(Clone, Copy)]
struct Importer {
    file: FileId,
    is_bundled: bool,
}

struct Parsed<'a> {
    body: &'a [ast::Stmt],
    written: &'a [ast::Stmt],
    inner_classes: Vec<InnerClass>,
}

pub fn span_in(file: FileId, range: TextRange) -> Span {
    Span { file, start: range.start().into(), end: range.end().into() }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    Module,
    /// `a` in `import a.b`, or in `from a import b` if that finds a module `a.b`.
    Package,
    /// `a.b` in `from a import b`, which may as well be a name in `a`.
    Possible,
}

pub struct Wanted {
    pub name: String,
    range: TextRange,
    need: Need,
}

fn parent_of(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(parent, _)| parent)
}

/// The absolute name of the module after `from`.
pub fn source_of(import: &ast::StmtImportFrom, package: &str) -> String {
    let base = (1..import.level).fold(package, |name, _| parent_of(name));
    let base = Some(base).filter(|base| import.level > 0 && !base.is_empty());
    base.into_iter().chain(import.module.as_deref()).collect::<Vec<_>>().join(".")
}

/// The modules that a statement may run, in order.
pub fn imported_names(statement: &ast::Stmt, package: &str) -> Vec<Wanted> {
    let with_packages = |name: &str, range| {
        let packages = name.match_indices('.').map(|(end, _)| (&name[..end], Need::Package));
        let names = packages
            .chain([(name, Need::Module)])
            .chain((name == "os").then_some(("os.path", Need::Module)));
        names.map(|(name, need)| Wanted { name: name.to_owned(), range, need }).collect::<Vec<_>>()
    };
    match statement {
        ast::Stmt::Import(import) => {
            import.names.iter().flat_map(|it| with_packages(&it.name, it.range)).collect()
        }
        ast::Stmt::ImportFrom(import) => {
            let name = source_of(import, package);
            let mut wanted =
                with_packages(&name, import.module.as_ref().map_or(import.range, Ranged::range));
            wanted.extend(import.names.iter().map(|it| Wanted {
                name: format!("{name}.{}", it.name.as_str()),
                range: it.range,
                need: Need::Possible,
            }));
            wanted
        }
        _ => Vec::new(),
    }
}

/// A module's imports, wherever they stand, and its depth.
#[derive(Default)]
struct Survey<'a> {
    imports: Vec<&'a ast::Stmt>,
    depth: usize,
    too_deep: Option<TextRange>,
}

impl Survey<'_> {
    fn descend(&mut self, range: TextRange, walk: impl FnOnce(&mut Self)) {
        if self.depth == NESTING_LIMIT {
            self.too_deep.get_or_insert(range);
            return;
        }
        self.depth += 1;
        walk(self);
        self.depth -= 1;
    }
}

impl<'a> Visitor<'a> for Survey<'a> {
    fn visit_stmt(&mut self, statement: &'a ast::Stmt) {
        match statement {
            ast::Stmt::Import(_) | ast::Stmt::ImportFrom(_) => self.imports.push(statement),
            _ => self.descend(statement.range(), |this| walk_stmt(this, statement)),
        }
    }

    fn visit_expr(&mut self, expr: &'a ast::Expr) {
        self.descend(expr.range(), |this| walk_expr(this, expr));
    }
}

//! All that the model's tables name in System is there, as they describe it, on every target.

use std::path::Path;

use model::{
    ClassMode, Heading, Helper, Model, Parameter, ParameterMode, RootMethod, RoutineId,
    SystemField, SystemType, SystemVariable, TypeId, TypeKind,
};
use pascal_check::{
    Checker, ForeignModule, FoundUnit, Loaded, Loader, Memory, UnitLoader, UnitRequest,
};
use pascal_syntax::{IncludeRequest, Options};
use source::{Diagnostic, FileId};
use target::{Library, Target};

/// Loads units from the folder `runtime`.
struct Runtime<'m> {
    model: &'m Model,
    options: Options,
}

impl Runtime<'_> {
    fn read(&self, path: &Path) -> Option<FileId> {
        Some(self.model.sources.add(path, std::fs::read(path).ok()?))
    }
}

impl Loader for Runtime<'_> {
    fn unit(&self, request: &UnitRequest) -> Result<FoundUnit, Diagnostic> {
        let name = request.name.to_ascii_lowercase();
        let path = format!("{}/../../runtime/{name}.pas", env!("CARGO_MANIFEST_DIR"));
        let file = self.read(path.as_ref()).ok_or_else(|| Diagnostic::error(request.span, path))?;
        Ok(FoundUnit::Pascal {
            file,
            options: self.options.clone(),
            is_library: true,
            companion: None,
        })
    }

    fn has_unit(&self, _: &UnitRequest) -> bool {
        false
    }

    fn include(&self, request: &IncludeRequest) -> Option<FileId> {
        let folders = self.model.sources.path(request.from).ancestors().skip(1);
        folders.map(|folder| folder.join(request.name)).find_map(|path| self.read(&path))
    }

    fn build_fact(&self, _: &str) -> String {
        String::new()
    }

    fn foreign(&self, _: FileId, _: bool, _: UnitLoader) -> Option<ForeignModule> {
        None
    }
}

fn options(target: &Target, library: Library, classes: ClassMode) -> Options {
    let mut defines: Vec<_> =
        target.defines(library).into_iter().map(|it| (it.name.to_string(), it.value)).collect();
    if target.is_bare_metal() {
        let board = ["WAGER_BOARD_CHIP", "WAGER_STACK_SIZE", "WAGER_STACK_RESERVE"];
        defines.extend(board.map(|name| (name.into(), Some("4096".into()))));
    }
    if classes == ClassMode::Compact {
        defines.push(("WAGER_COMPACT_CLASSES".into(), None));
    }
    Options { defines, ..Options::default() }
}

fn with_system(target: &'static Target, library: Library, classes: ClassMode) -> Model {
    let model = Model::new(target, library, classes);
    let runtime = Runtime { model: &model, options: options(target, library, classes) };
    let main = model.sources.add("main.pas", "begin end.");
    let memory = Memory::new(&model);
    let loaded = Checker::new(&model, &memory, &Default::default(), &runtime)
        .load_program(main, runtime.options.clone());
    assert!(matches!(loaded, Loaded::Whole { .. }));
    let mut errors = model.diagnostics.drain(&model.sources);
    errors.retain(Diagnostic::is_error);
    assert!(errors.is_empty(), "{}: {errors:?}", target.name);
    model
}

/// Whether the table's notation stands for this type.
fn names_type(model: &Model, notation: &str, ty: TypeId) -> bool {
    match (notation, notation.strip_prefix('['), model.kind(ty)) {
        ("" | "_", ..) => ty == TypeId::VOID,
        ("file", ..) => ty == TypeId::FILE,
        (_, Some(inner), &TypeKind::OpenArray { element, .. }) => {
            names_type(model, inner.trim_end_matches(']'), element)
        }
        _ => model.system_type(notation) == Some(ty),
    }
}

fn names_parameter(model: &Model, notation: &str, parameter: &Parameter) -> bool {
    let mode = match parameter.mode {
        ParameterMode::Value => "",
        ParameterMode::Const => "const",
        ParameterMode::ConstRef => "constref",
        ParameterMode::Var => "var",
        ParameterMode::Out => "out",
    };
    let (written_mode, ty) = notation.split_once(char::is_whitespace).unwrap_or(("", notation));
    written_mode == mode && names_type(model, ty, parameter.ty)
}

fn has_heading(model: &Model, routine: RoutineId, heading: Heading) -> bool {
    let signature = &model[routine].signature;
    let mut parameters = heading.parameters().zip(&signature.parameters);
    heading.parameters().count() == signature.parameters.len()
        && parameters.all(|(notation, parameter)| names_parameter(model, notation, parameter))
        && names_type(model, heading.result, signature.result)
}

fn is_as_listed(model: &Model, helper: Helper) -> bool {
    let declared: Vec<_> = model.helper_overloads(helper).collect();
    let listed = if helper.targets().include(model.target) { helper.headings() } else { &[] };
    declared.len() == listed.len()
        && declared.iter().zip(listed).all(|(&it, &heading)| has_heading(model, it, heading))
}

/// The rows that System does not bear out.
fn wrong_rows(model: &Model) -> Vec<&'static str> {
    let has_field = |field: SystemField| {
        model
            .known_field(field)
            .is_some_and(|it| names_type(model, field.type_name(), model[it].ty))
    };
    let helpers = Helper::ALL.iter().map(|&it| (it.name(), is_as_listed(model, it)));
    let types = SystemType::ALL.iter().map(|&it| (it.name(), model.known_type(it).is_some()));
    let fields = SystemField::ALL.iter().map(|&it| (it.name(), has_field(it)));
    let methods = RootMethod::ALL.iter().map(|&it| (it.name(), model.root_method(it).is_some()));
    let variables = SystemVariable::ALL.iter().map(|&it| {
        (it.name(), model.known_variable(it).is_some() == it.targets().include(model.target))
    });
    let rows = helpers.chain(types).chain(fields).chain(methods).chain(variables);
    rows.filter(|&(_, holds)| !holds).map(|(name, _)| name).collect()
}

#[test]
fn system_declares_what_the_tables_list() {
    let mut faults = Vec::new();
    for target in Target::all() {
        let modes = [ClassMode::Full, ClassMode::Compact];
        for (library, classes) in
            Library::ALL.into_iter().flat_map(|it| modes.map(|mode| (it, mode)))
        {
            let wrong = wrong_rows(&with_system(target, library, classes));
            if !wrong.is_empty() {
                faults.push(format!("{} with {classes:?} classes: {wrong:?}", target.name));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

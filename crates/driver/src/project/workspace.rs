//! All that the settings of a project and its packages depend on: the build mode, the target, and
//! the variables that their scripts set.

use std::cell::{Cell, OnceCell};
use std::path::PathBuf;

use target::{Library, Target};

use super::document::Element;
use super::graph::{Graph, TOP};
use super::modes::BuildMode;
use super::script::{self, Value, Variables};
use super::view::View;
use crate::fault::Fault;
use crate::search::{Distribution, Widgetset, lazarus_version};
use crate::{Choices, Job, flags};

const WIDGETSET: &str = "lclwidgettype";

pub struct Workspace<'a> {
    pub graph: Graph<'a>,
    pub mode: BuildMode<'a>,
    pub target: &'static Target,
    pub lazarus: Option<PathBuf>,
    pub fpc_source: Option<PathBuf>,
    pub library: Library,
    /// The file that is built, once the command line has had its say.
    pub output: OnceCell<PathBuf>,
    /// How many macros have been expanded.
    pub expansions: Cell<usize>,
    /// For each member.
    variables: Vec<Variables>,
    chosen_widgetset: Option<&'static Widgetset>,
}

impl<'a> Workspace<'a> {
    pub fn new(
        graph: Graph<'a>,
        mode: BuildMode<'a>,
        choices: &Choices,
        job: &Job,
    ) -> Result<Self, Fault> {
        let target = choices.target()?.map_or_else(|| stated_target(&graph, &mode), Ok)?;
        let mut workspace = Workspace {
            target: choices.on_chosen_system(target)?,
            lazarus: Distribution::Lazarus.root(job),
            fpc_source: Distribution::Fpc.root(job),
            library: job.library(),
            output: OnceCell::new(),
            expansions: Cell::new(0),
            variables: vec![Variables::default(); graph.members.len()],
            chosen_widgetset: job.widgetset,
            graph,
            mode,
        };
        for index in workspace.graph.in_build_order() {
            workspace.variables[index] = workspace.run_script(index);
        }
        Ok(workspace)
    }

    pub fn view(&self, index: usize) -> View<'_> {
        View::new(self, index)
    }

    pub fn variable(&self, index: usize, name: &str) -> Option<String> {
        self.variables[index].get(&name.to_lowercase()).map(Value::to_string)
    }

    pub fn widgetset_name(&self) -> String {
        let stated = self.variable(TOP, WIDGETSET).filter(|it| !it.is_empty());
        stated.unwrap_or_else(|| Widgetset::usual(self.target).name.into())
    }

    /// A script sees the build macros of the packages that its owner requires. It cannot undo
    /// what the build mode sets.
    fn run_script(&self, index: usize) -> Variables {
        let mut variables = Variables::default();
        for required in self.graph.required(index) {
            let declared = self.graph.members[required].options.at("BuildMacros").list("Item");
            let names = declared.filter_map(|it| it.value("Identifier")).map(str::to_lowercase);
            let values = names.filter_map(|it| self.variables[required].get_key_value(&it));
            variables.extend(values.map(|(name, value)| (name.clone(), value.clone())));
        }
        let text = self.graph.members[index].options.value("Conditionals").unwrap_or_default();
        variables.extend(self.fixed_variables(index));
        script::run(text, &mut variables, &|name| self.answer(name));
        variables.extend(self.fixed_variables(index));
        variables
    }

    fn fixed_variables(&self, index: usize) -> impl Iterator<Item = (String, Value)> {
        let system = self.target.fpc_os.to_lowercase();
        let facts = [
            ("srcos", source_system(&system).into()),
            ("srcos2", "".into()),
            ("subtarget", "".into()),
            ("targetos", Value::Text(system)),
            ("targetcpu", self.target.fpc_cpu.into()),
            ("laz_fullversion", self.answer("laz_fullversion")),
        ];
        let chosen = self.chosen_widgetset.map(|it| (WIDGETSET, it.name));
        let stated = self.mode.macros(self.graph.members[index].name).chain(chosen);
        let all = stated.map(|(name, text)| (name, text.into())).chain(facts);
        all.map(|(name, value)| (name.to_lowercase(), value))
    }

    /// What a script can ask about the IDE and the compiler.
    pub fn answer(&self, name: &str) -> Value {
        let host = Target::host();
        match name {
            "os" => Value::Text(host.fpc_os.to_lowercase()),
            "cpu" => host.fpc_cpu.into(),
            "srcos" => source_system(host.fpc_os).into(),
            "srcos2" => "".into(),
            WIDGETSET => Widgetset::usual(self.target).name.into(),
            "fpc_fullversion" => full_version(&self.library.to_string(), 3),
            "laz_fullversion" => full_version(&self.lazarus_version(), 4),
            _ => Value::Undefined,
        }
    }

    /// Such as `2.2.6+dfsg2-2` or `4.0RC1`.
    pub fn lazarus_version(&self) -> String {
        self.lazarus.as_deref().and_then(lazarus_version).unwrap_or_default()
    }
}

/// The family of systems whose sources a system shares.
pub fn source_system(system: &str) -> &'static str {
    match system.to_lowercase().as_str() {
        "win32" | "win64" | "wince" => "win",
        "embedded" | "freertos" => "",
        _ => "unix",
    }
}

/// With three parts 3.2.2 is 30202, and with four 4.0 is 4000000.
fn full_version(text: &str, parts: usize) -> Value {
    let numbers = text.split(|it: char| !it.is_ascii_digit() && it != '.').next().unwrap_or("");
    let numbers = numbers.split('.').map(|it| it.parse::<u8>().map_or(0, i64::from));
    let padded = numbers.chain(std::iter::repeat(0)).take(parts);
    Value::Number(padded.fold(0, |sum, part| sum * 100 + part))
}

/// The processor and the system of the project's settings, or of its build mode's macros.
fn stated_target(graph: &Graph, mode: &BuildMode) -> Result<&'static Target, Fault> {
    let top = &graph.members[TOP];
    let stated = |name: &str| {
        let setting = top.options.at("CodeGeneration").at(name);
        let macros = mode.macros(top.name).filter(|it| it.0.eq_ignore_ascii_case(name));
        let value = macros.last().map(|it| it.1).or(setting.attribute("Value"));
        let value = value.filter(|it| !it.trim_matches(['(', ')']).eq_ignore_ascii_case("default"));
        value.zip(Some(setting))
    };
    let refuse = |setting: Element<'_>, cause| {
        setting.fault(cause).with_hint("choose another build mode, or a target with --target")
    };
    let target =
        stated("TargetCPU").map(|(cpu, at)| flags::target(cpu).map_err(|it| refuse(at, it)));
    let mut target = target.transpose()?.unwrap_or(Target::host());
    if let Some((system, setting)) = stated("TargetOS") {
        target = flags::on_system(system, target).map_err(|cause| refuse(setting, cause))?;
    }
    match stated("Subtarget") {
        Some((name, at)) => Err(refuse(at, format!("wager does not know the Subtarget `{name}`"))),
        None => Ok(target),
    }
}

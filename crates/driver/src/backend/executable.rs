//! From a program's code to its linked bytes.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use ir::{Frozen, Item};
use link::{Object, Symbols};
use llvm::{Generator, Partition};
use rayon::prelude::*;
use target::LinkRecipe;

use super::link::{Linked, ObjectFiles};
use super::objects::Compiled;
use super::partitions::Program;
use super::{
    Code, Failure, Linker, Machine, Memory, Report, Settings, defined_twice, glibc, own_link,
    windows,
};

pub fn make(
    codes: &[Arc<Code>],
    settings: &Settings,
    memory: &mut Memory,
    linker: Option<Linker>,
    report: &mut Report,
) -> Result<Linked, Failure> {
    let (start, symbols) = (Instant::now(), &*memory.symbols.clone());
    let items: Vec<_> = codes.iter().flat_map(|code| &code.items).map(|item| &**item).collect();
    let descriptions: Vec<_> = codes.iter().flat_map(|code| &code.descriptions).collect();
    let types = OnceLock::new();
    let (debug, plan) = rayon::join(
        || memory.debug_units.describe(&descriptions, settings.debug_dialect, symbols),
        || {
            let named = items
                .iter()
                .filter(|_| !descriptions.is_empty())
                .flat_map(|item| item.debug_types());
            let frozen =
                x64::types_named(named, &descriptions).into_iter().map(|it| Frozen::new(it, true));
            let types: &Vec<_> = types.get_or_init(|| frozen.collect());
            Plan::of(items.iter().copied().chain(types).collect(), settings, symbols)
        },
    );
    let Plan { partitions, data } = plan?;
    let (compiled, count) = memory.objects.compile(&partitions, settings)?;
    (report.partitions, report.compiled) = (partitions.len(), count);
    report.generating = start.elapsed();

    settings.progress.begin("linking", 0);
    let quick =
        codes.iter().map(|code| &code.object).chain(&data).chain(debug.iter().map(|it| &**it));
    let quick: Vec<_> = quick.filter(|it| !it.atoms.is_empty() || !it.weak.is_empty()).collect();
    let own = own_link::recipe(settings).and_then(|_| {
        let parsed: Vec<_> =
            compiled.par_iter().map(|it| it.parsed(symbols)).collect::<Option<_>>()?;
        own_link::link(&[&quick[..], &parsed].concat(), settings, symbols, &mut memory.libraries)
    });
    report.ran_linker = own.is_none();
    let linked = match own {
        Some(executable) => Linked { executable, map: None },
        None => {
            let linker = linker.map_or_else(|| Linker::start(settings), Ok)?;
            linker.link(&object_files(&items, &quick, &compiled, settings, memory)?, settings)?
        }
    };
    report.linking = start.elapsed() - report.generating;
    Ok(linked)
}

/// What becomes of the items that are still IR.
#[derive(Default)]
struct Plan<'a> {
    partitions: Vec<Partition<'a>>,
    /// The library's data differs from program to program, and needs no optimiser.
    data: Vec<Object>,
}

impl<'a> Plan<'a> {
    fn of(
        items: Vec<&'a Frozen>,
        settings: &Settings,
        symbols: &Symbols,
    ) -> Result<Plan<'a>, Failure> {
        let options = settings.llvm_options();
        if items.iter().all(|item| item.as_function().is_none()) {
            return Ok(Plan::default());
        }
        let program = Program::new(items).map_err(defined_twice)?;
        // Where memory is short, LLVM should see that a routine has only one caller.
        if settings.target.is_bare_metal() {
            return Ok(Plan {
                partitions: vec![program.whole(options.optimizes())],
                data: Vec::new(),
            });
        }
        let has_quick = settings.target.is_x86_64_linux() && !options.is_relocatable;
        let (partitions, data) = program.split(options.optimizes(), has_quick);
        let generate =
            |items: &[&Frozen]| x64::generate(items.iter().map(|item| &***item), symbols).0;
        Ok(Plan { partitions, data: data.par_chunks(64).map(generate).collect() })
    }
}

fn object_files(
    items: &[&Frozen],
    quick: &[&Object],
    compiled: &[Arc<Compiled>],
    settings: &Settings,
    memory: &mut Memory,
) -> Result<ObjectFiles, Failure> {
    let mut program =
        Vec::from_iter((!quick.is_empty()).then(|| join(quick, &memory.symbols)).transpose()?);
    program.extend(compiled.iter().map(|object| object.bytes.clone()));
    let (start_up, imports) = match &settings.target.link {
        LinkRecipe::Windows(recipe) => {
            (Some(windows::SUPPORT), windows::import_library(items, recipe.machine))
        }
        _ => (Machine::of(settings).map(|it| it.start_up), Vec::new()),
    };
    if let Some(assembly) = start_up {
        program.push(Generator::new(settings.llvm_options())?.assemble(assembly)?.into());
    }
    let groups = match &settings.target.link {
        LinkRecipe::Glibc(recipe) if !settings.is_static_program() => {
            glibc::shims(settings.target, recipe)
        }
        _ => Vec::new(),
    };
    let shims = groups.into_iter().map(|items| shim(items, settings, memory));
    Ok(ObjectFiles { program, imports, shims: shims.collect::<Result<_, _>>()? })
}

fn join(objects: &[&Object], symbols: &Symbols) -> Result<Arc<[u8]>, Failure> {
    let twice = |symbol| Failure::DefinedTwice(vec![symbols.name(symbol).into()]);
    link::relocatable(objects, symbols).map(Arc::from).map_err(twice)
}

fn shim(items: Vec<Item>, settings: &Settings, memory: &mut Memory) -> Result<Arc<[u8]>, Failure> {
    if settings.target.is_x86_64_linux() && settings.library_name.is_none() {
        return join(&[&x64::generate(&items, &memory.symbols).0], &memory.symbols);
    }
    let items: Vec<_> = items.into_iter().map(|item| Frozen::new(item, true)).collect();
    let partition = Program::new(items.iter().collect()).map_err(defined_twice)?.whole(false);
    Ok(memory.objects.compile(&[partition], settings)?.0[0].bytes.clone())
}

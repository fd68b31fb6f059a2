//! Compiles a program's partitions on all cores.
//!
//! Unoptimised x86-64 code comes from the quick back end, in less time than it would take to find
//! it in the cache. All other code comes from LLVM, and is cached.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};

use ir::Item;
use llvm::{Declaration, Format, Generator, Partition};
use parking_lot::Mutex;
use rayon::prelude::*;
use target::{Cpu, LinkRecipe};

use super::cache::Cache;
use super::partitions::{self, Program};
use super::{Machine, Report, Settings, glibc};
use crate::Progress;

type Object = Result<Vec<u8>, llvm::Error>;

struct Compiler<'a> {
    options: llvm::Options,
    cache: Option<Cache>,
    hits: AtomicUsize,
    placements: Mutex<Vec<x64::Placement<'a>>>,
}

pub struct Objects {
    pub program: Vec<Vec<u8>>,
    /// What old versions of the C library lack.
    pub shims: Vec<Vec<u8>>,
}

pub fn compile(
    program: &Program,
    settings: &Settings,
    report: &mut Report,
) -> Result<Objects, llvm::Error> {
    let options = settings.llvm_options();
    let cache = settings.cache.as_ref().and_then(|root| Cache::open(root, &options));
    let shims = match &settings.target.link {
        LinkRecipe::Glibc(recipe) if !settings.is_static_program() => {
            glibc::shims(settings.target, recipe)
        }
        _ => Vec::new(),
    };
    let compiler =
        Compiler { options, cache, hits: AtomicUsize::new(0), placements: Mutex::default() };
    // Where memory is short, LLVM should see that a routine has only one caller.
    let partitions = match settings.target.bare_metal {
        true => vec![program.whole(options.optimizes())],
        false => program.split(options.optimizes(), |item| compiler.is_quick(item)),
    };
    let mut objects = compiler.compile_all(&partitions, &settings.progress);
    let placements = std::mem::take(&mut *compiler.placements.lock());
    objects.extend(x64::describe(program.items(), placements, settings.debug_dialect).map(Ok));
    (report.partitions, report.cached) = (partitions.len(), compiler.hits.load(Ordering::Relaxed));
    let start_up = Machine::of(settings).map(|it| Generator::new(options)?.assemble(it.start_up));
    let program = objects.into_iter().chain(start_up).collect::<Result<_, _>>()?;
    let (shims, mut generator) = (shims.iter().flat_map(|items| Program::new(items)), None);
    let shims = shims.map(|shim| compiler.compile(&shim.whole(false), &mut generator));
    Ok(Objects { program, shims: shims.collect::<Result<_, _>>()? })
}

impl<'a> Compiler<'a> {
    fn is_quick(&self, item: &Item) -> bool {
        self.options.target.cpu == Cpu::X86_64
            && !self.options.optimizes()
            && !self.options.is_relocatable
            && x64::handles(item)
    }

    /// The largest are started first, so that all cores finish together.
    fn compile_all(&self, partitions: &[Partition<'a>], progress: &Progress) -> Vec<Object> {
        let mut queue: Vec<_> = partitions.iter().map(partitions::weight).enumerate().collect();
        queue.sort_by_key(|&(_, weight)| Reverse(weight));
        progress.begin("generating code", queue.iter().map(|(_, weight)| weight).sum());
        let compile = |generator: &mut _, (index, weight): (usize, usize)| {
            let object = self.compile(&partitions[index], generator);
            progress.advance(weight);
            (index, object)
        };
        let mut objects: Vec<_> =
            queue.into_iter().par_bridge().map_init(|| None, compile).collect();
        objects.sort_by_key(|(index, _)| *index);
        objects.into_iter().map(|(_, object)| object).collect()
    }

    /// `generator` is this thread's, made when it is first needed.
    fn compile(&self, partition: &Partition<'a>, generator: &mut Option<Generator>) -> Object {
        let items = partition.members.iter().map(|member| member.item);
        if items.clone().all(|item| self.is_quick(item)) {
            let weak =
                partition.declarations.iter().filter(|(_, it)| matches!(it, Declaration::Weak));
            let (object, placements) = x64::generate(items, weak.map(|(symbol, _)| *symbol));
            self.placements.lock().extend(placements);
            return Ok(object);
        }
        let entry = self.cache.as_ref().map(|cache| (cache, cache.key(partition)));
        if let Some(object) = entry.and_then(|(cache, key)| cache.load(key)) {
            self.hits.fetch_add(1, Ordering::Relaxed);
            return Ok(object);
        }
        let generator = match generator {
            Some(generator) => generator,
            None => generator.insert(Generator::new(self.options)?),
        };
        let object = generator.generate(partition, Format::Object)?;
        entry.inspect(|(cache, key)| cache.store(*key, &object));
        Ok(object)
    }
}

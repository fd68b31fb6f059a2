//! Compiles a program's partitions on all cores.
//!
//! Unoptimised x86-64 code comes from the quick back end, in less time than it would take to find
//! it in the cache. All other code comes from LLVM, and is cached.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};

use ir::Item;
use llvm::{Declaration, Format, Generator, Partition};
use rayon::prelude::*;
use target::{Cpu, LinkRecipe};

use super::cache::Cache;
use super::partitions::{self, Program};
use super::{Machine, Report, Settings, glibc};
use crate::Progress;

type Object = Result<Vec<u8>, llvm::Error>;

struct Compiler {
    options: llvm::Options,
    cache: Option<Cache>,
    hits: AtomicUsize,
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
    let compiler = Compiler { options, cache, hits: AtomicUsize::new(0) };
    // Where memory is short, LLVM should see that a routine has only one caller.
    let partitions = match settings.target.bare_metal {
        true => vec![program.whole(options.optimizes())],
        false => program.split(options.optimizes(), |item| compiler.is_quick(item)),
    };
    let objects = compiler.compile_all(&partitions, &settings.progress);
    (report.partitions, report.cached) = (partitions.len(), compiler.hits.load(Ordering::Relaxed));
    let start_up = Machine::of(settings).map(|it| Generator::new(options)?.assemble(it.start_up));
    let program = objects.into_iter().chain(start_up).collect::<Result<_, _>>()?;
    Ok(Objects { program, shims: compiler.compile_shims(settings)? })
}

impl Compiler {
    fn is_quick(&self, item: &Item) -> bool {
        self.options.target.cpu == Cpu::X86_64
            && !self.options.optimizes()
            && !self.options.is_relocatable
            && x64::handles(item)
    }

    fn compile_shims(&self, settings: &Settings) -> Result<Vec<Vec<u8>>, llvm::Error> {
        let groups = match &settings.target.link {
            LinkRecipe::Glibc(recipe) if !settings.is_static_program() => {
                glibc::shims(settings.target, recipe)
            }
            _ => Vec::new(),
        };
        let mut generator = None;
        let compile = |items: &Vec<Item>| {
            let program =
                Program::new(items).map_err(|name| llvm::Error::Internal(name.to_string()))?;
            self.compile(&program.whole(false), &mut generator)
        };
        groups.iter().map(compile).collect()
    }

    /// The largest are started first, so that all cores finish together.
    fn compile_all(&self, partitions: &[Partition], progress: &Progress) -> Vec<Object> {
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
    fn compile(&self, partition: &Partition, generator: &mut Option<Generator>) -> Object {
        let items = partition.members.iter().map(|member| member.item);
        if items.clone().all(|item| self.is_quick(item)) {
            let weak =
                partition.declarations.iter().filter(|(_, it)| matches!(it, Declaration::Weak));
            return Ok(x64::generate(items, weak.map(|(symbol, _)| *symbol)));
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

//! DWARF: one compilation unit for each partition, with its routines, lines and variables.

mod types;

use std::ptr::null_mut;

use inkwell::basic_block::BasicBlock;
use inkwell::builder::Builder;
use inkwell::context::Context;
use inkwell::llvm_sys::core::{
    LLVMGetOperand, LLVMGlobalSetMetadata, LLVMMetadataAsValue, LLVMSetCurrentDebugLocation2,
    LLVMValueAsMetadata,
};
use inkwell::llvm_sys::debuginfo::*;
use inkwell::llvm_sys::prelude::{LLVMContextRef, LLVMDIBuilderRef, LLVMMetadataRef};
use inkwell::module::{FlagBehavior, Module};
use inkwell::values::{AsValueRef, FunctionValue, GlobalValue, PointerValue};
use ir::{DebugVariable, Definition, FunctionDebug, Position, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Options, Partition};

const DWARF_VERSION: u64 = ir::Dialect::Dwarf2 as u64;
const DW_OP_DEREF: u64 = 0x06;

/// A node of the module that a [`Describer`] was made for, or null where LLVM allows none.
type Node = LLVMMetadataRef;

/// Calls a function of LLVM's DIBuilder. `[x]` passes a string, and `{x}` a slice of nodes, each
/// followed by its length.
macro_rules! build {
    ($owner:expr, $function:ident($($argument:tt)*)) => {
        $crate::debug::build!(@ $function [$owner.builder,] $($argument)*,)
    };
    (@ $function:ident [$($done:tt)*] $(,)?) => {
        // SAFETY: the builder and its nodes live as long as the module, and LLVM copies the
        // strings and slices, which come with their lengths.
        unsafe { $function($($done)*) }
    };
    (@ $function:ident [$($done:tt)*] [$text:expr], $($rest:tt)*) => {
        $crate::debug::build!(@ $function [$($done)* $text.as_ptr().cast(), $text.len(),] $($rest)*)
    };
    (@ $function:ident [$($done:tt)*] {$list:expr}, $($rest:tt)*) => {
        $crate::debug::build!(@ $function [$($done)* $list.as_ptr() as _, $list.len() as _,] $($rest)*)
    };
    (@ $function:ident [$($done:tt)*] $plain:expr, $($rest:tt)*) => {
        $crate::debug::build!(@ $function [$($done)* $plain,] $($rest)*)
    };
}
use build;

pub struct Describer {
    builder: LLVMDIBuilderRef,
    context: LLVMContextRef,
    unit: Node,
    file: Node,
    pointer_size: u64,
    is_optimized: bool,
    /// The functions that have debug information.
    described: FxHashSet<Symbol>,
    /// Stand-ins for types, which [`Describer::finish`] replaces.
    named: FxHashMap<Symbol, Node>,
}

pub struct Scopes {
    /// The function's scope in each of its files. The first is the function itself.
    files: Vec<Node>,
    /// An inner one comes after those around it.
    blocks: Vec<(ir::Lines, Node)>,
}

impl Describer {
    /// `None` if no member has debug information.
    pub fn new<'c>(
        context: &'c Context,
        module: &Module<'c>,
        options: Options,
        partition: &Partition,
    ) -> Option<Describer> {
        let items = || partition.members.iter().map(|member| member.item);
        let source = items().find_map(|item| Some(&item.as_function()?.debug.as_ref()?.files[0]));
        let source = source.or_else(|| {
            items().find_map(|item| item.as_data()?.debug.as_ref().map(|_| &item.unit))
        })?;
        for (name, value) in [("Dwarf Version", DWARF_VERSION), ("Debug Info Version", 3)] {
            let value = context.i32_type().const_int(value, false);
            module.add_basic_value_flag(name, FlagBehavior::Warning, value);
        }
        let described =
            items().filter(|item| item.as_function().is_some_and(|it| it.debug.is_some()));
        let mut this = Describer {
            // SAFETY: the module is alive, and `drop` disposes of the builder.
            builder: unsafe { LLVMCreateDIBuilder(module.as_mut_ptr()) },
            context: context.raw(),
            unit: null_mut(),
            file: null_mut(),
            pointer_size: options.target.pointer_size,
            is_optimized: options.optimizes(),
            described: described.map(|item| item.symbol.clone()).collect(),
            named: FxHashMap::default(),
        };
        let language = LLVMDWARFSourceLanguage::LLVMDWARFSourceLanguagePascal83;
        let (full, is_optimized) =
            (LLVMDWARFEmissionKind::LLVMDWARFEmissionKindFull, this.is_optimized);
        this.file = this.file(source);
        this.unit = build!(
            this,
            LLVMDIBuilderCreateCompileUnit(
                language,
                this.file,
                [ir::PRODUCER],
                is_optimized.into(),
                [""],
                0,
                [""],
                full,
                0,
                0,
                0,
                [""],
                [""]
            )
        );
        Some(this)
    }

    fn file(&self, path: &str) -> Node {
        build!(self, LLVMDIBuilderCreateFile([path], [""]))
    }

    fn expression(&self, operations: &[u64]) -> Node {
        build!(self, LLVMDIBuilderCreateExpression({ operations }))
    }

    pub fn function(&mut self, function: FunctionValue, debug: &FunctionDebug) -> Scopes {
        let (file, line, no_result) =
            (self.file(&debug.files[0]), debug.line, [null_mut::<Node>()]);
        let ty = build!(self, LLVMDIBuilderCreateSubroutineType(file, { no_result }, 0));
        let routine = build!(
            self,
            LLVMDIBuilderCreateFunction(
                file,
                [debug.name],
                [""],
                file,
                line,
                ty,
                0,
                1,
                line,
                0,
                self.is_optimized.into()
            )
        );
        // SAFETY: both belong to the module.
        unsafe { LLVMSetSubprogram(function.as_value_ref(), routine) };
        let others = debug.files[1..].iter().map(|path| self.file(path));
        let others =
            others.map(|file| build!(self, LLVMDIBuilderCreateLexicalBlockFile(routine, file, 0)));
        let mut scopes =
            Scopes { files: std::iter::once(routine).chain(others).collect(), blocks: Vec::new() };
        for (lines, around) in debug.blocks() {
            let parent = around.map_or(routine, |index| scopes.blocks[index].1);
            let block =
                build!(self, LLVMDIBuilderCreateLexicalBlock(parent, file, *lines.start(), 0));
            scopes.blocks.push((lines, block));
        }
        scopes
    }

    fn location(&self, scopes: &Scopes, Position { line, column, file }: Position) -> Node {
        let block = scopes.blocks.iter().rfind(|it| file == 0 && it.0.contains(&line));
        let scope = block.map_or(scopes.files[usize::from(file)], |it| it.1);
        // SAFETY: the scope belongs to the context.
        unsafe {
            LLVMDIBuilderCreateDebugLocation(self.context, line, column.into(), scope, null_mut())
        }
    }

    /// Sets the position of the next instruction. LLVM would end the prologue at a call on line 0,
    /// so code with no line gets no location, unless it calls a routine that has one.
    pub fn locate(
        &self,
        builder: &Builder,
        scopes: &Scopes,
        position: Position,
        callee: Option<&Symbol>,
    ) {
        let is_needed = position.line != 0 || callee.is_some_and(|it| self.described.contains(it));
        let location = if is_needed { self.location(scopes, position) } else { null_mut() };
        // SAFETY: the builder and the location share a context.
        unsafe { LLVMSetCurrentDebugLocation2(builder.as_mut_ptr(), location) }
    }

    pub fn local(
        &mut self,
        scopes: &Scopes,
        local: &DebugVariable,
        slot: PointerValue,
        entry: BasicBlock,
    ) {
        let block = scopes.blocks.iter().find(|it| Some(&it.0) == local.lines.as_ref());
        let (routine, line, ty) =
            (block.map_or(scopes.files[0], |it| it.1), local.line, self.ty(&local.ty));
        // SAFETY: a subprogram is a scope, and so is a block.
        let file = unsafe { LLVMDIScopeGetFile(routine) };
        // Lazarus's debugger knows the other name only in a routine that lies within its class.
        let name = if &*local.name == ir::RECEIVER { "Self" } else { &local.name };
        let variable = match local.parameter {
            Some(number) => build!(
                self,
                LLVMDIBuilderCreateParameterVariable(routine, [name], number, file, line, ty, 1, 0)
            ),
            None => build!(
                self,
                LLVMDIBuilderCreateAutoVariable(routine, [name], file, line, ty, 1, 0, 0)
            ),
        };
        let path = self.expression(if local.indirect { &[DW_OP_DEREF] } else { &[] });
        // SAFETY: the scope belongs to the context.
        let place =
            unsafe { LLVMDIBuilderCreateDebugLocation(self.context, line, 0, routine, null_mut()) };
        build!(
            self,
            LLVMDIBuilderInsertDeclareRecordAtEnd(
                slot.as_value_ref(),
                variable,
                path,
                place,
                entry.as_mut_ptr()
            )
        );
    }

    pub fn global(&mut self, global: GlobalValue, variable: &DebugVariable) {
        const DBG_KIND: u32 = 0;
        let (ty, path) = (self.ty(&variable.ty), self.expression(&[]));
        let node = build!(
            self,
            LLVMDIBuilderCreateGlobalVariableExpression(
                self.unit,
                [variable.name],
                [""],
                self.file,
                variable.line,
                ty,
                variable.is_library.into(),
                path,
                null_mut(),
                0
            )
        );
        // SAFETY: both belong to the module.
        unsafe { LLVMGlobalSetMetadata(global.as_value_ref(), DBG_KIND, node) }
    }

    /// Defines the types, and completes the unit.
    pub fn finish(mut self, partition: &Partition) {
        let definitions =
            partition.members.iter().filter_map(|member| match &member.item.definition {
                Definition::DebugType(ty) => {
                    Some((&member.item.symbol, Tracked::new(self.define(ty), self.context)))
                }
                _ => None,
            });
        let definitions: FxHashMap<&Symbol, Tracked> = definitions.collect();
        let mut named: Vec<_> = self.named.drain().collect();
        named.sort_by(|left, right| left.0.cmp(&right.0));
        for (symbol, stand_in) in named {
            let unknown = || build!(self, LLVMDIBuilderCreateUnspecifiedType([symbol.as_str()]));
            let definition = definitions.get(&symbol).map_or_else(unknown, Tracked::node);
            // SAFETY: the stand-in is temporary, and is not used again.
            unsafe { LLVMMetadataReplaceAllUsesWith(stand_in, definition) };
        }
        build!(self, LLVMDIBuilderFinalize());
    }
}

/// Follows a node while stand-ins are replaced. LLVM frees one that thereby becomes equal to another.
struct Tracked {
    holder: Node,
    context: LLVMContextRef,
}

impl Tracked {
    fn new(mut node: Node, context: LLVMContextRef) -> Tracked {
        // SAFETY: the node belongs to the context, and LLVM copies the list.
        Tracked { holder: unsafe { LLVMTemporaryMDNode(context, &raw mut node, 1) }, context }
    }

    fn node(&self) -> Node {
        // SAFETY: the holder is alive, and has one operand.
        unsafe {
            LLVMValueAsMetadata(LLVMGetOperand(LLVMMetadataAsValue(self.context, self.holder), 0))
        }
    }
}

impl Drop for Tracked {
    fn drop(&mut self) {
        // SAFETY: the holder is temporary, and no node refers to it.
        unsafe { LLVMDisposeTemporaryMDNode(self.holder) }
    }
}

impl Drop for Describer {
    fn drop(&mut self) {
        build!(self, LLVMDisposeDIBuilder());
    }
}

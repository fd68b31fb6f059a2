//! A module's symbols: their declarations, their linkage and the content of data.

use std::borrow::Cow;

use inkwell::builder::Builder;
use inkwell::context::Context;
use inkwell::llvm_sys::core::{LLVMAddAlias2, LLVMGlobalGetValueType};
use inkwell::module::{Linkage, Module};
use inkwell::types::{BasicTypeEnum, IntType, StructType};
use inkwell::values::{AsValueRef, BasicValueEnum, FunctionValue, GlobalValue, PointerValue};
use inkwell::{DLLStorageClass, GlobalVisibility, ThreadLocalMode};
use ir::{Attributes, Chunk, Data, Definition, Import, Signature, Symbol, Type};
use rustc_hash::FxHashMap;
use target::ObjectFormat;

use crate::debug::Describer;
use crate::metadata::Metadata;
use crate::{Declaration, Member, Options, Partition, Role, attributes, types};

pub struct Globals<'c> {
    pub context: &'c Context,
    pub builder: Builder<'c>,
    pub module: Module<'c>,
    pub options: Options,
    /// Only an optimiser reads it.
    pub metadata: Option<Metadata<'c>>,
    pub describer: Option<Describer>,
    symbols: FxHashMap<Symbol, GlobalValue<'c>>,
}

impl<'c> Globals<'c> {
    /// Declares all that the partition lists.
    pub fn new(
        context: &'c Context,
        module: Module<'c>,
        options: Options,
        partition: &Partition,
    ) -> Globals<'c> {
        let metadata = options.optimizes().then(|| Metadata::new(context));
        let (builder, symbols) = (context.create_builder(), FxHashMap::default());
        let describer = Describer::new(context, &module, options, partition);
        let mut globals =
            Globals { context, builder, module, options, metadata, describer, symbols };
        partition.members.iter().for_each(|member| globals.declare_member(member));
        for (symbol, declaration) in &partition.declarations {
            globals.declare(symbol, *declaration);
        }
        globals
    }

    /// The integer type that is as wide as a pointer.
    pub fn size_type(&self) -> IntType<'c> {
        types::scalar(self.context, Type::int(self.options.target.pointer_size)).into_int_type()
    }

    /// A member's function.
    pub fn function(&self, symbol: &Symbol) -> FunctionValue<'c> {
        // SAFETY: the value is alive, and `new` checks that it is a function.
        unsafe { FunctionValue::new(self.symbols[symbol].as_value_ref()) }.expect("it has a body")
    }

    pub fn address(&mut self, symbol: &Symbol, offset: i64) -> PointerValue<'c> {
        let base = self.find_or_declare(symbol, unknown_data(false));
        if offset == 0 {
            return base;
        }
        let offset = self.size_type().const_int(offset as u64, true);
        // SAFETY: one index suits any pointer.
        unsafe { base.const_gep(self.context.i8_type(), &[offset]) }
    }

    pub fn thread_local(&mut self, symbol: &Symbol) -> PointerValue<'c> {
        self.find_or_declare(symbol, unknown_data(true))
    }

    pub fn callee(&mut self, symbol: &Symbol, signature: &Signature) -> PointerValue<'c> {
        self.find_or_declare(symbol, Declaration::Function(signature, Attributes::default()))
    }

    pub fn initialize(&mut self, symbol: &Symbol, data: &Data) {
        let chunks: Vec<_> = data.chunks().iter().map(|chunk| self.chunk(chunk)).collect();
        let content = self.context.const_struct(&chunks, true);
        if is_patchable(data) {
            // Code sees the declaration of a variable. This is the same symbol to the assembler.
            let literal = Symbol::from(format!("\x01{symbol}"));
            let image = self.add_data(&literal, content.get_type().into(), data.align, true, false);
            return image.set_initializer(&content);
        }
        self.symbols[symbol].set_initializer(&content);
        if let (Some(describer), Some(variable)) = (&mut self.describer, &data.debug) {
            describer.global(self.symbols[symbol], variable);
        }
    }

    fn chunk(&mut self, chunk: &Chunk) -> BasicValueEnum<'c> {
        match chunk {
            Chunk::Bytes(bytes) => self.context.const_string(bytes, false).into(),
            Chunk::Zeros(count) => types::bytes(self.context, *count).const_zero(),
            Chunk::Address { symbol, offset } => self.address(symbol, *offset).into(),
        }
    }

    fn data_type(&self, data: &Data) -> StructType<'c> {
        let chunks = data.chunks().iter().map(|chunk| match chunk {
            Chunk::Bytes(bytes) => types::bytes(self.context, bytes.len() as u64),
            Chunk::Zeros(count) => types::bytes(self.context, *count),
            Chunk::Address { .. } => types::scalar(self.context, Type::Ptr),
        });
        self.context.struct_type(&chunks.collect::<Vec<_>>(), true)
    }

    fn find_or_declare(&mut self, symbol: &Symbol, declaration: Declaration) -> PointerValue<'c> {
        let known = self.symbols.get(symbol).copied();
        known.unwrap_or_else(|| self.declare(symbol, declaration)).as_pointer_value()
    }

    fn declare(&mut self, symbol: &Symbol, declaration: Declaration) -> GlobalValue<'c> {
        let global = match declaration {
            _ if Import::of(symbol).is_some_and(|it| it.is_variable) => {
                let import = self.module.add_global(self.context.i8_type(), None, symbol.as_str());
                import.set_dll_storage_class(DLLStorageClass::Import);
                import
            }
            Declaration::Function(signature, attributes) => {
                self.add_function(symbol, signature, attributes)
            }
            Declaration::Data { size, align, read_only, thread_local } => {
                let ty = types::bytes(self.context, size);
                self.add_data(symbol, ty, align, read_only, thread_local)
            }
            Declaration::Weak => {
                let weak = self.module.add_global(self.context.i8_type(), None, &spelling(symbol));
                weak.set_linkage(Linkage::ExternalWeak);
                weak
            }
        };
        self.symbols.insert(symbol.clone(), global);
        global
    }

    fn declare_member(&mut self, &Member { item, role }: &Member) {
        let global = match &item.definition {
            Definition::Function(function) => {
                let global =
                    self.add_function(&item.symbol, &function.signature, function.attributes);
                self.symbols.insert(item.symbol.clone(), global);
                global
            }
            Definition::Data(data) => {
                let ty = self.data_type(data).into();
                let is_constant = data.read_only && !is_patchable(data);
                let global =
                    self.add_data(&item.symbol, ty, data.align, is_constant, data.thread_local);
                self.symbols.insert(item.symbol.clone(), global);
                global
            }
            Definition::DebugType(_) | Definition::WeakImport => return,
        };
        global.set_linkage(match role {
            Role::Shared => Linkage::External,
            Role::Local if item.linkage == ir::Linkage::Private && item.as_data().is_some() => {
                Linkage::Private
            }
            Role::Local => Linkage::Internal,
            Role::Borrowed => Linkage::AvailableExternally,
        });
        for alias in &item.aliases {
            if self.symbols.insert(alias.clone(), global).is_none() && role == Role::Shared {
                self.add_alias(alias, global);
            }
        }
    }

    fn add_function(
        &self,
        symbol: &Symbol,
        signature: &Signature,
        attributes: Attributes,
    ) -> GlobalValue<'c> {
        let ty = types::function(self.context, signature);
        // LLVM would add the size of the parameters to the name.
        let is_literal = signature.convention == ir::Convention::Vector;
        let name = if is_literal { literal(symbol.as_str()) } else { spelling(symbol) };
        let function = self.module.add_function(&name, ty, None);
        function.set_call_conventions(attributes::convention(self.options.target, signature));
        attributes::passing(self.context, signature, |place, it| function.add_attribute(place, it));
        attributes::declare(self.context, function, attributes);
        self.bind(function.as_global_value())
    }

    fn add_data(
        &self,
        symbol: &Symbol,
        ty: BasicTypeEnum<'c>,
        align: u64,
        read_only: bool,
        thread_local: bool,
    ) -> GlobalValue<'c> {
        let global = self.module.add_global(ty, None, &spelling(symbol));
        global.set_alignment(align.max(1) as u32);
        global.set_constant(read_only);
        if thread_local && !self.options.target.is_bare_metal() {
            global.set_thread_local_mode(Some(match self.options.is_relocatable {
                true => ThreadLocalMode::LocalDynamicTLSModel,
                false => ThreadLocalMode::LocalExecTLSModel,
            }));
        }
        self.bind(global)
    }

    /// Only in a shared ELF library does an access go through a table. LLVM's C interface can say
    /// so only as a lasting side effect of hiding a symbol.
    pub fn bind(&self, global: GlobalValue<'c>) -> GlobalValue<'c> {
        if !self.options.is_relocatable || self.options.target.format == ObjectFormat::Coff {
            global.set_visibility(GlobalVisibility::Hidden);
            global.set_visibility(GlobalVisibility::Default);
        }
        global
    }

    fn add_alias(&self, alias: &Symbol, global: GlobalValue<'c>) {
        let name = std::ffi::CString::new(&*spelling(alias)).expect("no symbol holds a zero byte");
        // SAFETY: the global belongs to the module, and LLVM copies the name.
        unsafe {
            let (module, global) = (self.module.as_mut_ptr(), global.as_value_ref());
            LLVMAddAlias2(module, LLVMGlobalGetValueType(global), 0, global, name.as_ptr());
        }
    }
}

/// It lies in read-only memory, but is no constant.
fn is_patchable(data: &Data) -> bool {
    data.read_only && data.changes_unseen
}

fn unknown_data(thread_local: bool) -> Declaration<'static> {
    Declaration::Data { size: 1, align: 1, read_only: false, thread_local }
}

/// LLVM takes a name that starts with `llvm.` for an intrinsic, unless it is marked as literal.
fn spelling(symbol: &Symbol) -> Cow<'_, str> {
    match symbol.as_str() {
        name if name.starts_with("llvm.") => literal(name),
        name => name.into(),
    }
}

fn literal(name: &str) -> Cow<'_, str> {
    format!("\x01{name}").into()
}

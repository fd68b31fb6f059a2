//! The variety of Pascal at one place in the source: its mode and its switches.

use model::{CODE_PAGE_UTF8, CodePage, Derived, Model, TypeId, TypeKind};
use pascal_syntax::{Mode, ModeSwitches, Switch, Switches, ast};

use crate::environment::Module;

/// All that a rule about types reads, if it looks up no name.
#[derive(Clone, Copy)]
pub struct Dialect<'m> {
    pub model: &'m Model,
    pub mode: Mode,
    pub switches: Switches,
    features: ModeSwitches,
    code_page: Option<CodePage>,
}

impl<'m> Dialect<'m> {
    pub fn new(model: &'m Model, module: &Module, switches: Switches) -> Dialect<'m> {
        let code_page = module.code_page.map(|code_page| code_page.0);
        Dialect { model, mode: module.mode, switches, features: module.features, code_page }
    }

    pub fn has_feature(&self, feature: ModeSwitches) -> bool {
        self.features.contains(feature)
    }

    /// What the keyword `string` means here.
    pub fn string_type(&self) -> TypeId {
        match self.switches.has(Switch::LONG_STRINGS) {
            true if self.has_feature(ModeSwitches::UNICODESTRINGS) => TypeId::UNICODE_STRING,
            true => TypeId::ANSI_STRING,
            false => TypeId::SHORT_STRING,
        }
    }

    pub fn is_bit_packed(&self, packing: ast::Packing) -> bool {
        packing == ast::Packing::BitPacked
            || (packing == ast::Packing::Packed && self.switches.has(Switch::BIT_PACKING))
    }

    /// Whether a routine's name alone may be its address, and a procedural variable alone a call.
    pub fn has_classic_procedures(&self) -> bool {
        let features = ModeSwitches::CLASSICPROCVARS | ModeSwitches::MACPROCVARS;
        self.features.intersects(features)
    }

    pub fn allows_arithmetic(&self, ty: TypeId) -> bool {
        let is_general = self.switches.has(Switch::POINTER_MATH);
        matches!(self.model.kind(ty), TypeKind::Pointer(it) if it.arithmetic || is_general)
            || self.model.pointee(ty).is_some_and(|target| self.model.is_character(target))
    }

    /// The module's code page, if it names one or asks for the system's, which is UTF-8.
    pub fn source_code_page(&self) -> Option<CodePage> {
        let system = self.has_feature(ModeSwitches::SYSTEMCODEPAGE).then_some(CODE_PAGE_UTF8);
        self.code_page.or(system)
    }

    /// The AnsiString type whose code page is the module's.
    pub fn source_string(&self) -> TypeId {
        let named = |code_page| self.model.derive(Derived::AnsiString(code_page));
        self.source_code_page().map_or(TypeId::ANSI_STRING, named)
    }
}

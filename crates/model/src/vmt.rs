//! The virtual method table: its header, and the one function that allocates its slots.

use crate::{ClassMode, Dispatch, Model, RoutineId, RoutineKind, StructKind, Structure, TypeId};

/// The words of a class's VMT before its slots, in order. System's `TVmt` mirrors them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VmtWord {
    InstanceSize,
    NegatedSize,
    /// Points to a word that holds the parent's VMT address.
    ParentRef,
    ClassName,
    DynamicTable,
    MethodTable,
    FieldTable,
    TypeInfo,
    InitTable,
    AutoTable,
    InterfaceTable,
    MessageTextTable,
}

impl VmtWord {
    pub const ALL: [VmtWord; 12] = [
        VmtWord::InstanceSize,
        VmtWord::NegatedSize,
        VmtWord::ParentRef,
        VmtWord::ClassName,
        VmtWord::DynamicTable,
        VmtWord::MethodTable,
        VmtWord::FieldTable,
        VmtWord::TypeInfo,
        VmtWord::InitTable,
        VmtWord::AutoTable,
        VmtWord::InterfaceTable,
        VmtWord::MessageTextTable,
    ];

    /// The header of a type's table. An old-style object's is shorter, and an interface has none.
    pub fn header(kind: StructKind) -> &'static [VmtWord] {
        match kind {
            StructKind::Class => &VmtWord::ALL,
            StructKind::Object => &VmtWord::ALL[..=VmtWord::ParentRef as usize],
            _ => &[],
        }
    }
}

/// The virtual methods of TObject that keep their slots with compact classes.
const COMPACT_ROOTS: [&str; 5] =
    ["Destroy", "NewInstance", "FreeInstance", "AfterConstruction", "BeforeDestruction"];

impl Model {
    pub fn vmt_word_offset(&self, word: VmtWord) -> u64 {
        word as u64 * self.target.pointer_size
    }

    /// The method in each slot of a class, an old-style object or an interface.
    pub fn slots(&self, ty: TypeId) -> &[RoutineId] {
        match self.structure(ty) {
            Some(structure) if self.lineage(ty).all(|each| each.definition.get().is_some()) => {
                structure.slots.get_or_init(|| self.allocate_slots(structure))
            }
            _ => &[],
        }
    }

    fn allocate_slots(&self, structure: &Structure) -> Vec<RoutineId> {
        let mut slots = structure.parent().map_or(Vec::new(), |parent| self.slots(parent).to_vec());
        for &method in structure.definition.get().iter().flat_map(|definition| &definition.methods)
        {
            match self[method].dispatch {
                Dispatch::Static => {}
                Dispatch::Virtual if self.is_dropped_root(method) => {}
                Dispatch::Virtual => slots.push(method),
                Dispatch::Override(inherited) => match self.slot_of(inherited) {
                    Some(slot) => slots[slot] = method,
                    None => slots.push(method),
                },
            }
        }
        slots
    }

    fn is_dropped_root(&self, method: RoutineId) -> bool {
        self.class_mode == ClassMode::Compact
            && self[method].owner_type() == self.root_class()
            && !COMPACT_ROOTS.contains(&self.routine_name(method))
    }

    /// Why `method` cannot be dispatched, if compact classes drop its slot, and the ways out.
    pub fn missing_slot(&self, method: RoutineId) -> Option<String> {
        (self[method].is_virtual() && self.is_dropped_root(method)).then(|| {
            format!(
                "`TObject.{}` has no slot with --compact-classes: call it on a class that \
                 overrides it, or build with --no-compact-classes",
                self.routine_name(method)
            )
        })
    }

    /// `None` for a static method, and for a root method that compact classes drop.
    pub fn slot_of(&self, method: RoutineId) -> Option<usize> {
        self.slots(self[method].owner_type()?).iter().position(|&held| held == method)
    }

    /// The offset of a method's slot in its VMT or interface table.
    pub fn slot_offset(&self, method: RoutineId) -> Option<u64> {
        let header = VmtWord::header(self.owner_kind(method)?).len();
        Some((header + self.slot_of(method)?) as u64 * self.target.pointer_size)
    }

    /// Whether an old-style object holds a VMT address: it or an ancestor has a virtual method,
    /// a constructor or a destructor.
    pub fn object_has_vmt(&self, ty: TypeId) -> bool {
        let definitions = self.lineage(ty).filter_map(|structure| structure.definition.get());
        definitions.flat_map(|definition| &definition.methods).any(|&method| {
            self[method].is_virtual()
                || matches!(self[method].kind, RoutineKind::Constructor | RoutineKind::Destructor)
        })
    }
}

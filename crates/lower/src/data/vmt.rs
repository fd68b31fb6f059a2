//! The one function that emits a VMT, for a class of either language or an old-style object:
//! the header, the slots, and the nil word by which the LCL finds the end.

use model::{TypeId, VmtWord};

use super::writer::{Address, Writer};
use super::{Table, interfaces, lifetimes, members};

/// System's `CountedClassBit` and `PlainClassBit`.
const COUNTED: i64 = 1;
const PLAIN: i64 = 2;

pub(super) fn write(out: &mut Writer, ty: TypeId) {
    let model = out.model;
    for &word in model.struct_kind(ty).map_or(&[][..], VmtWord::header) {
        let size = i128::from(model.layout(ty).size);
        match word {
            VmtWord::InstanceSize => out.word(size),
            VmtWord::NegatedSize => out.word(-size),
            VmtWord::ParentRef => {
                let parent = model.parent(ty).filter(|&it| model.layout(it).vmt_offset.is_some());
                let parent = parent.map(|parent| out.vmt(parent));
                out.indirect(parent)
            }
            VmtWord::AutoTable if model.is_counted_class(ty) => {
                let bits = COUNTED | if model.is_plain_counted_class(ty) { PLAIN } else { 0 };
                match linked_table(out, ty, word) {
                    Some(table) => out.pointer(Address { offset: table.offset + bits, ..table }),
                    None => out.word(bits),
                }
            }
            _ => {
                let table = linked_table(out, ty, word);
                out.optional(table)
            }
        };
    }
    for &method in model.slots(ty) {
        let code = out.emitter.routine(method);
        out.pointer(code);
    }
    out.null();
}

fn linked_table(out: &mut Writer, class: TypeId, word: VmtWord) -> Option<Address> {
    match word {
        VmtWord::ClassName => Some(out.name(out.model.runtime_name(class))),
        VmtWord::DynamicTable => members::numbered_messages(out.emitter, class),
        VmtWord::MethodTable => members::published_methods(out.emitter, class),
        VmtWord::FieldTable => members::published_fields(out.emitter, class),
        VmtWord::TypeInfo => Some(out.table(Table::TypeInfo(class))),
        VmtWord::InitTable => lifetimes::instance_info(out, class),
        VmtWord::InterfaceTable => interfaces::entries(out.emitter, class),
        VmtWord::MessageTextTable => members::named_messages(out.emitter, class),
        VmtWord::AutoTable => (!out.model.target.bare_metal).then(|| ancestry(out, class)),
        VmtWord::InstanceSize | VmtWord::NegatedSize | VmtWord::ParentRef => None,
    }
}

/// System's `TAncestry`, in a word that fpc leaves unused. It lets `is` answer without a loop.
fn ancestry(out: &mut Writer, class: TypeId) -> Address {
    let lineage: Vec<TypeId> = out.model.lineage(class).map(|each| each.ty).collect();
    let mut table = Writer::padded(out.emitter);
    table.word(lineage.len() - 1);
    for &ancestor in lineage.iter().rev() {
        let vmt = table.vmt(ancestor);
        table.pointer(vmt);
    }
    table.finish()
}

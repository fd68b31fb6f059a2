//! What functions need in a COFF object: unwind data with a handler, and a section each.

use inkwell::attributes::AttributeLoc;
use inkwell::comdat::ComdatSelectionKind;
use inkwell::module::Module;

use crate::attributes;

/// System's routine that Windows calls for each of our frames when something faults or unwinds.
/// The name is marked as literal, so that it differs from the alias that may define it here.
const HANDLER: &str = "\x01WAGER_FRAME_HANDLER";

/// The value of `uwtable` for tables that hold at every instruction.
const ASYNCHRONOUS: u64 = 2;

/// It comes after the optimiser, which need not know. With `separates`, the linker can drop a
/// function that was inlined everywhere.
pub fn finish(module: &Module, separates: bool) {
    let context = module.get_context();
    let handler = module.add_function(HANDLER, context.i32_type().fn_type(&[], true), None);
    let table = context.create_enum_attribute(attributes::kind("uwtable"), ASYNCHRONOUS);
    for function in module.get_functions().filter(|it| it.count_basic_blocks() > 0) {
        if function.get_enum_attribute(AttributeLoc::Function, attributes::kind("naked")).is_none()
        {
            function.add_attribute(AttributeLoc::Function, table);
            function.set_personality_function(handler);
        }
        if separates {
            let group = module.get_or_insert_comdat(&function.get_name().to_string_lossy());
            group.set_selection_kind(ComdatSelectionKind::NoDuplicates);
            function.as_global_value().set_comdat(group);
        }
    }
}

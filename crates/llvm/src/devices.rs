//! Loads and stores that may reach a device's register.
//!
//! A field of a packed record may lie at any address, and is then moved a byte at a time. A register
//! must be moved whole, and is always aligned. So the address decides, as the program runs.

use inkwell::IntPredicate;
use inkwell::basic_block::BasicBlock;
use inkwell::values::BasicValueEnum;
use ir::{Access, Type, Value};

use crate::Result;
use crate::function::Translator;
use crate::operations::Outcome;

impl<'c> Translator<'_, 'c> {
    /// `emit` makes the load or store, once or twice.
    pub fn at_full_width(
        &mut self,
        (ty, address, access): (Type, Value, Access),
        emit: impl Fn(&mut Self, Access) -> Outcome<'c>,
    ) -> Outcome<'c> {
        let word = self.globals.options.target.pointer_size;
        let width = ty.size(word).min(word);
        if !access.is_device || u64::from(access.align) >= width {
            return emit(self, access);
        }
        let [end, loose, aligned] = [(); 3].map(|()| self.next_block());
        self.branch_on_alignment(address, width, aligned, loose)?;
        let mut loaded: Vec<(BasicValueEnum, BasicBlock)> = Vec::new();
        // If both were volatile, LLVM would join them into one with the lesser alignment.
        let whole = Access { align: width as u32, ..access };
        let plain = Access { is_device: false, volatile: false, ..access };
        for (block, access) in [(aligned, whole), (loose, plain)] {
            self.builder().position_at_end(block);
            loaded.extend(emit(self, access)?.map(|value| (value, block)));
            self.builder().build_unconditional_branch(end)?;
        }
        self.builder().position_at_end(end);
        if loaded.is_empty() {
            return Ok(None);
        }
        let merged = self.builder().build_phi(self.ty(ty), "")?;
        loaded.iter().for_each(|(value, block)| merged.add_incoming(&[(value, *block)]));
        Ok(Some(merged.as_basic_value()))
    }

    fn branch_on_alignment(
        &mut self,
        address: Value,
        width: u64,
        aligned: BasicBlock<'c>,
        loose: BasicBlock<'c>,
    ) -> Result<()> {
        let (address, word) = (self.pointer(address), self.globals.size_type());
        let builder = self.builder();
        let number = builder.build_ptr_to_int(address, word, "")?;
        let rest = builder.build_and(number, word.const_int(width - 1, false), "")?;
        let is_aligned =
            builder.build_int_compare(IntPredicate::EQ, rest, word.const_zero(), "")?;
        builder.build_conditional_branch(is_aligned, aligned, loose)?;
        Ok(())
    }
}

//! What the optimiser is told beside the code: which accesses cannot overlap, and which way a
//! branch goes.

use inkwell::context::Context;
use inkwell::values::{InstructionValue, MetadataValue};
use ir::Alias;

use crate::{Error, Result};

pub struct Metadata<'c> {
    alias_kind: u32,
    header: MetadataValue<'c>,
    data: MetadataValue<'c>,
    element: MetadataValue<'c>,
    variable: MetadataValue<'c>,
    weights_kind: u32,
    /// For a condition that is nearly always false, and for one that is nearly always true.
    weights: [MetadataValue<'c>; 2],
}

impl<'c> Metadata<'c> {
    pub fn new(context: &'c Context) -> Metadata<'c> {
        let text = |text| context.metadata_string(text).into();
        let zero = context.i64_type().const_zero().into();
        let class = |name, parent: MetadataValue<'c>| {
            context.metadata_node(&[text(name), parent.into(), zero])
        };
        let tag =
            |class: MetadataValue<'c>| context.metadata_node(&[class.into(), class.into(), zero]);
        let any = class("any", context.metadata_node(&[text("wager")]));
        let data = class("data", any);
        let weight = |weight| context.i32_type().const_int(weight, false).into();
        let weights = |then, otherwise| {
            context.metadata_node(&[text("branch_weights"), weight(then), weight(otherwise)])
        };
        Metadata {
            alias_kind: context.get_kind_id("tbaa"),
            header: tag(class("header", any)),
            data: tag(data),
            element: tag(class("element", data)),
            variable: tag(class("variable", data)),
            weights_kind: context.get_kind_id("prof"),
            weights: [weights(1, 2000), weights(2000, 1)],
        }
    }

    pub fn classify(&self, access: InstructionValue<'c>, alias: Alias) -> Result<()> {
        let tag = match alias {
            Alias::Any => return Ok(()),
            Alias::Header => self.header,
            Alias::Data => self.data,
            Alias::Element => self.element,
            Alias::Variable => self.variable,
        };
        access.set_metadata(tag, self.alias_kind).map_err(Error::from_display)
    }

    pub fn predict(&self, branch: InstructionValue<'c>, expected: bool) -> Result<()> {
        let weights = self.weights[usize::from(expected)];
        branch.set_metadata(weights, self.weights_kind).map_err(Error::from_display)
    }
}

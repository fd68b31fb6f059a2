//! Translates inline assembly.

use inkwell::InlineAsmDialect;
use inkwell::attributes::AttributeLoc;
use inkwell::types::BasicMetadataTypeEnum;
use inkwell::values::{BasicMetadataValueEnum, BasicValueEnum, CallSiteValue};
use ir::{Assembly, AssemblyOperand, Type, Value};

use crate::function::Translator;
use crate::operations::Outcome;
use crate::{Result, attributes, types};

impl<'c> Translator<'_, 'c> {
    pub fn assembly(&mut self, assembly: &Assembly, results: &[Value]) -> Outcome<'c> {
        let operands: Vec<_> = assembly.operands.iter().map(|it| self.value(it.value())).collect();
        let results: Vec<_> = results.iter().map(|result| self.body.type_of(*result)).collect();
        let dialect =
            if assembly.intel_syntax { InlineAsmDialect::Intel } else { InlineAsmDialect::ATT };
        let constraints = self.constraints(assembly);
        let call = self.call_assembly(&assembly.text, constraints, dialect, &operands, &results)?;
        if !self.body.labels.is_empty() {
            self.mark(call, "noduplicate");
        }
        for (operand, index) in assembly.operands.iter().zip(0..) {
            if let AssemblyOperand::Memory(_) = operand {
                let element =
                    attributes::typed(self.context, "elementtype", self.context.i8_type());
                call.add_attribute(AttributeLoc::Param(index), element);
            }
        }
        Ok(call.try_as_basic_value().basic())
    }

    /// A few instructions of the compiler's own.
    pub fn snippet(
        &self,
        text: &str,
        constraints: &str,
        operands: &[BasicValueEnum<'c>],
        result: Option<Type>,
    ) -> Result<CallSiteValue<'c>> {
        self.call_assembly(
            text,
            constraints.into(),
            InlineAsmDialect::ATT,
            operands,
            result.as_slice(),
        )
    }

    fn constraints(&self, assembly: &Assembly) -> String {
        let outputs = assembly.outputs.iter().map(|register| format!("={{{register}}}"));
        let inputs = assembly.operands.iter().map(|operand| match operand {
            AssemblyOperand::Memory(_) => "*m".into(),
            AssemblyOperand::Constant(_) => "i".into(),
            AssemblyOperand::Register(register, _) => format!("{{{register}}}"),
        });
        let flags: &[&str] =
            if self.cpu().is_x86() { &["dirflag", "fpsr", "flags"] } else { &["cc"] };
        let clobbers = assembly.clobbers.iter().chain(flags).chain(&["memory"]);
        let clobbers = clobbers.map(|register| format!("~{{{register}}}"));
        outputs.chain(inputs).chain(clobbers).collect::<Vec<_>>().join(",")
    }

    fn call_assembly(
        &self,
        text: &str,
        constraints: String,
        dialect: InlineAsmDialect,
        operands: &[BasicValueEnum<'c>],
        results: &[Type],
    ) -> Result<CallSiteValue<'c>> {
        let parameters: Vec<BasicMetadataTypeEnum> =
            operands.iter().map(|it| it.get_type().into()).collect();
        let ty = types::returning(self.context, results.iter().copied(), &parameters, false);
        let may_call = constraints.ends_with("~{memory}");
        let code = self.context.create_inline_asm(
            ty,
            text.into(),
            constraints,
            true,
            may_call,
            Some(dialect),
            false,
        );
        let operands: Vec<BasicMetadataValueEnum> =
            operands.iter().map(|it| (*it).into()).collect();
        let call = self.builder().build_indirect_call(ty, code, &operands, "")?;
        self.mark(call, "nounwind");
        Ok(call)
    }
}

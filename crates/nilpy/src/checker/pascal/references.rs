//! Function references. One is called like any function, and so passes as a `Callable`. A Python
//! function becomes one through a *bridge*: a closure that has the reference's own signature.

use model::{ExprKind, TypeId};

use crate::checker::Checker;
use crate::checker::expressions::Arguments;
use crate::errors::{Checked, Reported};
use crate::reader::Reader;
use crate::scan::Scan;
use crate::types::{Ty, Value};

impl Checker<'_> {
    pub fn as_function_reference(&mut self, function: Value, reference: TypeId) -> Checked<Value> {
        let (model, to) = (self.model, Ty::Pascal(reference));
        let wanted = &model[model.invoke_of(reference).ok_or(Reported)?].signature;
        if wanted.parameters.iter().any(|it| it.mode.is_variable() || it.ty == TypeId::VOID) {
            return self.unsupported(
                "a `var`, `out` or untyped parameter",
                "write this function in Pascal",
            );
        }
        let callable = self.types.callable_for(to);
        let (parameters, _) = self.types.expected_signature(Some(callable)).ok_or(Reported)?;
        let function = self.coerce(function, callable)?;
        let (method, method_type) = self.code.layout.bridge(reference, wanted);
        self.program.is_open = true;
        let bridge = self.closure(callable, method, Scan::default(), |this| {
            this.mask_float_traps();
            let (function, arguments) =
                (this.code.capture(function), this.code.closure_arguments(&parameters));
            let result =
                this.sequence(|this| this.call_closure(function, &Arguments::of(arguments)))?;
            this.return_value(result)
        })?;
        let code = bridge.expr.wrap(method_type, |receiver| ExprKind::MethodPointer {
            receiver,
            method,
            dispatch: true,
        });
        Ok(Value::new(code.wrap(reference, ExprKind::Closure), to))
    }

    /// The code of an operator that [`crate::builder::Layout::offer_conversions`] has declared.
    pub fn check_conversion(&mut self, [from, to]: [Ty; 2]) -> Checked<()> {
        let given = self.code.closure_arguments(&[from]).remove(0);
        self.code.frame_mut().result = to;
        let nil = self.code.none().expr;
        let is_nil = crate::builder::same_address(given.expr.clone(), nil);
        let absent = self.code.zero(to);
        self.when(is_nil, |this| _ = this.return_value(absent));
        self.return_value(given)
    }
}

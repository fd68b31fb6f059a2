//! Collects the errors that LLVM reports while it works. Left alone, it would end the process.

use std::cell::RefCell;
use std::ffi::{CStr, c_void};

use inkwell::context::Context;
use inkwell::llvm_sys::LLVMDiagnosticSeverity;
use inkwell::llvm_sys::core::{
    LLVMContextSetDiagnosticHandler, LLVMContextSetDiscardValueNames, LLVMDisposeMessage,
    LLVMGetDiagInfoDescription, LLVMGetDiagInfoSeverity,
};
use inkwell::llvm_sys::prelude::LLVMDiagnosticInfoRef;

use crate::{Error, Result};

type Messages = RefCell<Vec<String>>;

pub fn catch_errors<T>(context: &Context, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let messages = Messages::default();
    let address = std::ptr::from_ref(&messages).cast_mut().cast();
    // SAFETY: the handler is removed again while `messages` is still alive.
    unsafe {
        LLVMContextSetDiscardValueNames(context.raw(), 1);
        LLVMContextSetDiagnosticHandler(context.raw(), Some(record), address);
    }
    let result = work();
    // SAFETY: no handler is a valid state.
    unsafe { LLVMContextSetDiagnosticHandler(context.raw(), None, std::ptr::null_mut()) };
    match messages.into_inner() {
        messages if messages.is_empty() => result,
        messages => Err(Error::Refused(messages)),
    }
}

extern "C" fn record(diagnostic: LLVMDiagnosticInfoRef, messages: *mut c_void) {
    // SAFETY: LLVM passes a live diagnostic, and the address that `catch_errors` gave it.
    unsafe {
        if LLVMGetDiagInfoSeverity(diagnostic) == LLVMDiagnosticSeverity::LLVMDSError {
            let text = LLVMGetDiagInfoDescription(diagnostic);
            let message = restate(&CStr::from_ptr(text).to_string_lossy());
            (*messages.cast::<Messages>()).borrow_mut().push(message);
            LLVMDisposeMessage(text);
        }
    }
}

/// An error in inline assembly quotes the generated line, whose comment has the user's place.
fn restate(message: &str) -> String {
    let in_source = || {
        let (first, quoted) = message.split_once('\n')?;
        let (_, place) = quoted.lines().next()?.split_once(ir::Assembly::PLACE_COMMENT)?;
        Some(format!("{place}: {}", first.split_once(": ")?.1))
    };
    in_source().unwrap_or_else(|| message.trim_end().into())
}

//! Turns IR into object code with LLVM, one [`Partition`] at a time.
//!
//! Nothing is promised to the optimiser that Pascal does not: arithmetic wraps, nil may be
//! dereferenced and indices may leave their arrays. Unoptimised code keeps to what LLVM's fast
//! instruction selector handles.

#![allow(unsafe_code)]

mod assembly;
mod attributes;
mod coff;
mod comparisons;
mod debug;
mod devices;
mod diagnostics;
mod function;
mod generator;
mod globals;
mod intrinsics;
mod jumps;
mod lanes;
mod library;
mod metadata;
mod operations;
mod partition;
mod pins;
mod pipeline;
mod rewrites;
mod spill_slots;
mod types;
mod walking;
mod xtensa;

pub use generator::{Format, Generator, Options};
pub use library::LIBRARY;
pub use partition::{Declaration, Member, Partition, Role};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// Faults in the program, such as an instruction that does not exist.
    Refused(Vec<String>),
    /// A fault in the compiler, or something missing from LLVM.
    Internal(String),
}

impl From<inkwell::builder::BuilderError> for Error {
    fn from(error: inkwell::builder::BuilderError) -> Error {
        Error::Internal(error.to_string())
    }
}

impl From<inkwell::support::LLVMString> for Error {
    fn from(message: inkwell::support::LLVMString) -> Error {
        Error::Internal(message.to_string_lossy().into_owned())
    }
}

type Result<T> = std::result::Result<T, Error>;

impl Error {
    fn from_display(error: impl std::fmt::Display) -> Error {
        Error::Internal(error.to_string())
    }
}

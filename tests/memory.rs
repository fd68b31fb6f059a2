//! A compiler is a value: it does not grow with each edit, and dropping it frees all that it holds.

use std::alloc::System;

use cap::Cap;
use driver::{Compiler, Job};

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

const PROGRAM: &str = "{$mode objfpc} uses SysUtils, Fgl, Parts;
    var List: specialize TFPGList<TPart>;
    begin List := specialize TFPGList<TPart>.Create; WriteLn(IntToStr(List.Count), Made.Size) end.";

fn unit(size: usize) -> String {
    let fault = if size % 5 == 4 { "Unknown" } else { "" };
    format!(
        "unit Parts; {{$mode objfpc}} interface
        type TPart = class Size: array[0..{size}] of Char; end;
        function Made: TPart;
        implementation
        function Made: TPart; begin Result := TPart.Create; {fault} end;
        end."
    )
}

#[test]
fn edits_do_not_add_up_and_nothing_outlasts_the_compiler() {
    let folder = tempfile::tempdir().unwrap();
    let mut job = Job { main: folder.path().join("p.pas"), debug_info: true, ..Job::default() };
    job.backend.cache = None;
    std::fs::write(&job.main, PROGRAM).unwrap();
    let before = ALLOCATOR.allocated();
    let mut compiler = Compiler::default();
    let mut held_after_edits = |count| {
        for size in 0..count {
            std::fs::write(folder.path().join("parts.pas"), unit(size % 10)).unwrap();
            assert_eq!(compiler.compile(&job).is_built, size % 5 != 4);
        }
        compiler.tidy();
        ALLOCATOR.allocated() - before
    };
    let (early, late) = (held_after_edits(21), held_after_edits(101));
    assert!(late < early + early / 100, "{early} bytes grew to {late}");
    drop(compiler);
    let left = ALLOCATOR.allocated() - before;
    assert!(left < early / 100, "{left} of {early} bytes are left");
}

//! A build's output depends on its sources and options, and on nothing else.

use std::fs;
use std::path::Path;
use std::process::{Child, Command};

use tempfile::TempDir;

const PROGRAM: &str = include_str!("../examples/object_model.pas");
/// Unoptimised code is not cached.
const CACHED: &[&str] = &["-O1"];

/// A copy of the program in a folder of its own.
struct Project(TempDir);

impl Project {
    fn new() -> Project {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("object_model.pas"), PROGRAM).unwrap();
        Project(folder)
    }

    fn start(&self, options: &[&str], cache: &Path, threads: u32) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wager"));
        command.current_dir(self.0.path()).env("WAGER_CACHE", cache).env("WAGER_RESIDENT", "off");
        command.env("RAYON_NUM_THREADS", threads.to_string());
        command.arg("build").args(options).args(["object_model.pas", "-o", "out"]).spawn().unwrap()
    }

    fn finish(&self, mut build: Child) -> Vec<u8> {
        assert!(build.wait().unwrap().success());
        fs::read(self.0.path().join("out")).unwrap()
    }
}

fn build(options: &[&str], cache: &Path, threads: u32) -> Vec<u8> {
    let project = Project::new();
    project.finish(project.start(options, cache, threads))
}

#[test]
fn builds_are_identical_whatever_the_folder_threads_and_cache() {
    for level in ["-O0", "-O2"] {
        let (cache, other_cache) = (TempDir::new().unwrap(), TempDir::new().unwrap());
        let first = build(&[level], cache.path(), 1);
        assert!(first == build(&[level], other_cache.path(), 7), "{level} on seven threads");
        assert!(first == build(&[level], cache.path(), 2), "{level} from the cache");
    }
}

#[test]
fn a_damaged_or_unusable_cache_changes_nothing() {
    let cache = TempDir::new().unwrap();
    let first = build(CACHED, cache.path(), 2);
    let folders = fs::read_dir(cache.path()).unwrap().map(|it| it.unwrap().path());
    let entries: Vec<_> = folders.flat_map(|it| fs::read_dir(it).into_iter().flatten()).collect();
    assert!(!entries.is_empty());
    for entry in entries {
        let path = entry.unwrap().path();
        let bytes = fs::read(&path).unwrap();
        fs::write(path, &bytes[..bytes.len() / 2]).unwrap();
    }
    assert!(first == build(CACHED, cache.path(), 2));

    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    assert!(first == build(CACHED, not_a_folder.path(), 2));
}

#[test]
fn concurrent_builds_share_a_cache() {
    let cache = TempDir::new().unwrap();
    let projects = [Project::new(), Project::new(), Project::new()];
    let builds = projects.each_ref().map(|project| project.start(CACHED, cache.path(), 2));
    let outputs: Vec<_> = projects.iter().zip(builds).map(|(it, build)| it.finish(build)).collect();
    assert!(outputs.iter().all(|output| *output == outputs[0]));
}

#[test]
fn each_stage_can_be_emitted() {
    let cache = TempDir::new().unwrap();
    for (stage, sign) in
        [("ir", "main"), ("llvm", "@main("), ("asm", "\nmain:"), ("obj", "\x7fELF")]
    {
        let output = build(&[&format!("--emit={stage}")], cache.path(), 2);
        assert!(String::from_utf8_lossy(&output).contains(sign), "--emit={stage}");
    }
}

//! Edits, each followed by a rebuild. `WAGER_SEEDS=FIRST..END` tries other random ones.

use driver::{Compiler, Goal};

use crate::project::Project;
use crate::random::Random;

/// The rebuild is compared with a clean build. Tells whether they made a program.
fn rebuild(
    project: &Project,
    compiler: &mut Compiler,
    (goal, level): (Goal, &str),
    edits: &[&str],
) -> bool {
    let (rebuilt, _) = project.build(compiler, goal, level);
    let (clean, outcome) = project.build(&mut Compiler::default(), goal, level);
    assert!(
        rebuilt.program == clean.program,
        "the programs differ after {edits:?}: {:?}",
        rebuilt.messages
    );
    // Which bodies are reached before an error stops that is a matter of timing.
    match outcome.error_count {
        0 => assert_eq!(rebuilt.messages, clean.messages, "after {edits:?}"),
        _ => assert!(rebuilt.messages.iter().any(|it| it.contains("Error:")), "after {edits:?}"),
    }
    clean.program.is_some()
}

fn edit_at_random(seed: u64, count: usize, builds: &[(Goal, &str)]) {
    let (mut random, mut project) = (Random::new(seed), Project::new());
    let (mut compiler, mut edits) = (Compiler::default(), Vec::new());
    let knobs: Vec<_> = project.knobs.keys().copied().collect();
    for _ in 0..count {
        // A fault is soon mended.
        for (_, position) in project.knobs.iter_mut().filter(|it| it.0.starts_with('!')) {
            *position *= usize::from(random.below(3) == 0);
        }
        for _ in 0..=random.below(3) {
            project.turn(edits.push_mut(knobs[random.below(knobs.len())]));
        }
        rebuild(&project, &mut compiler, builds[random.below(builds.len())], &edits);
    }
}

fn seeds(usual: std::ops::Range<u64>) -> std::ops::Range<u64> {
    let Ok(text) = std::env::var("WAGER_SEEDS") else { return usual };
    let (first, end) = text.split_once("..").expect("WAGER_SEEDS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn each_edit_and_its_undoing_give_a_clean_builds_output() {
    let (mut project, mut compiler) = (Project::new(), Compiler::default());
    for knob in project.knobs.clone().into_keys() {
        project.turn(knob);
        let is_built = rebuild(&project, &mut compiler, (Goal::Build, "-O0"), &[knob]);
        assert_eq!(is_built, !knob.starts_with('!'), "{knob}");
        project.knobs.insert(knob, 0);
        assert!(rebuild(&project, &mut compiler, (Goal::Build, "-O0"), &[knob, "undone"]));
    }
}

#[test]
fn random_edits_give_a_clean_builds_output() {
    let builds =
        [(Goal::Build, "-O0"), (Goal::Build, "-O0"), (Goal::Build, "-O0"), (Goal::Check, "-O0")];
    seeds(0..3).for_each(|seed| edit_at_random(seed, 50, &builds));
}

#[test]
fn random_edits_give_a_clean_builds_optimised_output() {
    seeds(3..4).for_each(|seed| edit_at_random(seed, 20, &[(Goal::Build, "-O2")]));
}

/// The number in the name of a phase.
fn work_after(knob: &str, level: &str, phase: &str) -> usize {
    let (mut project, mut compiler) = (Project::new(), Compiler::default());
    project.cache = None;
    project.build(&mut compiler, Goal::Build, level);
    project.turn(knob);
    let (_, outcome) = project.build(&mut compiler, Goal::Build, level);
    let name = outcome.timings.iter().find_map(|it| it.0.strip_prefix(phase)).unwrap();
    name.trim_start_matches([' ', '(']).split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn only_the_sections_that_an_edit_touches_are_read() {
    let expected = [
        ("caption", 0),
        ("shape", 1),
        ("inline", 1),
        ("generic_body", 1),
        ("count", 1),
        ("flavour", 1),
        // Both of Names, and the program's.
        ("greeting", 3),
    ];
    for (knob, count) in expected {
        assert_eq!(work_after(knob, "-O0", "declarations"), count, "{knob}");
    }
}

#[test]
fn only_the_bodies_of_an_edited_unit_are_checked() {
    assert_eq!(work_after("seldom", "-O0", "bodies"), 3);
    assert_eq!(work_after("caption", "-O0", "bodies"), 0);
}

#[test]
fn an_edit_leaves_the_optimised_library_alone() {
    // Only what borrows the main block goes with it. The library has hundreds of partitions.
    assert!((1..5).contains(&work_after("body", "-O2", "code")));
}

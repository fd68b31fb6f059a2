//! The main program that `wager test` writes around units of fpcunit cases.

use std::path::{Path, PathBuf};

/// The runner keeps a journal of its results if a file is named for it.
pub fn source(
    units: &[PathBuf],
    needs_cthreads: bool,
    journal: Option<&Path>,
) -> Result<String, String> {
    let mut uses = vec!["WagerTestRunner".to_string()];
    if needs_cthreads {
        uses.insert(0, "CThreads".into());
    }
    for unit in units {
        uses.push(clause(unit)?);
    }
    let (uses, journal) = (uses.join(",\n  "), literal(journal.unwrap_or(Path::new(""))));
    Ok(format!(
        "program WagerTests;\nuses\n  {uses};\nbegin\n  WagerTestRunner.RunRegisteredTests({journal});\nend.\n"
    ))
}

/// `&Name in 'path'`. A unit has its file's name, which must therefore be a Pascal name.
fn clause(path: &Path) -> Result<String, String> {
    std::fs::metadata(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = driver::unit_name(&stem)
        .ok_or_else(|| format!("{} is not named like a unit", path.display()))?;
    Ok(format!("{name} in {}", literal(&std::path::absolute(path).unwrap_or(path.into()))))
}

fn literal(path: &Path) -> String {
    let text = path.to_string_lossy().replace('\'', "''");
    format!("'{}'", text.replace('\n', "'#10'").replace('\r', "'#13'"))
}

//! The main program that `wager test` writes around units of fpcunit cases.

use std::path::{Path, PathBuf};

pub fn source(units: &[PathBuf], has_threads: bool) -> Result<String, String> {
    let mut uses = vec!["WagerTestRunner".to_string()];
    if has_threads {
        uses.insert(0, "CThreads".into());
    }
    for unit in units {
        uses.push(clause(unit)?);
    }
    let uses = uses.join(",\n  ");
    Ok(format!(
        "program WagerTests;\nuses\n  {uses};\nbegin\n  WagerTestRunner.RunRegisteredTests;\nend.\n"
    ))
}

/// `&Name in 'path'`. A unit has its file's name, which must therefore be a Pascal name.
fn clause(path: &Path) -> Result<String, String> {
    std::fs::metadata(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_name = |part: &str| {
        part.starts_with(|first: char| !first.is_ascii_digit())
            && part.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    };
    if !stem.split('.').all(is_name) {
        return Err(format!("{} is not named like a unit", path.display()));
    }
    let literal =
        path.to_string_lossy().replace('\'', "''").replace('\n', "'#10'").replace('\r', "'#13'");
    Ok(format!("&{} in '{literal}'", stem.replace('.', ".&")))
}

//! Makes a folder that looks like an installation of fpc, to the Lazarus IDE and to fpmake.
//!
//! The IDE takes only a compiler whose name starts with `fpc`, that reads a configuration file, and
//! that has a `.ppu` for each library unit. It reads no `.ppu`, so these are empty. It also asks
//! fppkg for the package `rtl`, and fpmake looks for each package that another depends on.

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf, absolute};
use std::{fs, io};

use crate::Job;
use crate::disk::children;
use crate::search::{Distribution, lazarus_version, units_in};

const COMPILER: &str = "fpc";
const SCRIPT_START: &str = "#!/bin/sh\n# Runs wager in place of fpc.\n";

/// Files that the user or the IDE may change, and so are written only once.
const SETTINGS: [(&str, &str); 3] = [
    ("fpc.cfg", include_str!("fpc.cfg")),
    ("fppkg/fppkg.cfg", include_str!("fppkg.cfg")),
    ("fppkg/compiler.cfg", include_str!("compiler.cfg")),
];
const IDE_SETTINGS: (&str, &str) =
    ("lazarus/environmentoptions.xml", include_str!("environmentoptions.xml"));
const PACKAGE_RECORD: &str = "Version=%VERSION%\nCPU=%CPU%\nOS=%OS%\n";

struct StandIn {
    folder: PathBuf,
    /// What each `%NAME%` in a file's text stands for.
    facts: Vec<(&'static str, String)>,
}

/// Fills the folder, or brings it up to date. Gives a message for the user, as does the error.
pub fn set_up(folder: &Path, wager: &Path, job: &Job) -> Result<String, String> {
    let failure = |error: io::Error| format!("cannot set up {}: {error}", folder.display());
    let folder = absolute(folder).map_err(failure)?.components().collect::<PathBuf>();
    let is_ours =
        fs::read(folder.join(COMPILER)).is_ok_and(|it| it.starts_with(SCRIPT_START.as_bytes()));
    if !is_ours && children(&folder).next().is_some() {
        return Err(format!("{} is not empty; name a new folder", folder.display()));
    }
    let sources = Distribution::Fpc.root(job).ok_or_else(|| {
        let (package, option) = Distribution::Fpc.remedy();
        format!("cannot find Free Pascal's sources; run `apt-get install {package}` or give {option}=FOLDER")
    })?;
    StandIn::new(folder, &sources, job).write(wager, &sources, job).map_err(failure)
}

impl StandIn {
    fn new(folder: PathBuf, sources: &Path, job: &Job) -> StandIn {
        let facts = vec![
            ("%VERSION%", job.library().to_string()),
            ("%CPU%", job.target().fpc_cpu.into()),
            ("%OS%", job.target().fpc_os.to_lowercase()),
            ("%SOURCES%", sources.display().to_string()),
            ("%FOLDER%", folder.display().to_string()),
        ];
        StandIn { folder, facts }
    }

    fn write(mut self, wager: &Path, sources: &Path, job: &Job) -> io::Result<String> {
        self.write_compiler(wager, job)?;
        SETTINGS.iter().try_for_each(|(name, text)| self.write_once(name, text))?;
        self.write_packages(sources, job)?;
        let folder = self.folder.display();
        let mut message = format!("The compiler is {folder}/{COMPILER}");
        if let Some(lazarus) = Distribution::Lazarus.root(job) {
            message += &format!("\nStart Lazarus with --pcp={folder}/lazarus");
            // The IDE asks before it uses settings that are marked with another version.
            self.facts.push(("%LAZARUS_VERSION%", lazarus_version(&lazarus).unwrap_or_default()));
            self.facts.push(("%LAZARUS%", lazarus.display().to_string()));
            self.write_once(IDE_SETTINGS.0, IDE_SETTINGS.1)?;
        }
        Ok(message)
    }

    fn write_compiler(&self, wager: &Path, job: &Job) -> io::Result<()> {
        let quoted = |path: &Path| format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"));
        let mut line = format!("exec {} @{}", quoted(wager), quoted(&self.folder.join("fpc.cfg")));
        for distribution in [Distribution::Fpc, Distribution::Lazarus] {
            if let Some(root) = distribution.chosen_root(job).and(distribution.root(job)) {
                line += &format!(" {}={}", distribution.remedy().1, quoted(&root));
            }
        }
        fs::create_dir_all(&self.folder)?;
        let path = self.folder.join(COMPILER);
        fs::write(&path, format!("{SCRIPT_START}{line} \"$@\"\n"))?;
        fs::set_permissions(path, PermissionsExt::from_mode(0o755))
    }

    fn write_packages(&self, sources: &Path, job: &Job) -> io::Result<()> {
        let target = self.fill_in("%CPU%-%OS%", false);
        for (package, units) in library_units(sources, job) {
            let record = format!("Name={package}\n{PACKAGE_RECORD}");
            self.write_once(&format!("fpmkinst/{target}/{package}.fpm"), &record)?;
            let folder = format!("units/{target}/{package}");
            units
                .iter()
                .try_for_each(|unit| self.write_once(&format!("{folder}/{unit}.ppu"), ""))?;
        }
        Ok(())
    }

    fn write_once(&self, name: &str, text: &str) -> io::Result<()> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
        if path.exists() {
            Ok(())
        } else {
            fs::write(path, self.fill_in(text, name.ends_with(".xml")))
        }
    }

    fn fill_in(&self, text: &str, is_xml: bool) -> String {
        let escaped =
            |it: &str| it.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
        self.facts.iter().fold(text.into(), |text: String, (name, value)| {
            text.replace(name, &if is_xml { escaped(value) } else { value.clone() })
        })
    }
}

/// The names of the units in `rtl`, and in each folder of `packages`.
fn library_units(sources: &Path, job: &Job) -> BTreeMap<String, Vec<String>> {
    let mut units = BTreeMap::<String, Vec<String>>::new();
    let packages = Distribution::Fpc.packages(sources, job.target());
    for folder in packages.iter().flat_map(|package| &package.settings.unit_folders) {
        let mut parts = folder.strip_prefix(sources).into_iter().flatten();
        let Some(package) = parts.find(|part| *part != "packages") else { continue };
        for name in units_in(folder) {
            units.entry(package.to_string_lossy().into()).or_default().push(name);
        }
    }
    units
}

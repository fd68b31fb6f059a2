//! A project and the packages that it requires, directly or through one another.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::catalogue::Catalogue;
use super::document::{Element, Shelf};
use super::modes::PROJECT;
use crate::fault::Fault;

/// The index of the project, or of the package that the user named in its place.
pub const TOP: usize = 0;

/// A project or a package.
pub struct Member<'a> {
    pub name: &'a str,
    /// Absolute.
    pub folder: PathBuf,
    /// `ProjectOptions` or `Package`.
    pub body: Element<'a>,
    pub options: Element<'a>,
    requires: Vec<usize>,
    /// More than that of everything it requires. It is 0 until it is known.
    level: usize,
}

pub struct Graph<'a> {
    pub members: Vec<Member<'a>>,
    /// Whether packages that are only for the IDE's designer count.
    has_design_packages: bool,
}

type Version = [usize; 4];

impl<'a> Member<'a> {
    pub fn project(root: Element<'a>, options: Element<'a>) -> Self {
        Member::new(PROJECT, root.at("ProjectOptions"), options)
    }

    pub fn package(root: Element<'a>) -> Result<Self, Fault> {
        let body = root.at("Package");
        let name = body.value("Name").ok_or_else(|| body.fault("this package has no name"))?;
        let owner = if root.at("CompilerOptions").exists { root } else { body };
        Ok(Member::new(name, body, owner.at("CompilerOptions")))
    }

    fn new(name: &'a str, body: Element<'a>, options: Element<'a>) -> Self {
        let folder = Path::new(".").join(body.file().parent().unwrap_or(Path::new("")));
        let folder = folder.canonicalize().unwrap_or(folder);
        Member { name, folder, body, options, requires: Vec::new(), level: 0 }
    }

    pub fn is_project(&self) -> bool {
        self.name == PROJECT
    }

    fn provides(&self, name: &str) -> bool {
        let mut others = self.body.at("Provides").list("Item");
        others.any(|it| it.attribute("Value").is_some_and(|it| it.eq_ignore_ascii_case(name)))
    }

    /// What is wrong with this package's version for a requirement, if anything.
    fn misfit(&self, requirement: Element) -> Option<Fault> {
        let own = version(self.body.at("Version"));
        let bound = |name| Some(requirement.at(name)).filter(|it| it.truth("Valid") == Some(true));
        let too_old = bound("MinVersion").filter(|&it| own < version(it)).zip(Some("later"));
        let too_new = bound("MaxVersion").filter(|&it| own > version(it)).zip(Some("earlier"));
        let (bound, word) = too_old.or(too_new)?;
        let text = |version: Version| version.map(|it| it.to_string()).join(".");
        let (name, wanted, file) = (self.name, text(version(bound)), self.body.file().display());
        let found = text(own);
        Some(bound.fault(format!("`{name}` must be {wanted} or {word}, but {file} is {found}")))
    }
}

fn version(element: Element) -> Version {
    let number = |name| element.attribute(name)?.parse().ok();
    ["Major", "Minor", "Release", "Build"].map(|name| number(name).unwrap_or(0))
}

impl<'a> Graph<'a> {
    /// If it `spares` them, it does without the packages that cannot be found.
    pub fn load(
        top: Member<'a>,
        catalogue: &Catalogue,
        shelf: &'a Shelf,
        spares: bool,
    ) -> Result<Self, Fault> {
        let has_design_packages =
            !top.is_project() || top.body.is_on("General/Flags/UseDesignTimePackages");
        let mut graph = Graph { members: vec![top], has_design_packages };
        let (mut index, mut unmet) = (TOP, Vec::new());
        while let Some(member) = graph.members.get(index) {
            for (name, requirement) in requirements(member, catalogue) {
                match graph.meet(index, name, requirement, catalogue, shelf)? {
                    Some(required) => graph.members[index].requires.push(required),
                    None => unmet.push((index, name, requirement)),
                }
            }
            index += 1;
        }
        for (index, name, requirement) in unmet {
            let provider = graph.members.iter().position(|it| it.provides(name));
            if provider.is_none() && !spares {
                return Err(missing(name, requirement, catalogue));
            }
            graph.members[index].requires.extend(provider);
        }
        graph.measure(TOP);
        Ok(graph)
    }

    /// The package that a member's requirement means, which is loaded if it is new.
    fn meet(
        &mut self,
        index: usize,
        name: &str,
        requirement: Element,
        catalogue: &Catalogue,
        shelf: &'a Shelf,
    ) -> Result<Option<usize>, Fault> {
        if let Some(known) = self.named(name) {
            return self.members[known].misfit(requirement).map_or(Ok(Some(known)), Err);
        }
        let (folder, mut misfit) = (self.members[index].folder.clone(), None);
        for (path, must_fit) in catalogue.candidates(name, requirement, &folder) {
            let package = Member::package(shelf.open(&path)?)?;
            let Some(fault) = package.misfit(requirement).filter(|_| must_fit) else {
                self.members.push(package);
                return Ok(Some(self.members.len() - 1));
            };
            misfit.get_or_insert(fault);
        }
        misfit.map_or(Ok(None), Err)
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        let is_named = |member: &Member| {
            let stem = member.body.file().file_stem().filter(|_| !member.is_project());
            stem.is_some_and(|it| it.eq_ignore_ascii_case(name))
        };
        self.members.iter().position(is_named)
    }

    fn measure(&mut self, index: usize) -> usize {
        if self.members[index].level == 0 {
            self.members[index].level = 1;
            let below = self.members[index].requires.clone().into_iter();
            self.members[index].level += below.map(|it| self.measure(it)).max().unwrap_or(0);
        }
        self.members[index].level
    }

    /// All that a member requires. Each comes before those that it requires itself.
    pub fn required(&self, index: usize) -> Vec<usize> {
        let counts = |member: &Member| {
            self.has_design_packages
                || index != TOP
                || member.body.value("Type") != Some("DesignTime")
        };
        let (mut found, mut done) = (vec![index], 0);
        while let Some(&next) = found.get(done) {
            for &required in &self.members[next].requires {
                if !found.contains(&required) && counts(&self.members[required]) {
                    found.push(required);
                }
            }
            done += 1;
        }
        found.remove(0);
        let rank = |member: &Member| Reverse((member.level, member.name.to_lowercase()));
        found.sort_by_cached_key(|&it| rank(&self.members[it]));
        found
    }

    /// Every member, after those that it requires.
    pub fn in_build_order(&self) -> Vec<usize> {
        let mut all: Vec<_> = (0..self.members.len()).collect();
        all.sort_by_key(|&it| self.members[it].level);
        all
    }
}

/// An FPMake package is part of Free Pascal's library. So is all that most users want of `FCL`.
fn requirements<'a>(member: &Member<'a>, catalogue: &Catalogue) -> Vec<(&'a str, Element<'a>)> {
    let list = if member.is_project() { "RequiredPackages" } else { "RequiredPkgs" };
    let items = member.body.at(list).list("Item");
    let items = items.filter(|item| item.value("DependencyType") != Some("FPMake"));
    let named = items.filter_map(|item| Some((item.value("PackageName")?, item)));
    named.filter(|it| catalogue.has_lazarus() || !it.0.eq_ignore_ascii_case("FCL")).collect()
}

fn missing(name: &str, requirement: Element, catalogue: &Catalogue) -> Fault {
    let fault = requirement.at("PackageName").fault(format!("cannot find the package `{name}`"));
    let hint = format!("name the folder of {}.lpk with --packages", name.to_lowercase());
    fault.with_hint(match catalogue.has_lazarus() {
        true => hint,
        false => hint + "; if it is part of Lazarus, run `apt-get install lazarus-src`",
    })
}

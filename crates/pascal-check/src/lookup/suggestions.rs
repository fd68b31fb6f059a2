//! Reporting names that are not found, with the nearest miss.

use model::{Entry, Model, TypeId, UnitId, Visibility};
use pascal_syntax::ast::Ident;
use source::{Diagnostic, Remedy};

use super::{Lookup, searched_type};
use crate::context::Context;
use crate::environment::Frame;
use crate::reporting::Reporter;

impl Context<'_> {
    pub fn unknown_name(&mut self, name: Ident) {
        let subjects = self.env.frames().filter_map(|frame| match frame {
            Frame::Members(ty) => Some(*ty),
            Frame::With(subject) => Some(searched_type(self.model, subject)),
            _ => None,
        });
        let subjects: Vec<TypeId> = subjects.collect();
        let is_unknown =
            |&ty: &TypeId| self.model.is_unknown(ty) || self.lookup().has_unknown_ancestor(ty);
        if self.reporter.pass.is_muted()
            && self.reporter.pass.is_prototype()
            && !subjects.iter().any(is_unknown)
        {
            return self.for_certain(|cx| cx.unknown_name(name));
        }
        if name.is_missing() || subjects.iter().any(is_unknown) || self.reporter.pass.is_muted() {
            self.reporter.error_count += 1;
            return;
        }
        if subjects.iter().any(|&ty| report_hidden(self.model, &mut self.reporter, ty, name)) {
            return;
        }
        let mut entries: Vec<Entry> =
            subjects.iter().flat_map(|&ty| all_members(self.lookup(), ty)).collect();
        entries.extend(self.env.routines().flat_map(|routine| routine.scope.entries()));
        entries.extend(self.env.module.scope.entries());
        for &unit in self.env.module.imports.units().iter().rev() {
            let exported = self.model[unit].scope.entries().into_iter();
            entries.extend(exported.filter(|entry| entry.visibility == Visibility::Public));
        }
        let message = format!("unknown identifier `{}`", self.model.text(name.spelling));
        let error = with_suggestion(self.model, name, message, &entries);
        self.report_unknown(error.with_remedy(Remedy::Import));
    }

    pub fn unknown_member(&mut self, ty: TypeId, name: Ident) {
        if self.reporter.pass.is_muted()
            && self.reporter.pass.is_prototype()
            && self.model.structure(ty).is_some()
            && !self.lookup().has_unknown_ancestor(ty)
            && !self.lookup().may_inherit_anything()
        {
            return self.for_certain(|cx| cx.unknown_member(ty, name));
        }
        self.reporter.pass.set_dependent(true);
        if name.is_missing()
            || ty == TypeId::ERROR
            || self.reporter.pass.is_muted()
            || self.lookup().has_unknown_ancestor(ty)
        {
            self.reporter.error_count += 1;
        } else if !report_hidden(self.model, &mut self.reporter, ty, name) {
            let spelling = self.model.text(name.spelling);
            let message = format!("{} has no member `{spelling}`", self.model.quoted(ty));
            if let Some(hint) = hidden_helper_hint(self.lookup(), ty, name) {
                return self.reporter.report(Diagnostic::error(name.span, message).with_hint(hint));
            }
            let members = all_members(self.lookup(), ty);
            let error =
                with_suggestion(self.model, name, message, &members).with_remedy(Remedy::Import);
            // Only a helper can give members to a type that has none.
            match self.model.structure(ty) {
                Some(_) => self.reporter.report(error),
                None => self.report_unknown(error),
            }
        }
    }

    /// For a name that is looked for in one unit only.
    pub fn unknown_in(&mut self, unit: UnitId, name: Ident) {
        let (model, entries) = (self.model, self.lookup().scope_of(unit).entries());
        let (place, spelling) = (model.text(model[unit].name), model.text(name.spelling));
        let message = format!("the unit `{place}` does not declare `{spelling}`");
        match name.is_missing() {
            true => self.reporter.error_count += 1,
            false => self.reporter.report(with_suggestion(model, name, message, &entries)),
        }
    }

    /// For what a missing unit may declare.
    fn report_unknown(&mut self, mut error: Diagnostic) {
        if self.env.module.has_gap {
            self.reporter.error_count += 1;
            error.message += ", unless a missing unit declares it";
            error = error.into_hint();
        }
        self.reporter.report(error);
    }
}

fn all_members(lookup: Lookup, ty: TypeId) -> Vec<Entry> {
    let helpers =
        lookup.helpers_for(ty).into_iter().flat_map(|helper| lookup.model.lineage(helper));
    lookup.model.lineage(ty).chain(helpers).flat_map(|each| each.members.entries()).collect()
}

/// Reports a member that exists but is not visible, if there is one.
fn report_hidden(model: &Model, reporter: &mut Reporter, ty: TypeId, name: Ident) -> bool {
    let mut lineage = model.lineage(ty);
    let hidden = lineage.find_map(|each| Some((each.ty, each.members.first(name.name)?)));
    let Some((owner, entry)) = hidden else { return false };
    let visibility = match entry.visibility {
        Visibility::StrictPrivate => "strict private",
        Visibility::Private => "private",
        Visibility::StrictProtected => "strict protected",
        Visibility::Protected => "protected",
        Visibility::Public | Visibility::Published => return false,
    };
    let spelling = model.text(entry.spelling);
    let message = format!("`{spelling}` is a {visibility} member of {}", model.quoted(owner));
    reporter.report(Diagnostic::error(name.span, message).with_label(entry.span, "declared here"));
    true
}

fn with_suggestion(model: &Model, name: Ident, message: String, entries: &[Entry]) -> Diagnostic {
    let wanted = model.text(name.name);
    let limit = wanted.len().div_ceil(3).min(wanted.len().saturating_sub(1));
    // Each letter that only one of two names has takes an edit, and most names fail that quick test.
    let letters = |text: &str| text.bytes().fold(0u64, |set, byte| set | 1 << (byte % 64));
    let own = letters(wanted);
    let near = entries.iter().filter_map(|entry| {
        let text = model.text(model.names.fold(entry.spelling));
        let other = letters(text);
        let least = (own & !other).count_ones().max((other & !own).count_ones()) as usize;
        (least.max(text.len().abs_diff(wanted.len())) <= limit)
            .then(|| (strsim::osa_distance(wanted, text), entry.spelling))
    });
    let nearest = near.filter(|near| (1..=limit).contains(&near.0)).min_by_key(|near| near.0);
    let error = Diagnostic::error(name.span, message);
    nearest.into_iter().fold(error, |error, near| error.with_spelling(model.text(near.1)))
}

/// The member may be that of a helper which a later one hides.
fn hidden_helper_hint(lookup: Lookup, ty: TypeId, name: Ident) -> Option<String> {
    let model = lookup.model;
    let declares =
        |&helper: &TypeId| model.lineage(helper).any(|it| it.members.first(name.name).is_some());
    std::iter::successors(Some(ty), |&it| model.parent(it)).find_map(|extended| {
        let (used, all) = (lookup.helpers_for(extended), lookup.helpers_in_scope(extended));
        let hidden = model.quoted(all[used.len()..].iter().copied().find(declares)?);
        let nearest = model.quoted(used[0]);
        Some(format!(
            "{hidden} has it, but {nearest} hides that helper; add `{{$modeswitch multihelpers}}`"
        ))
    })
}

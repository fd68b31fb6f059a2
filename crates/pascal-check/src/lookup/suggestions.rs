//! Reporting names that are not found, with the nearest miss.

use model::{Entry, Scope, TypeId, Visibility};
use pascal_syntax::ast::Ident;
use source::Diagnostic;

use crate::context::Context;
use crate::environment::Frame;

impl Context<'_> {
    pub fn unknown_name(&mut self, name: Ident) {
        let subjects = self.env.frames().filter_map(|frame| match frame {
            Frame::Members(ty) => Some(*ty),
            Frame::With(subject) => Some(self.searched_type(subject)),
            _ => None,
        });
        let subjects: Vec<TypeId> = subjects.collect();
        let is_unknown = |&ty: &TypeId| self.is_unknown(ty) || self.has_unknown_ancestor(ty);
        if self.is_muted && self.declaring.is_prototype && !subjects.iter().any(is_unknown) {
            return self.for_certain(|cx| cx.unknown_name(name));
        }
        if name.is_missing() || subjects.iter().any(is_unknown) || self.is_muted {
            self.error_count += 1;
            return;
        }
        if subjects.iter().any(|&ty| self.report_hidden(ty, name)) {
            return;
        }
        let mut entries: Vec<Entry> =
            subjects.iter().flat_map(|&ty| self.all_members(ty)).collect();
        entries.extend(self.env.routines().flat_map(|routine| routine.scope.entries()));
        entries.extend(self.env.module.scope.entries());
        for &unit in self.env.module.imports.units().iter().rev() {
            let exported = self.model[unit].scope.entries().into_iter();
            entries.extend(exported.filter(|entry| entry.visibility == Visibility::Public));
        }
        let message = format!("unknown identifier `{}`", self.model.text(name.spelling));
        self.report_with_suggestion(name, message, &entries);
    }

    pub fn unknown_member(&mut self, ty: TypeId, name: Ident) {
        if self.is_muted
            && self.declaring.is_prototype
            && self.model.structure(ty).is_some()
            && !self.has_unknown_ancestor(ty)
            && !self.may_inherit_anything()
        {
            return self.for_certain(|cx| cx.unknown_member(ty, name));
        }
        self.declaring.is_dependent |= self.declaring.is_prototype;
        if name.is_missing()
            || ty == TypeId::ERROR
            || self.is_muted
            || self.has_unknown_ancestor(ty)
        {
            self.error_count += 1;
        } else if !self.report_hidden(ty, name) {
            let spelling = self.model.text(name.spelling);
            let message = format!("{} has no member `{spelling}`", self.describe(ty));
            self.report_with_suggestion(name, message, &self.all_members(ty));
        }
    }

    /// For a name that is looked for in one scope only, which `place` describes.
    pub fn unknown_in(&mut self, scope: &Scope, place: &str, name: Ident) {
        let message = format!("{place} does not declare `{}`", self.model.text(name.spelling));
        self.report_with_suggestion(name, message, &scope.entries());
    }

    fn all_members(&self, ty: TypeId) -> Vec<Entry> {
        let helpers = self.helper_for(ty).into_iter().flat_map(|helper| self.model.lineage(helper));
        self.model.lineage(ty).chain(helpers).flat_map(|each| each.members.entries()).collect()
    }

    /// Reports a member that exists but is not visible, if there is one.
    fn report_hidden(&mut self, ty: TypeId, name: Ident) -> bool {
        let mut lineage = self.model.lineage(ty);
        let hidden = lineage.find_map(|each| Some((each.ty, each.members.first(name.name)?)));
        let Some((owner, entry)) = hidden else { return false };
        let visibility = match entry.visibility {
            Visibility::StrictPrivate => "strict private",
            Visibility::Private => "private",
            Visibility::StrictProtected => "strict protected",
            Visibility::Protected => "protected",
            Visibility::Public | Visibility::Published => return false,
        };
        let spelling = self.model.text(entry.spelling);
        let message = format!("`{spelling}` is a {visibility} member of {}", self.describe(owner));
        self.report(Diagnostic::error(name.span, message).with_label(entry.span, "declared here"));
        true
    }

    fn report_with_suggestion(&mut self, name: Ident, message: String, entries: &[Entry]) {
        let wanted = self.model.text(name.name);
        let distance = |entry: &Entry| {
            strsim::osa_distance(wanted, self.model.text(self.model.names.fold(entry.spelling)))
        };
        let limit = wanted.len().div_ceil(3).min(wanted.len().saturating_sub(1));
        let near = entries.iter().map(|entry| (distance(entry), entry.spelling));
        let nearest = near.filter(|near| (1..=limit).contains(&near.0)).min_by_key(|near| near.0);
        let error = Diagnostic::error(name.span, message);
        self.report(match nearest {
            Some((_, spelling)) => {
                error.with_hint(format!("did you mean `{}`?", self.model.text(spelling)))
            }
            None => error,
        });
    }
}

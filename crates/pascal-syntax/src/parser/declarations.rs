//! Declaration sections: labels, constants, types and exports.
//!
//! A `{$if}` right after a declaration's `;` must see that declaration, though directives that
//! belong to it may still follow. So the `;` is accepted with the declaration on the open stack.

use std::sync::Arc;

use source::Name;

use super::Grammar;
use super::routines::Place;
use crate::ast::*;
use crate::token::Kind;
use crate::{ModeSwitches, OpenScope};

/// Whether a token starts a section or a routine, and so ends whatever went wrong before it.
pub(super) fn starts_declaration(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Label | Const | ResourceString | Type | Var | ThreadVar | Exports | Property)
        || matches!(kind, Procedure | Function | Constructor | Destructor | Operator)
}

fn can_be_generic(ty: &TypeExpr) -> bool {
    use TypeKind::*;
    matches!(ty.kind, Structure(_) | Forward(_) | Array { .. } | Procedural(_) | Error)
}

fn ends_declarations(kind: Kind, section: Section) -> bool {
    use Kind::*;
    matches!(kind, End | EndOfFile | Implementation | Initialization | Finalization)
        || section == crate::ast::Section::Implementation && matches!(kind, Begin | Asm)
}

impl Grammar<'_, '_> {
    /// The declarations of a module's section, or those local to a routine.
    pub(super) fn declarations(&mut self, section: Section) {
        loop {
            while self.skip_stray_end() {}
            self.read_attributes();
            if ends_declarations(self.token.kind, section) || self.at_stray_method() {
                return self.refuse_attributes();
            }
            let keyword = self.token.kind;
            self.check_section(keyword, section);
            match keyword {
                Kind::Label => self.label_section(),
                Kind::Const | Kind::ResourceString => self.constant_section(Self::at_declared_name),
                Kind::Type => self.type_section(Self::at_declared_name),
                Kind::Var => self.variable_section(VarKind::Plain),
                Kind::ThreadVar => self.variable_section(VarKind::Thread),
                Kind::Exports => self.exports_section(),
                Kind::Property => self.property_section(),
                _ if self.at_routine() => self.routine(Place::Section(section)),
                _ => self.stray_declaration(section),
            }
        }
    }

    fn check_section(&mut self, keyword: Kind, section: Section) {
        let place = match keyword {
            Kind::Label | Kind::Exports if section == Section::Interface => "in a unit's interface",
            Kind::ThreadVar | Kind::ResourceString | Kind::Property | Kind::Exports
                if self.is_in_routine() =>
            {
                "in a routine"
            }
            Kind::Property if self.scanner.settings.mode.is_delphi() => {
                "outside a type in this mode"
            }
            _ => return,
        };
        self.refuse(self.token.span, format!("{} is not allowed {place}", keyword.describe()));
    }

    fn stray_declaration(&mut self, section: Section) {
        self.attributes.clear();
        self.expected(match section {
            Section::Interface => "a declaration or `implementation`",
            Section::Implementation => "a declaration or `begin`",
        });
        self.skip_until(|kind| {
            starts_declaration(kind) || kind != Kind::End && ends_declarations(kind, section)
        });
    }

    /// Hands a declaration to the routine or structure that is open, or else to the host.
    pub(super) fn declare(&mut self, declaration: Declaration) {
        match self.open.last_mut() {
            Some(OpenScope::Routine { locals, .. }) => locals.push(declaration),
            Some(OpenScope::Members(_)) => self.add_member(match declaration {
                Declaration::Const(constant) => MemberKind::Const(constant),
                Declaration::Type(ty) => MemberKind::Type(ty),
                Declaration::Var(field) => MemberKind::Field(field),
                Declaration::Routine(method) => MemberKind::Method(method),
                Declaration::Property(property) => MemberKind::Property(property),
                _ => MemberKind::EndOfTypes,
            }),
            _ => self.host.declaration(declaration, &self.scanner.settings),
        }
    }

    /// Runs a rule while conditionals can see a declaration that is not complete.
    pub(super) fn seeing(&mut self, it: Declaration, rule: impl FnOnce(&mut Self)) -> Declaration {
        self.open.push(OpenScope::Unfinished(it));
        rule(self);
        match self.open.pop() {
            Some(OpenScope::Unfinished(declaration)) => declaration,
            _ => unreachable!("every rule closes the scopes that it opens"),
        }
    }

    /// The `;` after a declaration. The last member of a structure needs none.
    pub(super) fn end_declaration(&mut self) {
        let is_member = || self.open.iter().any(|scope| matches!(scope, OpenScope::Members(_)));
        if matches!(self.token.kind, Kind::End | Kind::CloseParen) && is_member()
            || self.expect(Kind::Semicolon)
        {
            return;
        }
        let is_boundary =
            |kind| starts_declaration(kind) || ends_declarations(kind, Section::Implementation);
        let starts_next =
            self.at(Kind::Identifier) && self.next_is(&[Kind::Colon, Kind::Comma, Kind::Equal]);
        if !starts_next && !is_boundary(self.token.kind) {
            self.skip_until(|kind| kind == Kind::Semicolon || is_boundary(kind));
            self.eat(Kind::Semicolon);
        }
    }

    /// Whether the section goes on. `generic` may instead start a routine.
    pub(super) fn at_declared_name(&mut self) -> bool {
        self.read_attributes();
        self.at(Kind::Identifier) && !self.at_routine()
    }

    /// `label Done, 10;`
    fn label_section(&mut self) {
        self.refuse_attributes();
        self.require_goto();
        self.bump();
        let labels = self.list(Kind::Comma, Self::label);
        self.declare(Declaration::Labels(labels));
        self.end_declaration();
    }

    pub(super) fn label(&mut self) -> Ident {
        if !self.at(Kind::Decimal) {
            return self.ident();
        }
        // Only standard Pascal takes a label for its value, so that `01` is `1`.
        let span = self.token.span;
        let digits =
            self.scanner.sources.bytes(span.file).get(span.start as usize..span.end as usize);
        let digits =
            digits.filter(|it| it.starts_with(b"0") && !self.scanner.settings.mode.is_iso_like());
        let name =
            digits.map_or(self.token.value.to_string(), |it| String::from_utf8_lossy(it).into());
        let label = self.make_ident(&name, span);
        self.bump();
        label
    }

    pub(super) fn constant_section(&mut self, goes_on: fn(&mut Self) -> bool) {
        let is_resource_string = self.at(Kind::ResourceString);
        self.section(goes_on, |parser| parser.constant(is_resource_string));
    }

    /// A keyword and its declarations. Only in a structure may there be none.
    fn section(&mut self, goes_on: fn(&mut Self) -> bool, declaration: impl Fn(&mut Self)) {
        self.bump();
        if !matches!(self.open.last(), Some(OpenScope::Members(_))) {
            declaration(self);
        }
        while goes_on(self) {
            declaration(self);
        }
    }

    /// `A = 1;` or `A: T = (1, 2); public name 'a';`
    fn constant(&mut self, is_resource_string: bool) {
        let attributes = self.take_attributes();
        let name = self.ident();
        let has_type = !is_resource_string && self.eat(Kind::Colon);
        let mut ty = has_type.then(|| self.any_type());
        let mut hints = Hints::default();
        if let Some(procedural) = ty.as_mut().and_then(super::types::procedural_part)
            && self.eat(Kind::Semicolon)
        {
            self.type_directives(&mut procedural.directives, Kind::Semicolon);
        }
        self.expect(Kind::Equal);
        let value = if ty.is_some() { self.initializer() } else { self.whole_expression() };
        self.hints(&mut hints);
        let (span, switches) = (self.span_from(name.span), self.previous_switches);
        let linkage = Linkage::default();
        let constant = ConstDecl {
            attributes,
            name,
            ty,
            value,
            is_resource_string,
            linkage,
            hints,
            span,
            switches,
        };
        let mut declaration =
            self.seeing(Declaration::Const(Box::new(constant)), Self::end_declaration);
        if let Declaration::Const(constant) = &mut declaration
            && constant.ty.is_some()
            && !self.is_in_structure()
        {
            self.variable_directives(&mut constant.linkage);
        }
        self.declare(declaration);
    }

    /// A structure's `type` section goes on after a method.
    pub(super) fn late_type(&mut self) {
        self.type_declaration();
        self.declare(Declaration::EndOfTypes);
    }

    pub(super) fn type_section(&mut self, goes_on: fn(&mut Self) -> bool) {
        self.section(goes_on, Self::type_declaration);
        self.declare(Declaration::EndOfTypes);
    }

    /// `T = ...;`, `generic T<A> = ...;` or Delphi's `T<A> = ...;`
    fn type_declaration(&mut self) {
        let attributes = self.take_attributes();
        self.check_generic_keyword();
        let is_marked_generic = self.eat_prefix(Kind::Generic);
        let (name, switches) = (self.ident(), self.previous_switches);
        let type_parameters = self.declared_type_parameters(is_marked_generic);
        self.expect(Kind::Equal);
        let ty = self.declared_type();
        if !type_parameters.is_empty() && !can_be_generic(&ty) {
            self.refuse(
                name.span,
                "only a record, object, class, interface, array or procedural type can be generic",
            );
        }
        let mut hints = Hints::default();
        self.hints(&mut hints);
        let span = self.span_from(name.span);
        let declared =
            Arc::new(TypeDecl { attributes, name, type_parameters, ty, hints, span, switches });
        let mut declaration = self.seeing(Declaration::Type(declared), Self::end_declaration);
        if let Declaration::Type(declared) = &mut declaration
            && self.at_type_directive(Kind::Equal)
            && let TypeDecl { ty, hints, .. } = Arc::make_mut(declared)
            && let Some(procedural) = super::types::procedural_part(ty)
        {
            procedural.directives.hints = *hints;
            self.type_directives(&mut procedural.directives, Kind::Equal);
            *hints = procedural.directives.hints;
        }
        // A pointer type may say how far it reaches, which only matters with 16-bit segments.
        if matches!(self.token.word, Kind::Far | Kind::Near) && self.next_is(&[Kind::Semicolon]) {
            self.bump();
            self.bump();
        }
        self.declare(declaration);
    }

    /// Outside a structure, one `property` may start several.
    fn property_section(&mut self) {
        self.bump();
        loop {
            let property = self.property(false);
            self.declare(Declaration::Property(property));
            if !self.at_declared_name() {
                break;
            }
        }
    }

    /// `exports Run name 'run', Stop index 2;`
    fn exports_section(&mut self) {
        self.refuse_attributes();
        self.bump();
        let exports = self.list(Kind::Comma, |this| {
            let target = this.type_path();
            let index = this.after(Kind::Index, Self::whole_expression);
            let name = this.after(Kind::Name, Self::whole_expression);
            this.eat_word(Kind::Resident);
            Export { target, index, name }
        });
        self.declare(Declaration::Exports(exports));
        self.end_declaration();
    }

    pub(super) fn at_hint(&self) -> bool {
        use Kind::*;
        matches!(self.token.word, Deprecated | Platform | Library | Experimental | Unimplemented)
            && self.has(ModeSwitches::HINTDIRECTIVE)
    }

    /// `platform deprecated 'use Other'`
    pub(super) fn hints(&mut self, hints: &mut Hints) {
        while self.at_hint() {
            let word = self.token.word;
            let was_given = match word {
                Kind::Platform => std::mem::replace(&mut hints.platform, true),
                Kind::Library => std::mem::replace(&mut hints.library, true),
                Kind::Experimental => std::mem::replace(&mut hints.experimental, true),
                Kind::Unimplemented => std::mem::replace(&mut hints.unimplemented, true),
                _ => hints.deprecated.replace(Name::EMPTY).is_some(),
            };
            if was_given {
                self.refuse(self.token.span, format!("{} is given twice", word.describe()));
            }
            self.bump();
            if word == Kind::Deprecated && self.at(Kind::Text) {
                hints.deprecated = Some(self.scanner.names.intern(&self.string_text()));
            }
        }
    }
}

//! Variables and fields, and the directives that tie a declaration to the linker.

use super::Grammar;
use super::types::procedural_part;
use crate::Mode;
use crate::ast::*;
use crate::token::Kind;

impl Grammar<'_, '_> {
    pub(super) fn variable_section(&mut self, kind: VarKind) {
        self.bump();
        loop {
            self.variable(kind);
            if !self.at_declared_name() {
                break;
            }
        }
    }

    /// `A, B: T;`, `A: T = 1;`, `A: T absolute B;` or `A: T; cvar; external;`
    fn variable(&mut self, kind: VarKind) {
        let mut variable = self.names_and_type(kind);
        variable.absolute = self.after(Kind::Absolute, Self::whole_expression).map(Box::new);
        self.hints(&mut variable.hints);
        if self.at(Kind::Equal) && self.scanner.settings.mode == Mode::Tp {
            self.refuse(self.token.span, "in this mode, only a typed constant has a first value");
        }
        variable.initial = self.after(Kind::Equal, Self::initializer).map(Box::new);
        self.hints(&mut variable.hints);
        while self.at_variable_directive() {
            self.variable_directive(&mut variable.linkage);
        }
        let mut declaration = self.seeing(Declaration::Var(variable), Self::end_declaration);
        if let Declaration::Var(variable) = &mut declaration {
            self.late_type_directives(variable);
            self.variable_directives(&mut variable.linkage);
            self.check_linkage(variable);
        }
        self.declare(declaration);
    }

    fn check_linkage(&mut self, variable: &VarDecl) {
        let Linkage { external, is_public, is_cvar, section, .. } = &variable.linkage;
        let is_linked = external.is_some() || *is_public || *is_cvar;
        let complaint = if (is_linked || section.is_some()) && self.is_in_routine() {
            "a local variable cannot be known to the linker"
        } else if variable.names.len() > 1 && (external.is_some() || *is_cvar) {
            "only one variable at a time can be given a link name"
        } else if external.is_some() && section.is_some() {
            "an external variable cannot be put in a section"
        } else {
            return;
        };
        self.refuse(variable.span, complaint);
    }

    /// `A, B: T;` or `A: T; static;`
    pub(super) fn field(&mut self, kind: VarKind) {
        let mut field = self.names_and_type(kind);
        self.hints(&mut field.hints);
        let mut declaration = self.seeing(Declaration::Var(field), Self::end_declaration);
        if let Declaration::Var(field) = &mut declaration {
            self.late_type_directives(field);
            if self.at_word(Kind::Static) && !self.at_variable_name() {
                self.bump();
                self.end_declaration();
                field.kind = if kind == VarKind::Plain { VarKind::Class } else { kind };
            }
        }
        self.declare(declaration);
    }

    fn names_and_type(&mut self, kind: VarKind) -> Box<VarDecl> {
        let attributes = self.take_attributes();
        let (start, switches) = (self.token.span, self.token.switches);
        let names = self.list(Kind::Comma, Self::ident);
        self.expect(Kind::Colon);
        let ty = self.any_type();
        let (linkage, hints, span) = (Linkage::default(), Hints::default(), self.span_from(start));
        Box::new(VarDecl {
            attributes,
            kind,
            names,
            ty,
            initial: None,
            absolute: None,
            linkage,
            hints,
            span,
            switches,
        })
    }

    /// The rest of `P: procedure; cdecl = nil;`
    fn late_type_directives(&mut self, variable: &mut VarDecl) {
        let Some(procedural) = procedural_part(&mut variable.ty) else { return };
        self.type_directives(&mut procedural.directives, Kind::Colon);
        if !self.is_in_structure() && self.eat(Kind::Equal) {
            variable.initial = Some(Box::new(self.initializer()));
            self.hints(&mut variable.hints);
            self.end_declaration();
        }
    }

    fn at_variable_directive(&mut self) -> bool {
        use Kind::*;
        matches!(self.token.word, CVar | External | WeakExternal | Public | Export | Section)
            && !self.next_is(&[Colon, Comma, Equal])
    }

    /// `cvar; external 'c';`
    pub(super) fn variable_directives(&mut self, linkage: &mut Linkage) {
        while self.at_variable_directive() {
            self.variable_directive(linkage);
            if !self.at_variable_directive() {
                self.end_declaration();
            }
        }
    }

    fn variable_directive(&mut self, linkage: &mut Linkage) {
        if self.eat_word(Kind::CVar) {
            linkage.is_cvar = true;
        } else {
            self.linkage_directive(linkage);
        }
    }

    /// `external 'library' name 'x'`, `public name 'x'`, `alias: 'x'` or `section '.data'`
    pub(super) fn linkage_directive(&mut self, linkage: &mut Linkage) {
        let word = self.token.word;
        self.bump();
        match word {
            Kind::External | Kind::WeakExternal => {
                linkage.external = Some(Box::new(self.external(word == Kind::WeakExternal)));
            }
            Kind::Section => linkage.section = Some(Box::new(self.whole_expression())),
            Kind::Alias | Kind::AsmName => {
                self.eat(Kind::Colon);
                linkage.aliases.push(self.whole_expression());
            }
            _ => {
                linkage.is_public = true;
                linkage.aliases.extend(self.after(Kind::Name, Self::whole_expression));
            }
        }
    }

    fn external(&mut self, is_weak: bool) -> External {
        let mut external = External { is_weak, ..External::default() };
        if self.at_expression() && !self.at_word(Kind::Name) {
            external.library = Some(self.whole_expression());
        }
        loop {
            if self.eat_word(Kind::Name) {
                external.name = Some(self.whole_expression());
            } else if self.eat_word(Kind::Index) {
                external.index = Some(self.whole_expression());
            } else if self.eat_word(Kind::Delayed) {
                external.is_delayed = true;
            } else {
                return external;
            }
        }
    }
}

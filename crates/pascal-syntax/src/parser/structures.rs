//! Records, objects, classes, interfaces and helpers, and their members.

use source::Span;

use super::Grammar;
use super::routines::Place;
use crate::ast::*;
use crate::token::Kind;
use crate::{ModeSwitches, OpenScope};

impl Grammar<'_, '_> {
    pub(super) fn at_helper(&mut self) -> bool {
        self.at_word(Kind::Helper) && self.next_is(&[Kind::For, Kind::OpenParen])
    }

    /// What follows the keyword: `sealed (TParent, IOne) ... end` or `helper for T ... end`.
    pub(super) fn structure(&mut self, kind: StructureKind, packing: Packing) -> TypeKind {
        use StructureKind::*;
        if matches!(kind, Class | Interface | DispInterface) && self.at(Kind::Semicolon) {
            return TypeKind::Forward(kind);
        }
        let mut structure = self.structure_heading(kind, packing);
        // `class(TParent);` is complete.
        if !(matches!(structure.kind, Class | Interface) && self.at(Kind::Semicolon)) {
            let kind = structure.kind;
            structure.members = self.members_of(|this| this.members(kind));
            self.expect(Kind::End);
            structure.body = self.span_from(structure.body);
            structure.end_switches = self.token.switches;
            if kind == Record {
                structure.alignment = self.after(Kind::Align, Self::alignment);
            }
        }
        TypeKind::Structure(Box::new(structure))
    }

    /// It stops before `=`, which starts an initial value.
    fn alignment(&mut self) -> Expr {
        self.operators = 0;
        self.binary(super::expressions::Precedence::Additive)
    }

    fn structure_heading(&mut self, kind: StructureKind, packing: Packing) -> Structure {
        let kind = self.helper_kind(kind).unwrap_or(kind);
        let (mut is_abstract, mut is_sealed) = (false, false);
        while matches!(self.token.word, Kind::Abstract | Kind::Sealed)
            && matches!(kind, StructureKind::Class | StructureKind::Object)
            && !self.at_variable_name()
        {
            is_abstract |= self.at_word(Kind::Abstract);
            is_sealed |= self.at_word(Kind::Sealed);
            self.bump();
        }
        let mut ancestors = Vec::new();
        if kind != StructureKind::Record && self.eat(Kind::OpenParen) {
            ancestors = self.list(Kind::Comma, Self::type_name);
            self.close(Kind::CloseParen);
        }
        let helped = is_helper(kind).then(|| {
            self.expect(Kind::For);
            self.type_name()
        });
        let guid = (is_interface(kind) && self.at_guid()).then(|| {
            self.bump();
            let guid = self.whole_expression();
            self.close(Kind::CloseBracket);
            guid
        });
        Structure {
            kind,
            packing,
            is_abstract,
            is_sealed,
            ancestors,
            helped,
            guid,
            body: Span { start: self.previous_span.end, ..self.previous_span },
            members: Vec::new(),
            end_switches: self.token.switches,
            alignment: None,
        }
    }

    /// Accepts `helper`, and tells which kind it makes of the keyword before it.
    fn helper_kind(&mut self, keyword: StructureKind) -> Option<StructureKind> {
        let (kind, switch, what) = match keyword {
            StructureKind::Class => (StructureKind::ClassHelper, ModeSwitches::CLASS, "helpers"),
            StructureKind::Record => {
                (StructureKind::RecordHelper, ModeSwitches::ADVANCEDRECORDS, "record helpers")
            }
            StructureKind::TypeHelper => (keyword, ModeSwitches::TYPEHELPERS, "type helpers"),
            _ => return None,
        };
        self.at_helper().then(|| {
            self.require(switch, what);
            self.bump();
            kind
        })
    }

    /// Collects the members that a rule declares.
    fn members_of(&mut self, rule: impl FnOnce(&mut Self)) -> Vec<Member> {
        let outer_visibility = std::mem::replace(&mut self.visibility, Visibility::Default);
        self.open.push(OpenScope::Members(Vec::new()));
        rule(self);
        self.visibility = outer_visibility;
        match self.open.pop() {
            Some(OpenScope::Members(members)) => members,
            _ => unreachable!("every rule closes the scopes that it opens"),
        }
    }

    pub(super) fn is_in_structure(&self) -> bool {
        let mut scopes = self.open.iter().rev();
        let innermost = scopes.find(|scope| !matches!(scope, OpenScope::Unfinished(_)));
        matches!(innermost, Some(OpenScope::Members(_)))
    }

    pub(super) fn add_member(&mut self, kind: MemberKind) {
        if let Some(OpenScope::Members(members)) = self.open.last_mut() {
            members.push(Member { visibility: self.visibility, kind });
        }
    }

    fn members(&mut self, owner: StructureKind) {
        // What a field that comes next would be. After a method or property, none may come.
        let (mut field_kind, mut has_section) = (Some(VarKind::Plain), false);
        while self.at_member() {
            has_section |= matches!(self.token.kind, Kind::Type | Kind::Const);
            if self.at_member_name() && self.next_is(&[Kind::Equal]) {
                // Otherwise the structure lacks its `end`.
                if field_kind.is_some() || !has_section {
                    return;
                }
                self.late_type();
            } else if self.at_member_name() {
                if field_kind.is_none() {
                    let message =
                        "a field cannot follow a method or property; write `var` before it";
                    self.refuse(self.token.span, message);
                }
                self.field(*field_kind.get_or_insert(VarKind::Plain));
            } else if owner == StructureKind::Record && self.at(Kind::Case) {
                return self.variant_part();
            } else {
                field_kind = self.member_other_than_field(owner);
            }
        }
    }

    fn at_member(&mut self) -> bool {
        use Kind::*;
        self.read_attributes();
        let is_over = matches!(self.token.kind, End | EndOfFile | Implementation | Begin);
        if is_over || self.at(Case) || self.at_visibility() || self.at_method_resolution() {
            self.refuse_attributes();
        }
        !is_over
    }

    /// Gives the kind of the fields that may follow.
    fn member_other_than_field(&mut self, owner: StructureKind) -> Option<VarKind> {
        let is_class = self.at_word(Kind::Class);
        let keyword = if is_class { self.peek(1).kind } else { self.token.kind };
        let is_known =
            super::declarations::starts_declaration(keyword) || self.at(Kind::Identifier);
        if owner == StructureKind::Record && is_known {
            self.require(
                ModeSwitches::ADVANCEDRECORDS,
                "sections, methods and properties in records",
            );
        }
        if is_interface(owner)
            && matches!(keyword, Kind::Const | Kind::Type | Kind::Var | Kind::ThreadVar)
        {
            self.refuse(self.token.span, "an interface has only methods and properties");
        }
        match keyword {
            Kind::Const if !is_class => self.constant_section(Self::at_member_name),
            Kind::Type if !is_class => self.type_section(Self::at_member_name),
            Kind::Var | Kind::ThreadVar => return Some(self.field_section(is_class, keyword)),
            Kind::Property => {
                self.eat_word(Kind::Class);
                self.bump();
                let property = self.property(is_class);
                self.add_member(MemberKind::Property(property));
                return None;
            }
            _ if self.at_visibility() => self.visibility_section(owner),
            _ if self.at_method_resolution() => {
                self.method_resolution();
                return None;
            }
            _ if self.at_routine() => {
                self.routine(Place::Structure);
                return None;
            }
            _ => {
                self.attributes.clear();
                self.expected("a field, method, property or `end`");
                self.skip_until(|kind| matches!(kind, Kind::Semicolon | Kind::End));
                self.eat(Kind::Semicolon);
            }
        }
        Some(VarKind::Plain)
    }

    /// `var`, `class var` or `class threadvar`
    fn field_section(&mut self, is_class: bool, keyword: Kind) -> VarKind {
        if keyword == Kind::ThreadVar && !is_class {
            self.refuse(self.token.span, "a thread variable here must be a `class threadvar`");
        }
        self.eat_word(Kind::Class);
        self.bump();
        match keyword {
            Kind::ThreadVar => VarKind::Thread,
            _ if is_class => VarKind::Class,
            _ => VarKind::Plain,
        }
    }

    fn at_member_name(&mut self) -> bool {
        self.at_declared_name() && !self.at_visibility()
    }

    fn at_visibility(&mut self) -> bool {
        use Kind::*;
        matches!(self.token.word, Private | Protected | Public | Published | Strict)
            && !self.next_is(&[Colon, Comma, Equal])
    }

    fn visibility_section(&mut self, owner: StructureKind) {
        let (start, is_strict) = (self.token.span, self.eat_word(Kind::Strict));
        self.visibility = match (is_strict, self.token.word) {
            (true, Kind::Private) => Visibility::StrictPrivate,
            (true, Kind::Protected) => Visibility::StrictProtected,
            (true, _) => return self.expected("`private` or `protected`"),
            (_, Kind::Private) => Visibility::Private,
            (_, Kind::Protected) => Visibility::Protected,
            (_, Kind::Public) => Visibility::Public,
            _ => Visibility::Published,
        };
        let is_for_heirs = matches!(self.token.word, Kind::Protected | Kind::Published);
        self.bump();
        if is_interface(owner) {
            self.refuse(self.span_from(start), "all members of an interface are public");
        } else if owner == StructureKind::Record && is_for_heirs {
            self.refuse(self.span_from(start), "a record's members are private or public");
        }
    }

    fn at_method_resolution(&mut self) -> bool {
        if !matches!(self.token.kind, Kind::Procedure | Kind::Function)
            || !self.next_is(&[Kind::Identifier])
        {
            return false;
        }
        match self.peek(2).kind {
            Kind::Dot => true,
            Kind::Identifier => self.peek(1).word == Kind::Specialize,
            Kind::Less => {
                self.distance_past_angles(3).is_some_and(|it| self.peek(it).kind == Kind::Dot)
            }
            _ => false,
        }
    }

    /// `procedure IFoo.Bar = Baz;`
    fn method_resolution(&mut self) {
        self.bump();
        let path = self.type_path();
        self.expect(Kind::Equal);
        let implementation = self.ident();
        if let ExprKind::Member { base, name: method } = path.kind {
            let resolution =
                MethodResolution { interface: super::types::named(*base), method, implementation };
            self.add_member(MemberKind::Resolution(Box::new(resolution)));
        } else {
            self.refuse(path.span, "expected an interface's method, as in `IName.Method`");
        }
        self.end_declaration();
    }

    /// `case Tag: T of 1, 2: (A: T); 3: ()`
    fn variant_part(&mut self) {
        self.bump();
        let tag = self.at_variable_name().then(|| self.ident());
        if tag.is_some() {
            self.expect(Kind::Colon);
        }
        let tag_type = self.any_type();
        let mut part =
            VariantPart { tag, tag_type, tag_hints: Hints::default(), variants: Vec::new() };
        self.hints(&mut part.tag_hints);
        self.expect(Kind::Of);
        if self.at(Kind::End) {
            self.expected("the label of a variant");
        }
        while self.at_expression() || self.at_word(Kind::Otherwise) {
            part.variants.push(self.nested(Self::variant));
            if !self.eat(Kind::Semicolon) {
                break;
            }
        }
        self.add_member(MemberKind::Variants(Box::new(part)));
    }

    fn variant(&mut self) -> Variant {
        let mut labels = Vec::new();
        if !self.eat_word(Kind::Otherwise) {
            labels = self.case_labels();
        }
        self.expect(Kind::OpenParen);
        let visibility = self.visibility;
        let members = self.members_of(|this| {
            this.visibility = visibility;
            while matches!(this.token.kind, Kind::Identifier | Kind::OpenBracket) {
                this.field(VarKind::Plain);
            }
            if this.at(Kind::Case) {
                this.variant_part();
            }
        });
        self.close(Kind::CloseParen);
        Variant { labels, members }
    }
}

fn is_helper(kind: StructureKind) -> bool {
    use StructureKind::*;
    matches!(kind, ClassHelper | RecordHelper | TypeHelper)
}

fn is_interface(kind: StructureKind) -> bool {
    matches!(kind, StructureKind::Interface | StructureKind::DispInterface)
}

//! Routine headers, parameters and bodies.

use std::sync::Arc;

use super::Grammar;
use super::cursor::fitted;
use crate::ast::*;
use crate::token::Kind;
use crate::{Mode, ModeSwitches, OpenScope};

/// Where a routine is declared, which tells whether a body follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Section(Section),
    Structure,
}

/// The operators that are declared by a word. Those that have a symbol take it outside Delphi.
const OPERATOR_NAMES: [(&str, Operator); 34] = [
    ("implicit", Operator::Implicit),
    ("explicit", Operator::Explicit),
    ("inc", Operator::Inc),
    ("dec", Operator::Dec),
    ("enumerator", Operator::Enumerator),
    ("initialize", Operator::Initialize),
    ("finalize", Operator::Finalize),
    ("addref", Operator::AddRef),
    ("copy", Operator::Copy),
    ("assign", Operator::Assign),
    ("negative", Operator::Unary(UnaryOp::Negate)),
    ("positive", Operator::Unary(UnaryOp::Plus)),
    ("logicalnot", Operator::Unary(UnaryOp::Not)),
    ("bitwisenot", Operator::Unary(UnaryOp::Not)),
    ("add", Operator::Binary(BinaryOp::Add)),
    ("subtract", Operator::Binary(BinaryOp::Subtract)),
    ("multiply", Operator::Binary(BinaryOp::Multiply)),
    ("divide", Operator::Binary(BinaryOp::Divide)),
    ("intdivide", Operator::Binary(BinaryOp::IntDivide)),
    ("modulus", Operator::Binary(BinaryOp::Modulo)),
    ("leftshift", Operator::Binary(BinaryOp::ShiftLeft)),
    ("rightshift", Operator::Binary(BinaryOp::ShiftRight)),
    ("logicaland", Operator::Binary(BinaryOp::And)),
    ("logicalor", Operator::Binary(BinaryOp::Or)),
    ("logicalxor", Operator::Binary(BinaryOp::Xor)),
    ("bitwiseand", Operator::Binary(BinaryOp::And)),
    ("bitwiseor", Operator::Binary(BinaryOp::Or)),
    ("bitwisexor", Operator::Binary(BinaryOp::Xor)),
    ("equal", Operator::Binary(BinaryOp::Equal)),
    ("notequal", Operator::Binary(BinaryOp::NotEqual)),
    ("lessthan", Operator::Binary(BinaryOp::Less)),
    ("lessthanorequal", Operator::Binary(BinaryOp::LessEqual)),
    ("greaterthan", Operator::Binary(BinaryOp::Greater)),
    ("greaterthanorequal", Operator::Binary(BinaryOp::GreaterEqual)),
];

impl Grammar<'_, '_> {
    pub(super) fn at_routine(&mut self) -> bool {
        use Kind::*;
        let is_keyword =
            |word| matches!(word, Procedure | Function | Constructor | Destructor | Operator);
        match self.token.word {
            Generic => matches!(self.peek(1).kind, Procedure | Function | Class),
            Class => is_keyword(self.peek(1).word),
            _ => is_keyword(self.token.kind),
        }
    }

    /// A header, its directives and, where one is due, the body.
    pub(super) fn routine(&mut self, place: Place) {
        let mut routine = Arc::new(self.routine_header());
        self.check_routine_place(&routine, place);
        let mut directives = RoutineDirectives::default();
        self.note_ellipsis(&mut directives);
        self.seeing(Declaration::Routine(routine.clone()), |this| {
            this.routine_directives(&mut directives, &routine, place);
        });
        let has_body = place == Place::Section(Section::Implementation)
            && !directives.flags.contains(RoutineFlags::FORWARD)
            && directives.linkage.external.is_none()
            && directives.intrinsic.is_none();
        Arc::make_mut(&mut routine).directives = directives;
        let start = has_body.then(|| self.begin_stretch()).flatten();
        if has_body {
            let body = self.nested(|this| this.body(routine.clone()));
            let routine = Arc::make_mut(&mut routine);
            if matches!(body.block.kind, StmtKind::Asm(_)) {
                routine.directives.flags |= RoutineFlags::ASSEMBLER;
            }
            routine.body = Some(Arc::new(body));
        }
        self.declare(Declaration::Routine(routine));
        if has_body {
            self.close_stretch(start);
        }
    }

    fn check_routine_place(&mut self, header: &RoutineDecl, place: Place) {
        let is_operator = matches!(header.kind, RoutineKind::Operator(_));
        let complaint = match place {
            Place::Structure if is_operator && !header.is_class => {
                "an operator of a record is a `class operator`"
            }
            Place::Section(Section::Interface) if !header.owner.is_empty() => {
                "a method is implemented after `implementation`"
            }
            _ if self.is_in_routine() && is_operator => "an operator cannot be local to a routine",
            _ if self.is_in_routine() && !header.owner.is_empty() => {
                "a method cannot be implemented inside another routine"
            }
            _ => return,
        };
        self.refuse(header.name.span, complaint);
    }

    pub(super) fn is_in_routine(&self) -> bool {
        self.open.iter().any(|scope| matches!(scope, OpenScope::Routine { .. }))
    }

    /// `generic class function TOuter.Name<T>(A: T): R`
    fn routine_header(&mut self) -> RoutineDecl {
        let attributes = self.take_attributes();
        let (start, switches) = (self.token.span, self.token.switches);
        self.check_generic_keyword();
        let is_marked_generic = self.eat_word(Kind::Generic);
        let is_class = self.eat_word(Kind::Class);
        let keyword = self.token.word;
        self.bump();
        let mut owner = Vec::new();
        let (name, type_parameters, operator) = if keyword == Kind::Operator {
            let (name, operator) = self.operator_name(&mut owner);
            (name, Vec::new(), operator)
        } else {
            let PathSegment { name, type_parameters } =
                self.routine_name(&mut owner, is_marked_generic);
            (name, type_parameters, None)
        };
        let mut signature = self.parameters();
        if operator.is_some_and(|it| signature.is_delphis_management(it)) {
            self.require_at(
                name.span,
                ModeSwitches::MANAGEDRECORDS,
                "Delphi's management operators",
            );
        }
        let has_result_name = keyword == Kind::Operator && self.at_variable_name();
        let result_name = has_result_name.then(|| self.ident());
        if keyword == Kind::Operator
            && !has_result_name
            && self.at(Kind::Colon)
            && !self.has(ModeSwitches::RESULT)
        {
            self.expected("a name for the result");
        }
        if matches!(keyword, Kind::Function | Kind::Operator) {
            signature.result = self.after(Kind::Colon, Self::signature_type);
        }
        let kind = match (keyword, operator) {
            (_, Some(operator)) => RoutineKind::Operator(by_operand_count(operator, &signature)),
            (Kind::Procedure, _) => RoutineKind::Procedure,
            (Kind::Constructor, _) => RoutineKind::Constructor,
            (Kind::Destructor, _) => RoutineKind::Destructor,
            _ => RoutineKind::Function,
        };
        RoutineDecl {
            attributes,
            kind,
            is_class,
            owner: fitted(owner),
            name,
            type_parameters,
            signature,
            result_name,
            directives: RoutineDirectives::default(),
            body: None,
            span: self.span_from(start),
            switches,
        }
    }

    fn routine_name(
        &mut self,
        owner: &mut Vec<PathSegment>,
        is_marked_generic: bool,
    ) -> PathSegment {
        loop {
            let name = self.ident();
            // fpc ignores the word `generic` before a routine with no type parameters.
            let type_parameters = match self.at(Kind::Less) {
                true => self.declared_type_parameters(is_marked_generic),
                false => Vec::new(),
            };
            if !self.eat(Kind::Dot) {
                return PathSegment { name, type_parameters };
            }
            owner.push(PathSegment { name, type_parameters });
        }
    }

    /// `+`, `TOwner.:=` or `TOwner<T>.Implicit`
    fn operator_name(&mut self, owner: &mut Vec<PathSegment>) -> (Ident, Option<Operator>) {
        while self.at(Kind::Identifier) && self.next_is(&[Kind::Dot, Kind::Less]) {
            owner.push(PathSegment { name: self.ident(), type_parameters: self.type_parameters() });
            self.expect(Kind::Dot);
        }
        let word = self.scanner.names.text(self.token.name);
        let operator = match self.token.kind {
            Kind::Assign => Some(Operator::Implicit),
            Kind::Not => Some(Operator::Unary(UnaryOp::Not)),
            Kind::Identifier => OPERATOR_NAMES.iter().find(|row| row.0 == word).map(|row| row.1),
            Kind::Is | Kind::As => None,
            kind => super::expressions::binary_operator(kind).map(|(op, _)| Operator::Binary(op)),
        };
        let name = match word {
            "" => self.make_ident(self.token.kind.describe().trim_matches('`'), self.token.span),
            _ => self.token.ident(),
        };
        if operator.is_none() {
            self.expected("an operator that can be overloaded");
        } else if self.at(Kind::Identifier)
            && matches!(operator, Some(Operator::Unary(_) | Operator::Binary(_)))
            && !self.scanner.settings.mode.is_delphi()
        {
            self.refuse(name.span, "outside Delphi mode, this operator is declared by its symbol");
        }
        self.bump();
        (name, operator)
    }

    /// The parameters and result of a procedural type, where a function's result is a must.
    pub(super) fn full_signature(&mut self, is_function: bool) -> Signature {
        let mut signature = self.parameters();
        if is_function {
            self.expect(Kind::Colon);
            signature.result = Some(self.signature_type());
        }
        signature
    }

    /// `(A: T; var B)`, `()` or nothing.
    pub(super) fn parameters(&mut self) -> Signature {
        let has_parentheses = self.eat(Kind::OpenParen);
        let mut signature = Signature { has_parentheses, ..Signature::default() };
        if has_parentheses && !self.eat(Kind::CloseParen) {
            loop {
                if self.scanner.settings.mode == Mode::MacPas && self.eat(Kind::Ellipsis) {
                    self.saw_ellipsis = true;
                    break;
                }
                if self.is_cut_off("a parameter", Self::at_header) {
                    break;
                }
                signature.parameters.push(self.parameter());
                if !self.eat(Kind::Semicolon) {
                    break;
                }
            }
            self.close(Kind::CloseParen);
        }
        signature
    }

    pub(super) fn note_ellipsis(&mut self, directives: &mut RoutineDirectives) {
        directives.flags.set(RoutineFlags::VARARGS, std::mem::take(&mut self.saw_ellipsis));
    }

    /// `const A, B: array of T` or `X: T = 1`
    pub(super) fn parameter(&mut self) -> Parameter {
        if matches!(self.token.kind, Kind::Procedure | Kind::Function) {
            return self.nested(Self::routine_parameter);
        }
        self.read_parameter_attributes();
        let mode = self.parameter_mode();
        self.read_parameter_attributes();
        let (mode, attributes) = (self.apply_ref(mode), self.take_attributes());
        let names = self.list(Kind::Comma, Self::ident);
        let mut parameter =
            Parameter { attributes, mode, names, ty: None, default: None, is_univ: false };
        if self.eat(Kind::Colon) {
            parameter.is_univ = self.eat(Kind::Univ);
            parameter.ty = Some(self.parameter_type());
        } else if mode == ParameterMode::Value {
            self.expected("`:`");
        }
        if self.at(Kind::Equal) {
            self.require(ModeSwitches::DEFAULTPARAMETERS, "default values of parameters");
            parameter.default = self.after(Kind::Equal, Self::whole_expression);
        }
        parameter
    }

    fn parameter_mode(&mut self) -> ParameterMode {
        if self.eat(Kind::Var) {
            ParameterMode::Var
        } else if self.eat(Kind::Const) {
            ParameterMode::Const
        } else if self.has(ModeSwitches::OUT) && self.eat_mode_word(Kind::Out) {
            ParameterMode::Out
        } else if self.eat_mode_word(Kind::ConstRef) {
            ParameterMode::ConstRef
        } else {
            ParameterMode::Value
        }
    }

    /// Before anything but a name or its attributes, the word is the name.
    fn eat_mode_word(&mut self, word: Kind) -> bool {
        self.at_word(word)
            && self.next_is(&[Kind::Identifier, Kind::OpenBracket])
            && self.eat_word(word)
    }

    fn parameter_type(&mut self) -> TypeExpr {
        if !matches!(self.token.kind, Kind::Array | Kind::Packed) {
            return self.signature_type();
        }
        self.type_node(|this| {
            let packing = if this.eat(Kind::Packed) { Packing::Packed } else { Packing::Unpacked };
            this.expect(Kind::Array);
            this.expect(Kind::Of);
            match this.eat(Kind::Const) {
                true => TypeKind::ArrayOfConst,
                false => TypeKind::Array {
                    packing,
                    indices: Vec::new(),
                    element: Box::new(this.signature_type()),
                },
            }
        })
    }

    /// ISO's `function F(X: Real): Real` in a parameter list.
    fn routine_parameter(&mut self) -> Parameter {
        self.require(ModeSwitches::NESTEDPROCVARS, "routine headers as parameters");
        let is_function = self.at(Kind::Function);
        self.bump();
        let names = vec![self.ident()];
        let ty = self.type_node(|this| {
            let (signature, kind) = (this.full_signature(is_function), ProceduralKind::Nested);
            TypeKind::Procedural(Box::new(ProceduralType {
                signature,
                kind,
                directives: Default::default(),
            }))
        });
        let (attributes, mode) = (Vec::new(), ParameterMode::Value);
        Parameter { attributes, mode, names, ty: Some(ty), default: None, is_univ: false }
    }

    pub(super) fn body(&mut self, header: Arc<RoutineDecl>) -> Body {
        self.open.push(OpenScope::Routine { header, locals: Vec::new() });
        self.declarations(Section::Implementation);
        let (block, end) = self.routine_block();
        let end_switches = self.token.switches;
        match self.open.pop() {
            Some(OpenScope::Routine { locals, .. }) => {
                Body { locals: fitted(locals), block, end, end_switches }
            }
            _ => unreachable!("every rule closes the scopes that it opens"),
        }
    }
}

/// `+` and `-` with one parameter are signs.
fn by_operand_count(operator: Operator, signature: &Signature) -> Operator {
    let count: usize = signature.parameters.iter().map(|group| group.names.len()).sum();
    match (operator, count) {
        (Operator::Binary(BinaryOp::Add), 1) => Operator::Unary(UnaryOp::Plus),
        (Operator::Binary(BinaryOp::Subtract), 1) => Operator::Unary(UnaryOp::Negate),
        _ => operator,
    }
}

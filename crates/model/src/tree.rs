//! The typed tree: what both front ends produce and lowering consumes.
//!
//! It is small because front ends resolve everything that they can. Properties, `with`,
//! `for..in`, default arguments, overloaded and Variant operators, `is`, `as`, `array of const`
//! and intrinsics such as WriteLn are already calls and plain statements. Every conversion is
//! explicit. Lifetimes are not: lowering retains, releases and finalises, and keeps a
//! temporary value alive at least until its statement ends.

use source::Span;

use crate::{
    AssemblerBlock, Constant, FieldId, LabelId, Model, RoutineId, TypeId, TypeKind, VarId,
};

/// A routine's checked body.
#[derive(Debug)]
pub struct Body {
    pub routine: RoutineId,
    pub receiver: Option<VarId>,
    /// One for each of the signature's parameters.
    pub parameters: Vec<VarId>,
    /// `None` for procedures, and for constructors, which return Self.
    pub result: Option<VarId>,
    /// In order of declaration, then the front end's temporaries.
    pub locals: Vec<VarId>,
    pub statements: Vec<Stmt>,
    /// The routines declared in it. They may use the variables of any enclosing body.
    pub nested: Vec<Body>,
    /// It starts at the opening `begin`.
    pub block: Span,
    /// The closing `end`.
    pub end: Span,
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Block(Vec<Stmt>),
    /// However it is left, the variables that its own statements declare end, the last one first.
    Scope(Vec<Stmt>),
    /// Starts the life of one of the body's locals, directly within a `Scope`. The first value,
    /// if there is one, does not name the variable. Within a `Sequence`, it starts a temporary that
    /// is custom managed, and lasts until the statement ends.
    Declare(VarId, Option<Expr>),
    /// The value has the representation of the target, except that any short string may be
    /// assigned to any other, and an old-style object to one of an ancestor's type.
    Assign {
        target: Expr,
        value: Expr,
    },
    Evaluate(Expr),
    /// Adds an ordinal to a set variable, or removes it.
    SetMember {
        set: Expr,
        member: Expr,
        include: bool,
    },
    /// Makes a variable of a managed type empty, without releasing what it held.
    Initialize(Expr),
    /// Releases what a variable holds and leaves it empty.
    Finalize(Expr),
    /// Conditions have the type Boolean.
    If {
        condition: Expr,
        then: Vec<Stmt>,
        otherwise: Vec<Stmt>,
    },
    While {
        condition: Expr,
        body: Vec<Stmt>,
    },
    Repeat {
        body: Vec<Stmt>,
        until: Expr,
    },
    /// The bounds have the counter's type and are evaluated once, before it is assigned.
    For {
        counter: Expr,
        from: Expr,
        to: Expr,
        downward: bool,
        body: Vec<Stmt>,
    },
    /// Over an ordinal. The ranges do not overlap.
    Case {
        selector: Expr,
        arms: Vec<CaseArm>,
        otherwise: Vec<Stmt>,
    },
    Break,
    Continue,
    Exit,
    /// Leaves a constructor, which returns nil.
    Fail,
    Label(LabelId),
    /// The label may belong to an enclosing routine.
    Goto(LabelId),
    TryFinally {
        body: Vec<Stmt>,
        finally: Vec<Stmt>,
    },
    /// With no `otherwise`, an exception that no handler matches passes on.
    TryExcept {
        body: Vec<Stmt>,
        handlers: Vec<Handler>,
        otherwise: Option<Vec<Stmt>>,
    },
    Raise {
        object: Expr,
        address: Option<Expr>,
        frame: Option<Expr>,
    },
    /// Raises again what the enclosing handler caught.
    Reraise,
    Assembler(Box<AssemblerBlock>),
}

#[derive(Clone, Debug)]
pub struct CaseArm {
    /// Inclusive.
    pub ranges: Vec<(i128, i128)>,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub struct Handler {
    pub class: TypeId,
    /// One of the body's locals.
    pub variable: Option<VarId>,
    pub body: Vec<Stmt>,
}

/// Where an address is needed (`AddressOf`, a field or element, a reference argument, a
/// receiver), an expression that is not a place is first copied to a temporary.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: TypeId,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// Already reported. It never reaches lowering.
    Error,
    Constant(Constant),
    /// The all-zero value of any type.
    Zero,
    Variable(VarId),
    /// Of a record or object, or through a class reference.
    Field(Box<Expr>, FieldId),
    /// An element of any array or string. The index is an ordinal of any type, counted as the
    /// base's type counts. Writing to a long string's element, or passing it as a variable,
    /// first makes the string unique.
    Index {
        base: Box<Expr>,
        index: Box<Expr>,
        checked: bool,
    },
    Deref(Box<Expr>),
    /// Of a place; of an open array, the address of its first element.
    AddressOf(Box<Expr>),
    /// A pointer plus a SizeInt count of `stride` bytes.
    Offset {
        pointer: Box<Expr>,
        count: Box<Expr>,
        stride: u64,
    },
    /// The operand has the result's type. `checked` is `{$Q+}`.
    Unary {
        operator: UnaryOp,
        operand: Box<Expr>,
        checked: bool,
    },
    /// Both operands have the result's type (a shift's count too): an integer, a Pascal
    /// boolean (not short-circuit), a real or a set. Currency and Comp work on the stored integer.
    Binary {
        operator: BinaryOp,
        left: Box<Expr>,
        right: Box<Expr>,
        checked: bool,
    },
    /// Both operands have one representation: an ordinal, a real, anything pointer-like, a
    /// method pointer (code and data), a set (`<=` is subset), or one kind of string.
    Compare {
        operator: Comparison,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    AndThen(Box<Expr>, Box<Expr>),
    OrElse(Box<Expr>, Box<Expr>),
    /// Two or more strings of the result's kind: short, Ansi or Unicode.
    Concat(Vec<Expr>),
    /// Whether an ordinal of any range is in a set, which is often a constant or a `SetOf`.
    In {
        member: Box<Expr>,
        set: Box<Expr>,
    },
    Convert(Conversion, Box<Expr>),
    Call(Box<Call>),
    /// The code address of a routine, as a pointer or any procedural type. In an `is nested`
    /// type it comes with the frame that the routine needs.
    RoutineAddress(RoutineId),
    /// A method bound to its receiver. If `dispatch`, the code comes from the receiver's table.
    MethodPointer {
        receiver: Box<Expr>,
        method: RoutineId,
        dispatch: bool,
    },
    /// A function reference that calls a procedural value. The address of a nested routine keeps
    /// alive the variables that the routine uses, and a method pointer a counted receiver.
    Closure(Box<Expr>),
    LabelAddress(LabelId),
    /// The address of the VMT of a class or an old-style object.
    ClassRef(TypeId),
    /// The VMT address stored in a class instance or an old-style object.
    ClassOf(Box<Expr>),
    /// The address of a type's RTTI.
    TypeInfo(TypeId),
    /// The number of elements of a string, a dynamic array or an open array, as a SizeInt.
    Length(Box<Expr>),
    /// The greatest length of an open string.
    Capacity(Box<Expr>),
    /// The constant members, and the ranges to add to them.
    SetOf(crate::Members, Vec<(Expr, Option<Expr>)>),
    /// A static, dynamic or open array of these elements.
    ArrayOf(Vec<Expr>),
    /// A record or object with these fields. In a static initialiser the others are zero.
    RecordOf(Vec<(FieldId, Expr)>),
    /// An open array of `count` elements, a SizeInt, at the pointer `first`.
    Slice {
        first: Box<Expr>,
        count: Box<Expr>,
    },
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// Runs the statements, then yields the expression; a place if that is one.
    Sequence(Vec<Stmt>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    /// Bitwise on integers, logical on Pascal booleans.
    Not,
}

/// On sets, `Add` is union, `Subtract` difference, `Multiply` intersection and `Xor` the
/// symmetric difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    /// Truncating on integers.
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    /// Logical, whatever the sign.
    ShiftRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

/// How an operand becomes a value of the expression's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// The same bytes under another type. A place stays a place, and may then differ in size.
    /// No reference count changes: a managed operand stays owned by whoever owned it.
    Reinterpret,
    /// Among ordinals and pointer-like types: truncates, or extends by the operand's sign.
    /// `checked` tests the result's range first.
    Ordinal { checked: bool },
    /// The address of a place. Each access that follows it at once happens, in order.
    Volatile,
    /// Any ordinal to a boolean type: 0 is false, the rest is that type's True.
    Truth,
    /// From an integer or a real to a real, scaling and rounding for Currency and Comp.
    Real,
    /// From a string, a character, a PChar, a PWideChar or a character array, to a string, a
    /// character or a character array, converting the encoding.
    Text,
    /// A long string as a PChar or PWideChar; the empty string points to a zero.
    StringPointer,
    /// To a set type with another base or size.
    Set,
    /// A static or dynamic array, or a short string's characters, as an open array.
    OpenArray,
    /// A copy of a static or open array.
    DynArray,
    /// A class instance as an interface that [`Model::implementor`] finds for it.
    Interface,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub callee: Callee,
    /// Present if the routine has a [`crate::Receiver`].
    pub receiver: Option<Expr>,
    /// One for each parameter, of its type; then any for C's `...`, already promoted. What is
    /// passed as untyped, or as a short string of any length, keeps its own type. An open
    /// string gets any short string, and the greatest length of that.
    pub arguments: Vec<Expr>,
    pub lifecycle: Lifecycle,
}

#[derive(Clone, Debug)]
pub enum Callee {
    Direct(RoutineId),
    /// Through the receiver's VMT or interface table.
    Virtual(RoutineId),
    /// Through a value of a procedural type.
    Pointer(Expr),
}

/// What the caller does around a constructor or destructor. The routines themselves hold only
/// their statements, so `inherited` is a plain call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifecycle {
    Plain,
    /// The receiver is a class reference. After the arguments: NewInstance, the constructor,
    /// then AfterConstruction. If the constructor raises or fails, the instance is destroyed
    /// without BeforeDestruction. The value is the constructor's result.
    Allocate,
    /// The constructor runs on an instance that exists. A class instance then gets
    /// AfterConstruction; an old-style object first gets the VMT of the receiver's type.
    Construct,
    /// BeforeDestruction, the destructor, then FreeInstance. An old-style object, which
    /// only `Dispose` destroys, has its managed fields finalised after the destructor.
    Destroy,
}

impl Expr {
    pub fn new(kind: ExprKind, ty: TypeId, span: Span) -> Expr {
        Expr { kind, ty, span }
    }

    pub fn error(span: Span) -> Expr {
        Expr::new(ExprKind::Error, TypeId::ERROR, span)
    }

    pub fn constant(value: Constant, ty: TypeId, span: Span) -> Expr {
        Expr::new(ExprKind::Constant(value), ty, span)
    }

    pub fn integer(value: i128, ty: TypeId, span: Span) -> Expr {
        Expr::constant(Constant::Integer(value), ty, span)
    }

    pub fn boolean(value: bool, span: Span) -> Expr {
        Expr::integer(value.into(), TypeId::BOOLEAN, span)
    }

    /// Wraps the expression in a node of the type `ty`.
    pub fn wrap(self, ty: TypeId, node: impl FnOnce(Box<Expr>) -> ExprKind) -> Expr {
        let span = self.span;
        Expr::new(node(Box::new(self)), ty, span)
    }

    pub fn converted(self, conversion: Conversion, ty: TypeId) -> Expr {
        self.wrap(ty, |operand| ExprKind::Convert(conversion, operand))
    }

    pub fn is_error(&self) -> bool {
        self.ty == TypeId::ERROR
    }

    pub fn as_constant(&self) -> Option<&Constant> {
        match &self.kind {
            ExprKind::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The same place, of which no read or write may be dropped, merged or moved.
    pub fn volatile(self, model: &Model) -> Expr {
        let (ty, pointer) = (self.ty, model.pointer_to(self.ty));
        let address = self.wrap(pointer, ExprKind::AddressOf);
        address.converted(Conversion::Volatile, pointer).wrap(ty, ExprKind::Deref)
    }

    /// The same place, as something that cannot be assigned to.
    pub fn read_only(self) -> Expr {
        let ty = self.ty;
        self.wrap(ty, |place| ExprKind::Sequence(Vec::new(), place))
    }

    /// The place that [`Self::volatile`] made this from.
    pub fn behind_volatile(&self) -> Option<&Expr> {
        let ExprKind::Deref(pointer) = &self.kind else { return None };
        let ExprKind::Convert(Conversion::Volatile, address) = &pointer.kind else { return None };
        let ExprKind::AddressOf(place) = &address.kind else { return None };
        Some(place)
    }

    pub fn as_integer(&self) -> Option<i128> {
        match self.as_constant()? {
            Constant::Integer(value) => Some(*value),
            _ => None,
        }
    }

    /// Whether the value is known at link time, so that it can initialise a static variable.
    pub fn is_static(&self, model: &Model) -> bool {
        match &self.kind {
            ExprKind::Error | ExprKind::Constant(_) | ExprKind::Zero => true,
            ExprKind::RoutineAddress(_) | ExprKind::LabelAddress(_) => true,
            ExprKind::ClassRef(_) | ExprKind::TypeInfo(_) => true,
            ExprKind::MethodPointer { receiver, dispatch, .. } => {
                !dispatch && receiver.is_static(model)
            }
            // The initialised variable follows the translation.
            ExprKind::Variable(variable) => {
                matches!(model[*variable].storage, crate::Storage::ResourceString)
            }
            ExprKind::AddressOf(place) => place.has_static_address(model),
            ExprKind::Offset { pointer, count, .. } => {
                pointer.is_static(model) && count.as_integer().is_some()
            }
            ExprKind::Convert(Conversion::Reinterpret | Conversion::Ordinal { .. }, operand) => {
                operand.is_static(model) && model.size_of(self.ty) == model.size_of(operand.ty)
            }
            ExprKind::ArrayOf(elements) => elements.iter().all(|element| element.is_static(model)),
            ExprKind::RecordOf(fields) => fields.iter().all(|(_, value)| value.is_static(model)),
            _ => false,
        }
    }

    fn has_static_address(&self, model: &Model) -> bool {
        match &self.kind {
            ExprKind::Variable(variable) => model[*variable].has_fixed_address(),
            ExprKind::Field(base, _) if model.is_class(base.ty) => base.is_static(model),
            ExprKind::Field(base, _) | ExprKind::Convert(Conversion::Reinterpret, base) => {
                base.has_static_address(model)
            }
            ExprKind::Index { base, index, .. } => {
                let is_inline = matches!(model.kind(base.ty), TypeKind::Array(_))
                    || model.string(base.ty).is_some_and(|kind| kind.is_short());
                is_inline && index.as_integer().is_some() && base.has_static_address(model)
            }
            ExprKind::Deref(pointer) => pointer.is_static(model),
            _ => false,
        }
    }
}

impl Stmt {
    pub fn new(kind: StmtKind, span: Span) -> Stmt {
        Stmt { kind, span }
    }

    pub fn assign(target: Expr, value: Expr) -> Stmt {
        let span = target.span;
        Stmt::new(StmtKind::Assign { target, value }, span)
    }

    pub fn evaluate(expr: Expr) -> Stmt {
        let span = expr.span;
        Stmt::new(StmtKind::Evaluate(expr), span)
    }
}

//! Every routine and type of the Pascal run-time library that the checker names. A variant is spelt
//! as Pascal spells it.

/// How the library is expected to declare a routine.
#[derive(Debug, PartialEq, Eq)]
pub struct Heading<'h> {
    pub name: &'h str,
    /// The type of each, after `var` if the routine assigns to it.
    pub parameters: &'h [&'h str],
    /// Empty for a procedure.
    pub result: &'h str,
}

macro_rules! routines {
    ($(#[$doc:meta])* $table:ident {
        $($name:ident($($($word:ident)+),*) $(: $result:ident)?;)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $table {
            $($name),*
        }

        impl $table {
            pub(super) const HEADINGS: &[Heading<'static>] = &[$(Heading {
                name: stringify!($name),
                parameters: &[$(stringify!($($word)+)),*],
                result: stringify!($($result)?),
            }),*];
        }
    };
}

routines! {
    /// A routine of the unit `NilPython`. Its functions are pure.
    Native {
        MaskTraps();
        UnmaskTraps();
        KeepFrame();

        FailNarrowing();

        IsInstance(TObject, TClass): Boolean;
        IsSubclass(TClass, TClass): Boolean;
        IsDerived(TObject, TObject): Boolean;
        NameOfClass(TClass): string;
        ModuleOfClass(TClass, string): string;
        DescribeObject(string, Int64): string;
        Reflect(TObject, TObject): Boolean;
        EndReflection();
        Disown(TObject);
        ResizeItems(Pointer, Int64, Int64): Pointer;
        MoveItems(Pointer, Pointer, Int64, Int64);

        IsBelow(Int64, Int64): Boolean;
        Within(Int64, Int64, Int64): Int64;
        UnsignedWord(Int64): Int64;
        IntegerOfWord(Int64): Int64;
        IntegerOfUnsigned(Int64): Int64;
        LowBits(Int64): Int64;
        LargeLiteral(var Int64, string): Int64;
        KeepIntegersIn(Pointer, SizeUInt);
        AddIntegers(Int64, Int64): Int64;
        SubtractIntegers(Int64, Int64): Int64;
        SubtractWithSmall(Int64, Int64): Int64;
        MultiplyIntegers(Int64, Int64): Int64;
        AndIntegers(Int64, Int64): Int64;
        OrIntegers(Int64, Int64): Int64;
        XorIntegers(Int64, Int64): Int64;
        IsLess(Int64, Int64): Boolean;
        IsGreater(Int64, Int64): Boolean;
        IsEqual(Int64, Int64): Boolean;
        IntegerAsFloat(Int64): Double;
        FloorDivide(Int64, Int64): Int64;
        Modulo(Int64, Int64): Int64;
        DivideIntegers(Int64, Int64): Double;
        PowerOfInteger(Int64, Int64): Int64;
        PowerAsFloat(Int64, Int64): Double;
        ShiftLeft(Int64, Int64): Int64;
        ShiftRight(Int64, Int64): Int64;
        DivideFloats(Double, Double): Double;
        FloorDivideFloats(Double, Double): Double;
        ModuloFloats(Double, Double): Double;
        PowerOfFloat(Double, Double): Double;
        IntegerAsNumber(Int64): TNumber;
        HoldsInteger(TNumber): Boolean;
        NumberAsInteger(TNumber): Int64;
        NumberAsFloat(TNumber): Double;
        IsSameFloat(TNumber, TNumber): Boolean;
        CompareWithNumber(Int64, TNumber): Double;
        CompareNumbers(TNumber, TNumber): Double;
        AddNumbers(TNumber, TNumber): TNumber;
        SubtractNumbers(TNumber, TNumber): TNumber;
        MultiplyNumbers(TNumber, TNumber): TNumber;

        HashInteger(Int64): Int64;
        HashFromMethod(Int64): Int64;
        KeepHash(Int64): Int64;
        WholeHash(Int64): Int64;
        HashFloat(TNumber): Int64;
        HashText(string): Int64;
        HashAddress(Int64): Int64;
        StartHash(): Int64;
        AddToHash(Int64, Int64): Int64;
        FinishHash(Int64, Int64): Int64;

        ToWide(string): UnicodeString;
        FromWide(UnicodeString): string;
        JoinTwo(string, string): string;
        JoinThree(string, string, string): string;
        JoinAll(array of string): string;
        AppendText(var string, string);
        SameText(string, string): Boolean;
        OrderOfTexts(string, string): Int64;

        Print(string);
        EndPrint(Boolean);
    }
}

impl Native {
    pub fn parameter_count(self) -> usize {
        Self::HEADINGS[self as usize].parameters.len()
    }
}

routines! {
    /// A method of TObject that stands for a special method.
    RootMethod {
        Create();
        Destroy();
        Equals(TObject): Boolean;
        GetHashCode(): PtrInt;
        ToString(): AnsiString;
    }
}

impl RootMethod {
    pub fn name(self) -> &'static str {
        Self::HEADINGS[self as usize].name
    }
}

macro_rules! types {
    ($($(#[$doc:meta])* $name:ident;)*) => {
        #[derive(Clone, Copy)]
        pub enum NativeType {
            $($(#[$doc])* $name),*
        }

        impl NativeType {
            pub(super) const ALL: &[&str] = &[$(stringify!($name)),*];
        }
    };
}

types! {
    /// A string whose code page says that it is all ASCII.
    AsciiString;
    /// While a variable of it exists, traps are masked, and other threads' collectors wait.
    TInPython;
    /// A Double that may hold an int.
    TNumber;
}

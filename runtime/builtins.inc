{ The names that the compiler itself declares, for editors to show. This file is parsed, but never
  compiled. Its headers only describe, in words that are declared nowhere:

    Builtin       a type that Pascal cannot spell out
    AnyOrdinal    any ordinal type; AnyString, AnySet and the like read the same way
    AnySequence   any string or dynamic array
    TypeName      a type, written in place of a value
    TypeOrValue   a type, or a value that stands for its type
    ...List       any number of arguments, with commas between them }

unit Builtins;

{$mode objfpc}

interface

type
  { An unsigned integer of 8 bits. }
  Byte = 0..255;

  { A signed integer of 8 bits. }
  ShortInt = -128..127;

  { An unsigned integer of 16 bits. }
  Word = 0..65535;

  { A signed integer of 16 bits. }
  SmallInt = -32768..32767;

  { An unsigned integer of 32 bits. }
  LongWord = 0..4294967295;

  { A signed integer of 32 bits. }
  LongInt = -2147483648..2147483647;

  { An unsigned integer of 64 bits. }
  QWord = 0..18446744073709551615;

  { A signed integer of 64 bits. }
  Int64 = -9223372036854775808..9223372036854775807;

  { False or True, stored as 0 or 1 in one byte. }
  Boolean = Builtin;

  { False or True, stored as 0 or 1 in 8 bits. }
  Boolean8 = Builtin;

  { False or True, stored as 0 or 1 in 16 bits. }
  Boolean16 = Builtin;

  { False or True, stored as 0 or 1 in 32 bits. }
  Boolean32 = Builtin;

  { False or True, stored as 0 or 1 in 64 bits. }
  Boolean64 = Builtin;

  { A truth value of 8 bits, as in C: all but 0 is true. True is stored as -1. }
  ByteBool = Builtin;

  { A truth value of 16 bits, as in C: all but 0 is true. True is stored as -1. }
  WordBool = Builtin;

  { A truth value of 32 bits, as in C: all but 0 is true. True is stored as -1. }
  LongBool = Builtin;

  { A truth value of 64 bits, as in C: all but 0 is true. True is stored as -1. }
  QWordBool = Builtin;

  { One byte of text. }
  Char = #0..#255;

  { One UTF-16 code unit. }
  WideChar = #$0000..#$FFFF;

  { An IEEE 754 number of 32 bits, good for about 7 digits. }
  Single = Builtin;

  { An IEEE 754 number of 64 bits, good for about 15 digits. }
  Double = Builtin;

  { On x86, a floating-point number of 80 bits, good for about 19 digits. Elsewhere it is Double. }
  Extended = Builtin;

  { On x86, Extended padded to the size of C's long double. Elsewhere it is Double. }
  CExtended = Builtin;

  { A whole number of 64 bits that counts as a real type. }
  Comp = Builtin;

  { A number with exactly four decimal places, stored as a count of ten-thousandths in 64 bits. }
  Currency = Builtin;

  { An address, with no type for what lies there. }
  Pointer = Builtin;

  { Up to 255 characters, stored in place after a byte that holds their number. }
  ShortString = string[255];

  { As a parameter's type, it takes a short string of any capacity. High gives that capacity. }
  OpenString = Builtin;

  { A string of bytes with a code page. It is reference-counted, and copied on write. }
  AnsiString = Builtin;

  { A string of UTF-16 code units. It is reference-counted, and copied on write. }
  UnicodeString = Builtin;

  { A string of UTF-16 code units. It works like UnicodeString, but is a type of its own. }
  WideString = Builtin;

  { A file of lines, for Read, ReadLn, Write and WriteLn. }
  Text = Builtin;

  { As a parameter's type, it takes a `file of T` for any T. }
  TypedFile = Builtin;

  { A value whose type is known only at run time. }
  Variant = Builtin;

  { A Variant that keeps to the types of OLE Automation. }
  OleVariant = Builtin;

const
  { The Boolean of a condition that does not hold. }
  False = Boolean(0);

  { The Boolean of a condition that holds. }
  True = Boolean(1);

var
  { In a method, the instance that it was called on. In a class method, the class. }
  Self: EnclosingType;

  { In a function, the value that it will return. }
  Result: ResultType;

{ Control }

{ Leaves the routine, or the main program. Enclosing `finally` blocks run first. }
procedure Exit;

{ Leaves the function, with Value as its result. }
procedure Exit(Value: ResultType);

{ Leaves the innermost loop. }
procedure Break;

{ Skips to the next round of the innermost loop. }
procedure Continue;

{ Leaves the innermost loop. Only in MacPas mode. }
procedure Leave;

{ Skips to the next round of the innermost loop. Only in MacPas mode. }
procedure Cycle;

{ Abandons a constructor. An instance that the call allocated is freed, and the caller gets nil. }
procedure Fail;

{ Reports Message, the file and the line if Condition is false.
  Unless assertions are on, by -Sa or $C+, neither argument is evaluated. }
procedure Assert(Condition: Boolean; const Message: ShortString = '');

{ Ordinals and sets }

{ The number that stands for an ordinal: a character's code, or an enumeration member's value. }
function Ord(Value: AnyOrdinal): AnyInteger;

{ The value just before Value in its type. }
function Pred(Value: AnyOrdinal): AnyOrdinal;

{ The value just after Value in its type. }
function Succ(Value: AnyOrdinal): AnyOrdinal;

{ Adds Amount to Target. A pointer moves forward by so many elements. }
procedure Inc(var Target: AnyOrdinalOrPointer; Amount: AnyInteger = 1);

{ Subtracts Amount from Target. A pointer moves back by so many elements. }
procedure Dec(var Target: AnyOrdinalOrPointer; Amount: AnyInteger = 1);

{ Puts Member into a set. }
procedure Include(var Target: AnySet; Member: AnyOrdinal);

{ Takes Member out of a set, if it is there. }
procedure Exclude(var Target: AnySet; Member: AnyOrdinal);

{ Bounds, sizes and types }

{ The first index of an array or a string, or the least value of an ordinal type or a set's base. }
function Low(Subject: TypeOrValue): AnyOrdinal;

{ The last index of an array or a string, or the greatest value of an ordinal type or a set's base.
  Of a short string it is the capacity, and of an empty dynamic array -1. }
function High(Subject: TypeOrValue): AnyOrdinal;

{ The number of elements in an array, or of code units in a string or before a PChar's #0. }
function Length(const Subject: AnyArrayOrString): SizeInt;

{ The bytes that a variable takes. Of a class, a long string or a dynamic array, only the
  reference counts. }
function SizeOf(Subject: TypeOrValue): SizeInt;

{ The bits that a field or an element of a bit-packed type takes. Of all else, 8 times SizeOf. }
function BitSizeOf(Subject: TypeOrValue): SizeInt;

{ The value of a type that is all zeros: 0, nil, False, or empty. }
function Default(Subject: TypeName): AnyValue;

{ The address of a type's run-time information, which TypInfo reads as a PTypeInfo. }
function TypeInfo(Subject: TypeOrValue): Pointer;

{ The address of the VMT of a class, an object type or an instance. }
function TypeOf(Subject: TypeOrValue): Pointer;

{ The kind of a type, such as tkInteger or tkClass, as a constant. }
function GetTypeKind(Subject: TypeOrValue): TTypeKind;

{ Whether variables of a type are initialised and finalised automatically, as long strings are. }
function IsManagedType(Subject: TypeOrValue): Boolean;

{ The last part of a name, as its declaration spells it. }
function NameOf(Subject: TypeOrValue): string;

{ Whether Value is a constant expression. It is not computed. }
function IsConstValue(const Value: AnyValue): Boolean;

{ Strings and arrays }

{ Resizes a string or a dynamic array, keeping what fits. An array's new elements are zero. }
procedure SetLength(var Target: AnySequence; NewLength: SizeInt);

{ Resizes nested dynamic arrays, with one length for each dimension. }
procedure SetLength(var Target: AnyDynamicArray; NewLength: SizeInt; InnerLengths: SizeIntList);

{ Makes Target the Count characters that lie at Source. }
procedure SetString(out Target: AnyString; Source: AnyCharPointer; Count: SizeInt);

{ At most Count elements of Source, from Index on. A string starts at 1, an array at 0. }
function Copy(const Source: AnySequence; Index: SizeInt; Count: SizeInt = High(SizeInt)): AnySequence;

{ A new dynamic array with the same elements as Source. }
function Copy(const Source: AnyDynamicArray): AnyDynamicArray;

{ Puts Source into Target, before Index. A string starts at 1, an array at 0. }
procedure Insert(const Source: AnySequenceOrElement; var Target: AnySequence; Index: SizeInt);

{ Removes at most Count elements of Target, from Index on. A string starts at 1, an array at 0. }
procedure Delete(var Target: AnySequence; Index, Count: SizeInt);

{ Strings, or dynamic arrays, joined in order. }
function Concat(const First: AnySequence; const Others: SequenceList): AnySequence;

{ The first Count elements of Source, to pass to an open array parameter. }
function Slice(const Source: AnyArray; Count: SizeInt): AnyOpenArray;

{ Fills the packed array Target with the elements of Source from Index on. }
procedure Pack(const Source: AnyUnpackedArray; Index: AnyOrdinal; out Target: AnyPackedArray);

{ Copies all of the packed array Source into Target, from Index on. }
procedure Unpack(const Source: AnyPackedArray; var Target: AnyUnpackedArray; Index: AnyOrdinal);

{ After the name of a dynamic array's type: makes such an array of the values. }
function Create(const Values: ValueList): AnyDynamicArray;

{ Memory }

{ Allocates a variable on the heap, and points Target at it. Dispose frees it. }
procedure New(out Target: AnyTypedPointer);

{ Allocates an object and constructs it, as in New(P, Init(1)). Target is nil after Fail. }
procedure New(out Target: AnyObjectPointer; Construction: ConstructorCall);

{ Allocates a variant record, and sets its tag fields. Only in the ISO and MacPas modes. }
procedure New(out Target: AnyRecordPointer; Tags: ConstantList);

{ Allocates a variable of the type that PointerType points to, and returns its address. }
function New(PointerType: TypeName): AnyTypedPointer;

{ Allocates an object and constructs it, as in New(PShape, Init(1)). It returns nil after Fail. }
function New(PointerType: TypeName; Construction: ConstructorCall): AnyObjectPointer;

{ Finalises and frees a variable that New allocated. Target is not set to nil. }
procedure Dispose(Target: AnyTypedPointer);

{ Destroys an object and frees it, as in Dispose(P, Done). }
procedure Dispose(Target: AnyObjectPointer; Destruction: DestructorCall);

{ Frees a variant record that was allocated with these tags. Only in the ISO and MacPas modes. }
procedure Dispose(Target: AnyRecordPointer; Tags: ConstantList);

{ Makes raw memory fit to hold Count values of a managed type, from Target on. }
procedure Initialize(var Target: AnyValue; Count: SizeInt = 1);

{ Releases the strings, arrays and interfaces that Count values hold, from Target on. }
procedure Finalize(var Target: AnyValue; Count: SizeInt = 1);

{ Whether a pointer, an instance, an interface, a dynamic array or a routine variable is not nil. }
function Assigned(const Value: AnyReference): Boolean;

{ The address of a variable or a routine. Unlike that of `@`, it is always untyped. }
function Addr(const Subject: AnyVariableOrRoutine): Pointer;

{ The address of a variable or a routine, as an integer. }
function Ofs(const Subject: AnyVariableOrRoutine): SizeUInt;

{ Always 0, because no target has segments. }
function Seg(const Subject: AnyVariableOrRoutine): LongInt;

{ Subject, unchanged: a variable is taken to be aligned anyway, unless its record is packed. }
function Aligned(var Subject: AnyValue): AnyValue;

{ The same variable, read or written in a way that is safe at any address. }
function Unaligned(var Subject: AnyValue): AnyValue;

{ The same variable, read or written in a way that the optimiser may not drop or merge. }
function Volatile(var Subject: AnyValue): AnyValue;

{ Atomic operations }

{ Adds Amount to Target in one step that no other thread can split, and returns the new value. }
function AtomicIncrement(var Target: AnyInteger; Amount: AnyInteger = 1): AnyInteger;

{ Subtracts Amount from Target in one step that no other thread can split, and returns the new value. }
function AtomicDecrement(var Target: AnyInteger; Amount: AnyInteger = 1): AnyInteger;

{ Stores Value in Target in one step that no other thread can split, and returns the old value. }
function AtomicExchange(var Target: AnyIntegerOrPointer; Value: AnyIntegerOrPointer): AnyIntegerOrPointer;

{ Stores Value in Target if that holds Expected, all in one step, and returns the old value. }
function AtomicCmpExchange(var Target: AnyIntegerOrPointer; Value, Expected: AnyIntegerOrPointer): AnyIntegerOrPointer;

{ The same, and tells whether Value was stored. }
function AtomicCmpExchange(var Target: AnyIntegerOrPointer; Value, Expected: AnyIntegerOrPointer; out Succeeded: Boolean): AnyIntegerOrPointer;

{ Reading and writing }

{ Reads a value for each variable from Input. }
procedure Read(out Targets: VariableList);

{ Reads a value for each variable from a text file, or a record for each from a typed file. }
procedure Read(var Source: AnyTextOrTypedFile; out Targets: VariableList);

{ Reads a value for each variable from Input, and skips to the start of the next line. }
procedure ReadLn(out Targets: VariableList);

{ Reads a value for each variable from a text file, and skips to the start of the next line. }
procedure ReadLn(var Source: Text; out Targets: VariableList);

{ Reads a value for each variable from a string, as Read does from a text file. }
procedure ReadStr(const Source: AnyString; out Targets: VariableList);

{ Writes the values to Output. Each may be written Value:Width, and a real Value:Width:Decimals. }
procedure Write(const Values: ValueList);

{ Writes the values to a text file as text, or to a typed file as records. }
procedure Write(var Target: AnyTextOrTypedFile; const Values: ValueList);

{ Writes the values to Output, and ends the line.
  Each may be written Value:Width, and a real Value:Width:Decimals. }
procedure WriteLn(const Values: ValueList);

{ Writes the values to a text file, and ends the line. }
procedure WriteLn(var Target: Text; const Values: ValueList);

{ Makes Target the text that Write would give for the values. }
procedure WriteStr(out Target: AnyString; const Values: ValueList);

{ Makes Target the text of a number, a boolean or an enumeration member.
  It may be written Value:Width, and a real Value:Width:Decimals. }
procedure Str(Value: AnyScalar; out Target: AnyString);

{ Parses a number or an enumeration member's name.
  ErrorPosition is 0 on success, and otherwise the index in Source at which parsing failed. }
procedure Val(const Source: AnyString; out Target: AnyNumberOrEnumeration; out ErrorPosition: AnyInteger);

{ Parses a number or an enumeration member's name, without telling whether that failed. }
procedure Val(const Source: AnyString; out Target: AnyNumberOrEnumeration);

implementation

end.

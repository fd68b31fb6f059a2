{ What Nil Python's compiled code, and its library in python/, rest on: numbers,
  text, formats, hashes, files and memory, as CPython 3.11 has them.

  A Python int is an Int64, which for a large one is a tagged address. As an index
  or a count, that is just a very large number.

  A str is an AnsiString of UTF-8, whose code page is
  CP_ASCII if it is known to hold nothing else. An index counts code points, and
  an offset counts bytes; both start at 0. }
unit NilPython;

{$mode objfpc}
{$modeswitch advancedrecords}
{$H+,I-,Q-,R-}
{$inline on}

interface

type
  AsciiString = type AnsiString(CP_ASCII);

{ ---- The program ---- }

type
  { While a variable of this type exists, traps are masked, and other threads' collectors wait. }
  TInPython = record
    WasMasked: Boolean;
    class operator Initialize(var Guard: TInPython);
    class operator Finalize(var Guard: TInPython);
  end;

procedure MaskTraps;
procedure UnmaskTraps;
procedure StartProgram;
procedure EnlargeStack;
{ After a call, keeps it from becoming a jump, so that endless recursion ends. }
procedure KeepFrame; intrinsic 'compiler_fence';
procedure SetExitCode(Code: Int64);
procedure ReportFailure(const Message: string);
{ In seconds: of the calendar, of a steady clock, or of the processor. }
function ReadClock(Clock: Int64): Double;
procedure Pause(Seconds: Double);
function CountArguments: Int64;
function Argument(Index: Int64): string;
{ The object that the innermost handler is dealing with, or nil. }
function HandledException: TObject;
procedure FailOverflow; noreturn;
procedure FailNarrowing; noreturn;

{ ---- Objects and memory ---- }

function IsInstance(Instance: TObject; Kind: TClass): Boolean; inline;
function IsSubclass(Kind, Ancestor: TClass): Boolean; inline;
{ Whether the class of Instance lies below that of Other. }
function IsDerived(Instance, Other: TObject): Boolean;
function NameOfClass(Kind: TClass): string;
{ With a dot after it. That of a builtin class is empty. }
function ModuleOfClass(Kind: TClass; const MainModule: string): string;
function DescribeObject(const Name: string; Address: Int64): string;
{ Notes that a comparison which Asker declined is put to Asked. False if it came from there. }
function Reflect(Asker, Asked: TObject): Boolean;
procedure EndReflection;
{ Notes that an object's repr is being made. False if it already is. }
function StartShowing(Address: Int64): Boolean;
procedure EndShowing;
{ Gives the number of objects that it frees. }
function CollectCycles: Int64;
procedure Own(Instance: TObject);
procedure Disown(Instance: TObject);
{ A count of zero frees the block. }
function ResizeItems(Block: Pointer; Count, Size: Int64): Pointer; inline;
procedure MoveItems(Source, Target: Pointer; Count, Size: Int64); inline;
{ Zero if Times is negative. }
function SizeProduct(Count, Times: Int64): Int64;

{ ---- Arithmetic ---- }

{ Whether 0 <= Index < Count. }
function IsBelow(Index, Count: Int64): Boolean; inline;
function IsSmall(Value: Int64): Boolean; inline;
{ Between ints and the machine's words. An int that does not fit raises OverflowError. }
function IntegerOfWord(Value: Int64): Int64; inline;
function IntegerOfUnsigned(Value: Int64): Int64; inline;
function Within(Value, Least, Greatest: Int64): Int64; inline;
function UnsignedWord(Value: Int64): Int64;
function LowBits(Value: Int64): Int64; inline;
{ Kept starts as zero, and holds the int once it is first used. }
function LargeLiteral(var Kept: Int64; const Digits: string): Int64; inline;
procedure KeepIntegersIn(Start: Pointer; Size: SizeUInt);
function AddIntegers(Left, Right: Int64): Int64; inline;
function SubtractIntegers(Left, Right: Int64): Int64; inline;
{ One of the two is known to be small. }
function SubtractWithSmall(Left, Right: Int64): Int64; inline;
function MultiplyIntegers(Left, Right: Int64): Int64; inline;
function IsLess(Left, Right: Int64): Boolean; inline;
function IsGreater(Left, Right: Int64): Boolean; inline;
function IsEqual(Left, Right: Int64): Boolean; inline;
function AndIntegers(Left, Right: Int64): Int64; inline;
function OrIntegers(Left, Right: Int64): Int64; inline;
function XorIntegers(Left, Right: Int64): Int64; inline;
function IntegerAsFloat(Value: Int64): Double; inline;
function FloorDivide(Left, Right: Int64): Int64; inline;
function Modulo(Left, Right: Int64): Int64; inline;
function DivideIntegers(Left, Right: Int64): Double; inline;
function PowerOfInteger(Base, Exponent: Int64): Int64;
{ For a result that is about to become a float, so the exponent may be negative. }
function PowerAsFloat(Base, Exponent: Int64): Double;
function PowerModulo(Base, Exponent, Modulus: Int64): Int64;
function ShiftLeft(Value, Count: Int64): Int64; inline;
function ShiftRight(Value, Count: Int64): Int64; inline;
function BitLength(Value: Int64): Int64;
function BitCount(Value: Int64): Int64;

function DivideFloats(Left, Right: Double): Double; inline;
function FloorDivideFloats(Left, Right: Double): Double;
function ModuloFloats(Left, Right: Double): Double;
function PowerOfFloat(Base, Exponent: Double): Double; inline;
function Magnitude(Value: Double): Double; inline;
function SquareRoot(Value: Double): Double; inline;
function WithSignOf(Value, Sign: Double): Double;
function WholePart(Value: Double): Double;
function Truncated(Value: Double): Int64; inline;
function Rounded(Value: Double): Int64;
function RoundedTo(Value: Double; Places: Int64): Double;
{ Each has other bits than the last. }
function NotANumber: Double;
{ The power of two that brings a positive value between a half and one, or 0 if it is too large. }
function ScaleFor(Value: Double): Double;
function TimesPowerOfTwo(Value: Double; Exponent: Int64): Double;
{ That of the least power of two that is above the size of the value. }
function ExponentOf(Value: Double): Int64;

type
  { A Double, or an int that is kept in the spare bits of a NaN. }
  TNumber = type Double;

function IntegerAsNumber(Value: Int64): TNumber; inline;
function HoldsInteger(Number: TNumber): Boolean; inline;
function NumberAsInteger(Number: TNumber): Int64; inline;
function NumberAsFloat(Number: TNumber): Double; inline;
{ Whether they are one object, as far as their bits tell. }
function IsSameFloat(Left, Right: TNumber): Boolean; inline;
{ These have the sign of the exact difference. The second is for when one is a NaN. }
function CompareWithNumber(Left: Int64; Right: TNumber): Double; inline;
function CompareNumbers(Left, Right: TNumber): Double; noinline;
{ For when the machine's result is a NaN, as it is if either operand holds an int. }
function AddNumbers(Left, Right: TNumber): TNumber; noinline;
function SubtractNumbers(Left, Right: TNumber): TNumber; noinline;
function MultiplyNumbers(Left, Right: TNumber): TNumber; noinline;

{$I nilpython/real_functions.h.inc}

{ ---- Hashes ---- }

function HashInteger(Value: Int64): Int64; inline;
{ The hash of an object whose __hash__ returns the int. }
function HashFromMethod(Value: Int64): Int64; inline;
{ GetHashCode may return only half of a hash. Its method keeps the whole for its caller. }
function KeepHash(Hash: Int64): Int64; inline;
function WholeHash(Returned: Int64): Int64; inline;
function HashFloat(Value: TNumber): Int64;
{ Two words that tell a short text from every other text. }
function IsShortText(const Text: string): Boolean; inline;
function HeadOfText(const Text: string): Int64; inline;
function TailOfText(const Text: string): Int64; inline;
function HashText(const Text: string): Int64; inline;
function HashAddress(Address: Int64): Int64; inline;
function StartHash: Int64; inline;
function AddToHash(State, Hash: Int64): Int64; inline;
function FinishHash(State, Count: Int64): Int64; inline;

{ ---- Text ---- }

function CountBytes(const Text: string): Int64; inline;
function ByteAt(const Text: string; Offset: Int64): Int64; inline;
{ These three also serve for strings that hold bytes, not text. }
function IsPlainAscii(const Text: string): Boolean;
function OneByte(Value: Int64): string;
procedure PutByte(var Text: string; Offset, Value: Int64); inline;
function CountCharacters(const Text: string): Int64; inline;
function CopyBytes(const Text: string; Start, Stop: Int64): string;
{ Of ASCII text. }
function PickBytes(const Text: string; First, Step, Count: Int64): string;
function SliceText(const Text: string; Start, Stop: Int64): string;
function CharacterAt(const Text: string; Index: Int64): string; inline;
{ The first offset from this one at which a character starts, or -1. }
function SeekCharacter(const Text: string; Offset: Int64): Int64; inline;
function CharacterAtOffset(const Text: string; Offset: Int64): string; inline;
function CodeOf(const Character: string): Int64; inline;
function CharacterOf(Code: Int64): string; inline;
function ToWide(const Text: string): UnicodeString;
function FromWide(const Text: UnicodeString): string;

function JoinTwo(const First, Second: string): string;
function JoinThree(const First, Second, Third: string): string;
function JoinAll(const Parts: array of string): string;
function JoinItems(const Separator: string; Items: Pointer; Count: Int64): string;
function RepeatText(const Text: string; Times: Int64): string;
procedure AppendText(var Text: string; const Tail: string);

function SameText(const Left, Right: string): Boolean; inline;
{ Of two texts with different ranks, that with the lower one comes first. }
function RankOfText(const Text: string): Int64;
function OrderOfTexts(const Left, Right: string): Int64;
function HasBytesAt(const Text, Part: string; Offset: Int64): Boolean;
{ An offset, or -1. }
function FindBytes(const Text, Part: string; Offset: Int64): Int64;
{ An index, or -1. }
function FindText(const Text, Part: string; Start, Stop: Int64; Backward: Boolean): Int64;
{ The offset after a run of blanks, or of other characters. }
function SkipWhile(const Text: string; Offset: Int64; Blanks: Boolean): Int64;
{ Old is not empty. A negative Limit is none. }
function ReplaceText(const Text, Old, New: string; Limit: Int64): string;
function FindLineEnd(const Text: string; Offset: Int64): Int64;
function SkipLineEnd(const Text: string; Offset: Int64): Int64;
function StripSpaces(const Text: string; Leading, Trailing: Boolean): string;
function StripCharacters(const Text, Characters: string; Leading, Trailing: Boolean): string;

type
  TCharacterClass = (Letter, LetterOrNumber, DecimalDigit, Digit, Numeral, Blank, Printable,
    Small, Capital, Titled);
  TCasing = (ToLower, ToUpper, ToCapital, ToTitle, ToOpposite);

{ Both are false for the empty string. }
function IsAll(const Text: string; Wanted: TCharacterClass): Boolean; inline;
function IsAny(const Text: string; Wanted: TCharacterClass): Boolean; inline;
function IsIdentifier(const Text: string): Boolean;
function Recased(const Text: string; Casing: TCasing): string;

{ ---- Conversions to and from text ---- }

function Quoted(const Text: string): string;
function Escaped(Code: Int64): string;
function IntegerText(Value: Int64): string;
function FormatInteger(Value: Int64; const Spec: string): string;
function FormatFloat(Value: Double; const Spec: string): string;
function FormatText(const Text, Spec: string): string;
function ParseInteger(const Text: string; Base: Int64): Int64;
{ On the decimal digits of an int. Zero is none. }
function GetDigitLimit: Int64;
procedure SetDigitLimit(Limit: Int64);
function ParseFloat(const Text: string): Double;

{ ---- Packed bytes ---- }

const
  PointerSize = SizeOf(Pointer);
  { No member of a C struct is aligned to more. }
  LargestAlignment = {$if defined(CPUI386) and not defined(WINDOWS)} 4 {$else} 8 {$endif};

{ Size is 1, 2, 4 or 8. }
function LoadInteger(const Raw: string; Offset, Size: Int64; IsBig, IsSigned: Boolean): Int64; inline;
function FitsBytes(Value, Size: Int64; IsSigned: Boolean): Boolean; inline;
procedure StoreInteger(var Raw: string; Offset, Size: Int64; IsBig: Boolean; Value: Int64); inline;
{ Size is 4 or 8. A NaN keeps only its sign, since its other bits could pass for an int. }
function LoadFloat(const Raw: string; Offset, Size: Int64; IsBig: Boolean): Double;
{ False if a finite value became infinite. }
function StoreFloat(var Raw: string; Offset, Size: Int64; IsBig: Boolean; Value: Double): Boolean;
procedure StoreBytes(var Raw: string; Offset: Int64; const Part: string; Count: Int64);
{ The next offset of either byte, of a line break, or of the end. }
function FindFieldEnd(const Text: string; Offset, First, Second: Int64): Int64;

{ ---- Files ----

  A status is a value of IOResult, or one of the three below. }

const
  IsDirectory = 1000;
  AlreadyExists = 1001;
  InvalidName = 1002;
  IsWindows = {$ifdef WINDOWS} True {$else} False {$endif};

type
  TOpenFile = ^Text;

procedure Print(const Content: string);
procedure EndPrint(Flushes: Boolean);
function StandardFile(Number: Int64): TOpenFile;
{ Action is r, w, a or x. This and ReadText leave their status for LastStatus. }
function OpenText(const Path, Action: string): TOpenFile;
{ Up to Limit characters, unless that is negative. Every line ends in a line feed. }
function ReadText(Source: TOpenFile; Limit: Int64; StopsAtLine: Boolean): string;
function LastStatus: Int64;
function Exists(const Path: string): Boolean;
function IsFolder(const Path: string): Boolean;
function EraseFile(const Path: string): Int64;
function WriteText(Target: TOpenFile; const Content: string): Int64;
function ReadBytes(Source: TOpenFile; Limit: Int64; StopsAtLine: Boolean): string;
function WriteBytes(Target: TOpenFile; const Content: string): Int64;
{ Between these two, what is printed is kept instead. }
procedure StartCapture;
function EndCapture: string;
function FlushText(Target: TOpenFile): Int64;
function CloseText(Target: TOpenFile): Int64;

{$I nilpython/folders.h.inc}

implementation

function Rarely(Condition: Boolean): Boolean; intrinsic 'rarely';
function ProductOverflows(Left, Right: Int64): Boolean; intrinsic 'product_overflows';
{ Its argument is a call that changes no memory which the caller's code reads, and may see that code's stores late. }
function Apart(Call: Int64): Int64; intrinsic 'apart';
function AllocateAside(Size: SizeUInt): Pointer; external name 'WAGER_ALLOCATE_ASIDE';
procedure FreeAside(Block: Pointer); external name 'WAGER_FREE_ASIDE';

{$I nilpython/failures.inc}
{$I nilpython/text.inc}
{$I nilpython/objects.inc}
{$I nilpython/joining.inc}
{$I nilpython/unicode_tables.inc}
{$I nilpython/characters.inc}
{$I nilpython/searching.inc}
{$I nilpython/limbs.inc}
{$I nilpython/large_store.inc}
{$I nilpython/large_integers.inc}
{$I nilpython/large_text.inc}
{$I nilpython/integers.inc}
{$I nilpython/floats.inc}
{$I nilpython/mixed_numbers.inc}
{$I nilpython/numbers.inc}
{$I nilpython/real_functions.inc}
{$I nilpython/hashes.inc}
{$I nilpython/decimals.inc}
{$I nilpython/formats.inc}
{$I nilpython/parsing.inc}
{$I nilpython/packing.inc}
{$I nilpython/files.inc}
{$I nilpython/folders.inc}
{$I nilpython/program.inc}
{$I nilpython/clocks.inc}

finalization
  Finalize(Bookmarks);
  CollectCycles;
end.

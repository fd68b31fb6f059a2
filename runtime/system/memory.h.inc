{ Moving, filling, searching and comparing raw memory. }

procedure Move(const Source; var Dest; Count: SizeInt); inline;
procedure MoveChar0(const Buf1; var Buf2; Len: SizeInt);

procedure FillChar(var X; Count: SizeInt; Value: Byte); inline;
procedure FillChar(var X; Count: SizeInt; Value: Boolean); inline;
procedure FillChar(var X; Count: SizeInt; Value: Char); inline;
procedure FillByte(var X; Count: SizeInt; Value: Byte); inline;
procedure FillWord(var X; Count: SizeInt; Value: Word);
procedure FillDWord(var X; Count: SizeInt; Value: DWord);
procedure FillQWord(var X; Count: SizeInt; Value: QWord);

{ A negative Len searches without a bound. }
function IndexChar(const Buf; Len: SizeInt; B: Char): SizeInt;
function IndexByte(const Buf; Len: SizeInt; B: Byte): SizeInt;
function IndexWord(const Buf; Len: SizeInt; B: Word): SizeInt;
function IndexDWord(const Buf; Len: SizeInt; B: DWord): SizeInt;
function IndexQWord(const Buf; Len: SizeInt; B: QWord): SizeInt;
function IndexChar0(const Buf; Len: SizeInt; B: Char): SizeInt;

function CompareChar(const Buf1, Buf2; Len: SizeInt): SizeInt;
function CompareByte(const Buf1, Buf2; Len: SizeInt): SizeInt;
function CompareWord(const Buf1, Buf2; Len: SizeInt): SizeInt;
function CompareDWord(const Buf1, Buf2; Len: SizeInt): SizeInt;
function CompareChar0(const Buf1, Buf2; Len: SizeInt): SizeInt;

procedure Prefetch(const Mem); intrinsic 'prefetch';

function Align(Addr: PtrUInt; Alignment: PtrUInt): PtrUInt;
function Align(Addr: Pointer; Alignment: PtrUInt): Pointer;

{ Memory is flat: every segment is zero. }
function Ptr(Sel, Off: LongInt): FarPointer;
function CSeg: Word;
function DSeg: Word;
function SSeg: Word;

{$if FPC_FULLVERSION >= 30301}
function IndexChar(const Buf; Len: SizeInt; B: WideChar): SizeInt;
{ The offset of the first run of bytes that equals Needle, or -1. }
function MemPos(Needle: PByte; NeedleSize: SizeUInt; Haystack: PByte; HaystackSize: SizeUInt): SizeInt;
{$endif}

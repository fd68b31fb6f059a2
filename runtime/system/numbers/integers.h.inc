{ Routines on integers and their bits. }

function Chr(Value: Byte): Char; intrinsic 'chr';
function Abs(Value: LongInt): LongInt; intrinsic 'abs';
function Abs(Value: Int64): Int64; intrinsic 'abs';
function Sqr(Value: LongInt): LongInt; intrinsic 'sqr';
function Sqr(Value: Int64): Int64; intrinsic 'sqr';
function Sqr(Value: QWord): QWord; intrinsic 'sqr';
function Odd(Value: LongInt): Boolean; intrinsic 'odd';
function Odd(Value: LongWord): Boolean; intrinsic 'odd';
function Odd(Value: Int64): Boolean; intrinsic 'odd';
function Odd(Value: QWord): Boolean; intrinsic 'odd';

{ The halves of a Byte are its nibbles. }
function Lo(Value: Byte): Byte; inline;
function Lo(Value: SmallInt): Byte; intrinsic 'lo';
function Lo(Value: Word): Byte; intrinsic 'lo';
function Lo(Value: LongInt): Word; intrinsic 'lo';
function Lo(Value: LongWord): Word; intrinsic 'lo';
function Lo(Value: Int64): LongWord; intrinsic 'lo';
function Lo(Value: QWord): LongWord; intrinsic 'lo';
function Hi(Value: Byte): Byte; inline;
function Hi(Value: SmallInt): Byte; intrinsic 'hi';
function Hi(Value: Word): Byte; intrinsic 'hi';
function Hi(Value: LongInt): Word; intrinsic 'hi';
function Hi(Value: LongWord): Word; intrinsic 'hi';
function Hi(Value: Int64): LongWord; intrinsic 'hi';
function Hi(Value: QWord): LongWord; intrinsic 'hi';
function Swap(Value: Word): Word; intrinsic 'swap';
function Swap(Value: SmallInt): SmallInt; intrinsic 'swap';
function Swap(Value: LongInt): LongInt; intrinsic 'swap';
function Swap(Value: LongWord): LongWord; intrinsic 'swap';
function Swap(Value: Int64): Int64; intrinsic 'swap';
function Swap(Value: QWord): QWord; intrinsic 'swap';

function SwapEndian(Value: SmallInt): SmallInt; intrinsic 'byteswap';
function SwapEndian(Value: Word): Word; intrinsic 'byteswap';
function SwapEndian(Value: LongInt): LongInt; intrinsic 'byteswap';
function SwapEndian(Value: LongWord): LongWord; intrinsic 'byteswap';
function SwapEndian(Value: Int64): Int64; intrinsic 'byteswap';
function SwapEndian(Value: QWord): QWord; intrinsic 'byteswap';

{ Every target is little-endian. }
function BEtoN(Value: SmallInt): SmallInt; intrinsic 'byteswap';
function BEtoN(Value: Word): Word; intrinsic 'byteswap';
function BEtoN(Value: LongInt): LongInt; intrinsic 'byteswap';
function BEtoN(Value: LongWord): LongWord; intrinsic 'byteswap';
function BEtoN(Value: Int64): Int64; intrinsic 'byteswap';
function BEtoN(Value: QWord): QWord; intrinsic 'byteswap';
function NtoBE(Value: SmallInt): SmallInt; intrinsic 'byteswap';
function NtoBE(Value: Word): Word; intrinsic 'byteswap';
function NtoBE(Value: LongInt): LongInt; intrinsic 'byteswap';
function NtoBE(Value: LongWord): LongWord; intrinsic 'byteswap';
function NtoBE(Value: Int64): Int64; intrinsic 'byteswap';
function NtoBE(Value: QWord): QWord; intrinsic 'byteswap';
function LEtoN(Value: SmallInt): SmallInt; inline;
function LEtoN(Value: Word): Word; inline;
function LEtoN(Value: LongInt): LongInt; inline;
function LEtoN(Value: LongWord): LongWord; inline;
function LEtoN(Value: Int64): Int64; inline;
function LEtoN(Value: QWord): QWord; inline;
function NtoLE(Value: SmallInt): SmallInt; inline;
function NtoLE(Value: Word): Word; inline;
function NtoLE(Value: LongInt): LongInt; inline;
function NtoLE(Value: LongWord): LongWord; inline;
function NtoLE(Value: Int64): Int64; inline;
function NtoLE(Value: QWord): QWord; inline;

function RolByte(Value: Byte; Count: Byte = 1): Byte; intrinsic 'rol';
function RolWord(Value: Word; Count: Byte = 1): Word; intrinsic 'rol';
function RolDWord(Value: LongWord; Count: Byte = 1): LongWord; intrinsic 'rol';
function RolQWord(Value: QWord; Count: Byte = 1): QWord; intrinsic 'rol';
function RorByte(Value: Byte; Count: Byte = 1): Byte; intrinsic 'ror';
function RorWord(Value: Word; Count: Byte = 1): Word; intrinsic 'ror';
function RorDWord(Value: LongWord; Count: Byte = 1): LongWord; intrinsic 'ror';
function RorQWord(Value: QWord; Count: Byte = 1): QWord; intrinsic 'ror';
function SarShortInt(Value: ShortInt; Count: Byte = 1): ShortInt; intrinsic 'sar';
function SarSmallInt(Value: SmallInt; Count: Byte = 1): SmallInt; intrinsic 'sar';
function SarLongInt(Value: LongInt; Count: Byte = 1): LongInt; intrinsic 'sar';
function SarInt64(Value: Int64; Count: Byte = 1): Int64; intrinsic 'sar';
function PopCnt(Value: Byte): Byte; intrinsic 'popcount';
function PopCnt(Value: Word): Word; intrinsic 'popcount';
function PopCnt(Value: LongWord): LongWord; intrinsic 'popcount';
function PopCnt(Value: QWord): QWord; intrinsic 'popcount';

{ The index of the lowest (Bsf) or highest (Bsr) bit that is set, or 255 if none is. }
function BsfByte(Value: Byte): Byte; inline;
function BsfWord(Value: Word): Cardinal; inline;
function BsfDWord(Value: LongWord): Cardinal; inline;
function BsfQWord(Value: QWord): Cardinal; inline;
function BsrByte(Value: Byte): Byte; inline;
function BsrWord(Value: Word): Cardinal; inline;
function BsrDWord(Value: LongWord): Cardinal; inline;
function BsrQWord(Value: QWord): Cardinal; inline;

{$if FPC_FULLVERSION >= 30301}
{ Gives the lower half of the product. }
function UMul64x64_128(A, B: UInt64; out Upper: UInt64): UInt64;
{$endif}

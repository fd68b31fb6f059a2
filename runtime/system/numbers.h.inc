{ Arithmetic, bit operations, float control, and numbers as text. }

{$I numbers/integers.h.inc}
{$I numbers/reals.h.inc}
{$I numbers/float_control.h.inc}
{$I numbers/float_records.h.inc}

var
  RandSeed: Cardinal;

function Random(Limit: LongInt): LongInt;
function Random(Limit: Int64): Int64;
function Random: Extended;
procedure Randomize;

function HexStr(Value: LongInt; Count: Byte): ShortString;
function HexStr(Value: Int64; Count: Byte): ShortString;
function HexStr(Value: QWord; Count: Byte): ShortString;
function HexStr(Value: Pointer): ShortString;
function OctStr(Value: LongInt; Count: Byte): ShortString;
function OctStr(Value: Int64; Count: Byte): ShortString;
function OctStr(Value: QWord; Count: Byte): ShortString;
function BinStr(Value: LongInt; Count: Byte): ShortString;
function BinStr(Value: Int64; Count: Byte): ShortString;
function BinStr(Value: QWord; Count: Byte): ShortString;

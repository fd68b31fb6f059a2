{ Operators on variants. }

operator +(const Left, Right: Variant): Variant;
operator -(const Left, Right: Variant): Variant;
operator *(const Left, Right: Variant): Variant;
operator /(const Left, Right: Variant): Variant;
operator **(const Left, Right: Variant): Variant;
operator div(const Left, Right: Variant): Variant;
operator mod(const Left, Right: Variant): Variant;
operator shl(const Left, Right: Variant): Variant;
operator shr(const Left, Right: Variant): Variant;
operator and(const Left, Right: Variant): Variant;
operator or(const Left, Right: Variant): Variant;
operator xor(const Left, Right: Variant): Variant;
operator -(const Value: Variant): Variant;
operator not(const Value: Variant): Variant;
operator =(const Left, Right: Variant): Boolean;
operator <(const Left, Right: Variant): Boolean;
operator <=(const Left, Right: Variant): Boolean;
operator >(const Left, Right: Variant): Boolean;
operator >=(const Left, Right: Variant): Boolean;

function Pos(const Part: Char; const Whole: Variant): SizeInt;
function Pos(const Part: Variant; const Whole: Char): SizeInt;
function Pos(const Part: ShortString; const Whole: Variant): SizeInt;
function Pos(const Part: Variant; const Whole: ShortString): SizeInt;
function Pos(const Part: AnsiString; const Whole: Variant): SizeInt;
function Pos(const Part: Variant; const Whole: AnsiString): SizeInt;
function Pos(const Part: WideString; const Whole: Variant): SizeInt;
function Pos(const Part: Variant; const Whole: WideString): SizeInt;
function Pos(const Part: UnicodeString; const Whole: Variant): SizeInt;
function Pos(const Part: Variant; const Whole: UnicodeString): SizeInt;
function Pos(const Part, Whole: Variant): SizeInt;

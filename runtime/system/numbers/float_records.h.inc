{ Views of the fields of IEEE numbers. }

type
  TFloatSpecial = (fsZero, fsNZero, fsDenormal, fsNDenormal, fsPositive, fsNegative, fsInf, fsNInf,
    fsNaN, fsInvalidOp);

  TSingleRec = packed record
  private const
    Bias = $7F;
    MaxExp = $FF;
    HiddenBit = QWord(1) shl 23;
  private
    function GetSign: Boolean;
    procedure SetSign(Negative: Boolean);
    function GetExp: QWord;
    procedure SetExp(Bits: QWord);
    function GetFrac: QWord;
    procedure SetFrac(Bits: QWord);
  public
    function Mantissa(IncludeHiddenBit: Boolean = False): QWord;
    function Fraction: ValReal;
    function Exponent: LongInt;
    function SpecialType: TFloatSpecial;
    procedure BuildUp(const Negative: Boolean; const NewMantissa: QWord; const NewExponent: LongInt);
    property Sign: Boolean read GetSign write SetSign;
    property Exp: QWord read GetExp write SetExp;
    property Frac: QWord read GetFrac write SetFrac;
  case Byte of
    0: (Bytes: array[0..3] of Byte);
    1: (Words: array[0..1] of Word);
    2: (Data: LongWord);
    3: (Value: Single);
  end;

  TDoubleRec = packed record
  private const
    Bias = $3FF;
    MaxExp = $7FF;
    HiddenBit = QWord(1) shl 52;
  private
    function GetSign: Boolean;
    procedure SetSign(Negative: Boolean);
    function GetExp: QWord;
    procedure SetExp(Bits: QWord);
    function GetFrac: QWord;
    procedure SetFrac(Bits: QWord);
  public
    function Mantissa(IncludeHiddenBit: Boolean = False): QWord;
    function Fraction: ValReal;
    function Exponent: LongInt;
    function SpecialType: TFloatSpecial;
    procedure BuildUp(const Negative: Boolean; const NewMantissa: QWord; const NewExponent: LongInt);
    property Sign: Boolean read GetSign write SetSign;
    property Exp: QWord read GetExp write SetExp;
    property Frac: QWord read GetFrac write SetFrac;
  case Byte of
    0: (Bytes: array[0..7] of Byte);
    1: (Words: array[0..3] of Word);
    2: (Data: QWord);
    3: (Value: Double);
  end;

{$ifdef FPC_HAS_TYPE_EXTENDED}
  TExtended80Rec = packed record
  private const
    Bias = $3FFF;
    MaxExp = $7FFF;
    HiddenBit = QWord(1) shl 63;
  private
    function GetSign: Boolean;
    procedure SetSign(Negative: Boolean);
    function GetExp: QWord;
    procedure SetExp(Bits: QWord);
  public
    function Mantissa(IncludeHiddenBit: Boolean = False): QWord;
    function Fraction: ValReal;
    function Exponent: LongInt;
    function SpecialType: TFloatSpecial;
    procedure BuildUp(const Negative: Boolean; const NewMantissa: QWord; const NewExponent: LongInt);
    property Sign: Boolean read GetSign write SetSign;
    property Exp: QWord read GetExp write SetExp;
  case Byte of
    0: (Bytes: array[0..9] of Byte);
    1: (Words: array[0..4] of Word);
    2: (Frac: QWord; _Exp: Word);
    3: (Value: Extended);
  end;
{$endif}

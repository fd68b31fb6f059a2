{ Conversions to and from Variant and OleVariant. }

operator :=(const Source: Byte): Variant;
operator :=(const Source: ShortInt): Variant;
operator :=(const Source: Word): Variant;
operator :=(const Source: SmallInt): Variant;
operator :=(const Source: LongWord): Variant;
operator :=(const Source: LongInt): Variant;
operator :=(const Source: QWord): Variant;
operator :=(const Source: Int64): Variant;
operator :=(const Source: Boolean): Variant;
operator :=(const Source: WordBool): Variant;
operator :=(const Source: LongBool): Variant;
operator :=(const Source: Char): Variant;
operator :=(const Source: ShortString): Variant;
operator :=(const Source: AnsiString): Variant;
operator :=(const Source: WideChar): Variant;
operator :=(const Source: WideString): Variant;
operator :=(const Source: UnicodeString): Variant;
operator :=(const Source: UTF8String): Variant;
operator :=(const Source: UCS4String): Variant;
operator :=(const Source: Single): Variant;
operator :=(const Source: Double): Variant;
{$ifdef FPC_HAS_TYPE_EXTENDED}
operator :=(const Source: Extended): Variant;
{$endif}
{$ifndef FPC_COMP_IS_INT64}
operator :=(const Source: Comp): Variant;
{$endif}
operator :=(const Source: Real): Variant;
operator :=(const Source: Currency): Variant;
operator :=(const Source: TDateTime): Variant;
operator :=(const Source: TError): Variant;

operator :=(const Source: Byte): OleVariant;
operator :=(const Source: ShortInt): OleVariant;
operator :=(const Source: Word): OleVariant;
operator :=(const Source: SmallInt): OleVariant;
operator :=(const Source: LongWord): OleVariant;
operator :=(const Source: LongInt): OleVariant;
operator :=(const Source: QWord): OleVariant;
operator :=(const Source: Int64): OleVariant;
operator :=(const Source: Boolean): OleVariant;
operator :=(const Source: WordBool): OleVariant;
operator :=(const Source: LongBool): OleVariant;
operator :=(const Source: Char): OleVariant;
operator :=(const Source: ShortString): OleVariant;
operator :=(const Source: AnsiString): OleVariant;
operator :=(const Source: WideChar): OleVariant;
operator :=(const Source: WideString): OleVariant;
operator :=(const Source: UnicodeString): OleVariant;
operator :=(const Source: Single): OleVariant;
operator :=(const Source: Double): OleVariant;
{$ifdef FPC_HAS_TYPE_EXTENDED}
operator :=(const Source: Extended): OleVariant;
{$endif}
{$ifndef FPC_COMP_IS_INT64}
operator :=(const Source: Comp): OleVariant;
{$endif}
operator :=(const Source: Real): OleVariant;
operator :=(const Source: Currency): OleVariant;
operator :=(const Source: TDateTime): OleVariant;
operator :=(const Source: TError): OleVariant;
operator :=(const Source: Variant): OleVariant;

operator :=(const Source: Variant): Byte;
operator :=(const Source: Variant): ShortInt;
operator :=(const Source: Variant): Word;
operator :=(const Source: Variant): SmallInt;
operator :=(const Source: Variant): LongWord;
operator :=(const Source: Variant): LongInt;
operator :=(const Source: Variant): QWord;
operator :=(const Source: Variant): Int64;
operator :=(const Source: Variant): Boolean;
operator :=(const Source: Variant): WordBool;
operator :=(const Source: Variant): LongBool;
operator :=(const Source: Variant): Char;
operator :=(const Source: Variant): WideChar;
operator :=(const Source: Variant): ShortString;
operator :=(const Source: Variant): AnsiString;
operator :=(const Source: Variant): WideString;
operator :=(const Source: Variant): UnicodeString;
operator :=(const Source: Variant): UTF8String;
operator :=(const Source: Variant): Single;
operator :=(const Source: Variant): Double;
{$ifdef FPC_HAS_TYPE_EXTENDED}
operator :=(const Source: Variant): Extended;
{$endif}
{$ifndef FPC_COMP_IS_INT64}
operator :=(const Source: Variant): Comp;
{$endif}
operator :=(const Source: Variant): Real;
operator :=(const Source: Variant): Currency;
operator :=(const Source: Variant): TDateTime;
operator :=(const Source: Variant): TError;

operator :=(const Source: OleVariant): Byte;
operator :=(const Source: OleVariant): ShortInt;
operator :=(const Source: OleVariant): Word;
operator :=(const Source: OleVariant): SmallInt;
operator :=(const Source: OleVariant): LongWord;
operator :=(const Source: OleVariant): LongInt;
operator :=(const Source: OleVariant): QWord;
operator :=(const Source: OleVariant): Int64;
operator :=(const Source: OleVariant): Boolean;
operator :=(const Source: OleVariant): WordBool;
operator :=(const Source: OleVariant): LongBool;
operator :=(const Source: OleVariant): Char;
operator :=(const Source: OleVariant): WideChar;
operator :=(const Source: OleVariant): ShortString;
operator :=(const Source: OleVariant): AnsiString;
operator :=(const Source: OleVariant): WideString;
operator :=(const Source: OleVariant): UnicodeString;
operator :=(const Source: OleVariant): Single;
operator :=(const Source: OleVariant): Double;
{$ifdef FPC_HAS_TYPE_EXTENDED}
operator :=(const Source: OleVariant): Extended;
{$endif}
{$ifndef FPC_COMP_IS_INT64}
operator :=(const Source: OleVariant): Comp;
{$endif}
operator :=(const Source: OleVariant): Real;
operator :=(const Source: OleVariant): Currency;
operator :=(const Source: OleVariant): TDateTime;
operator :=(const Source: OleVariant): TError;

{$if FPC_FULLVERSION >= 30203}
operator :=(const Source: NativeInt): Variant;
operator :=(const Source: NativeUInt): Variant;
operator :=(const Source: Variant): NativeInt;
operator :=(const Source: Variant): NativeUInt;
{$endif}

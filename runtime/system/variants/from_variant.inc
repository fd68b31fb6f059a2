{ Conversions from Variant and OleVariant. }

function VariantText(const Source: Variant): ShortString;
begin
  VariantManager^.VarToPStr(Result, Source);
end;

function VariantWideText(const Source: Variant): WideString;
begin
  VariantManager^.VarToWStr(Result, Source);
end;

operator :=(const Source: Variant): Byte;
begin
  Result := VariantManager^.VarToInt(Source);
end;

operator :=(const Source: Variant): ShortInt;
begin
  Result := VariantManager^.VarToInt(Source);
end;

operator :=(const Source: Variant): Word;
begin
  Result := VariantManager^.VarToInt(Source);
end;

operator :=(const Source: Variant): SmallInt;
begin
  Result := VariantManager^.VarToInt(Source);
end;

operator :=(const Source: Variant): LongWord;
begin
  Result := VariantManager^.VarToInt64(Source);
end;

operator :=(const Source: Variant): LongInt;
begin
  Result := VariantManager^.VarToInt(Source);
end;

operator :=(const Source: Variant): QWord;
begin
  Result := VariantManager^.VarToWord64(Source);
end;

operator :=(const Source: Variant): Int64;
begin
  Result := VariantManager^.VarToInt64(Source);
end;

operator :=(const Source: Variant): Boolean;
begin
  Result := VariantManager^.VarToBool(Source);
end;

operator :=(const Source: Variant): WordBool;
begin
  Result := VariantManager^.VarToBool(Source);
end;

operator :=(const Source: Variant): LongBool;
begin
  Result := VariantManager^.VarToBool(Source);
end;

operator :=(const Source: Variant): Char;
begin
  Result := CharAt(VariantText(Source), 1);
end;

operator :=(const Source: Variant): WideChar;
begin
  Result := PWideChar(VariantWideText(Source))^;
end;

operator :=(const Source: Variant): ShortString;
begin
  Result := VariantText(Source);
end;

operator :=(const Source: Variant): AnsiString;
begin
  VariantManager^.VarToLStr(Result, Source);
end;

operator :=(const Source: Variant): WideString;
begin
  Result := VariantWideText(Source);
end;

operator :=(const Source: Variant): UnicodeString;
begin
  Result := VariantWideText(Source);
end;

operator :=(const Source: Variant): UTF8String;
begin
  Result := UTF8Encode(VariantWideText(Source));
end;

operator :=(const Source: Variant): Single;
begin
  Result := VariantManager^.VarToReal(Source);
end;

operator :=(const Source: Variant): Double;
begin
  Result := VariantManager^.VarToReal(Source);
end;

{$ifdef FPC_HAS_TYPE_EXTENDED}
operator :=(const Source: Variant): Extended;
begin
  Result := VariantManager^.VarToReal(Source);
end;
{$endif}

{$ifndef FPC_COMP_IS_INT64}
operator :=(const Source: Variant): Comp;
begin
  Result := VariantManager^.VarToReal(Source);
end;
{$endif}

operator :=(const Source: Variant): Real;
begin
  Result := VariantManager^.VarToReal(Source);
end;

operator :=(const Source: Variant): Currency;
begin
  Result := VariantManager^.VarToCurr(Source);
end;

operator :=(const Source: Variant): TDateTime;
begin
  Result := VariantManager^.VarToTDateTime(Source);
end;

operator :=(const Source: Variant): TError;
begin
  Result := VariantManager^.VarToInt(Source);
end;

operator :=(const Source: OleVariant): Byte;
begin
  Result := VariantManager^.VarToInt(Variant(Source));
end;

operator :=(const Source: OleVariant): ShortInt;
begin
  Result := VariantManager^.VarToInt(Variant(Source));
end;

operator :=(const Source: OleVariant): Word;
begin
  Result := VariantManager^.VarToInt(Variant(Source));
end;

operator :=(const Source: OleVariant): SmallInt;
begin
  Result := VariantManager^.VarToInt(Variant(Source));
end;

operator :=(const Source: OleVariant): LongWord;
begin
  Result := VariantManager^.VarToInt64(Variant(Source));
end;

operator :=(const Source: OleVariant): LongInt;
begin
  Result := VariantManager^.VarToInt(Variant(Source));
end;

operator :=(const Source: OleVariant): QWord;
begin
  Result := VariantManager^.VarToWord64(Variant(Source));
end;

operator :=(const Source: OleVariant): Int64;
begin
  Result := VariantManager^.VarToInt64(Variant(Source));
end;

operator :=(const Source: OleVariant): Boolean;
begin
  Result := VariantManager^.VarToBool(Variant(Source));
end;

operator :=(const Source: OleVariant): WordBool;
begin
  Result := VariantManager^.VarToBool(Variant(Source));
end;

operator :=(const Source: OleVariant): LongBool;
begin
  Result := VariantManager^.VarToBool(Variant(Source));
end;

operator :=(const Source: OleVariant): Char;
begin
  Result := CharAt(VariantText(Variant(Source)), 1);
end;

operator :=(const Source: OleVariant): WideChar;
begin
  Result := PWideChar(VariantWideText(Variant(Source)))^;
end;

operator :=(const Source: OleVariant): ShortString;
begin
  Result := VariantText(Variant(Source));
end;

operator :=(const Source: OleVariant): AnsiString;
begin
  VariantManager^.VarToLStr(Result, Variant(Source));
end;

operator :=(const Source: OleVariant): WideString;
begin
  Result := VariantWideText(Variant(Source));
end;

operator :=(const Source: OleVariant): UnicodeString;
begin
  Result := VariantWideText(Variant(Source));
end;

operator :=(const Source: OleVariant): Single;
begin
  Result := VariantManager^.VarToReal(Variant(Source));
end;

operator :=(const Source: OleVariant): Double;
begin
  Result := VariantManager^.VarToReal(Variant(Source));
end;

{$ifdef FPC_HAS_TYPE_EXTENDED}
operator :=(const Source: OleVariant): Extended;
begin
  Result := VariantManager^.VarToReal(Variant(Source));
end;
{$endif}

{$ifndef FPC_COMP_IS_INT64}
operator :=(const Source: OleVariant): Comp;
begin
  Result := VariantManager^.VarToReal(Variant(Source));
end;
{$endif}

operator :=(const Source: OleVariant): Real;
begin
  Result := VariantManager^.VarToReal(Variant(Source));
end;

operator :=(const Source: OleVariant): Currency;
begin
  Result := VariantManager^.VarToCurr(Variant(Source));
end;

operator :=(const Source: OleVariant): TDateTime;
begin
  Result := VariantManager^.VarToTDateTime(Variant(Source));
end;

operator :=(const Source: OleVariant): TError;
begin
  Result := VariantManager^.VarToInt(Variant(Source));
end;

{$if FPC_FULLVERSION >= 30203}
operator :=(const Source: Variant): NativeInt;
begin
  Result := NativeInt(VariantManager^.VarToInt64(Source));
end;

operator :=(const Source: Variant): NativeUInt;
begin
  Result := NativeUInt(VariantManager^.VarToWord64(Source));
end;
{$endif}

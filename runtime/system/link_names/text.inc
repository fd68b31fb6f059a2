{ Numbers as text, and text files. }

{ ---- Str and Val ---- }

const
  { In Free Pascal's order, which has C's long double after Extended. }
  FpcRealKinds: array[0..5] of TRealKind = (rkSingle, rkDouble, rkExtended, rkExtended, rkComp, rkCurrency);

procedure FpcShortStrSInt(Value: ValSInt; Width: SizeInt; out S: OpenString);
  [public, alias: 'FPC_SHORTSTR_SINT', alias: 'fpc_shortstr_sint'];
begin
  S := StrSigned(Value, Width);
end;

procedure FpcShortStrUInt(Value: ValUInt; Width: SizeInt; out S: OpenString);
  [public, alias: 'FPC_SHORTSTR_UINT', alias: 'fpc_shortstr_uint'];
begin
  S := StrUnsigned(Value, Width);
end;

procedure FpcShortStrBool(Value: Boolean; Width: SizeInt; out S: OpenString);
  [public, alias: 'FPC_SHORTSTR_BOOL', alias: 'fpc_shortstr_bool'];
begin
  S := StrBoolean(Value, Width);
end;

procedure FpcShortStrFloat(Value: ValReal; Width, Precision, Kind: SizeInt; out S: OpenString);
  [public, alias: 'FPC_SHORTSTR_FLOAT', alias: 'fpc_shortstr_float'];
begin
  S := StrReal(Value, Width, Precision, Ord(FpcRealKinds[Kind]));
end;

procedure FpcShortStrCurrency(Value: Currency; Width, Precision: SizeInt; out S: OpenString);
  [public, alias: 'FPC_SHORTSTR_CURRENCY', alias: 'fpc_shortstr_currency'];
begin
  S := StrCurrency(Value, Width, Precision);
end;

function FpcValSIntShortStr(Size: SizeInt; const S: ShortString; out Code: SizeInt): ValSInt;
  [public, alias: 'FPC_VAL_SINT_SHORTSTR', alias: 'fpc_val_sint_shortstr'];
begin
  Result := ValSigned(S, Size, Code);
end;

function FpcValUIntShortStr(const S: ShortString; out Code: SizeInt): ValUInt;
  [public, alias: 'FPC_VAL_UINT_SHORTSTR', alias: 'fpc_val_uint_shortstr'];
begin
  Result := ValUnsigned(S, Code);
end;

function FpcValRealShortStr(const S: ShortString; out Code: SizeInt): ValReal;
  [public, alias: 'FPC_VAL_REAL_SHORTSTR', alias: 'fpc_val_real_shortstr'];
begin
  Result := ValFloat(S, Code);
end;

function FpcValCurrencyShortStr(const S: ShortString; out Code: SizeInt): Currency;
  [public, alias: 'FPC_VAL_CURRENCY_SHORTSTR', alias: 'fpc_val_currency_shortstr'];
begin
  Result := ValCurrency(S, Code);
end;

function FpcValSIntAnsiStr(Size: SizeInt; const S: RawByteString; out Code: SizeInt): ValSInt;
  [public, alias: 'FPC_VAL_SINT_ANSISTR', alias: 'fpc_val_sint_ansistr'];
begin
  Result := ValSigned(ValSource(S), Size, Code);
end;

function FpcValUIntAnsiStr(const S: RawByteString; out Code: SizeInt): ValUInt;
  [public, alias: 'FPC_VAL_UINT_ANSISTR', alias: 'fpc_val_uint_ansistr'];
begin
  Result := ValUnsigned(ValSource(S), Code);
end;

function FpcValRealAnsiStr(const S: RawByteString; out Code: SizeInt): ValReal;
  [public, alias: 'FPC_VAL_REAL_ANSISTR', alias: 'fpc_val_real_ansistr'];
begin
  Result := ValFloat(ValSource(S), Code);
end;

function FpcValCurrencyAnsiStr(const S: RawByteString; out Code: SizeInt): Currency;
  [public, alias: 'FPC_VAL_CURRENCY_ANSISTR', alias: 'fpc_val_currency_ansistr'];
begin
  Result := ValCurrency(ValSource(S), Code);
end;

{ ---- Writing and reading ---- }

procedure FpcWriteTextAnsiStr(Width: LongInt; var F: Text; const S: RawByteString);
  [public, alias: 'FPC_WRITE_TEXT_ANSISTR', alias: 'fpc_write_text_ansistr'];
begin
  WriteAnsiString(F, S, Width);
end;

procedure FpcWriteTextShortStr(Width: LongInt; var F: Text; const S: ShortString);
  [public, alias: 'FPC_WRITE_TEXT_SHORTSTR', alias: 'fpc_write_text_shortstr'];
begin
  WriteShortString(F, S, Width);
end;

procedure FpcWriteTextUnicodeStr(Width: LongInt; var F: Text; const S: UnicodeString);
  [public, alias: 'fpc_write_text_unicodestr'];
begin
  WriteUnicodeString(F, S, Width);
end;

procedure FpcWriteTextVariant(Width: LongInt; var F: Text; const Value: Variant);
  [public, alias: 'FPC_WRITE_TEXT_VARIANT', alias: 'fpc_write_text_variant'];
begin
  WriteVariant(F, Value, Width);
end;

procedure FpcWriteEnd(var F: Text); [public, alias: 'fpc_write_end'];
begin
  FinishWrite(F);
end;

procedure FpcWriteLnEnd(var F: Text); [public, alias: 'fpc_writeln_end'];
begin
  FinishWriteLine(F);
end;

procedure FpcReadTextAnsiStr(var F: Text; out S: RawByteString; CodePage: TSystemCodePage);
  [public, alias: 'FPC_READ_TEXT_ANSISTR', alias: 'fpc_read_text_ansistr'];
begin
  S := ReadAnsiString(F, CodePage);
end;

procedure FpcReadTextChar(var F: Text; out C: Char);
  [public, alias: 'FPC_READ_TEXT_CHAR', alias: 'fpc_read_text_char'];
begin
  C := ReadChar(F);
end;

procedure FpcReadEnd(var F: Text); [public, alias: 'FPC_READ_END', alias: 'fpc_read_end'];
begin
  FinishRead(F);
end;

procedure FpcReadLnEnd(var F: Text); [public, alias: 'FPC_READLN_END', alias: 'fpc_readln_end'];
begin
  FinishReadLine(F);
end;

procedure FpcResetTyped(var F; Size: LongInt); [public, alias: 'FPC_RESET_TYPED', alias: 'fpc_reset_typed'];
begin
  ResetRecords(F, Size);
end;

procedure FpcRewriteTyped(var F; Size: LongInt); [public, alias: 'FPC_REWRITE_TYPED', alias: 'fpc_rewrite_typed'];
begin
  RewriteRecords(F, Size);
end;

procedure FpcTypedRead(Size: LongInt; var F; var Item); [public, alias: 'FPC_TYPED_READ', alias: 'fpc_typed_read'];
begin
  ReadRecord(F, Item);
end;

procedure FpcTypedWrite(Size: LongInt; var F; const Item);
  [public, alias: 'FPC_TYPED_WRITE', alias: 'fpc_typed_write'];
begin
  WriteRecord(F, Item);
end;

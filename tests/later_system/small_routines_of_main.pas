{ %OPT=--fpc-source=main }
{$mode objfpc}{$H+}
function Find(const Needle, Haystack: string): SizeInt;
begin
  Result := MemPos(PByte(Needle), Length(Needle), PByte(Haystack), Length(Haystack));
end;

var
  Upper: QWord;
  Wide: array[0..7] of WideChar;
  Control: TNativeFPUControlWord;
  First, Second: specialize TArray<string>;
  Room: Integer;
  Extra: string;
begin
  WriteLn(Find('ab', 'aaab'), ' ', Find('abc', 'aab'), ' ', Find('', 'a'), ' ', Find('a', ''), ' ', Find('b', 'b'));
  Write(HexStr(UMul64x64_128(High(QWord), QWord($FEDCBA9876543210), Upper), 16), ' ');
  WriteLn(HexStr(Upper, 16));
  for Room := 0 to 5 do
    Write(UnicodeFromLocaleChars('UTF-8', 0, 'text', 4, @Wide[0], Room), ' ');
  WriteLn(IndexChar(Wide, 4, WideChar('x')), ' ', UnicodeFromLocaleChars('Klingon', 0, 'text', 4, nil, 0));
  WriteLn(Length(UTF8ToUnicodeString(PAnsiChar(#$C3#$A9'a'))), ' ', Utf8ToUnicode(@Wide[0], 8, 'a?', 2, False));
  Control := GetNativeFPUControlWord;
  SetNativeFPUControlWord(Control);
  First := ['one', 'two'];
  DynArrayAssign(Pointer(Second), Pointer(First), TypeInfo(First));
  First := nil;
  WriteLn(Second[1]);
  UniqueString(Second[0]);
  AddRefArray(@Second[0], TypeInfo(string), 1);
  WriteLn(StringRefCount(Second[0]));
  Pointer(Extra) := Pointer(Second[0]);
end.

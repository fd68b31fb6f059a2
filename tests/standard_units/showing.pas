{ Prints results in a form that depends neither on the size of a pointer nor on Extended. }
unit Showing;
{$mode objfpc}{$H+}

interface

uses
  SysUtils;

procedure Show(const Topic: string; const Values: array of const);
{ For an `except` part. }
procedure ShowFailure;
function Hex(const Bytes; Count: Integer): string;
function Hex(const Bytes: TBytes): string;
function Listed(const Items: array of string): string;

implementation

procedure WriteText(const Text: UnicodeString);
var
  Letter: WideChar;
begin
  Write('"');
  for Letter in Text do
    if (Letter >= ' ') and (Letter <= '~') then
      Write(Chr(Ord(Letter)))
    else
      Write('#', Ord(Letter));
  Write('"');
end;

procedure WriteBytes(const Text: RawByteString);
var
  Wide: UnicodeString;
  Index: Integer;
begin
  SetLength(Wide, Length(Text));
  for Index := 1 to Length(Text) do
    Wide[Index] := WideChar(Ord(Text[Index]));
  WriteText(Wide);
end;

procedure WriteValue(const Value: TVarRec);
begin
  case Value.VType of
    vtInteger: Write(Value.VInteger);
    vtInt64: Write(Value.VInt64^);
    vtQWord: Write(Value.VQWord^);
    vtBoolean: Write(Value.VBoolean);
    vtExtended: Write(Double(Value.VExtended^):0:6);
    vtCurrency: Write(Value.VCurrency^:0:4);
    vtChar: WriteBytes(Value.VChar);
    vtString: WriteBytes(Value.VString^);
    vtPChar: WriteBytes(Value.VPChar);
    vtAnsiString: WriteBytes(RawByteString(Value.VAnsiString));
    vtWideChar: WriteText(Value.VWideChar);
    vtPWideChar: WriteText(Value.VPWideChar);
    vtWideString, vtUnicodeString: WriteText(UnicodeString(Value.VUnicodeString));
    { Lists hold small numbers as pointers. }
    vtPointer: Write('^', PtrUInt(Value.VPointer));
    vtObject: if Value.VObject = nil then Write('nil') else Write(Value.VObject.ClassName);
    vtClass: if Value.VClass = nil then Write('nil') else Write(Value.VClass.ClassName);
  else
    RunError(219);
  end;
end;

procedure Show(const Topic: string; const Values: array of const);
var
  Index: Integer;
begin
  Write(Topic, ':');
  for Index := 0 to High(Values) do
  begin
    Write(' ');
    WriteValue(Values[Index]);
  end;
  WriteLn;
end;

procedure ShowFailure;
begin
  Show('raised', [ExceptObject, (ExceptObject as Exception).Message]);
end;

function Hex(const Bytes; Count: Integer): string;
var
  Index: Integer;
begin
  Result := '';
  for Index := 0 to Count - 1 do
    Result := Result + HexStr(PByte(@Bytes)[Index], 2);
end;

function Hex(const Bytes: TBytes): string;
begin
  Result := Hex(Pointer(Bytes)^, Length(Bytes));
end;

function Listed(const Items: array of string): string;
var
  Item: string;
begin
  Result := '';
  for Item in Items do
    Result := Result + '<' + Item + '>';
end;

end.

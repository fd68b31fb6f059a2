uses SysUtils;
type
  TDigit = 1..9;
  TOffset = -1000..1000;
  TLarge = 0..100000;
  TShade = (Dark, Grey, Light);
  TDim = Dark..Grey;
  TLetter = 'a'..'z';
  TCase = procedure(I, J: Byte);

var
  Table: array[-1..9] of Byte;
  Numbers: array of Byte;
  Text: AnsiString;
  Short: string[8];
  Digits: set of TDigit;

procedure Prepare;
begin
  SetLength(Numbers, 9);
  SetLength(Text, 9);
  Short := 'ab';
  Digits := [1, 9];
end;

{ The bits of a value of the range, at an end of it or near 0. }
function Pick(Which: Byte; Least: Int64; Most: QWord): Int64;
begin
  case Which of
    0: Result := Least;
    1: Result := Int64(Most);
    2: if Least < 0 then Result := -1 else Result := Int64(Most shr 1 + 1);
    else Result := 2;
  end;
end;

{ Keeps a directive apart from the statements around it. }
procedure Pause;
begin
end;

{$push}{$R+}
function OffsetIn(const Items: array of Byte; Index: Int64): Int64;
begin
  Result := Int64(PtrUInt(@Items[Index]) - PtrUInt(@Items[0]));
end;
{$pop}

procedure ShowAny(const Items: array of const);
begin
  with Items[0] do
    case VType of
      vtInteger: Write('i', VInteger);
      vtInt64: Write('l', VInt64^);
      vtQWord: Write('q', VQWord^);
    end;
end;

procedure Run(const Title: AnsiString; Operation: TCase);
var
  I, J: Byte;
begin
  Write(Title);
  for I := 0 to 3 do
    for J := 0 to 3 do
      if (J = 0) or (Pos(' B', Title, Pos('X:', Title)) > 0) then
        try
          Write(' ');
          Operation(I, J);
        except
          on Fault: Exception do Write(Fault.ClassName);
        end;
  WriteLn;
end;


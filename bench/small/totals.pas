program Totals;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes;

function Checksum(Source: TStream): LongWord;
begin
  Result := 0;
  while Source.Position < Source.Size do
    Result := RolDWord(Result, 5) xor Source.ReadByte;
end;

var
  Source: TFileStream;

begin
  Source := TFileStream.Create(ParamStr(1), fmOpenRead);
  WriteLn(IntToHex(Checksum(Source), 8), ' ', ExtractFileName(Source.FileName));
  Source.Free;
end.

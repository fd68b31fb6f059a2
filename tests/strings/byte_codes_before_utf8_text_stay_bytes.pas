{ %SKIPTARGET=embedded }
{ Under a UTF-8 code page, #nnn codes before the first non-ASCII letter are UTF-8 bytes. }
{$mode objfpc}{$H+}{$codepage utf8}
uses {$ifdef unix}cwstring,{$endif} SysUtils;

procedure Show(const Text: RawByteString);
var
  Each: Char;
begin
  for Each in Text do
    Write(IntToHex(Ord(Each), 2));
  WriteLn;
end;

var
  Line: string;
begin
  DefaultSystemCodePage := CP_UTF8;
  Line := #$EF#$BB#$BF'été';
  Show(Line);
  Line := #$C2#$A0'é';
  Show(Line);
  WriteLn(Length(#$C3#$A9'é'));
end.

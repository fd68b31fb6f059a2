{ SetString labels its bytes with the variable's own code page, even if that is CP_ACP. }
{$mode objfpc}{$H+}
var
  Plain: string;
  Unicode: UTF8String;
  Raw: RawByteString;
begin
  DefaultSystemCodePage := 1252;
  SetString(Plain, PChar('abc'), 2);
  SetString(Unicode, PChar('abc'), 2);
  SetString(Raw, PChar('abc'), 2);
  WriteLn(Plain, ' ', StringCodePage(Plain), ' ', StringCodePage(Unicode), ' ', StringCodePage(Raw));
end.

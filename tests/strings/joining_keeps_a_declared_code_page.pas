{ %SKIPTARGET=embedded }
{$mode objfpc}{$H+}
{$ifdef unix}
uses cwstring;
{$endif}
var
  Plain: string;
  Cyrillic: UTF8String;
  Raw: RawByteString;
begin
  DefaultSystemCodePage := 1252;
  Plain := Copy('ab', 1, 1);
  Cyrillic := UTF8Encode(UnicodeString(#$0416'b'));
  Raw := Plain + Cyrillic;
  WriteLn(StringCodePage(Raw), ' ', Length(Raw), ' ', Length(Cyrillic + Plain));
  WriteLn(Pos(Cyrillic, Plain + Cyrillic));
end.

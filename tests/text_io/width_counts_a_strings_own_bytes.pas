{ %SKIPTARGET=embedded }
{ A string that is converted on its way out is padded by its own length. }
{$mode objfpc}{$H+}
{$ifdef unix}
uses cwstring;
{$endif}

type
  TWestern = type AnsiString(1252);

var
  Wide: UnicodeString = #$E9#$20AC;
  Western: TWestern;
begin
  SetTextCodePage(Output, CP_UTF8);
  Western := Wide;
  WriteLn('[', Western:4, ']');
end.

{ A resource script is preprocessed, and finds its files beside itself. }
{$mode objfpc}{$H+}
{$ifdef WINDOWS}
uses
  Windows;
{$endif}
{$R script.rc}

function Content(Name: PChar): string;
var
  Found: TFPResourceHandle;
begin
  Found := FindResource(HInstance, Name, RT_RCDATA);
  SetString(Result, LockResource(LoadResource(HInstance, Found)), SizeofResource(HInstance, Found));
end;

begin
  WriteLn(Content('NOTE'));
  WriteLn(Content(MakeIntResource(7)));
end.

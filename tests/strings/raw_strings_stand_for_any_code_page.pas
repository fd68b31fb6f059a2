{ RawByteString equals every AnsiString in overrides, properties, arrays and procedural types.
  Under a source code page, so does the string of that page. }
{$mode objfpc}{$H+}{$codepage utf8}
type
  INamed = interface
    function Name: AnsiString;
  end;
  TBase = class(TInterfacedObject, INamed)
    FRaw: RawByteString;
    function Name: RawByteString; virtual;
    property Text: AnsiString read FRaw write FRaw;
  end;
  THeir = class(TBase)
    function Name: AnsiString; override;
  end;
  TUtf8Array = array of UTF8String;
  TPlainArray = array of AnsiString;

function TBase.Name: RawByteString; begin Result := 'base' end;
function THeir.Name: AnsiString; begin Result := Text end;
procedure Fill(var Items: TUtf8Array); begin Items := ['filled'] end;
procedure Extend(var Text: UTF8String; Letter: Char); begin Text := 'wrong' end;
procedure Extend(var Text: RawByteString; const More: RawByteString); begin Text := Text + More end;

var
  Heir: THeir;
  Named: INamed;
  Items: TPlainArray;
begin
  Heir := THeir.Create;
  Named := Heir;
  Heir.Text := 'heir';
  Extend(Heir.FRaw, '!');
  Fill(Items);
  WriteLn(Named.Name, ' ', Items[0]);
end.

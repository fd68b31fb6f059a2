{$mode objfpc}{$H+}
type
  TBase = class end;
  TMiddle = class(TBase) end;
  TLeaf = class(TMiddle) end;
  TShade = (Red, Green);
  TShades = set of TShade;
procedure Text_(const X: ShortString); begin Write(' short') end;
procedure Text_(const X: AnsiString); begin Write(' ansi') end;
procedure Text_(const X: UnicodeString); begin Write(' unicode') end;
procedure Letter(X: Char); begin Write(' char') end;
procedure Letter(const X: AnsiString); begin Write(' ansi') end;
procedure Letter(X: PChar); begin Write(' pchar') end;
procedure Near_(X: TObject); begin Write(' object') end;
procedure Near_(X: TMiddle); begin Write(' middle') end;
procedure Near_(X: Pointer); begin Write(' pointer') end;
procedure Number(X: Int64); begin Write(' int64') end;
procedure Number(X: Single); begin Write(' single') end;
procedure Number(X: Double); begin Write(' double') end;
procedure List(const X: array of LongInt); begin Write(' integers') end;
procedure List(const X: array of AnsiString); begin Write(' strings') end;
procedure List(X: TShades); begin Write(' shades') end;
procedure Loose(const X); begin Write(' untyped') end;
procedure Loose(const X: AnsiString); begin Write(' ansi') end;
var
  Short: string[9] = 'x';
  Buffer: array[0..3] of Char = 'abc';
  Small: Byte = 1;
  Ratio: Double = 0.5;
begin
  Text_('ab'); Text_('a'); Text_(Short); Text_(#$20AC'x'); Text_(PChar(Buffer)); Text_(Short + Short); WriteLn;
  Letter('a'); Letter('ab'); Letter(Short); Letter(Buffer); Letter(nil); WriteLn;
  Near_(TLeaf.Create); Near_(TBase.Create); Near_(@Small); WriteLn;
  Number(Small); Number(0.5); Number(0.1); Number(Ratio * 2); Number(Small / 2); WriteLn;
  List([1, 2]);  List([Red]); WriteLn;
  Loose(Small); Loose(Short); WriteLn;
end.

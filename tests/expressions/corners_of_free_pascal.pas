{$mode objfpc}{$H+}
type
  TBytes = array of Byte;
  TAction = procedure;
  TCommand = record Action: TAction end;
  TOuter = packed record
    Tag: Byte;
    Inner: record Kind: Byte; Size: LongInt end;
  end;
  PFile = ^file;
operator :=(Action: TAction): TCommand; begin Result.Action := Action end;
procedure Greet; begin WriteLn('greeted') end;
procedure Narrow(Text: PChar); begin WriteLn('PChar') end;
procedure Narrow(Text: PWideChar); begin WriteLn('PWideChar') end;
procedure Short(Text: PChar); begin WriteLn('PChar') end;
procedure Short(const Text: string); begin WriteLn('string') end;
procedure First(const Items: array of RawByteString); begin WriteLn(Items[0]) end;
var
  Command: TCommand;
  Letters: array[0..3] of Char = 'abc';
  Cursor: PChar;
  Text: string = 'only';
  Wide, Other: Boolean32;
  Handle: PFile = nil;
  Address: Pointer;
begin
  WriteLn(Length(TBytes.Create), ' ', SizeOf(TOuter), ' ', Handle = nil);
  Command := @Greet;
  Command.Action();
  Narrow(nil);
  Short('a');
  Short('ab');
  First(Text);
  Cursor := @Letters[2];
  WriteLn(Cursor - Letters, ' ', Cursor = Letters, ' ', Cursor + 'de', ' ', Cursor = 'cd');
  Wide := True;
  Other := False;
  WriteLn(SizeOf(Wide or Other), ' ', Wide and not Other, ' ', HexStr(LongWord('abcd'), 8));
  Address := @Default(TOuter);
  WriteLn(Address <> nil);
  {$if (&17 = 15) and (Ord(True) = 1)} WriteLn('octal'); {$endif}
end.

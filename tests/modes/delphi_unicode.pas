{ `string` and Char are wide, and so is an operation with a literal. }
{$mode delphiunicode}{$codepage utf8}

procedure Show(const Text: AnsiString); overload;
begin
  WriteLn('narrow ', Length(Text));
end;

procedure Show(const Text: string); overload;
begin
  WriteLn('wide ', Length(Text));
end;

var
  Text: string;
  Bytes: AnsiString;
begin
  Text := 'déjà';
  WriteLn(SizeOf(Char), ' ', SizeOf(PChar(Text)^), ' ', Ord(Text[2]), ' ', Pos('j', Text));
  Show(Text);
  Show('plain');
  Bytes := 'é';
  Show(Bytes);
  Bytes := 'a';
  Show(Bytes + 'bc');
end.

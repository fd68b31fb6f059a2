{ The text files behind WriteStr and ReadStr. The caller owns both the file and the string. }

type
  { Lies in the file's UserData. }
  PStringDevice = ^TStringDevice;
  TStringDevice = record
    Content: ^RawByteString;
    Consumed: SizeInt;
  end;

procedure DrainToString(var F: TextRec);
var
  Device: PStringDevice;
  Total: SizeInt;
begin
  Device := PStringDevice(@F.UserData);
  Total := Length(Device^.Content^);
  SetLength(Device^.Content^, Total + F.BufPos);
  Move(F.BufPtr^, PChar(Pointer(Device^.Content^))[Total], F.BufPos);
  SetCodePage(Device^.Content^, F.CodePage, False);
  F.BufPos := 0;
end;

procedure FillFromString(var F: TextRec);
var
  Device: PStringDevice;
begin
  Device := PStringDevice(@F.UserData);
  F.BufPos := 0;
  F.BufEnd := Length(Device^.Content^) - Device^.Consumed;
  if F.BufEnd > F.BufSize then
    F.BufEnd := F.BufSize;
  Move(PChar(Pointer(Device^.Content^))[Device^.Consumed], F.BufPtr^, F.BufEnd);
  Inc(Device^.Consumed, F.BufEnd);
end;

procedure OpenStringDevice(out F: TextRec; var Content: RawByteString; Mode: LongInt;
  CodePage: TSystemCodePage);
begin
  ClearText(F);
  F.Mode := Mode;
  F.CodePage := ResolveCodePage(CodePage);
  PStringDevice(@F.UserData)^.Content := @Content;
end;

{ Content is complete after FinishWrite. }
procedure OpenStringOutput(var F: Text; var Content: RawByteString;
  CodePage: TSystemCodePage); compilerproc;
begin
  Content := '';
  OpenStringDevice(TextRec(F), Content, fmOutput, CodePage);
  TextRec(F).InOutFunc := @DrainToString;
  TextRec(F).FlushFunc := @DrainToString;
end;

procedure OpenStringInput(var F: Text; var Content: RawByteString); compilerproc;
begin
  OpenStringDevice(TextRec(F), Content, fmInput, StringCodePage(Content));
  TextRec(F).InOutFunc := @FillFromString;
end;

function EncodeStringInput(const Content: UnicodeString): RawByteString; compilerproc;
begin
  Result := UTF8Encode(Content);
end;

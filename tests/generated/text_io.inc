{$mode objfpc}{$H+}{$I-}
type
  TColour = (Red, Green, GreenBlue);
  TStep = (sOpen, sCreate, sAppend, sClose, sFlush, sErase, sRename, sChar, sWideChar, sShort, sLine,
    sWideLine, sChars, sByte, sInteger, sInt64, sQWord, sDouble, sCurrency, sColour, sPair, sReadLn, sEof,
    sEoln, sSeekEof, sSeekEoln, sWrite, sWriteLn, sSeek, sTruncate, sPosition, sSize, sRead, sCountedRead);

var
  Lines: Text;
  Blocks: file;
  Words: file of Word;
  Buffer: array[0..999] of Char;

procedure Show(const Content: RawByteString);
var
  Symbol: Char;
begin
  Write('[');
  for Symbol in Content do
    if Symbol in [' '..'~'] then
      Write(Symbol)
    else
      Write('#', Ord(Symbol));
  Write(']');
end;

procedure Store(const Content: string);
var
  F: file;
begin
  Assign(F, 'data');
  Rewrite(F, 1);
  BlockWrite(F, Pointer(Content)^, Length(Content));
  Close(F);
end;

procedure ShowStored;
var
  F: file;
  Content: string;
begin
  Assign(F, 'data');
  Reset(F, 1);
  SetLength(Content, FileSize(F));
  BlockRead(F, Pointer(Content)^, Length(Content));
  Close(F);
  InOutRes := 0;
  Show(Content);
  WriteLn;
end;

{ ---- Text files ---- }

var
  C: Char;
  WideC: WideChar;
  Short: string[3];
  Line: string;
  WideLine: UnicodeString;
  Chars: array[0..3] of Char;
  Small: Byte;
  Whole, Other: LongInt;
  Large: Int64;
  Natural: QWord;
  Real: Double;
  Money: Currency;
  Colour: TColour;
  Answer: Boolean;

procedure TakeTextStep(Step: TStep);
begin
  case Step of
    sOpen: Reset(Lines);
    sCreate: Rewrite(Lines);
    sAppend: Append(Lines);
    sClose: Close(Lines);
    sFlush: Flush(Lines);
    sErase: Erase(Lines);
    sRename: Rename(Lines, 'data');
    sChar: Read(Lines, C);
    sWideChar: Read(Lines, WideC);
    sShort: Read(Lines, Short);
    sLine: ReadLn(Lines, Line);
    sWideLine: Read(Lines, WideLine);
    sChars: Read(Lines, Chars);
    sByte: Read(Lines, Small);
    sInteger: Read(Lines, Whole);
    sInt64: ReadLn(Lines, Large);
    sQWord: Read(Lines, Natural);
    sDouble: Read(Lines, Real);
    sCurrency: Read(Lines, Money);
    sColour: Read(Lines, Colour);
    sPair: ReadLn(Lines, Whole, C, Other);
    sReadLn: ReadLn(Lines);
    sEof: Answer := Eof(Lines);
    sEoln: Answer := Eoln(Lines);
    sSeekEof: Answer := SeekEof(Lines);
    sSeekEoln: Answer := SeekEoln(Lines);
    sWrite: Write(Lines, Whole:4, Short);
    sWriteLn: WriteLn(Lines, Line:7, Answer);
  end;
end;

procedure ShowTextResult(Step: TStep);
begin
  case Step of
    sChar: Show(C);
    sWideChar: Write(Ord(WideC));
    sShort: Show(Short);
    sLine: Show(Line);
    sWideLine: Show(UTF8Encode(WideLine));
    sChars: Show(Chars);
    sByte: Write(Small);
    sInteger: Write(Whole);
    sInt64: Write(Large);
    sQWord: Write(Natural);
    sDouble: Write(Real);
    sCurrency: Write(Money:0:4);
    sColour: Write(Ord(Colour));
    sPair: Write(Whole, ',', Ord(C), ',', Other);
    sEof..sSeekEoln: Write(Answer);
  end;
end;

procedure TryText(const Content: string; BufferSize: Integer; EndsAtCtrlZ: Boolean; const Steps: array of TStep);
var
  Step: TStep;
  Status: Word;
begin
  Store(Content);
  Show(Content);
  CtrlZMarksEOF := EndsAtCtrlZ;
  Whole := 0;
  Short := '';
  Line := '';
  Write(' ', BufferSize, ' ', EndsAtCtrlZ);
  Assign(Lines, 'data');
  SetTextBuf(Lines, Buffer, BufferSize);
  Reset(Lines);
  for Step in Steps do
  begin
    Colour := Red;
    TakeTextStep(Step);
    Status := IOResult;
    Write(' ', Step, '=');
    if Status <> 0 then
      Write('!', Status, ':');
    ShowTextResult(Step);
  end;
  Close(Lines);
  InOutRes := 0;
  ShowStored;
end;

{ ---- Typed and untyped files ---- }

function TakeBlockStep(Step: TStep; Size, Count: LongInt): Int64;
begin
  Result := 0;
  case Step of
    sOpen: Reset(Blocks, Size);
    sCreate: Rewrite(Blocks, Size);
    sClose: Close(Blocks);
    sErase: Erase(Blocks);
    sRename: Rename(Blocks, 'data');
    sSeek: Seek(Blocks, Count - 1);
    sTruncate: Truncate(Blocks);
    sPosition: Result := FilePos(Blocks);
    sSize: Result := FileSize(Blocks);
    sEof: Result := Ord(Eof(Blocks));
    sRead: BlockRead(Blocks, Buffer, Count);
    sCountedRead: BlockRead(Blocks, Buffer, Count, Result);
    sWrite: BlockWrite(Blocks, Buffer, Count);
  end;
end;

function TakeWordStep(Step: TStep; Count: LongInt): Int64;
begin
  Result := 0;
  case Step of
    sOpen: Reset(Words);
    sCreate: Rewrite(Words);
    sClose: Close(Words);
    sSeek: Seek(Words, Count - 1);
    sTruncate: Truncate(Words);
    sPosition: Result := FilePos(Words);
    sSize: Result := FileSize(Words);
    sEof: Result := Ord(Eof(Words));
    sRead: Read(Words, PWord(@Buffer)[0]);
    sCountedRead: Read(Words, PWord(@Buffer)[0], PWord(@Buffer)[1]);
    sWrite: Write(Words, Word(Count), PWord(@Buffer)^);
  end;
end;

{ A Size of zero stands for a typed file. }
procedure TryBinary(const Content: string; Mode, Size: Byte; const Steps: array of TStep; const Counts: array of Byte);
var
  Index: Integer;
  Outcome: Int64;
  Status: Word;
begin
  Store(Content);
  Show(Content);
  Write(' ', Mode, ' ', Size);
  FillChar(Buffer, SizeOf(Buffer), '.');
  FileMode := Mode;
  Assign(Blocks, 'data');
  Assign(Words, 'data');
  for Index := 0 to High(Steps) do
  begin
    if Size = 0 then
      Outcome := TakeWordStep(Steps[Index], Counts[Index])
    else
      Outcome := TakeBlockStep(Steps[Index], Size, Counts[Index]);
    Status := IOResult;
    Write(' ', Steps[Index], Counts[Index], '=', Outcome, '!', Status);
  end;
  Show(Copy(Buffer, 1, 8));
  Close(Blocks);
  InOutRes := 0;
  Close(Words);
  InOutRes := 0;
  FileMode := 2;
  ShowStored;
end;

{ ---- Val, Str and Write ---- }

procedure TryVal(const Source: string);
var
  Code: Integer;
  Tiny: ShortInt;
  Medium: Word;
  Unsigned: LongWord;
  Wide: Extended;
begin
  Show(Source);
  Val(Source, Tiny, Code);
  Write(' ', Tiny, '!', Code);
  Val(Source, Medium, Code);
  Write(' ', Medium, '!', Code);
  Val(ShortString(Source), Whole, Code);
  Write(' ', Whole, '!', Code);
  Val(Source, Unsigned, Code);
  Write(' ', Unsigned, '!', Code);
  Val(UnicodeString(Source), Large, Code);
  Write(' ', Large, '!', Code);
  Val(Source, Natural, Code);
  Write(' ', Natural, '!', Code);
  Val(Source, Wide, Code);
  Write(' ', Wide:22, '!', Code);
  Val(Source, Colour, Code);
  if Code = 0 then
    Write(' ', Colour);
  WriteLn('!', Code);
end;

procedure TryWrite(Number: Int64; Scale: Double; Width, Precision: Integer);
var
  Cut: string[6];
begin
  Real := Number / Scale;
  PInt64(@Money)^ := Number;
  Write(Width, ' ', Precision, '|', Number:Width, '|', QWord(Number):Width, '|', Odd(Number):Width);
  Write('|', TColour(Number and 1):Width, '|', 'ab':Width, '|', 'c':Width, '|', PChar('de'):Width);
  Write('|', Real:Width, '|', Real:Width:Precision, '|', Single(Real):Width, '|', Single(Real):Width:Precision);
  { In scientific form, fpc rounds a Currency of 9.99 to 10.0E+01. }
  Write('|', Money, '|', Money:Width:Abs(Precision));
  Str(Number, Cut);
  Str(Number:Width, WideLine);
  WriteStr(Line, Number:Width, Cut:Width);
  WriteLn('|', Line, '|', WideLine);
end;

{ Numbers that are too large for their variables become infinite, or are cut. }
procedure MaskFloatTraps;
begin
  Set8087CW(Get8087CW or $3F);
  SetMXCSR(GetMXCSR or $1F80);
end;

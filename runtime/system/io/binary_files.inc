{ Typed and untyped files: unbuffered sequences of records of one size. }

const
  DefaultRecordSize = 128;

procedure AssignBinary(out F: FileRec; const Name: UnicodeString);
begin
  FillChar(F, SizeOf(F), 0);
  F.Handle := UnusedHandle;
  F.Mode := fmClosed;
  StoreName(NamePlace(F), Name);
end;

function IsOpenMode(Mode: LongInt): Boolean; inline;
begin
  Result := (Mode >= fmInput) and (Mode <= fmInOut);
end;

{ Whether no error is pending and F allows Wanted, where fmInOut asks only that it be open. }
function BinaryAllows(const F: FileRec; Wanted: LongInt): Boolean;
begin
  Result := (InOutRes = 0) and
    ((F.Mode = fmInOut) or (F.Mode = Wanted) or ((Wanted = fmInOut) and IsOpenMode(F.Mode)));
  if not Result then
    RefuseMode(F.Mode, Wanted);
end;

procedure CloseBinary(var F: FileRec);
begin
  if not BinaryAllows(F, fmInOut) then
    Exit;
  PlatformClose(F.Handle);
  F.Mode := fmClosed;
end;

procedure OpenBinary(var F: FileRec; Action: TOpenAction; RecordSize: SizeInt);
const
  Modes: array[TOpenAction] of LongInt = (fmInput, fmOutput, fmInOut, fmOutput, fmInOut, fmOutput);
begin
  if IsOpenMode(F.Mode) then
    CloseBinary(F);
  if not IsClosed(F.Mode) then
    Exit;
  if RecordSize = 0 then
    InOutRes := FileNotFoundError
  else if OpenByName(NamePlace(F), Action, F.Handle) then
  begin
    F.Mode := Modes[Action];
    F.RecSize := RecordSize;
  end;
end;

procedure ResetRecords(var F; RecordSize: SizeInt); compilerproc;
const
  Actions: array[0..3] of TOpenAction = (oaRead, oaWrite, oaUpdate, oaRead);
begin
  OpenBinary(FileRec(F), Actions[FileMode and 3], RecordSize);
end;

procedure RewriteRecords(var F; RecordSize: SizeInt); compilerproc;
begin
  OpenBinary(FileRec(F), oaCreateForUpdate, RecordSize);
end;

procedure Reset(var F: file; RecordSize: LongInt);
begin
  ResetRecords(F, RecordSize);
end;

procedure Reset(var F: file);
begin
  ResetRecords(F, DefaultRecordSize);
end;

procedure Rewrite(var F: file; RecordSize: LongInt);
begin
  RewriteRecords(F, RecordSize);
end;

procedure Rewrite(var F: file);
begin
  RewriteRecords(F, DefaultRecordSize);
end;

procedure Close(var F: file);
begin
  CloseBinary(FileRec(F));
  ForgetLongName(NamePlace(FileRec(F)));
end;

function FilePos(var F: file): Int64;
begin
  Result := 0;
  if BinaryAllows(FileRec(F), fmInOut) then
    Result := PlatformSeek(FileRec(F).Handle, 0, soFromHere) div FileRec(F).RecSize;
end;

function FileSize(var F: file): Int64;
var
  Position: Int64;
begin
  if not BinaryAllows(FileRec(F), fmInOut) then
    Exit(0);
  Position := PlatformSeek(FileRec(F).Handle, 0, soFromHere);
  if Position < 0 then
    Exit(0);
  Result := PlatformSeek(FileRec(F).Handle, 0, soFromEnd) div FileRec(F).RecSize;
  PlatformSeek(FileRec(F).Handle, Position, soFromStart);
end;

function Eof(var F: file): Boolean;
begin
  Result := BinaryAllows(FileRec(F), fmInOut) and (FileSize(F) <= FilePos(F));
end;

procedure Seek(var F: file; Position: Int64);
begin
  if BinaryAllows(FileRec(F), fmInOut) then
    PlatformSeek(FileRec(F).Handle, Position * FileRec(F).RecSize, soFromStart);
end;

procedure Truncate(var F: file);
begin
  if (InOutRes = 0) and (FileRec(F).Mode = fmInput) then
    InOutRes := NotOpenError;
  if BinaryAllows(FileRec(F), fmOutput) then
    PlatformTruncate(FileRec(F).Handle, FilePos(F) * FileRec(F).RecSize);
end;

function ReadRecords(var F: FileRec; Buffer: Pointer; Count: Int64): Int64;
begin
  Result := 0;
  if BinaryAllows(F, fmInput) then
    Result := PlatformRead(F.Handle, Buffer, Count * F.RecSize) div F.RecSize;
end;

function WriteRecords(var F: FileRec; Buffer: Pointer; Count: Int64): Int64;
begin
  Result := 0;
  if BinaryAllows(F, fmOutput) then
    Result := PlatformWrite(F.Handle, Buffer, Count * F.RecSize) div F.RecSize;
end;

procedure ReadRecord(var F; var Item); compilerproc;
begin
  if (ReadRecords(FileRec(F), @Item, 1) = 0) and (InOutRes = 0) then
    InOutRes := DiskReadError;
end;

procedure WriteRecord(var F; const Item); compilerproc;
begin
  if (WriteRecords(FileRec(F), @Item, 1) = 0) and (InOutRes = 0) then
    InOutRes := DiskWriteError;
end;

procedure BlockRead(var F: file; var Buffer; Count: Int64; var Done: Int64);
begin
  Done := ReadRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockRead(var F: file; var Buffer; Count: LongInt; var Done: LongInt);
begin
  Done := ReadRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockRead(var F: file; var Buffer; Count: Cardinal; var Done: Cardinal);
begin
  Done := ReadRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockRead(var F: file; var Buffer; Count: Word; var Done: Word);
begin
  Done := ReadRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockRead(var F: file; var Buffer; Count: Word; var Done: SmallInt);
begin
  Done := ReadRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockRead(var F: file; var Buffer; Count: Int64);
begin
  if (ReadRecords(FileRec(F), @Buffer, Count) < Count) and (InOutRes = 0) then
    InOutRes := DiskReadError;
end;

procedure BlockWrite(var F: file; const Buffer; Count: Int64; var Done: Int64);
begin
  Done := WriteRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockWrite(var F: file; const Buffer; Count: LongInt; var Done: LongInt);
begin
  Done := WriteRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockWrite(var F: file; const Buffer; Count: Cardinal; var Done: Cardinal);
begin
  Done := WriteRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockWrite(var F: file; const Buffer; Count: Word; var Done: Word);
begin
  Done := WriteRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockWrite(var F: file; const Buffer; Count: Word; var Done: SmallInt);
begin
  Done := WriteRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockWrite(var F: file; const Buffer; Count: LongInt);
begin
  if (WriteRecords(FileRec(F), @Buffer, Count) < Count) and (InOutRes = 0) then
    InOutRes := DiskWriteError;
end;

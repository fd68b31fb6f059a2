{ The standard procedures of ISO Pascal, which every module in an ISO mode uses. A file that
  was never given a name is a scratch file. }
unit ISO7185;

{$mode objfpc}
{$H+,I-}

interface

const
  MaxInt = MaxLongInt;

type
  Integer = LongInt;

procedure Reset(var F: Text); iocheck;
procedure Reset(var F: Text; const Name: string); iocheck;
procedure Reset(var F: TypedFile); intrinsic 'reset_iso';
procedure Reset(var F: TypedFile; const Name: string); intrinsic 'reset_iso';
procedure Rewrite(var F: Text); iocheck;
procedure Rewrite(var F: Text; const Name: string); iocheck;
procedure Rewrite(var F: TypedFile); intrinsic 'rewrite_iso';
procedure Rewrite(var F: TypedFile; const Name: string); intrinsic 'rewrite_iso';

function Eof: Boolean; iocheck;
function Eof(var F: Text): Boolean; iocheck;
function Eof(var F: TypedFile): Boolean; iocheck;

procedure Page; iocheck;
procedure Page(var F: Text); iocheck;

procedure Get; iocheck;
procedure Get(var F: Text); iocheck;
procedure Get(var F: TypedFile); iocheck;
procedure Put; iocheck;
procedure Put(var F: Text); iocheck;
procedure Put(var F: TypedFile); iocheck;

{ Halves round away from zero. }
function Round(Value: ValReal): Int64;

implementation

function IsoFileName(const Name: RawByteString): RawByteString; external name 'WAGER_ISO_FILE_NAME';
procedure PutRecordWindow(var F: file); external name 'WAGER_PUT_RECORD';

procedure NameIfNew(var F: Text; const Name: string);
begin
  if TextRec(F).Mode = 0 then
    Assign(F, IsoFileName(Name));
end;

procedure Reset(var F: Text);
begin
  Reset(F, '');
end;

procedure Reset(var F: Text; const Name: string);
begin
  NameIfNew(F, Name);
  System.Reset(F);
end;

procedure Rewrite(var F: Text);
begin
  Rewrite(F, '');
end;

procedure Rewrite(var F: Text; const Name: string);
begin
  NameIfNew(F, Name);
  System.Rewrite(F);
end;

function Eof: Boolean;
begin
  Result := Eof(Input);
end;

function Eof(var F: Text): Boolean;
begin
  Result := (TextRec(F).Mode = fmOutput) or System.Eof(F);
end;

function Eof(var F: TypedFile): Boolean;
begin
  Result := System.Eof(F);
end;

procedure Page;
begin
  Page(Output);
end;

procedure Page(var F: Text);
begin
  Write(F, #12);
end;

procedure Get;
begin
  Get(Input);
end;

procedure Get(var F: Text);
var
  Skipped: Char;
begin
  if Eoln(F) then
    ReadLn(F)
  else
    Read(F, Skipped);
end;

procedure Get(var F: TypedFile);
begin
  if not System.Eof(F) then
    Seek(F, FilePos(F) + 1);
end;

procedure Put;
begin
  Put(Output);
end;

procedure Put(var F: Text);
var
  State: TextRec absolute F;
begin
  if State.BufPos < State.BufSize then
    Write(F, PChar(State.BufPtr)[State.BufPos]);
end;

procedure Put(var F: TypedFile);
begin
  PutRecordWindow(F);
end;

function Round(Value: ValReal): Int64;
begin
  if Value < 0 then
    Result := Trunc(Value - 0.5)
  else
    Result := Trunc(Value + 0.5);
end;

end.

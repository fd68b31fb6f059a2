(* Text files, typed and untyped files, and directories. A routine marked iocheck reports
   through InOutRes, does nothing while an error is pending there, and is followed by a
   call of CheckIo under {$I+}. *)

const
{$ifdef EMBEDDED}
  TextRecNameLength = 2;
  TextRecBufSize = 32;
{$else}
  TextRecNameLength = 256;
  TextRecBufSize = 256;
{$endif}
  FileRecNameLength = TextRecNameLength - 1;

  fmClosed = $D7B0;
  fmInput = $D7B1;
  fmOutput = $D7B2;
  fmInOut = $D7B3;
  fmAppend = $D7B4;

type
  FileRec = record
    Handle: THandle;
    Mode: LongInt;
    RecSize: SizeInt;
    _private: array[1..3 * SizeOf(SizeInt) + 5 * SizeOf(Pointer)] of Byte;
    UserData: array[1..32] of Byte;
    Name: array[0..FileRecNameLength] of TFileTextRecChar;
{$if FPC_FULLVERSION >= 30301}
    { A UnicodeString, from Assign to Close, if the name is too long for Name. }
    FullName: Pointer;
{$endif}
  end;

  TLineEndStr = string[3];
  TextBuf = array[0..TextRecBufSize - 1] of AnsiChar;
  TTextBuf = TextBuf;

  { The four routines make up a device driver. Each takes the TextRec and reports through InOutRes. }
  TextRec = record
    Handle: THandle;
    Mode: LongInt;
    BufSize: SizeInt;
    _private: SizeInt;
    BufPos: SizeInt;
    BufEnd: SizeInt;
    BufPtr: ^TextBuf;
    OpenFunc: CodePointer;
    InOutFunc: CodePointer;
    FlushFunc: CodePointer;
    CloseFunc: CodePointer;
    UserData: array[1..32] of Byte;
    Name: array[0..TextRecNameLength - 1] of TFileTextRecChar;
    LineEnd: TLineEndStr;
    Buffer: TextBuf;
    CodePage: TSystemCodePage;
{$if FPC_FULLVERSION >= 30301}
    FullName: Pointer;
{$endif}
  end;

  PText = ^Text;

var
  { How Reset opens a binary file: 0 to read, 1 to write, 2 for both. }
  FileMode: Byte = 2;

threadvar
  Input, Output, ErrOutput, StdOut, StdErr: Text;
  InOutRes: Word;

function IOResult: Word;
procedure SysInitStdIO;
procedure SysFlushStdIO;

procedure Assign(out F: Text; const Name: ShortString);
procedure Assign(out F: Text; const Name: RawByteString);
procedure Assign(out F: Text; const Name: UnicodeString);
procedure Assign(out F: Text; const Name: PAnsiChar);
procedure Assign(out F: Text; const Name: AnsiChar);
procedure Assign(out F: file; const Name: ShortString);
procedure Assign(out F: file; const Name: RawByteString);
procedure Assign(out F: file; const Name: UnicodeString);
procedure Assign(out F: file; const Name: PAnsiChar);
procedure Assign(out F: file; const Name: AnsiChar);
procedure Assign(out F: TypedFile; const Name: ShortString);
procedure Assign(out F: TypedFile; const Name: RawByteString);
procedure Assign(out F: TypedFile; const Name: UnicodeString);
procedure Assign(out F: TypedFile; const Name: PAnsiChar);
procedure Assign(out F: TypedFile; const Name: AnsiChar);

procedure Rename(var F: Text; const Name: ShortString); iocheck;
procedure Rename(var F: Text; const Name: RawByteString); iocheck;
procedure Rename(var F: Text; const Name: UnicodeString); iocheck;
procedure Rename(var F: Text; const Name: PAnsiChar); iocheck;
procedure Rename(var F: Text; const Name: AnsiChar); iocheck;
procedure Erase(var F: Text); iocheck;
procedure Rename(var F: file; const Name: ShortString); iocheck;
procedure Rename(var F: file; const Name: RawByteString); iocheck;
procedure Rename(var F: file; const Name: UnicodeString); iocheck;
procedure Rename(var F: file; const Name: PAnsiChar); iocheck;
procedure Rename(var F: file; const Name: AnsiChar); iocheck;
procedure Erase(var F: file); iocheck;

procedure ChDir(const Name: ShortString); overload; iocheck;
procedure ChDir(const Name: RawByteString); overload; iocheck;
procedure ChDir(const Name: UnicodeString); overload; iocheck;
procedure MkDir(const Name: ShortString); overload; iocheck;
procedure MkDir(const Name: RawByteString); overload; iocheck;
procedure MkDir(const Name: UnicodeString); overload; iocheck;
procedure RmDir(const Name: ShortString); overload; iocheck;
procedure RmDir(const Name: RawByteString); overload; iocheck;
procedure RmDir(const Name: UnicodeString); overload; iocheck;
procedure GetDir(Drive: Byte; var Name: ShortString); overload;
procedure GetDir(Drive: Byte; var Name: RawByteString); overload;
procedure GetDir(Drive: Byte; var Name: UnicodeString); overload;

procedure BlockRead(var F: file; var Buffer; Count: Int64; var Done: Int64); iocheck;
procedure BlockRead(var F: file; var Buffer; Count: LongInt; var Done: LongInt); iocheck;
procedure BlockRead(var F: file; var Buffer; Count: Cardinal; var Done: Cardinal); iocheck;
procedure BlockRead(var F: file; var Buffer; Count: Word; var Done: Word); iocheck;
procedure BlockRead(var F: file; var Buffer; Count: Word; var Done: SmallInt); iocheck;
procedure BlockRead(var F: file; var Buffer; Count: Int64); iocheck;
procedure BlockWrite(var F: file; const Buffer; Count: Int64; var Done: Int64); iocheck;
procedure BlockWrite(var F: file; const Buffer; Count: LongInt; var Done: LongInt); iocheck;
procedure BlockWrite(var F: file; const Buffer; Count: Cardinal; var Done: Cardinal); iocheck;
procedure BlockWrite(var F: file; const Buffer; Count: Word; var Done: Word); iocheck;
procedure BlockWrite(var F: file; const Buffer; Count: Word; var Done: SmallInt); iocheck;
procedure BlockWrite(var F: file; const Buffer; Count: LongInt); iocheck;
procedure Reset(var F: file; RecordSize: LongInt); iocheck;
procedure Reset(var F: file); iocheck;
procedure Reset(var F: TypedFile); intrinsic 'reset_typed';
procedure Rewrite(var F: file; RecordSize: LongInt); iocheck;
procedure Rewrite(var F: file); iocheck;
procedure Rewrite(var F: TypedFile); intrinsic 'rewrite_typed';
procedure Close(var F: file); iocheck;
function FilePos(var F: file): Int64; iocheck;
function FileSize(var F: file): Int64; iocheck;
procedure Seek(var F: file; Position: Int64); iocheck;
function Eof(var F: file): Boolean; iocheck;
procedure Truncate(var F: file); iocheck;

procedure Reset(var F: Text); iocheck;
procedure Rewrite(var F: Text); iocheck;
procedure Append(var F: Text); iocheck;
procedure Close(var F: Text); iocheck;
procedure Flush(var F: Text); iocheck;
function Eof(var F: Text): Boolean; iocheck;
function Eof: Boolean; iocheck;
function Eoln(var F: Text): Boolean; iocheck;
function Eoln: Boolean; iocheck;
function SeekEof(var F: Text): Boolean; iocheck;
function SeekEof: Boolean; iocheck;
function SeekEoln(var F: Text): Boolean; iocheck;
function SeekEoln: Boolean; iocheck;
procedure SetTextBuf(var F: Text; var Buffer); intrinsic 'set_text_buffer';
procedure SetTextBuf(var F: Text; var Buffer; Size: SizeInt);
procedure SetTextLineEnding(var F: Text; Ending: ShortString);
function GetTextCodePage(var F: Text): TSystemCodePage;
procedure SetTextCodePage(var F: Text; CodePage: TSystemCodePage);

{$if FPC_FULLVERSION >= 30203}
{ Whether each Write is passed on at once. Opening the file decides that anew. }
function GetTextAutoFlush(var F: Text): Boolean; iocheck;
procedure SetTextAutoFlush(var F: Text; AutoFlush: Boolean); iocheck;
{$endif}

{$if FPC_FULLVERSION >= 30301}
function GetFullName(var F: Text): UnicodeString;
function GetFullName(var F: file): UnicodeString;
{$endif}

{ %TARGET=win64 }
{ Names, sharing, line ends and error numbers of System's files. The output is fpc's. }
{$mode objfpc}{$H+}{$I-}
uses Windows;

const
  Name: UnicodeString = 'r'#$00E8'gle '#$0416#$D83C#$DF72'.tmp';
  Modes: array[0..7] of Byte = (0, 1, 2, $10, $22, $30, $40, $42);
var
  Lines, Other: Text;
  Bytes, Second: file;

procedure Report(const Action: string);
var
  Status: Word;
begin
  Status := IOResult;
  WriteLn(Action, ': ', Status);
end;

function OthersMay(Access: DWord): Boolean;
var
  Handle: THandle;
begin
  Handle := CreateFileW(PWideChar(Name), Access, 7, nil, OPEN_EXISTING, 0, 0);
  Result := Handle <> INVALID_HANDLE_VALUE;
  CloseHandle(Handle);
end;

procedure TryContent;
var
  Line: string;
begin
  Rewrite(Lines);
  WriteLn(Lines, 'one');
  Close(Lines);
  Append(Lines);
  Write(Lines, 'two'#26'three');
  Close(Lines);
  Reset(Lines);
  while not Eof(Lines) do
  begin
    ReadLn(Lines, Line);
    WriteLn(Line);
  end;
  Close(Lines);
  Reset(Bytes, 1);
  WriteLn(FileSize(Bytes), ' bytes');
  Seek(Bytes, 4);
  Truncate(Bytes);
  WriteLn(FileSize(Bytes), ' bytes, at end: ', Eof(Bytes));
  Close(Bytes);
end;

procedure TrySharing;
begin
  for FileMode in Modes do
  begin
    Reset(Bytes, 1);
    WriteLn(HexStr(FileMode, 2), ' ', OthersMay(GENERIC_READ), ' ', OthersMay(GENERIC_WRITE));
    Close(Bytes);
  end;
  FileMode := 2;
  Reset(Bytes, 1);
  Assign(Second, Name);
  Reset(Second);
  Report('open twice');
  Erase(Second);
  Report('erase while open');
  Seek(Bytes, -5);
  Report('seek before the start');
  Close(Bytes);
end;

procedure TryNames;
begin
  Assign(Other, 'missing.tmp');
  Append(Other);
  Report('append to nothing');
  Assign(Other, 'no/where.tmp');
  Rewrite(Other);
  Report('missing folder');
  Assign(Other, 'a?b');
  Rewrite(Other);
  Report('bad name');
  Assign(Other, 'other.tmp');
  Rewrite(Other);
  Close(Other);
  Rename(Other, Name);
  Report('rename onto a file');
  Erase(Other);
end;

procedure TryFolders;
const
  Folder: UnicodeString = #$5BFF#$53F8;
var
  Here, OnDrive: UnicodeString;
begin
  MkDir(Folder);
  MkDir(Folder);
  Report('make twice');
  MkDir(Folder + '/in/');
  RmDir(Folder);
  Report('remove a full folder');
  Assign(Other, Folder);
  Erase(Other);
  Report('erase a folder');
  ChDir('missing');
  Report('enter nothing');
  ChDir(Folder + '/in');
  RmDir('.');
  Report('remove the current folder');
  GetDir(0, Here);
  GetDir(Ord(UpCase(Here[1])) - Ord('A') + 1, OnDrive);
  WriteLn(Copy(Here, Length(Here) - 5, 6) = '\' + Folder + '\in', ' ', Pos(Here, OnDrive));
  ChDir('..\..');
  RmDir(Folder + '\in');
  RmDir(Folder);
  Report('remove both');
end;

begin
  Assign(Lines, Name);
  Assign(Bytes, Name);
  TryContent;
  TrySharing;
  TryNames;
  TryFolders;
  Erase(Lines);
  Report('erase');
end.

{ %SKIPTARGET=win64 }
{ The routines for files, when there is no such file or handle. }
program missing_files;
{$mode objfpc}{$H+}

uses
  UnicodeDucet, FpWideString, SysUtils, Classes, Showing;

const
  Closed = 999;

generic procedure TryName<TText, TSearch, TLink>(const Name, Folders: TText);
var
  Search: TSearch;
  Link: TLink;
  Target: TText;
  Age: TDateTime;
  Match: TFilenameCaseMatch;
begin
  Show('open', [FileOpen(Name, fmOpenRead), GetLastOSError, FileCreate(Name), FileCreate(Name, &644),
    FileCreate(Name, fmShareDenyNone, &644), SysErrorMessage(GetLastOSError)]);
  Show('ask', [FileExists(Name), DirectoryExists(Name), FileAge(Name), FileAge(Name, Age), FileGetAttr(Name),
    FileIsReadOnly(Name), FileGetSymLinkTarget(Name, Link), FileGetSymLinkTarget(Name, Target)]);
  Show('change', [DeleteFile(Name), RenameFile(Name, Name), FileSetAttr(Name, 0), FileSetDate(Name, 0) <> 0]);
  Show('folders', [SetCurrentDir(Name), CreateDir(Name), RemoveDir(Name)]);
  Show('search', [FileSearch(Name, Folders), FileSearch(Name, Folders, False), ExeSearch(Name, Folders),
    ExpandFileNameCase(Name, Match), Ord(Match)]);
  Show('find', [FindFirst(Name, faAnyFile, Search), FindNext(Search)]);
  FindClose(Search);
  try
    GetFileContents(Name);
  except
    ShowFailure;
  end;
  try
    GetFileAsString(Name);
  except
    ShowFailure;
  end;
end;

procedure ShrinkClosed;
var
  Stream: TStream;
begin
  Stream := THandleStream.Create(Closed);
  try
    Stream.Size := 0;
  finally
    Stream.Free;
  end;
end;

const
  Missing = '/no/such/file';

var
  Bytes: array[0..3] of Byte;
  Lines: TStringList;
  Memory: TMemoryStream;
  Step: Integer;
begin
  specialize TryName<RawByteString, TRawByteSearchRec, TRawByteSymLinkRec>(Missing, '/no');
  specialize TryName<UnicodeString, TUnicodeSearchRec, TUnicodeSymLinkRec>(Missing, '/no');
  Show('handle', [FileRead(Closed, Bytes, 4), SysErrorMessage(GetLastOSError), FileWrite(Closed, Bytes, 4),
    FileSeek(Closed, LongInt(0), fsFromEnd), FileSeek(Closed, Int64(0), fsFromEnd), FileTruncate(Closed, 0),
    FileFlush(Closed), FileGetDate(Closed), FileSetDate(Closed, 0), GetLastOSError]);
  FileClose(Closed);
  Show('drive', [DiskFree(26), DiskSize(26)]);
  Lines := TStringList.Create;
  Memory := TMemoryStream.Create;
  for Step := 1 to 14 do
    try
      case Step of
        1: TFileStream.Create(Missing, fmOpenRead);
        2: TFileStream.Create(Missing, fmCreate, &644);
        3: Lines.LoadFromFile(Missing);
        4: Lines.LoadFromFile(Missing, True);
        5: Lines.LoadFromFile(Missing, TEncoding.UTF8);
        6: Lines.SaveToFile(Missing);
        7: Lines.SaveToFile(Missing, True);
        8: Lines.SaveToFile(Missing, TEncoding.UTF8);
        9: Memory.LoadFromFile(Missing);
        10: Memory.SaveToFile(Missing);
        11: ReadComponentResFile(Missing, nil);
        12: WriteComponentResFile(Missing, nil);
        13: GetFileContents(THandle(Closed));
        14: ShrinkClosed;
      end;
    except
      ShowFailure;
    end;
  Memory.Free;
  Lines.Free;
end.

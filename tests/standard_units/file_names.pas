{ %SKIPTARGET=win64 }
{ Taking names apart and joining them, which needs no file. }
program file_names;
{$mode objfpc}{$H+}

uses
  SysUtils, Showing;

generic procedure TryNames<TText, PLetter>(const Name, Folder, Extension, Backward: TText);
var
  Changed: TText;
  Folders: array[0..7] of PLetter;
begin
  Show('parts', [ExtractFilePath(Name), ExtractFileDrive(Name), ExtractFileName(Name), ExtractFileExt(Name),
    ExtractFileDir(Name), ExtractShortPathName(Name), ChangeFileExt(Name, Extension)]);
  Show('expanded', [ExpandFileName(Name), ExpandUNCFileName(Name), ExtractRelativePath(Folder, Name)]);
  Show('ends', [IncludeTrailingPathDelimiter(Name), IncludeTrailingBackslash(Folder),
    ExcludeTrailingBackslash(Folder), ExcludeTrailingPathDelimiter(Name),
    IncludeLeadingPathDelimiter(Extension), ExcludeLeadingPathDelimiter(Name), IsPathDelimiter(Name, 1)]);
  Changed := Backward;
  DoDirSeparators(Changed);
  Show('separators', [Changed, SetDirSeparators(Backward), ConcatPaths([Folder, Extension])]);
  Show('folders', [GetDirs(Changed, Folders), Folders[0], GetDriveIDFromLetter(Name)]);
end;

begin
  specialize TryNames<RawByteString, PAnsiChar>('/a/b/../c/d.tar.gz', '/a/e/', '.txt', '\a\b\c');
  specialize TryNames<UnicodeString, PWideChar>('/a/b/../c/d.tar.gz', '/a/e/', '.txt', '\a\b\c');
  Show('case', [AnsiCompareFileName('a', 'A') > 0, SameFileName('a', 'a'), AnsiLowerCaseFileName('aB'),
    AnsiUpperCaseFileName('aB')]);
end.

{ %SKIPTARGET=win64 }
{ The routines for PChar and PWideChar. }
program terminated_text;
{$mode objfpc}{$H+}

uses
  SysUtils, Showing;

generic procedure TryWidth<PLetter, TText>(Buffer, Hello, Ending, Shouted: PLetter);
var
  Copied: PLetter;
begin
  Show('copy', [StrCopy(Buffer, Hello), StrLen(Buffer), StrEnd(Buffer) - Buffer]);
  Show('copy some', [StrLCopy(Buffer, Hello, 3)]);
  Show('copy to the end', [StrECopy(Buffer, Hello) - Buffer]);
  Show('join', [StrCat(Buffer, Ending)]);
  Show('join some', [StrLCat(Buffer, Hello, 9)]);
  Show('move', [StrMove(Buffer + 1, Buffer, 4)]);
  Show('compare', [StrComp(Hello, Ending) < 0, StrLComp(Hello, Shouted, 1), StrIComp(Hello, Shouted),
    StrLIComp(Hello, Shouted, 3)]);
  Show('find', [StrScan(Hello, Ending[0]), StrRScan(Hello, Ending[0]), StrPos(Hello, Ending)]);
  Show('upper', [StrUpper(Buffer)]);
  Show('lower', [StrLower(Buffer)]);
  Show('from a string', [StrPCopy(Buffer, TText('text'))]);
  Show('from part of one', [StrPLCopy(Buffer, TText('longer'), 4), StrPas(Buffer)]);
  Copied := StrNew(Hello);
  Show('new', [Copied, StrBufSize(Copied)]);
  StrDispose(Copied);
end;

var
  Narrow: PChar;
  Wide: PWideChar;
begin
  Narrow := StrAlloc(32);
  Wide := WideStrAlloc(32);
  specialize TryWidth<PChar, AnsiString>(Narrow, 'Hello', 'lo', 'HELLO');
  specialize TryWidth<PWideChar, UnicodeString>(Wide, 'Hello', 'lo', 'HELLO');
  Show('ansi compare', [AnsiStrComp('ab', 'aC') > 0, AnsiStrIComp('ab', 'aC'), AnsiStrLComp('abx', 'aby', 2),
    AnsiStrLIComp('ABx', 'aby', 3)]);
  Show('ansi upper', [AnsiStrUpper(StrCopy(Narrow, 'a'#233))]);
  Show('ansi lower', [AnsiStrLower(Narrow)]);
  Show('ansi find', [AnsiStrPos('Hello', 'll'), AnsiStrScan('Hello', 'l'), AnsiStrRScan('Hello', 'l'),
    AnsiStrLastChar('Hello')]);
  StrDispose(Narrow);
  StrDispose(Wide);
end.

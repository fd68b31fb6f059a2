{ %TARGET=linux }
{ %CPU=x86_64,i386 }
{ A C library calls back from short threads of its own. }
{$mode objfpc}{$H+}
uses CThreads;
function pthread_create(out Thread: PtrUInt; Attributes, Start, Argument: Pointer): LongInt; cdecl; external 'c';
function pthread_join(Thread: PtrUInt; Outcome: Pointer): LongInt; cdecl; external 'c';

function ResidentMegabytes: Int64;
var
  F: Text;
begin
  Assign(F, '/proc/self/statm');
  Reset(F);
  Read(F, Result, Result);
  Close(F);
  Result := Result div 256;
end;

function Callback(P: Pointer): Pointer; cdecl;
var
  Lines: array[1..60] of string;
  I: Integer;
begin
  for I := 1 to 60 do
    Lines[I] := StringOfChar('x', I * 16);
  Result := nil;
end;

var
  Thread: PtrUInt;
  I: Integer;
begin
  IsMultiThread := True;
  for I := 1 to 500 do
  begin
    pthread_create(Thread, nil, @Callback, nil);
    pthread_join(Thread, nil);
  end;
  WriteLn('under 50 MB: ', ResidentMegabytes < 50);
end.

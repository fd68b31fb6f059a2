{ %TARGET=win64 }
{ Windows's own handlers keep their faults, and what a callback raises reaches the code that called Windows. }
{$mode objfpc}{$H+}
uses
  Windows, SysUtils;

procedure qsort(Items: Pointer; Count, Size: SizeUInt; Compare: Pointer); cdecl; external 'ucrtbase.dll';

var
  Nowhere: PInteger = nil;
  Items: array[0..3] of Integer = (4, 3, 2, 1);
  Depth: Integer;
  Again: Pointer;

function CompareAndRaise(Left, Right: Pointer): Integer; cdecl;
var
  Note: string;
begin
  Note := 'depth ' + IntToStr(Depth);
  try
    Inc(Depth);
    if Depth < 3 then
      qsort(@Items, 4, 4, Again)
    else if Items[0] = 0 then
      Result := Nowhere^
    else
      raise EConvertError.Create('from the callback');
  finally
    WriteLn('finally at ', Note);
  end;
end;

procedure Sort;
begin
  Depth := 0;
  Again := @CompareAndRaise;
  try
    try
      qsort(@Items, 4, 4, @CompareAndRaise);
    except
      on EInOutError do
        WriteLn('wrong handler');
    end;
  except
    on E: Exception do
      WriteLn(E.ClassName, ': ', E.Message);
  end;
end;

function VisitLocale(Name: PChar): BOOL; stdcall;
begin
  Abort;
  Result := True;
end;

var
  Round, Caught: Integer;
begin
  try
    WriteLn('bad pointer: ', Boolean(IsBadReadPtr(Pointer(8), 4)));
    WriteLn('length of nothing: ', lstrlenA(PChar(8)));
    OutputDebugString('nobody listens');
  except
    WriteLn('stolen');
  end;
  Sort;
  Items[0] := 0;
  Sort;
  Caught := 0;
  for Round := 1 to 500 do
    try
      EnumSystemLocalesA(@VisitLocale, LCID_INSTALLED);
    except
      on EAbort do
        Inc(Caught);
    end;
  WriteLn(Caught, ' caught, and none in hand: ', RaiseList = nil);
end.

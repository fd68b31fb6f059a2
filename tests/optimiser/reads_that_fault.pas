{ A read through nil raises its exception even if nothing needs the value. }
{ %SKIPTARGET=embedded }
program reads_that_fault;
{$mode objfpc}
uses
  SysUtils;

type
  TBox = class
    Content: Int64;
    function Get: Int64;
  end;

var
  Box: TBox;

function TBox.Get: Int64;
begin
  Result := Content;
end;

procedure Probe;
var
  Unused: Int64;
begin
  Unused := Box.Content;
end;

begin
  try Box.Get except on EAccessViolation do WriteLn('in a getter') end;
  try Probe except on EAccessViolation do WriteLn('into an unused variable') end;
end.

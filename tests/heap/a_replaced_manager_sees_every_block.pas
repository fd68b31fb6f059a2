program AReplacedManagerSeesEveryBlock;
{$mode objfpc}{$H+}

var
  Former, Counting: TMemoryManager;
  Live: Integer;

function CountedGetMem(Size: PtrUInt): Pointer;
begin
  Inc(Live);
  Result := Former.GetMem(Size);
end;

function CountedAllocMem(Size: PtrUInt): Pointer;
begin
  Inc(Live);
  Result := Former.AllocMem(Size);
end;

function CountedFreeMem(P: Pointer): PtrUInt;
begin
  if P <> nil then
    Dec(Live);
  Result := Former.FreeMem(P);
end;

procedure Allocate;
var
  Name: string;
  Numbers: array of Integer;
  Instance: TObject;
  Cell: PInteger;
begin
  SetLength(Name, 10);
  SetLength(Numbers, 10);
  Instance := TObject.Create;
  New(Cell);
  WriteLn(Live);
  Dispose(Cell);
  Instance.Free;
  WriteLn(Live);
end;

begin
  GetMemoryManager(Former);
  Counting := Former;
  Counting.GetMem := @CountedGetMem;
  Counting.AllocMem := @CountedAllocMem;
  Counting.FreeMem := @CountedFreeMem;
  SetMemoryManager(Counting);
  Allocate;
  WriteLn(Live);
  SetMemoryManager(Former);
end.

{ %TARGET=linux }
{ Frameworks unprotect a VMT to hook a method, or to keep a pointer in its spare slot. }
{$mode objfpc}{$H+}
uses BaseUnix;

type
  TService = class
    function Id: Integer; virtual;
    class function Kind: Integer; virtual;
  end;

function TService.Id: Integer;
begin
  Result := 1;
end;

class function TService.Kind: Integer;
begin
  Result := 1;
end;

function HookedNewInstance(Self: TClass): TObject;
begin
  WriteLn('allocating');
  Result := Self.InitInstance(GetMem(Self.InstanceSize));
end;

procedure HookedHook(Self: TObject);
begin
  WriteLn('hook');
end;

function HookedId(Self: TObject): Integer;
begin
  Result := 2;
end;

procedure Patch(Slot: PPointer; Value: Pointer);
begin
  if Fpmprotect(Pointer(PtrUInt(Slot) and not 4095), 4096, PROT_READ or PROT_WRITE or PROT_EXEC) <> 0 then
    Halt(3);
  Slot^ := Value;
end;

var
  Service: TService;
  Slot: PPointer;
begin
  Service := TService.Create;
  Slot := PPointer(TService);
  while Slot^ <> Pointer(@TService.Id) do
    Inc(Slot);
  Patch(Slot, @HookedId);
  WriteLn(Service.Id);
  Patch(Slot + 1, @HookedId);
  WriteLn(TService.Kind);
  Patch(Pointer(TService) + vmtAfterConstruction, @HookedHook);
  Patch(Pointer(TService) + vmtBeforeDestruction, @HookedHook);
  TService.Create.Free;
  Patch(Pointer(TService) + vmtNewInstance, @HookedNewInstance);
  TService.Create.Free;
  WriteLn(PVmt(TService)^.vAutoTable = nil);
  Patch(Pointer(TService) + vmtAutoTable, Pointer(7));
  WriteLn(PPtrUInt(Pointer(TService) + vmtAutoTable)^, ' ', TObject(Service) is TService);
end.

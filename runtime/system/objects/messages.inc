{ Dispatch to the methods that are declared with "message". A message begins
  with its number or its name. Each class lists only its own handlers. }

type
  PNumberedHandler = ^TNumberedHandler;
  TNumberedHandler = record
    Number: DWord;
    Method: CodePointer;
  end;

  PNumberedHandlers = ^TNumberedHandlers;
  TNumberedHandlers = record
    Count: LongInt;
    First: TNumberedHandler;
  end;

  TMessageHandler = procedure(var Message) of object;

function FindNumberedHandler(Vmt: PVmt; Number: DWord): CodePointer;
var
  Table: PNumberedHandlers;
  Index: SizeInt;
begin
  while Vmt <> nil do
  begin
    Table := Vmt^.vDynamicTable;
    if Table <> nil then
      for Index := 0 to Table^.Count - 1 do
        if PNumberedHandler(@Table^.First)[Index].Number = Number then
          Exit(PNumberedHandler(@Table^.First)[Index].Method);
    Vmt := Vmt^.vParent;
  end;
  Result := nil;
end;

function FindNamedHandler(Vmt: PVmt; const Name: ShortString): CodePointer;
var
  Table: PStringMessageTable;
  Index: SizeInt;
begin
  while Vmt <> nil do
  begin
    Table := Vmt^.vMsgStrPtr;
    if Table <> nil then
      for Index := 0 to Table^.Count - 1 do
        if Table^.MsgStrTable[Index].Name^ = Name then
          Exit(Table^.MsgStrTable[Index].Method);
    Vmt := Vmt^.vParent;
  end;
  Result := nil;
end;

{ False if there is no handler. }
function CallHandler(Instance: TObject; Code: CodePointer; var Message): Boolean;
var
  Handler: TMethod;
begin
  Handler.Code := Code;
  Handler.Data := Pointer(Instance);
  Result := Code <> nil;
  if Result then
    TMessageHandler(Handler)(Message);
end;

procedure TObject.Dispatch(var Message);
begin
  if not CallHandler(Self, FindNumberedHandler(VmtOf(Self), DWord(Message)), Message) then
    DefaultHandler(Message);
end;

procedure TObject.DispatchStr(var Message);
begin
  if not CallHandler(Self, FindNamedHandler(VmtOf(Self), ShortString(Message)), Message) then
    DefaultHandlerStr(Message);
end;

procedure TObject.DefaultHandler(var Message);
begin
end;

procedure TObject.DefaultHandlerStr(var Message);
begin
end;

class function TObject.StringMessageTable: PStringMessageTable;
begin
  Result := PVmt(Self)^.vMsgStrPtr;
end;

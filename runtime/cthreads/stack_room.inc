{ What a thread's stack must hold besides its frames. }

const
  { For the C library's own state, which it takes out of a thread's stack. }
  StackOverhead = 256 * 1024;

type
  TProgramHeader = record
    Kind: LongWord;
{$ifdef CPU64}
    Flags: LongWord;
{$endif}
    Offset, Address, PhysicalAddress, FileSize, MemorySize: PtrUInt;
{$ifndef CPU64}
    Flags: LongWord;
{$endif}
    Alignment: PtrUInt;
  end;

  TLoadedModule = record
    Base: PtrUInt;
    Name: PChar;
    Headers: ^TProgramHeader;
    HeaderCount: Word;
  end;

function AddThreadVariables(constref Module: TLoadedModule; Size: SizeUInt; var Total: SizeUInt): LongInt; cdecl;
const
  PT_TLS = 7;
var
  Index: SizeInt;
begin
  for Index := 0 to Module.HeaderCount - 1 do
    if Module.Headers[Index].Kind = PT_TLS then
      Inc(Total, Module.Headers[Index].MemorySize);
  Result := 0;
end;

var
  { The C library takes these out of the stack too. }
  ThreadVariablesSize: SizeUInt;

{ Also for the threads that C starts with its default size. }
procedure MakeRoomForThreadVariables;
var
  Attributes: TOpaque;
  Size: SizeUInt;
begin
  dl_iterate_phdr(@AddThreadVariables, @ThreadVariablesSize);
  if IsLibrary or (ThreadVariablesSize < StackOverhead) or (pthread_getattr_default_np(Attributes) <> 0) then
    Exit;
  pthread_attr_getstacksize(Attributes, Size);
  pthread_attr_setstacksize(Attributes, Size + ThreadVariablesSize);
  pthread_setattr_default_np(Attributes);
  pthread_attr_destroy(Attributes);
end;

{ What the loader tells a DLL, and the hooks through which a unit hears it. }

type
  TDLL_Entry_Hook = procedure(DLLParam: PtrInt);

  PEXCEPTION_FRAME = ^TEXCEPTION_FRAME;
  TEXCEPTION_FRAME = record
    Next: PEXCEPTION_FRAME;
    Handler: Pointer;
  end;

const
  Dll_Process_Detach_Hook: TDLL_Entry_Hook = nil;
  Dll_Thread_Attach_Hook: TDLL_Entry_Hook = nil;
  Dll_Thread_Detach_Hook: TDLL_Entry_Hook = nil;
  { Only 32-bit Windows has such frames. }
  System_Exception_Frame: PEXCEPTION_FRAME = nil;

var
  DLLReason: DWord;
  DLLParam: PtrInt;

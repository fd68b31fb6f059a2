{ A capsule holds the variables that a routine or a block shares with its
  closures. A function reference points to a word within one, which points to the
  table of an interface. }

{ Gives a zeroed capsule with one reference. It lies in Room unless that is nil,
  and is then not counted. Finish, if there is one, finalises what it holds. }
function CapsuleOpen(Room: Pointer; Size: SizeInt; Finish: CodePointer): Pointer; compilerproc;
procedure CapsuleRetain(Capsule: Pointer); compilerproc;
procedure CapsuleRelease(Capsule: Pointer); compilerproc;
{ Gives up the reference of the routine or block that opened it. }
procedure CapsuleLeave(Capsule: Pointer); compilerproc;

{ The methods of IUnknown. }
function ClosureQuery(Closure: Pointer; constref IID: TGuid; out Obj): LongInt; cdecl; compilerproc;
function ClosureAddRef(Closure: Pointer): LongInt; cdecl; compilerproc;
function ClosureRelease(Closure: Pointer): LongInt; cdecl; compilerproc;

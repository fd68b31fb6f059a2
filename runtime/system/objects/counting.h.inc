{ Counted classes, which Python's classes and closures are. An instance has a
  word before it, and its VMT has a mark in vAutoTable.

  An instance lasts while a counted variable refers to it, or while it is owned.
  A constructor call owns what it makes. Free runs the destructor and ends the
  ownership, but the memory stays until the last reference has gone. }

{ All four leave other objects alone. }
procedure CountedRetain(Value: Pointer); compilerproc;
procedure CountedRelease(Value: Pointer); compilerproc;
procedure CountedClear(var Value: Pointer); compilerproc;
procedure CountedAssign(var Dest: Pointer; Source: Pointer); compilerproc;

{ The same, for what is nil or known to be an instance of a counted class. }
procedure InstanceRetain(Value: Pointer); compilerproc;
procedure InstanceRelease(Value: Pointer); compilerproc;
procedure InstanceClear(var Value: Pointer); compilerproc;
procedure InstanceAssign(var Dest: Pointer; Source: Pointer); compilerproc;

{ Neither owned nor referred to. The class has no fields to prepare. }
function CountedAllocate(Kind: TClass; Size: SizeInt): Pointer; compilerproc;

{ What a counted class's NewInstance and FreeInstance are made of. }
function CountedNewInstance(Kind: TClass): TObject; compilerproc;
function CountedSurvives(Instance: Pointer): Boolean; compilerproc;
procedure CountedCleanup(Instance: TObject); compilerproc;
procedure CountedFree(Instance: Pointer); compilerproc;

{ For an instance that may come to lie on a cycle, which it returns. The tracer is a function of the
  instance. It visits each reference in that, and returns whether it has a destructor to run. }
function CountedTrack(Instance: Pointer; Tracer: CodePointer): Pointer; compilerproc;
procedure CountedVisit(var Value: Pointer); compilerproc;

{ The caller holds a reference. }
procedure CountedSetOwned(Instance: Pointer; IsOwned: Boolean); compilerproc;

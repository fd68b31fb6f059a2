{ The embedded SysUtils uses this unit for its heap. System has one already. }
unit HeapMgr;

interface

implementation

end.

{ Programs for Free Pascal's embedded targets use this unit for their heap. System has one already. }
unit HeapMgr;

interface

implementation

end.

{ Copy and Concat as functions, so that their results are temporaries like any other. The
  compiler gives each result the type of the source. }

function ShortStringPart(const Source: ShortString; Index, Count: SizeInt): ShortString; compilerproc; inline;
begin
  ShortStringCopy(Result, Source, Index, Count);
end;

function AnsiStringPart(const Source: RawByteString; Index, Count: SizeInt): RawByteString; compilerproc; inline;
begin
  AnsiStringCopy(Result, Source, Index, Count);
end;

function UnicodeStringPart(const Source: UnicodeString; Index, Count: SizeInt): UnicodeString; compilerproc; inline;
begin
  UnicodeStringCopy(Result, Source, Index, Count);
end;

function DynArrayPart(Source, Info: Pointer; Index, Count: SizeInt): TBoundArray; compilerproc; inline;
begin
  DynArrayCopy(Pointer(Result), Source, Info, Index, Count);
end;

function OpenArrayPart(First: PByte; Total, ItemSize: SizeInt; Info: Pointer; Index, Count: SizeInt): TBoundArray; compilerproc;
begin
  if Count < 0 then
    Count := 0;
  if Index < 0 then
  begin
    Inc(Count, Index);
    Index := 0;
  end;
  if Count > Total - Index then
    Count := Total - Index;
  if Count < 0 then
    Count := 0;
  DynArrayFromItems(Pointer(Result), Info, First + Index * ItemSize, Count);
end;

function DynArrayJoined(Info: Pointer; const Parts: array of Pointer): TBoundArray; compilerproc; inline;
begin
  DynArrayConcat(Pointer(Result), Info, @Parts[0], Length(Parts));
end;

{ The standard files on a platform where they are streams of bytes like any other file. }

procedure OpenStandardFile(var F: TextRec; Mode: LongInt; Handle: THandle);
begin
  ClearText(F);
  F.OpenFunc := @OpenTextHandle;
  F.Mode := Mode;
  F.Handle := Handle;
  AttachHandleDriver(F);
end;

procedure PlatformAdaptDriver(var F: TextRec);
begin
end;

{ The report of an error has gone to a standard file. }
procedure PlatformShowReport; inline;
begin
end;

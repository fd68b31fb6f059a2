{ %TARGET=linux }
{ What the C library does after a failed call leaves FpGetErrno alone. }
{$mode objfpc}{$H+}
uses BaseUnix;

function CloseInC(Handle: LongInt): LongInt; cdecl; external 'c' name 'close';

var
  F: Text;
begin
  FpOpen('no/such/file', O_RDONLY);
  CloseInC(-1);
  WriteLn(FpGetErrno = ESysENOENT);
  FpClose(-1);
  WriteLn(FpGetErrno = ESysEBADF);
  FpSetErrno(0);
  FpGetPid;
  WriteLn(FpGetErrno);
  Assign(F, 'no/such/file');
  {$I-}
  Reset(F);
  WriteLn(IOResult, ' ', FpGetErrno = ESysENOENT);
  FpSetErrno(0);
  WriteLn(FpOpendir('no/such/folder') = nil, ' ', FpGetErrno = ESysENOENT);
end.

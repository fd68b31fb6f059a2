{ %SKIPTARGET=win64 }
{ Making, raising and describing exceptions. }
program exception_classes;
{$mode objfpc}{$H+}

uses
  SysUtils, Showing;

resourcestring
  Plain = 'plain';
  Numbered = 'number %d';

procedure Describe(Failure: Exception);
begin
  Show('made', [Failure.ToString, Failure.HelpContext]);
  Failure.Free;
end;

var
  Step: Integer;
  Buffer: array[0..255] of Char;
  Message: string;
begin
  Describe(Exception.Create('text'));
  Describe(Exception.CreateFmt('%d', [1]));
  Describe(Exception.CreateRes(@Plain));
  Describe(Exception.CreateResFmt(@Numbered, [2]));
  Describe(Exception.CreateHelp('text', 3));
  Describe(Exception.CreateFmtHelp('%d', [4], 5));
  Describe(Exception.CreateResHelp(@Plain, 6));
  Describe(Exception.CreateResFmtHelp(@Numbered, [7], 8));
  Describe(EVariantError.CreateCode(0));
  for Step := 1 to 5 do
    try
      case Step of
        1: Abort;
        2: OutOfMemoryError;
        3: RaiseLastOSError(2);
        4: CheckOSError(22);
        5: if not FileExists('/no/such/file') then RaiseLastOSError;
      end;
    except
      ShowFailure;
    end;
  try
    raise Exception.Create('described');
  except
    Show('current', [ExceptAddr <> nil, (ExceptFrameCount = 0) or (ExceptFrames <> nil), ExceptFrames = ExceptFrames]);
    SetString(Message, Buffer, ExceptionErrorMessage(ExceptObject, nil, Buffer, SizeOf(Buffer)));
    { An address is written with as many digits as it has. }
    Show('message', [StringReplace(Message, HexStr(nil), 'nil', [])]);
  end;
end.

{ Why the last routine failed. The numbers and their texts are Linux's. }

const
  NoFailure = 0;
  NoSuchFile = 2;
  BadHandle = 9;
  InvalidArgument = 22;
  IllegalSeek = 29;

var
  LastFailure: Integer = NoFailure;

{ Gives -1, which is what most routines return when they fail. }
function FailWith(Failure: Integer): LongInt;
begin
  LastFailure := Failure;
  Result := -1;
end;

function FalseWith(Failure: Integer): Boolean;
begin
  LastFailure := Failure;
  Result := False;
end;

function GetLastOSError: Integer;
begin
  Result := LastFailure;
end;

function SysErrorMessage(ErrorCode: Integer): string;
begin
  case ErrorCode of
    NoFailure: Result := 'Success';
    NoSuchFile: Result := 'No such file or directory';
    BadHandle: Result := 'Bad file number';
    InvalidArgument: Result := 'Invalid argument';
    IllegalSeek: Result := 'Illegal seek';
  else
    Result := 'Unknown Error (' + IntToStr(ErrorCode) + ')';
  end;
end;

program HandlersOwnTheirExceptions;
{$mode objfpc}{$H+}

type
  TTrouble = class
    Name: string;
    constructor Create(const AName: string);
    destructor Destroy; override;
  end;
  TWorse = class(TTrouble);

constructor TTrouble.Create(const AName: string);
begin
  Name := AName;
end;

destructor TTrouble.Destroy;
begin
  WriteLn('freed ', Name);
end;

procedure RaiseFromAHandler;
begin
  try
    try
      raise TTrouble.Create('first');
    except
      on TWorse do
        WriteLn('wrong handler');
      on E: TTrouble do
        raise TWorse.Create('after ' + E.Name);
    end;
  except
    on E: TWorse do
      WriteLn('caught ', E.Name);
  end;
end;

procedure RaiseAgain;
begin
  try
    try
      try
        raise TWorse.Create('again');
      finally
        WriteLn('finally');
      end;
    except
      raise;
    end;
  except
    on E: TTrouble do
      WriteLn('caught ', E.Name);
  end;
end;

function LeaveEarly: Integer;
var
  Turn: Integer;
begin
  for Turn := 1 to 3 do
    try
      try
        raise TTrouble.Create('turn ' + Chr(Ord('0') + Turn));
      except
        if Turn = 1 then
          Continue;
        Exit(Turn);
      end;
    finally
      WriteLn('left turn ', Turn);
    end;
  Result := 0;
end;

procedure Acquire;
var
  Kept: TTrouble;
begin
  try
    raise TTrouble.Create('kept');
  except
    Kept := TTrouble(AcquireExceptionObject);
  end;
  WriteLn('still have ', Kept.Name);
  Kept.Free;
end;

var
  Turn: Integer;

begin
  RaiseFromAHandler;
  RaiseAgain;
  Turn := LeaveEarly;
  WriteLn(Turn);
  Acquire;
  WriteLn(RaiseList = nil);
end.

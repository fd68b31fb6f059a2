{ For exceptions_between_modules. It catches what its host's callbacks raise, and lets its own escape. }
library raising_library;
{$mode objfpc}{$H+}
uses
  SysUtils;

type
  ELibrary = class(Exception)
    destructor Destroy; override;
  end;

var
  Say: procedure(Words: PChar); stdcall;
  Nowhere: PInteger = nil;
  Zero: Integer = 0;

destructor ELibrary.Destroy;
begin
  Say('library frees its exception');
  inherited;
end;

procedure Connect(Speaker: Pointer); stdcall;
begin
  Pointer(Say) := Speaker;
end;

function Escape(Way: Integer): Integer; stdcall;
begin
  try
    try
      case Way of
        0: raise ELibrary.Create('escaped');
        1: Result := Nowhere^;
        2: Result := Way div Zero;
        3:
          try
            raise ELibrary.Create('raised twice');
          except
            raise;
          end;
      end;
    except
      on EInOutError do
        Say('wrong handler');
    end;
  finally
    Say('library''s finally');
  end;
end;

procedure CatchFrom(Callback: TProcedure); stdcall;
begin
  try
    Callback;
  except
    Say(PChar('library caught ' + ExceptObject.ClassName));
  end;
end;

procedure PassThrough(Callback: TProcedure); stdcall;
var
  Note: string;
begin
  Note := 'library''s finally ' + IntToStr(Zero);
  try
    Callback;
  finally
    Say(PChar(Note));
  end;
end;

function IsIdle: Boolean; stdcall;
begin
  Result := RaiseList = nil;
end;

exports
  Connect, Escape, CatchFrom, PassThrough, IsIdle;
end.

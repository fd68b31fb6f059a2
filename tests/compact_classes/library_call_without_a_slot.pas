{ %OPT=--compact-classes }
{ %RESULT=211 }
{ Inside the library, a call with no slot stops the program rather than miss an override. }
program library_call_without_a_slot;
{$mode objfpc}

type
  TRouter = class
    procedure Dispatch(var Message); override;
    procedure DefaultHandler(var Message); override;
  end;

procedure TRouter.Dispatch(var Message); begin WriteLn('routing'); inherited; end;
procedure TRouter.DefaultHandler(var Message); begin end;

var
  Number: Cardinal = 1;
begin
  TRouter.Create.Dispatch(Number);
  WriteLn('not reached');
end.

{ %OPT=--no-compact-classes }
{ Dispatch finds the nearest handler of a message, or else the default one. }
program messages;
{$mode objfpc}

type
  TNumbered = record
    Number: Cardinal;
    Value: Integer;
  end;

  TWindow = class
    procedure Paint(var Message: TNumbered); message 7;
    procedure Close(var Message: TNumbered); message 2;
    procedure Greet(var Message); message 'hello';
    procedure DefaultHandler(var Message); override;
    procedure DefaultHandlerStr(var Message); override;
  end;

  TButton = class(TWindow)
    procedure Draw(var Message: TNumbered); message 7;
  end;

procedure TWindow.Paint(var Message: TNumbered); begin WriteLn('paint ', Message.Value); end;
procedure TWindow.Close(var Message: TNumbered); begin WriteLn('close'); inherited; end;
procedure TWindow.Greet(var Message); begin WriteLn('greeted'); end;
procedure TWindow.DefaultHandler(var Message); begin WriteLn('default ', Cardinal(Message)); end;
procedure TWindow.DefaultHandlerStr(var Message); begin WriteLn('default ', ShortString(Message)); end;
procedure TButton.Draw(var Message: TNumbered); begin Inc(Message.Value); inherited; end;

var
  Window: TObject;
  Message: TNumbered = (Number: 0; Value: 10);
  Number: Cardinal;
  Name: ShortString;
begin
  Window := TButton.Create;
  for Number in [2, 3, 7] do
  begin
    Message.Number := Number;
    Window.Dispatch(Message);
  end;
  Name := 'hello';
  Window.DispatchStr(Name);
  Name := 'bye';
  Window.DispatchStr(Name);
  Window.Free;
end.

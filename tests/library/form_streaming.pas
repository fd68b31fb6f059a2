{ %TARGET=linux }
{ Loading a component tree from form text: classes by name, constructors, setters, events and references. }
program form_streaming;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes;

type
  TDock = (dkNone, dkTop, dkClient);
  TEdge = (edLeft, edTop, edRight, edBottom);
  TEdges = set of TEdge;

  TPen = class(TPersistent)
  private
    FWidth: Integer;
  published
    property Width: Integer read FWidth write FWidth;
  end;

  TWidget = class(TComponent)
  private
    FPen: TPen;
    FParent, FBuddy: TWidget;
    FCaption: string;
    FDock: TDock;
    FEdges: TEdges;
    FOnPress: TNotifyEvent;
    procedure SetCaption(const Value: string);
  protected
    procedure SetParentComponent(Value: TComponent); override;
    procedure Loaded; override;
  public
    constructor Create(AOwner: TComponent); override;
    destructor Destroy; override;
  published
    property Caption: string read FCaption write SetCaption;
    property Dock: TDock read FDock write FDock;
    property Edges: TEdges read FEdges write FEdges;
    property Pen: TPen read FPen;
    property Buddy: TWidget read FBuddy write FBuddy;
    property OnPress: TNotifyEvent read FOnPress write FOnPress;
  end;

  TKnob = class(TWidget)
    constructor Create(AOwner: TComponent); override;
  end;

  TMixer = class(TWidget)
    Strip: TWidget;
    Gain, Pan: TKnob;
    procedure KnobPressed(Sender: TObject);
  end;

const
  FormText =
    'object Mixer: TMixer'#10 +
    '  Caption = ''Joe''''s desk''#33'#10 +
    '  object Strip: TWidget'#10 +
    '    Dock = dkClient  Edges = [edLeft, edBottom]  Buddy = Pan'#10 +
    '    object Gain: TKnob'#10 +
    '      Caption = ''gain''  Pen.Width = 300  OnPress = KnobPressed'#10 +
    '    end'#10 +
    '  end'#10 +
    '  object Pan: tknob'#10 +
    '    Dock = dkTop  Buddy = Gain  OnPress = knobpressed'#10 +
    '  end'#10 +
    'end'#10;

constructor TWidget.Create(AOwner: TComponent);
begin
  inherited Create(AOwner);
  FPen := TPen.Create;
  FPen.Width := 1;
  WriteLn('create ', ClassName, ', owned: ', Assigned(AOwner));
end;

destructor TWidget.Destroy; begin FPen.Free; inherited; end;
constructor TKnob.Create(AOwner: TComponent); begin inherited; Pen.Width := 5; end;
procedure TWidget.SetParentComponent(Value: TComponent); begin FParent := Value as TWidget; end;

procedure TWidget.SetCaption(const Value: string);
begin
  WriteLn('caption of ', Name, ' := ', Value, ', loading: ', csLoading in ComponentState);
  FCaption := Value;
end;

procedure TWidget.Loaded;
var
  Edge: TEdge;
begin
  inherited Loaded;
  Write('loaded ', Name, ' ', Dock, ' pen=', Pen.Width);
  for Edge in Edges do Write(' ', Edge);
  if Assigned(FParent) then Write(' parent=', FParent.Name);
  if Assigned(Buddy) then Write(' buddy=', Buddy.Name);
  WriteLn;
end;

procedure TMixer.KnobPressed(Sender: TObject);
begin
  WriteLn(Name, ' hears ', (Sender as TComponent).Name);
end;

function Load(const Text: string): TComponent;
var
  Source: TStringStream;
  Binary: TMemoryStream;
  Reader: TReader;
begin
  Source := TStringStream.Create(Text);
  Binary := TMemoryStream.Create;
  ObjectTextToBinary(Source, Binary);
  Binary.Position := 0;
  Reader := TReader.Create(Binary, 256);
  try
    Result := Reader.ReadRootComponent(nil);
  finally
    Reader.Free;
    Binary.Free;
    Source.Free;
  end;
end;

var
  Mixer: TMixer;
begin
  WriteLn('known before registering: ', GetClass('TKnob') <> nil);
  RegisterClass(TMixer);
  RegisterClasses([TWidget, TKnob]);
  WriteLn('known afterwards: ', GetClass('TKNOB').ClassName);
  Mixer := Load(FormText) as TMixer;
  WriteLn(Mixer.ComponentCount, ' components, Gain is owned by ', Mixer.Gain.Owner.Name);
  Mixer.Gain.OnPress(Mixer.Gain);
  Mixer.Pan.OnPress(Mixer.Strip.Buddy);
  TComponentClass(GetClass('TKnob')).Create(Mixer).Name := 'Extra';
  WriteLn('added by hand: pen=', (Mixer.FindComponent('extra') as TWidget).Pen.Width);
  Mixer.Pan.Free;
  WriteLn('field cleared when its component goes: ', Mixer.Pan = nil);
  Mixer.Free;
end.

{ References that a reader resolves later, and what it cannot read. }
program references_between_roots;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes, Showing;

type
  TPart = class(TComponent)
  private
    FPeer: TComponent;
  protected
    procedure Loaded; override;
    procedure Take(Part: TComponent);
    procedure Forgive(Reader: TReader; const Message: string; var Handled: Boolean);
  published
    property Peer: TComponent read FPeer write FPeer;
  end;

  TModule = class(TDataModule);

procedure TPart.Loaded;
begin
  inherited;
  Show('loaded', [Name]);
end;

procedure TPart.Take(Part: TComponent);
begin
  Show('taken', [Part.Name]);
end;

procedure TPart.Forgive(Reader: TReader; const Message: string; var Handled: Boolean);
begin
  Show('forgiven', [Message]);
  Handled := True;
end;

var
  Binary: TMemoryStream;
  Global: TPart;

function Compiled(const Text: string): TStream;
var
  Source: TStream;
begin
  Source := TStringStream.Create(Text);
  Binary.Clear;
  ObjectTextToBinary(Source, Binary);
  Source.Free;
  Binary.Position := 0;
  Result := Binary;
end;

function FindGlobal(const Name: string): TComponent;
begin
  Result := nil;
  if Name = 'Global' then
    Result := Global;
end;

function InitModule(Instance: TComponent; Ancestor: TClass): Boolean;
begin
  Compiled('object Module: TModule Tag = 4 end').ReadComponent(Instance);
  Result := True;
end;

procedure TryFixups;
var
  Part: TPart;
  Names: TStrings;
begin
  Names := TStringList.Create;
  BeginGlobalLoading;
  Part := Compiled('object Part: TPart Peer = Other.Inner end').ReadComponent(nil) as TPart;
  NotifyGlobalLoading;
  EndGlobalLoading;
  GetFixupReferenceNames(Part, Names);
  GetFixupInstanceNames(Part, 'Other', Names);
  RedirectFixupReferences(Part, 'Other', 'Global');
  RegisterFindGlobalComponentProc(@FindGlobal);
  GlobalFixupReferences;
  Show('resolved', [Names.CommaText, Part.Peer, FindGlobalComponent('Global')]);
  UnregisterFindGlobalComponentProc(@FindGlobal);
  Compiled('object Part: TPart Peer = Lost.Inner end').ReadComponent(Part);
  RemoveFixups(Part);
  RemoveFixupReferences(Part, 'Lost');
  Part.Free;
  Names.Free;
end;

procedure TryReader;
var
  Writer: TWriter;
  Reader: TReader;
  Module: TModule;
begin
  Reader := TReader.Create(Compiled('object Global: TPart Unknown = <item A = [b] end> ' +
    'object Lost: TUnknown A = 1 object Deep: TPart end end end'), 64);
  Reader.OnError := @Global.Forgive;
  Reader.ReadRootComponent(Global);
  Reader.Free;

  Binary.Clear;
  Writer := TWriter.Create(Binary, 64);
  Writer.WriteRootComponent(Global);
  Writer.WriteListEnd;
  Writer.Free;
  Show('written', [Hex(Binary.Memory^, Binary.Size)]);
  Module := TModule.Create(nil);
  Show('module', [Module.Name, Module.Tag]);
  Module.Free;
end;

procedure TrySeveral;
var
  Reader: TReader;
begin
  Compiled('object Added: TPart end').Seek(0, soEnd);
  Binary.WriteByte(0);
  Binary.Position := 0;
  Reader := TReader.Create(Binary, 64);
  Reader.ReadComponents(Global, nil, @Global.Take);
  Reader.Free;
end;

begin
  RegisterClass(TPart);
  RegisterInitComponentHandler(TModule, @InitModule);
  Binary := TMemoryStream.Create;
  Global := TPart.Create(nil);
  TPart.Create(Global).Name := 'Inner';
  TryFixups;
  TryReader;
  TrySeveral;
  Global.Free;
  Binary.Free;
end.

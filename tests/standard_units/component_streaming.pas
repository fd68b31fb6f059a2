{ Components to text, binary and resource forms and back. }
program component_streaming;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes, Variants, Showing;

type
  TSides = set of TAlignment;

  TEntry = class(TCollectionItem)
  private
    FCaption: string;
  published
    property Caption: string read FCaption write FCaption;
  end;

  TPart = class(TComponent)
  private
    FLetter: Char;
    FLarge: Int64;
    FRatio: Double;
    FPrice: Currency;
    FSides: TSides;
    FSide: TAlignment;
    FTitle: UnicodeString;
    FAny: Variant;
    FLines: TStrings;
    FEntries: TCollection;
    FPeer: TComponent;
    FOnChange: TNotifyEvent;
    FBlob: Word;
    procedure ReadBlob(Stream: TStream);
    procedure WriteBlob(Stream: TStream);
  protected
    procedure DefineProperties(Filer: TFiler); override;
  public
    constructor Create(TheOwner: TComponent); override;
    destructor Destroy; override;
  published
    property Letter: Char read FLetter write FLetter default #0;
    property Large: Int64 read FLarge write FLarge;
    property Ratio: Double read FRatio write FRatio;
    property Price: Currency read FPrice write FPrice;
    property Sides: TSides read FSides write FSides default [];
    property Side: TAlignment read FSide write FSide default taLeftJustify;
    property Title: UnicodeString read FTitle write FTitle;
    property Any: Variant read FAny write FAny;
    property Lines: TStrings read FLines write FLines;
    property Entries: TCollection read FEntries write FEntries;
    property Peer: TComponent read FPeer write FPeer;
    property OnChange: TNotifyEvent read FOnChange write FOnChange;
  end;

  TModule = class(TDataModule)
    procedure Changed(Sender: TObject);
  end;

constructor TPart.Create(TheOwner: TComponent);
begin
  inherited;
  FLines := TStringList.Create;
  FEntries := TCollection.Create(TEntry);
end;

destructor TPart.Destroy;
begin
  FEntries.Free;
  FLines.Free;
  inherited;
end;

procedure TPart.ReadBlob(Stream: TStream);
begin
  FBlob := Stream.ReadWord;
end;

procedure TPart.WriteBlob(Stream: TStream);
begin
  Stream.WriteWord(FBlob);
end;

procedure TPart.DefineProperties(Filer: TFiler);
begin
  inherited;
  Filer.DefineBinaryProperty('Blob', @ReadBlob, @WriteBlob, FBlob <> 0);
end;

procedure TModule.Changed(Sender: TObject);
begin
  Show('event', [Sender]);
end;

const
  Form = 'object Module: TModule OnCreate = Changed OnDestroy = Changed Height = 1 Width = 2 HorizontalOffset = 3 ' +
    'VerticalOffset = 4 PPI = 96 object One: TPart Tag = -70000 Letter = ''x'' Large = 5000000000 Ratio = 0.375 ' +
    'Price = 2.5 Sides = [taLeftJustify, taCenter] Side = taCenter Title = #8364''uro'' Any = 7 ' +
    'Lines.Strings = (''a'' ''b'') Entries = <item Caption = ''c'' end> Peer = Two OnChange = Changed Blob = {3412} ' +
    'Left = 5 Top = 6 end object Two: TPart end end';

var
  Binary: TMemoryStream;

function Rewound: TStream;
begin
  Binary.Position := 0;
  Result := Binary;
end;

function Emptied: TStream;
begin
  Binary.Clear;
  Result := Binary;
end;

type
  TConversion = procedure(Input, Output: TStream);

procedure Compile(const Text: string; Convert: TConversion);
var
  Source: TStream;
begin
  Source := TStringStream.Create(Text);
  Convert(Source, Emptied);
  Source.Free;
end;

procedure Print(Convert: TConversion);
var
  Text: TStringStream;
  Line: string;
  Value: Double;
begin
  Text := TStringStream.Create;
  Convert(Rewound, Text);
  for Line in Text.DataString.Split([LineEnding]) do
    { A real is written with all the digits of an Extended. }
    if Line.Contains('.') and TryStrToFloat(Line.Substring(Line.IndexOf('=') + 1), Value) then
      Show(Line.Remove(Line.IndexOf('=') + 1), [Value])
    else
      WriteLn(Line);
  Text.Free;
end;

procedure ToText(Input, Output: TStream);
begin
  ObjectBinaryToText(Input, Output);
end;

function Loaded: TModule;
begin
  Compile(Form, @ObjectTextToBinary);
  Result := TModule.CreateNew(nil);
  Rewound.ReadComponent(Result);
end;

var
  Module, Ancestor: TModule;
begin
  RegisterClasses([TPart, TModule]);
  Binary := TMemoryStream.Create;
  Module := Loaded;
  Module.AfterConstruction;
  Emptied.WriteComponent(Module);
  Show('binary', [Hex(Binary.Memory^, Binary.Size)]);
  Print(@ToText);

  Ancestor := Loaded;
  TPart(Module.FindComponent('Two')).Ratio := -2;
  Emptied.WriteDescendent(Module, Ancestor);
  Print(@ToText);
  Emptied.WriteDescendentRes('MODULE', Module, Ancestor);
  Rewound.ReadComponentRes(Ancestor);
  Show('inherited', [TPart(Ancestor.FindComponent('Two')).Ratio]);

  Emptied.WriteComponentRes('PART', Module.FindComponent('Two'));
  Print(@ObjectResourceToText);
  Compile('object Lone: TPart Tag = 1 end', @ObjectTextToResource);
  Show('resource', [Hex(Binary.Memory^, Binary.Size)]);
  Ancestor.Free;
  Module.Free;
  Binary.Free;
end.

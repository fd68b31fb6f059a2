{ %TARGET=win64 }
{ Windows's own COM objects, through Variants, dispinterfaces and plain interfaces. }
program automation_client;
{$mode objfpc}{$H+}
uses
  Windows, SysUtils, Variants, ActiveX, ComObj, ShlObj;

type
  IDictionary = interface(IDispatch)
    ['{42C642C1-97E1-11CF-978F-00A02463E06F}']
    procedure SetItemReference(var Key, Item: OleVariant); safecall;
    procedure SetItem(var Key, Item: OleVariant); safecall;
    function GetItem(var Key: OleVariant): OleVariant; safecall;
    procedure Add(var Key, Item: OleVariant); safecall;
    function GetCount: LongInt; safecall;
    function Exists(var Key: OleVariant): WordBool; safecall;
  end;

  IDictionaryDisp = dispinterface
    ['{42C642C1-97E1-11CF-978F-00A02463E06F}']
    property Item[Key: OleVariant]: OleVariant dispid 0; default;
    procedure Add(Key, Value: OleVariant); dispid 1;
    property Count: LongInt readonly dispid 2;
    function Exists(Key: OleVariant): WordBool; dispid 3;
  end;

procedure Dictionary;
var
  Late, Keys, Key, Item: OleVariant;
  Numbered: IDictionaryDisp;
  Early: IDictionary;
  Narrow: string;
  I: Integer;
begin
  Late := CreateOleObject('Scripting.Dictionary');
  Narrow := 'two';
  Late.Add('one', 1);
  Late.Add(Narrow + '', 2.5);
  Late.Item['three'] := WideString('drei');
  WriteLn(Late.Count, ' ', Late.Exists('two'), ' ', Late.Item['three'], ' ', VarType(Late.Item['two']));
  Keys := Late.Keys;
  for I := VarArrayLowBound(Keys, 1) to VarArrayHighBound(Keys, 1) do
    Write(Keys[I], ' ');
  WriteLn(HexStr(VarType(Keys), 4));

  Numbered := IDictionaryDisp(IDispatch(Late));
  Numbered.Add('four', 4);
  Numbered['one'] := 'eins';
  WriteLn(Numbered.Count, ' ', Numbered.Exists('five'), ' ', Numbered['one']);

  Early := IUnknown(Late) as IDictionary;
  Key := 'three';
  Item := 3;
  WriteLn(Early.GetCount, ' ', Early.Exists(Key), ' ', Early.GetItem(Key));
  try
    Early.Add(Key, Item);
  except
    on E: EOleException do
      WriteLn('twice: ', HexStr(E.ErrorCode, 8));
  end;
  try
    Late.Subtract(1);
  except
    on E: EOleError do
      WriteLn(E.ClassName);
  end;
end;

procedure Files;
var
  System, Stream: Variant;
  Path: WideString;
begin
  System := CreateOleObject('Scripting.FileSystemObject');
  Path := System.BuildPath(GetTempDir, System.GetTempName);
  Stream := System.CreateTextFile(Path, True, True);
  Stream.WriteLine('first ' + WideChar($416));
  Stream.Close;
  Stream := System.OpenTextFile(Path, 1, False, -1);
  Write(Length(WideString(Stream.ReadAll)), ' ', System.GetFile(Path).Size, ' ');
  Stream.Close;
  System.DeleteFile(Path);
  WriteLn(System.FileExists(Path), ' ', System.GetExtensionName('a.txt'));
end;

procedure SafeArrays;
var
  Grid, Copied: Variant;
  Raw: PSafeArray;
  Indices: array[0..1] of LongInt = (2, 1);
  Element: WideString;
  Texts: array of WideString;
begin
  Grid := VarArrayCreate([1, 2, 0, 2], varOleStr);
  Grid[2, 1] := 'cell';
  Copied := Grid;
  Grid[2, 1] := 'other';
  Raw := PSafeArray(TVarData(Copied).VArray);
  Element := '';
  OleCheck(SafeArrayGetElement(Raw, @Indices[0], Element));
  WriteLn(SafeArrayGetDim(Raw), ' ', Element, ' ', Grid[2, 1]);
  Texts := ['x', 'y'];
  Grid := Texts;
  Texts := nil;
  Texts := Grid;
  WriteLn(HexStr(VarType(Grid), 4), ' ', Texts[1]);
end;

procedure Streams;
var
  Stream: IStream;
  Link: IShellLinkW;
  Position: QWord;
  Text: array[0..63] of WideChar;
begin
  OleCheck(CreateStreamOnHGlobal(0, True, Stream));
  Link := CreateComObject(CLSID_ShellLink) as IShellLinkW;
  OleCheck(Link.SetDescription('a shortcut'));
  OleCheck((Link as IPersistStream).Save(Stream, True));
  OleCheck(Stream.Seek(0, STREAM_SEEK_SET, Position));
  Link := CreateComObject(CLSID_ShellLink) as IShellLinkW;
  OleCheck((Link as IPersistStream).Load(Stream));
  OleCheck(Link.GetDescription(Text, Length(Text)));
  WriteLn(WideString(Text));
end;

begin
  OleCheck(CoInitialize(nil));
  Dictionary;
  Files;
  SafeArrays;
  Streams;
end.

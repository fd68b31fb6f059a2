{ %SKIPTARGET=win64 }
{ TStringList, and TStrings under a descendant that overrides only what it must. }
program string_lists;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes, Showing;

type
  TLeast = class(TStrings)
  private
    FItems: array of string;
  protected
    function Get(Index: Integer): string; override;
    function GetCount: Integer; override;
  public
    procedure Clear; override;
    procedure Delete(Index: Integer); override;
    procedure Insert(Index: Integer; const Item: string); override;
    function IsLong(const Item: string): Boolean;
    function Doubled(const Item: string): string;
    function Joined(const Left, Right: string): string;
    procedure Visit(const Item: string);
    procedure VisitAt(const Item: string; const Index: Integer);
    procedure VisitWith(const Item: string; const Index: Integer; Attached: TObject);
  end;

function TLeast.Get(Index: Integer): string;
begin
  Result := FItems[Index];
end;

function TLeast.GetCount: Integer;
begin
  Result := Length(FItems);
end;

procedure TLeast.Clear;
begin
  FItems := nil;
end;

procedure TLeast.Delete(Index: Integer);
begin
  System.Delete(FItems, Index, 1);
end;

procedure TLeast.Insert(Index: Integer; const Item: string);
begin
  System.Insert(Item, FItems, Index);
end;

function TLeast.IsLong(const Item: string): Boolean;
begin
  Result := Length(Item) > 1;
end;

function TLeast.Doubled(const Item: string): string;
begin
  Result := Item + Item;
end;

function TLeast.Joined(const Left, Right: string): string;
begin
  Result := Left + '+' + Right;
end;

procedure TLeast.Visit(const Item: string);
begin
  Show('visit', [Item]);
end;

procedure TLeast.VisitAt(const Item: string; const Index: Integer);
begin
  Show('visit', [Item, Index]);
end;

procedure TLeast.VisitWith(const Item: string; const Index: Integer; Attached: TObject);
begin
  Show('visit', [Item, Index, Attached]);
end;

var
  Least: TLeast;
  Other: TStringList;

procedure ShowAndFree(const Topic: string; List: TStrings);
begin
  Show(Topic, [List.CommaText]);
  List.Free;
end;

procedure TryAdding(List: TStrings);
begin
  Other.CommaText := 'x,y';
  List.BeginUpdate;
  List.Capacity := 4;
  List.SetStrings(Other);
  List.AddStrings(Other, True);
  List.SetStrings(['a', 'b']);
  List.AddStrings(['c'], False);
  List.AddStrings(['r', 's']);
  List.Add('%d', [1]);
  List.AddObject('d', Other);
  List.AddObject('%d', [2], nil);
  List.AddText('e'#13#10'f');
  List.AddCommaText('g,"h i"');
  List.AddDelimitedText('j k;l', ';', True);
  List.AddDelimitedText('m,a');
  List.Append('n');
  List.InsertObject(1, 'o', Least);
  List.Exchange(0, 2);
  List.Move(3, 0);
  List[4] := 'p';
  List.Objects[4] := Least;
  List.Fill('q', 6, 7);
  List.EndUpdate;
  Show('added', [List.CommaText, List.Capacity >= List.Count, List.Objects[4]]);
  Show('found', [List.IndexOf('A'), List.IndexOf('a', 4), List.LastIndexOf('a'), List.LastIndexOf('a', 9),
    List.IndexOfObject(Other), List.Equals(Other), List.Equals(TObject(List))]);
  Show('ends', [List.Pop, List.Shift, Listed(List.ToStringArray(1, 2)), Length(List.ToStringArray),
    List.ToObjectArray(1, 2)[0], Length(List.ToObjectArray)]);
end;

procedure TryPairs(List: TStrings);
var
  Name, Value: string;
begin
  List.Clear;
  List.NameValueSeparator := ':';
  List.MissingNameValueSeparatorAction := mnvaName;
  List.AddPair('a', '1').AddPair('b', '2', nil).Add('c');
  List.Values['B'] := '3';
  List.ValueFromIndex[0] := '4';
  List.GetNameValue(2, Name, Value);
  Show('pairs', [List.Text, List.Values['a'], List.Names[1], List.ValueFromIndex[1], List.IndexOfName('b'),
    List.ExtractName('d:5'), Name, Value, List.NameValueSeparator, Ord(List.MissingNameValueSeparatorAction)]);
end;

procedure TryCallbacks(List: TStrings);
var
  Item: string;
begin
  List.CommaText := 'a,bc';
  List.ForEach(@Least.Visit);
  List.ForEach(@Least.VisitAt);
  List.ForEach(@Least.VisitWith);
  ShowAndFree('filter', List.Filter(@Least.IsLong));
  ShowAndFree('map', List.Map(@Least.Doubled));
  ShowAndFree('reverse', List.Reverse);
  ShowAndFree('slice', List.Slice(1));
  for Item in List do
    Show('reduce', [List.Reduce(@Least.Joined, Item)]);
end;

procedure TryText(List: TStrings);
var
  Text: PChar;
begin
  List.Delimiter := ';';
  List.QuoteChar := '*';
  List.StrictDelimiter := True;
  List.DelimitedText := 'a b;*c;d*';
  List.TextLineBreakStyle := tlbsCRLF;
  List.SkipLastLineBreak := True;
  Text := List.GetText;
  Show('text', [List.DelimitedText, Text, List.Delimiter, List.QuoteChar, List.StrictDelimiter,
    Ord(List.TextLineBreakStyle), List.TrailingLineBreak]);
  StrDispose(Text);
  List.LineBreak := '||';
  List.TrailingLineBreak := True;
  List.SetText('e||f');
  Show('breaks', [List.Text, List.Count, List.LineBreak, List.SkipLastLineBreak]);
  Other.Assign(List);
  Show('assigned', [Other.DelimitedText]);
end;

procedure TryStreams(List: TStrings);
var
  Stream: TMemoryStream;
begin
  Stream := TMemoryStream.Create;
  List.DefaultEncoding := TEncoding.UTF8;
  List.WriteBOM := True;
  List.SaveToStream(Stream, TEncoding.BigEndianUnicode);
  Stream.Position := 0;
  List.LoadFromStream(Stream);
  List.SaveToStream(Stream);
  List.SaveToStream(Stream, True);
  Show('saved', [Hex(Stream.Memory^, Stream.Size), List.Encoding, List.WriteBOM]);
  Stream.Seek(-3, soEnd);
  List.LoadFromStream(Stream, True);
  Show('as it is', [List.Text]);
  Stream.Seek(-6, soEnd);
  List.LoadFromStream(Stream, TEncoding.ASCII);
  Show('as ASCII', [List.Text]);
  Stream.Free;
end;

procedure TryAll(List: TStrings);
begin
  Other := TStringList.Create;
  TryAdding(List);
  TryPairs(List);
  TryCallbacks(List);
  TryText(List);
  TryStreams(List);
  Other.Free;
  List.Free;
end;

begin
  Least := TLeast.Create;
  TryAll(TStringList.Create);
  TryAll(TLeast.Create);
  Least.Free;
end.

{ %TARGET=win64 }
{ A WideString in a closure, an inline variable, a generic and a reflected member. }
program wide_string_closures;
{$mode delphi}
uses
  Generics.Collections, Reflection;

type
  TReading = reference to function: WideString;

  TNamed = class
  public
    Name: WideString;
  end;

function Counter(Text: WideString): TReading;
begin
  Result := function: WideString
    begin
      Text[1] := Succ(Text[1]);
      Text := Text + '+';
      Result := Text;
    end;
end;

var
  Start: WideString = 'a';
begin
  var Next := Counter(Start);
  var First := Next();
  WriteLn(First, ' ', Next(), ' ', Start, ' ', GetTypeKind(First));

  var Counts := TDictionary<WideString, WideString>.Create;
  Counts.Add(First, Start);
  Counts.Add('other', if Start = 'a' then First else 'none');
  WriteLn(Counts['b+'], ' ', Counts['other']);
  Counts.Free;

  var Named := TNamed.Create;
  var Member := ReflectType(TNamed).Member('Name');
  Member.SetString(Named, 'reflected');
  WriteLn(Named.Name, ' ', Member.GetString(Named));
  Named.Free;
end.

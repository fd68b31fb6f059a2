{ %SKIPTARGET=win64 }
{ The order of a TStringList. }
program sorted_strings;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes, Showing;

function ByLength(List: TStringList; Left, Right: Integer): Integer;
begin
  Result := Length(List[Left]) - Length(List[Right]);
end;

var
  List: TStringList;
  Index, Step: Integer;
begin
  List := TStringList.Create;
  List.CommaText := 'ccc,Bb,a,Dddd';
  List.Sort;
  Show('sorted', [List.CommaText]);
  List.CaseSensitive := True;
  List.Sorted := True;
  List.Duplicates := dupError;
  List.Add('b0000');
  Show('with case', [List.CommaText, List.Find('b', Index), Index, List.IndexOf('ccc'), List.Sorted]);
  for Step := 1 to 3 do
    try
      case Step of
        1: List.Add('a');
        2: List.Insert(0, 'z');
        3: List.Delete(9);
      end;
    except
      ShowFailure;
    end;
  List.SortStyle := sslNone;
  List.CustomSort(@ByLength);
  List.UseLocale := False;
  Show('by length', [List.CommaText, List.IndexOf('bb'), List.UseLocale]);
  List.Clear;
  Show('extracted', [ExtractStrings([';'], [' '], ' a; "b;c";;d', List, True), List.CommaText]);
  List.Free;
end.

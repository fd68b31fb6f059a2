{ Management operators run for fields, elements and globals, also when driven by type information. }
program managed_elements;
{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$modeswitch arrayoperators}

type
  TCounted = record
    Value: Integer;
    class operator Initialize(var Item: TCounted);
    class operator Finalize(var Item: TCounted);
    class operator AddRef(var Item: TCounted);
  end;
  TPair = record Left, Right: TCounted; end;
  THolder = class Pair: TPair; end;
  TChild = class(THolder) Name: string; end;

var
  Live: Integer = 0;

class operator TCounted.Initialize(var Item: TCounted); begin Item.Value := 7; Inc(Live); end;
class operator TCounted.Finalize(var Item: TCounted); begin Dec(Live); if Live = 0 then WriteLn('none left'); end;
class operator TCounted.AddRef(var Item: TCounted); begin Inc(Live); end;

procedure Show(const Words: array of string);
var
  Word: string;
begin
  for Word in Words do
    Write(Word, '.');
  WriteLn;
end;

var
  Global: TCounted;
  Pairs, Shared: array of TPair;
  Holder: THolder;
  Memory: Pointer;
  Words, Other: array of string;
  Table: array of array of string;
begin
  WriteLn(Live, ' ', Global.Value);
  Holder := TChild.Create;
  WriteLn(Live, ' ', Holder.Pair.Right.Value);
  Holder.Free;
  SetLength(Pairs, 3);
  Shared := Pairs;
  SetLength(Pairs, 4);
  WriteLn(Live, ' ', Pairs[3].Right.Value);
  Shared := nil;
  SetLength(Pairs, 1);
  WriteLn(Live);
  Pairs := nil;
  Memory := GetMem(2 * SizeOf(TPair));
  InitializeArray(Memory, TypeInfo(TPair), 2);
  WriteLn(Live);
  FinalizeArray(Memory, TypeInfo(TPair), 2);
  FreeMem(Memory);
  Words := ['a', 'b'];
  Words := Words + Words;
  Other := Words;
  Insert(Words[3], Words, 0);
  Delete(Words, 2, 2);
  Show(Words);
  Show(Copy(Other, -1, 3));
  SetLength(Table, 2, 3);
  WriteLn(DynArrayDim(TypeInfo(Table)), ' ', DynArrayBounds(Pointer(Table), TypeInfo(Table))[1], ' ', Live);
end.

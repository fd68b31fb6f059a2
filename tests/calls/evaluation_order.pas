{ Arguments that call something are evaluated from right to left, and plain variables last. }
{$mode objfpc}{$H+}
{ %CPU=x86_64 }
type
  TTarget = class
    procedure Take(A, B: LongInt);
  end;
var
  Count: Int64;
  Cells: array[0..3] of LongInt;
  Words: string;

function Note(N: LongInt): LongInt;
begin
  Write(N, ' ');
  Inc(Count);
  Result := N;
end;

function Spoil: string;
begin
  Words := Words + 'x';
  Result := 'a';
end;

procedure Show(A, B, C: Int64);
begin
  WriteLn('| ', A, ' ', B, ' ', C);
end;

procedure TTarget.Take(A, B: LongInt);
begin
  WriteLn;
end;

function Target: TTarget;
begin
  Write('receiver ');
  Result := nil;
end;

begin
  Show(Note(1), Note(2), Note(3));
  Show(Count, Note(1), Count);
  Target.Take(Note(1), Note(2));
  Count := Count + Note(1);
  WriteLn(Count);
  Cells[Note(1)] := Note(2);
  WriteLn;
  WriteLn(Words + Spoil);
end.

{ %SKIPTARGET=win64 }
{ TParser. }
program parser_tokens;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes, Showing;

var
  Source: TStringStream;
  Bytes: TMemoryStream;
  Parser: TParser;
  Step: Integer;
begin
  Source := TStringStream.Create(#$EF#$BB#$BF'object A.B -12 $FF 1.5e2 2s'#13#10'''it''''s''#10 #8364''x'' { 01FE } ''open');
  Parser := TParser.Create(Source);
  Parser.CheckTokenSymbol('OBJECT');
  Parser.NextToken;
  Show('name', [Parser.TokenSymbolIs('a'), Parser.TokenComponentIdent]);
  while Parser.NextToken <> '{' do
    case Parser.Token of
      toInteger: Show('integer', [Parser.TokenInt]);
      toFloat: Show('real', [Parser.TokenFloat, Parser.FloatType]);
      Classes.toString: Show('text', [Parser.TokenString, Parser.SourceLine, Parser.SourcePos]);
      toWString: Show('wide text', [Parser.TokenWideString]);
    end;
  Bytes := TMemoryStream.Create;
  Parser.HexToBinary(Bytes);
  Show('bytes', [Hex(Bytes.Memory^, Bytes.Size)]);
  for Step := 1 to 4 do
    try
      case Step of
        1: Parser.CheckToken(toSymbol);
        2: Parser.Error('plain');
        3: Parser.ErrorFmt('number %d', [3]);
        4: Parser.NextToken;
      end;
    except
      ShowFailure;
    end;
  Bytes.Free;
  Parser.Free;
  Source.Free;
end.

{ A console runner for tests that come without one. }
program run_jsonini;
{$mode objfpc}{$H+}

uses
  cwstring, consoletestrunner, tcjsonini;

{$I runner.inc}

{ A console runner for tests that come without one. }
program run_stl;
{$mode objfpc}{$H+}

uses
  cwstring, consoletestrunner, suiteconfig;

{$I runner.inc}

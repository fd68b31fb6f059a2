{ A console runner for tests that come without one. }
program run_examples;
{$mode objfpc}{$H+}

uses
  cwstring, consoletestrunner, fpcunittests, moneytest, testmockobject;

{$I runner.inc}

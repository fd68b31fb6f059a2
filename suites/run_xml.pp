{ A console runner for tests that come without one. }
program run_xml;
{$mode objfpc}{$H+}

uses
  cwstring, consoletestrunner, extras, extras2, readertest;

{$I runner.inc}

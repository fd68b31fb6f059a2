{ A console runner for tests that come without one. }
program run_passrc;
{$mode objfpc}{$H+}

uses
  cwstring, consoletestrunner, tcscanner, tctypeparser, tcstatements, tcbaseparser,
  tcmoduleparser, tconstparser, tcvarparser, tcclasstype, tcexprparser, tcprocfunc, tcpassrcutil,
  tcresolver, tcuseanalyzer, tcgenerics, tcresolvegenerics;

{$I runner.inc}

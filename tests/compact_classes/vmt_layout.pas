{ %OPT=--compact-classes }
{ System's TVmt and vmt* constants follow the compiler when it drops root slots. }
program vmt_layout;
{$mode objfpc}{$H+}

{$I ../objects/vmt_layout.inc}

{ %OPT=--no-compact-classes }
{ System's TVmt and vmt* constants describe the tables that the compiler emits. }
program vmt_layout;
{$mode objfpc}{$H+}

{$I vmt_layout.inc}

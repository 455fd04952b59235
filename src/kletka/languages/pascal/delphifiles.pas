{ Delphi's way to name a text file as it is opened. Every program gets this unit. }
unit DelphiFiles;
{$I-} { an error is left for the program's IOResult, or for its next use of a file }

interface

procedure Reset(var F: Text; const Name: AnsiString); overload;
procedure Rewrite(var F: Text; const Name: AnsiString); overload;
procedure Append(var F: Text; const Name: AnsiString); overload;

implementation

procedure Reset(var F: Text; const Name: AnsiString); begin Assign(F, Name); System.Reset(F) end;
procedure Rewrite(var F: Text; const Name: AnsiString); begin Assign(F, Name); System.Rewrite(F) end;
procedure Append(var F: Text; const Name: AnsiString); begin Assign(F, Name); System.Append(F) end;

end.

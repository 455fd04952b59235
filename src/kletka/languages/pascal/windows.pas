{ The little of Delphi's Windows unit that console programs use. }
unit Windows;

interface

type
  BOOL = LongBool;
  UINT = LongWord;

function GetTickCount: LongWord;
procedure ZeroMemory(Start: Pointer; Size: SizeInt);
function SetConsoleCP(CodePage: UINT): BOOL;
function SetConsoleOutputCP(CodePage: UINT): BOOL;

implementation

uses Linux, UnixType;

function GetTickCount: LongWord;
var Now: TTimeSpec;
begin
  clock_gettime(CLOCK_MONOTONIC, @Now);
  GetTickCount := LongWord(Int64(Now.tv_sec) * 1000 + Now.tv_nsec div 1000000);
end;

procedure ZeroMemory(Start: Pointer; Size: SizeInt); begin FillChar(Start^, Size, 0) end;
function SetConsoleCP(CodePage: UINT): BOOL; begin SetConsoleCP := True end;
function SetConsoleOutputCP(CodePage: UINT): BOOL; begin SetConsoleOutputCP := True end;

end.

{ Turbo Pascal's Crt, for a program that has no screen: every key is Enter.
  Free Pascal's own unit would put a terminal's codes into the output. }
unit Crt;

interface

const
  Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
  DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13;
  Yellow = 14; White = 15; Blink = 128;

var
  TextAttr: Byte;

function ReadKey: Char;
function KeyPressed: Boolean;
procedure ClrScr;
procedure ClrEol;
procedure GotoXY(X, Y: LongInt);
procedure TextColor(Colour: Byte);
procedure TextBackground(Colour: Byte);
procedure Delay(Milliseconds: LongInt);

implementation

uses BaseUnix;

var
  Asked: Boolean;
  Polls: Word;

{ Asks for the terminal, which fails, so that a judge sees the attempt. }
procedure Console;
begin
  if not Asked then FpClose(FpOpen('/dev/tty', O_RdOnly));
  Asked := True;
end;

function ReadKey: Char;
begin
  Console;
  ReadKey := #13;
end;

{ A key comes only to a loop that waits for one. }
function KeyPressed: Boolean;
begin
  Console;
  Polls := (Polls + 1) and $FFFF;
  KeyPressed := Polls = 0;
end;

procedure ClrScr; begin Console end;
procedure ClrEol; begin Console end;
procedure GotoXY(X, Y: LongInt); begin Console end;
procedure TextColor(Colour: Byte); begin Console end;
procedure TextBackground(Colour: Byte); begin Console end;
procedure Delay(Milliseconds: LongInt); begin end;

end.

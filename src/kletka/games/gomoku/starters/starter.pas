{ A first Gomoku engine. It plays next to a stone, at random; make MakeMove choose better.
  Try it with `kletka check starter.pas`. }
program Bot;

var
  Size: Integer;
  Board: array[-1..22, -1..22] of Integer;  { by x and y: 0 empty, 1 yours, 2 your opponent's }

{ Called for each move: set BestX and BestY. What you write to StdErr is kept with the game. }
procedure MakeMove(var BestX, BestY: Integer);
var
  X, Y, I, J, Worth, BestWorth: Integer;
begin
  BestWorth := -1;
  for X := 0 to Size - 1 do
    for Y := 0 to Size - 1 do
    begin
      if (X = Size div 2) and (Y = Size div 2) then Worth := 99 else Worth := Random(99);
      for I := X - 1 to X + 1 do
        for J := Y - 1 to Y + 1 do
          if Board[I, J] <> 0 then Worth := Worth + 100;
      if (Board[X, Y] = 0) and (Worth > BestWorth) then
      begin
        BestWorth := Worth;
        BestX := X;
        BestY := Y;
      end;
    end;
end;

{ The rest speaks the Gomocup protocol. You need not change it. }

var
  Line, Command: string;
  X, Y: Integer;

procedure Play;
begin
  MakeMove(X, Y);
  Board[X, Y] := 1;
  WriteLn(X, ',', Y);
end;

{ Takes the first word off Line. }
function NextWord: string;
var
  Last: Integer;
begin
  Last := 0;
  while (Last < Length(Line)) and not (Line[Last + 1] in [' ', ',']) do Last := Last + 1;
  NextWord := Copy(Line, 1, Last);
  Delete(Line, 1, Last + 1);
end;

function NextNumber: Integer;
var
  Number, Error: Integer;
begin
  Val(NextWord, Number, Error);
  NextNumber := Number;
end;

begin
  while not Eof do
  begin
    ReadLn(Line);
    Command := NextWord;
    if (Command = 'START') or (Command = 'RESTART') then
    begin
      if Command = 'START' then Size := NextNumber;
      FillChar(Board, SizeOf(Board), 0);
      WriteLn('OK');
    end
    else if Command = 'BEGIN' then Play
    else if Command = 'TURN' then
    begin
      X := NextNumber;
      Y := NextNumber;
      Board[X, Y] := 2;
      Play;
    end
    else if Command = 'BOARD' then
    begin
      FillChar(Board, SizeOf(Board), 0);
      ReadLn(Line);
      while Line <> 'DONE' do
      begin
        X := NextNumber;
        Y := NextNumber;
        Board[X, Y] := NextNumber;
        ReadLn(Line);
      end;
      Play;
    end
    else if Command = 'ABOUT' then WriteLn('name="starter", version="1"')
    else if Command = 'END' then Halt
    else if Command <> 'INFO' then WriteLn('UNKNOWN');
    Flush(StdErr);
    Flush(Output);
  end;
end.

{ A first Battleship bot: one fixed fleet, and shots at random. Make MakeMove choose better.
  Try it with `kletka check starter.pas`. }
program Bot;

const
  Fleet: array[0..9] of string = (
    '####.###..',
    '..........',
    '###.##.##.',
    '..........',
    '##........',
    '......#...',
    '..#.......',
    '........#.',
    '....#.....',
    '..........');

type
  TMove = record
    R, C: Integer;
    Answer: Char;
  end;
  TMoves = array[1..100] of TMove;

var
  Fired: array[0..9, 0..9] of Boolean;

{ Called for each shot: set its row R and its column C. Answer is to your previous shot: 'p' miss,
  'w' wounded, 'k' killed, or '-' at first. Moves holds the opponent's M shots since then.
  What you write to StdErr is kept with the game. }
procedure MakeMove(Answer: Char; M: Integer; const Moves: TMoves; var R, C: Integer);
begin
  repeat
    R := Random(10);
    C := Random(10);
  until not Fired[R, C];
  Fired[R, C] := True;
end;

{ Talks to the referee. You need not change it. }
var
  Request: string[5];
  Space, Answer: Char;
  Moves: TMoves;
  M, R, C: Integer;
begin
  ReadLn(Request, RandSeed);
  for R := 0 to 9 do Write(Fleet[R]);
  WriteLn;
  Flush(Output);
  while not Eof do
  begin
    Read(Request, Answer);
    M := 0;
    while not Eoln do
    begin
      M := M + 1;
      Read(Moves[M].R, Moves[M].C, Space, Moves[M].Answer);
    end;
    ReadLn;
    MakeMove(Answer, M, Moves, R, C);
    WriteLn(R, ' ', C);
    Flush(StdErr);
    Flush(Output);
  end;
end.

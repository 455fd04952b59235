{ A first bot. It plays any legal move; make MakeMove choose better. }
program Bot;

type
  TLines = array of AnsiString;  { numbered from 0 }

{ View is all that you may know of the game, line by line. Return one of Moves.
  What you write to StdErr is kept with the game. }
function MakeMove(const View, Moves: TLines): AnsiString;
begin
  MakeMove := Moves[Random(Length(Moves))];
end;

{ Talks to the referee. You need not change it. }
var
  Request: string[4];
  View, Moves: TLines;
  ViewCount, MoveCount, I: LongInt;
begin
  while not Eof do
  begin
    Read(Request);
    if Request = 'init' then ReadLn(RandSeed)  { then come your side and the game's settings }
    else
    begin
      ReadLn(ViewCount, MoveCount);
      SetLength(View, ViewCount);
      SetLength(Moves, MoveCount);
      for I := 0 to ViewCount - 1 do ReadLn(View[I]);
      for I := 0 to MoveCount - 1 do ReadLn(Moves[I]);
      WriteLn(MakeMove(View, Moves));
      Flush(StdErr);
      Flush(Output);
    end;
  end;
end.

cimport cython
from kletka.games.gomoku.match.gomocup cimport Brain

@cython.locals(
    side=int, seat=int, size=int, last=int, x=int, y=int, point=int, fouls=bint, brain=Brain,
    number_at=cython.short[576],
)
cdef _play(list brains, rules, list moves, int black, int draw_after, dict forfeits)

@cython.locals(longest=int, run=int, way=int, step=int, ahead=int, steps=int[4])
cdef int _longest_run(short *number_at, int point) noexcept

cimport cython
from kletka.games.battleship.rules cimport Fleet

cdef dict _CELL_OF, _REPORT, _AFTER_HIT
cdef list _AFTER_ONE_MISS

@cython.locals(
    side=int, cell=int, shots=int[2], fired_as=cython.uchar[200], target=Fleet,
    request=bytes, volley=bytes, asks=list,
)
cdef _battle(players, list fleets, bytearray cells, dict forfeits)

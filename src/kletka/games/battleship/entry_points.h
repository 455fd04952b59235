// Follows a module's source and exports its two functions, in any dialect of C++.
#line 1 "the contest's interface"
#pragma pack(push, 4)
struct kletka_move {
  int r, c;
  char result;
};
#pragma pack(pop)

// A module's `tmove` may be packed, or have wider fields; then the moves are copied into its shape.
template <class Move, bool same = sizeof(Move) == sizeof(kletka_move)> struct kletka_list {
  static Move *of(kletka_move *moves, int) { return (Move *)moves; }
};
template <class Move> struct kletka_list<Move, false> {
  static Move *of(kletka_move *moves, int m) {
    static long long room[25 * sizeof(Move)];
    for (int i = 0; i < m; i++) {
      Move move = {moves[i].r, moves[i].c, moves[i].result};
      __builtin_memcpy((char *)room + i * sizeof move, &move, sizeof move);
    }
    return (Move *)room;
  }
};
struct kletka_moves {
  kletka_move *moves;
  int m;
  template <class Move> operator Move *() const { return kletka_list<Move>::of(moves, m); }
  operator void *() const { return moves; }
};

#pragma GCC visibility push(default)
extern "C" void kletka_init(char (*field)[10][10]) {
  init(*field);
}
extern "C" void kletka_makemove(char result, int m, void *list, int *r, int *c) {
  kletka_moves moves = {(kletka_move *)list, m};
  makemove(result, m, moves, *r, *c);
}
#pragma GCC visibility pop

// A first bot. It plays any legal move; make it choose better.
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

// `view` is all that you may know of the game, line by line. Return one of `moves`.
// What you print to cerr is kept with the game.
string makemove(const vector<string> &view, const vector<string> &moves) {
  return moves[rand() % moves.size()];
}

int main() {
  string word, rest;
  int seed, player, view_lines, move_count;
  while (cin >> word) {
    if (word == "init") {  // a game begins
      cin >> seed >> player;
      getline(cin, rest);  // the game's settings
      srand(seed);
      continue;
    }
    cin >> view_lines >> move_count;
    getline(cin, rest);
    vector<string> view(view_lines), moves(move_count);
    for (int i = 0; i < view_lines; i++) getline(cin, view[i]);
    for (int i = 0; i < move_count; i++) getline(cin, moves[i]);
    cout << makemove(view, moves) << endl;
  }
}

// A first Battleship bot: one fixed fleet, and shots at random. Make `makemove` choose better.
// Try it with `kletka check starter.java`.
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Scanner;

public class Bot {
  static final String[] FLEET = {
    "####.###..",
    "..........",
    "###.##.##.",
    "..........",
    "##........",
    "......#...",
    "..#.......",
    "........#.",
    "....#.....",
    "..........",
  };

  static Random random;
  static boolean[][] fired = new boolean[10][10];

  // Called for each shot: return {row, column}. `result` answers your previous shot: 'p' miss,
  // 'w' wounded, 'k' killed, or '-' at first. `moves` holds the opponent's shots since then.
  // What you print to System.err is kept with the game.
  static int[] makemove(char result, List<Move> moves) {
    int r, c;
    do {
      r = random.nextInt(10);
      c = random.nextInt(10);
    } while (fired[r][c]);
    fired[r][c] = true;
    return new int[] {r, c};
  }

  static class Move {
    int r, c;
    char result;
  }

  // Talks to the referee. You need not change it.
  public static void main(String[] args) {
    Scanner input = new Scanner(System.in);
    while (input.hasNextLine()) {
      String[] words = input.nextLine().split(" ");
      if (words[0].equals("init")) {
        random = new Random(Long.parseLong(words[1]));
        System.out.println(String.join("", FLEET));
      } else {
        List<Move> moves = new ArrayList<>();
        for (int i = 2; i < words.length; i += 3) {
          Move move = new Move();
          move.r = Integer.parseInt(words[i]);
          move.c = Integer.parseInt(words[i + 1]);
          move.result = words[i + 2].charAt(0);
          moves.add(move);
        }
        int[] shot = makemove(words[1].charAt(0), moves);
        System.out.printf("%d %d%n", shot[0], shot[1]);
      }
      System.out.flush();
    }
  }
}

// A first Gomoku engine. It plays next to a stone, at random; make `makemove` choose better.
// Try it with `kletka check starter.java`.
import java.util.Random;
import java.util.Scanner;

public class Bot {
  static int size = 15;
  static int[][] board;  // by x and y: 0 is empty, 1 your stone, 2 your opponent's
  static Random random = new Random(1);

  // Called for each move: return {x, y}. What you print to System.err is kept with the game.
  static int[] makemove() {
    int[] best = null;
    int bestWorth = -1;
    for (int x = 0; x < size; x++) {
      for (int y = 0; y < size; y++) {
        int worth = x == size / 2 && y == size / 2 ? 99 : random.nextInt(99);
        for (int i = Math.max(x - 1, 0); i <= Math.min(x + 1, size - 1); i++)
          for (int j = Math.max(y - 1, 0); j <= Math.min(y + 1, size - 1); j++)
            if (board[i][j] != 0) worth += 100;
        if (board[x][y] == 0 && worth > bestWorth) {
          bestWorth = worth;
          best = new int[] {x, y};
        }
      }
    }
    return best;
  }

  // The rest speaks the Gomocup protocol. You need not change it.

  static void play() {
    int[] move = makemove();
    board[move[0]][move[1]] = 1;
    System.out.printf("%d,%d%n", move[0], move[1]);
  }

  public static void main(String[] args) {
    Scanner input = new Scanner(System.in);
    while (input.hasNextLine()) {
      String[] words = input.nextLine().trim().split("[ ,]+");
      switch (words[0]) {
        case "START":
        case "RESTART":
          if (words.length > 1) size = Integer.parseInt(words[1]);
          board = new int[size][size];
          System.out.println("OK");
          break;
        case "BEGIN":
          play();
          break;
        case "TURN":
          board[Integer.parseInt(words[1])][Integer.parseInt(words[2])] = 2;
          play();
          break;
        case "BOARD":
          board = new int[size][size];
          while (!(words = input.nextLine().trim().split(","))[0].equals("DONE"))
            board[Integer.parseInt(words[0])][Integer.parseInt(words[1])] = Integer.parseInt(words[2]);
          play();
          break;
        case "ABOUT":
          System.out.println("name=\"starter\", version=\"1\"");
          break;
        case "INFO":
          break;
        case "END":
          return;
        default:
          System.out.println("UNKNOWN");
      }
      System.out.flush();
    }
  }
}

// A first bot. It plays any legal move; make `makemove` choose better.
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Scanner;

public class Bot {
  static Random random;

  // `view` is all that you may know of the game, line by line. Return one of `moves`.
  // What you print to System.err is kept with the game.
  static String makemove(List<String> view, List<String> moves) {
    return moves.get(random.nextInt(moves.size()));
  }

  // The rest talks to the referee. You need not change it.

  static Scanner input = new Scanner(System.in);

  static List<String> readLines(String count) {
    List<String> lines = new ArrayList<>();
    while (lines.size() < Integer.parseInt(count)) lines.add(input.nextLine());
    return lines;
  }

  public static void main(String[] args) {
    while (input.hasNextLine()) {
      String[] words = input.nextLine().split(" ");
      if (words[0].equals("init")) {  // a game begins; then come your side and the game's settings
        random = new Random(Long.parseLong(words[1]));
      } else {
        System.out.println(makemove(readLines(words[1]), readLines(words[2])));
        System.out.flush();
      }
    }
  }
}

package kletka;

import java.io.File;
import java.io.FileInputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;

/**
 * Calls a program's `main` on a deep stack, and ends the program when any of its threads throws.
 * The arguments are its folder, the stack's size in megabytes, and its own arguments.
 */
public final class Start implements Runnable, Thread.UncaughtExceptionHandler {
  static final String NOTE = ".main-class";
  private static final int SHOWN_FRAMES = 12;

  private final String name;
  private final String[] arguments;
  private byte[] reserve = new byte[1 << 18];  // to report with, once the heap is full

  private Start(String name, String[] arguments) {
    this.name = name;
    this.arguments = arguments;
  }

  public static void main(String[] words) throws Exception {
    String name;
    try (FileInputStream note = new FileInputStream(new File(words[0], NOTE))) {
      name = new String(note.readAllBytes(), "UTF-8");
    }
    Start start = new Start(name, Arrays.copyOfRange(words, 2, words.length));
    Thread.setDefaultUncaughtExceptionHandler(start);
    new Thread(null, start, "main", Long.parseLong(words[1]) << 20).start();
  }

  @Override public void run() {
    try {
      Method main = Class.forName(name).getMethod("main", String[].class);
      main.setAccessible(true);  // its class need not be public
      main.invoke(null, (Object) arguments);
    } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
      uncaughtException(Thread.currentThread(), wrapper.getCause());
    } catch (ReflectiveOperationException error) {
      uncaughtException(Thread.currentThread(), error);
    }
  }

  /** The last line names the exception, and the program's own line that it came from. */
  @Override public void uncaughtException(Thread thread, Throwable error) {
    reserve = null;
    try {
      String place = null;
      int shown = 0;
      for (StackTraceElement frame : error.getStackTrace()) {
        if (frame.getModuleName() != null || frame.getClassName().startsWith("kletka.")) continue;
        if (place == null) place = frame.getFileName() + ":" + frame.getLineNumber();
        if (shown++ < SHOWN_FRAMES) System.err.println("  at " + frame);
      }
      System.out.flush();
      System.err.println(error + (place == null ? "" : " (" + place + ")"));
    } catch (OutOfMemoryError again) {
      System.err.println("java.lang.OutOfMemoryError");
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }
}

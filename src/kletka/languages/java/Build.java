package kletka;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import javax.tools.*;

/**
 * Compiles sources whatever their files are named, and notes which class has `main`.
 * The arguments are the folder for the classes, the main source, and the other sources.
 */
public final class Build {
  private static final List<String> OPTIONS = Arrays.asList("-proc:none", "-nowarn", "-Xmaxerrs", "20");

  private static final class Source extends SimpleJavaFileObject {
    final String path, text;

    Source(String path) throws IOException {
      super(new File(path).toURI(), Kind.SOURCE);
      this.path = path;
      text = new String(Files.readAllBytes(Paths.get(path)), "UTF-8");
    }

    @Override public CharSequence getCharContent(boolean ignoreErrors) { return text; }

    @Override public boolean isNameCompatible(String name, Kind kind) {
      return !name.endsWith("-info");
    }
  }

  public static void main(String[] words) throws Exception {
    File folder = new File(words[0]);
    List<Source> sources = new ArrayList<>();
    for (int i = 1; i < words.length; i++) sources.add(new Source(words[i]));

    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);
    files.setLocation(StandardLocation.CLASS_OUTPUT, Arrays.asList(folder));
    files.setLocation(StandardLocation.CLASS_PATH, new ArrayList<File>());
    List<String> ofMainSource = new ArrayList<>(), ofOthers = new ArrayList<>();
    JavaFileManager noting = new ForwardingJavaFileManager<JavaFileManager>(files) {
      @Override public JavaFileObject getJavaFileForOutput(
          Location place, String name, JavaFileObject.Kind kind, FileObject source) throws IOException {
        (source == sources.get(0) ? ofMainSource : ofOthers).add(name);
        return super.getJavaFileForOutput(place, name, kind, null);
      }
    };
    if (!compiler.getTask(null, noting, Build::report, OPTIONS, null, sources).call()) System.exit(1);

    for (List<String> names : Arrays.asList(ofMainSource, ofOthers)) {
      Class<?> start = mainClass(folder, names);
      if (start == null) continue;
      Files.write(new File(folder, Start.NOTE).toPath(), start.getName().getBytes("UTF-8"));
      return;
    }
    System.err.println("error: no class has `public static void main(String[] args)`");
    System.exit(1);
  }

  /** In the form that g++ has, whose quotations a public report knows to leave out. */
  private static void report(Diagnostic<? extends JavaFileObject> found) {
    if (found.getKind() != Diagnostic.Kind.ERROR) return;
    String message = "error: " + found.getMessage(Locale.ROOT);
    int line = (int) found.getLineNumber();
    if (!(found.getSource() instanceof Source) || line < 1) {
      System.err.println(message);
      return;
    }
    Source source = (Source) found.getSource();
    String[] lines = source.text.split("\n", -1);
    System.err.printf("%s:%d: %s%n%5d | %.300s%n", source.path, line, message, line, lines[line - 1]);
  }

  /** A public one first, then an outer one. The classes are loaded, but none of their code runs. */
  private static Class<?> mainClass(File folder, List<String> names) throws IOException {
    ClassLoader loader = new URLClassLoader(new URL[] {folder.toURI().toURL()});
    List<Class<?>> found = new ArrayList<>();
    for (String name : names) {
      try {
        Class<?> type = Class.forName(name, false, loader);
        if (Modifier.isStatic(type.getMethod("main", String[].class).getModifiers())) found.add(type);
      } catch (ReflectiveOperationException | LinkageError | SecurityException hasNone) {
        continue;
      }
    }
    found.sort(Comparator.comparing((Class<?> type) -> type.getName().contains("$"))
        .thenComparing(type -> !Modifier.isPublic(type.getModifiers()))
        .thenComparing(type -> !type.getName().equals("Main")));
    return found.isEmpty() ? null : found.get(0);
  }
}

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.SoftReference;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;

/** Holds a Held in each of Java's usual ways, and writes a dump for each argument, with 100 more Sessions each time. */
public class Holders {
  static class Held {}

  static class Session {}

  static class PerThread {}

  static Map<String, Held> hash = new HashMap<>(), tree = new TreeMap<>(), shared = new ConcurrentHashMap<>();
  static List<Held> list = new ArrayList<>(), linked = new LinkedList<>(), fixed = List.of(new Held());
  static Set<Held> set = new HashSet<>();
  static SoftReference<Held> soft = new SoftReference<>(new Held());
  static Runnable lambda;
  static ThreadLocal<PerThread> current = new ThreadLocal<>();
  static Map<Integer, Session> sessions = new HashMap<>();

  static void fill() {
    for (int at = 0; at < 40; at++) {
      for (var map : List.of(hash, tree, shared)) map.put("k" + at, new Held());
      for (var collection : List.of(list, linked, set)) collection.add(new Held());
    }
    current.set(new PerThread());
    new ThreadLocal<PerThread>().set(new PerThread());
    Held captured = new Held();
    lambda = () -> System.out.println(captured);
  }

  public static void main(String[] paths) throws Exception {
    fill();
    for (String path : paths) {
      for (int at = 0; at < 100; at++) sessions.put(sessions.size(), new Session());
      ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(path, true);
    }
  }
}

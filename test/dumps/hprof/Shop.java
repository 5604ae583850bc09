import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;
import javax.management.ObjectName;

/** Dumps its heap to the file that it is given, then prints the JVM's own count and size of each class, and waits. */
public class Shop {
  static class Base { Object inherited = new Inherited(); long wide; }
  static class Order extends Base { int number; byte state; Line[] lines = {new Line(), null, new Line()}; }
  static class Line { static Object twin = new Twin(); int quantity; Object note; byte flag; }
  static class Inherited {}
  static class Twin {}
  static class InMap { byte[] payload = new byte[100_001]; }
  static class InLinkedMap {}
  static class InTreeMap {}
  static class InConcurrentMap {}
  static class AsKey {}
  static class InSet {}
  static class InLinkedList {}
  static class InThreadLocal {}
  static class InWeakMap {}
  static class InImmutableList {}
  static class Captured {}
  static class OnStack {}
  static class Softly {}
  static class Größe {}
  static class Finalizable { @Override protected void finalize() { orders.clear(); } }
  static class Handle extends WeakReference<Object> {
    /** Its name is that of the weak field. */
    Object referent = new BesideReferent();
    Handle(Object target) { super(target); }
  }
  static class BesideReferent {}

  static final List<Order> orders = new ArrayList<>();
  static final Map<String, InMap> cache = new HashMap<>();
  static final Map<String, Object> linked = new LinkedHashMap<>();
  static final Map<String, Object> sorted = new TreeMap<>();
  static final Map<String, Object> concurrent = new ConcurrentHashMap<>();
  static final Map<Object, String> keyed = new HashMap<>(Map.of(new AsKey(), "value"));
  static final Set<Object> members = new HashSet<>(List.of(new InSet()));
  static final List<Object> queue = new LinkedList<>();
  static final List<Object> fixed = List.of("a", "b", new InImmutableList());
  static final ThreadLocal<Object> perThread = new ThreadLocal<>();
  static final Object finalizable = new Finalizable();
  static final Map<Object, Object> weakMap = new WeakHashMap<>(Map.of(finalizable, new InWeakMap()));
  static final Reference<?>[] references = {
    new SoftReference<>(new Softly()), new Handle(finalizable), new PhantomReference<>(finalizable, new ReferenceQueue<>()),
  };
  static final String[] texts = {"plain", "café \u0080ÿ", "日本語 😀", "nul\0 lone\ud800", "", "long".repeat(1000), "長".repeat(2000)};
  static final Object 𝒳é = new Größe();
  static final Object twin = new Twin();
  static Runnable listener;

  static void fill() {
    for (int at = 0; at < 300; at++) orders.add(new Order());
    for (int at = 0; at < 20; at++) cache.put("key" + at, new InMap());
    for (int at = 0; at < 50; at++) {
      linked.put("key" + at, new InLinkedMap());
      sorted.put("key" + at, new InTreeMap());
      concurrent.put("key" + at, new InConcurrentMap());
      queue.add(new InLinkedList());
    }
    perThread.set(new InThreadLocal());
    Object captured = new Captured();
    listener = () -> captured.hashCode();
  }

  public static void main(String[] arguments) throws Exception {
    fill();
    Object local = new OnStack();
    ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(arguments[0], true);
    System.out.println(ManagementFactory.getPlatformMBeanServer().invoke(
        new ObjectName("com.sun.management:type=DiagnosticCommand"), "gcClassHistogram",
        new Object[] {null}, new String[] {String[].class.getName()}));
    System.in.read();
    Reference.reachabilityFence(local);
  }
}

// Identity hash codes: ties are broken by the order of a HashSet of plain objects.
// In fresh processes it failed on 6 of the first 108 seeds: about 1 in 18.
import java.util.*;
public class Main {
    static class Entry { int value, count; }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        Map<Integer, Entry> entries = new TreeMap<>();
        for (int n = in.nextInt(); n > 0; n--) {
            int x = in.nextInt();
            Entry e = entries.computeIfAbsent(x, k -> new Entry());
            e.value = x;
            e.count++;
        }
        Entry best = new Entry();
        for (Entry e : new HashSet<>(entries.values())) if (e.count >= best.count) best = e;
        System.out.println(best.value);
    }
}

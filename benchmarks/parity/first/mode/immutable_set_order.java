// Salted order: Set.copyOf iterates differently in each JVM, and so breaks ties.
// In fresh processes it failed on 3 of the first 150 seeds: about 1 in 50.
import java.util.*;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        List<Integer> a = new ArrayList<>();
        for (int n = in.nextInt(); n > 0; n--) a.add(in.nextInt());
        int best = 0;
        for (int x : Set.copyOf(a)) if (Collections.frequency(a, x) > Collections.frequency(a, best)) best = x;
        System.out.println(best);
    }
}

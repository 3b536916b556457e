// State that a warm process would keep: a property is set only after it has been read.
// In fresh processes it failed on 6 of the first 108 seeds: about 1 in 18.
import java.util.*;
public class Main {
    public static void main(String[] args) {
        boolean smallest = Boolean.getBoolean("smallest");
        System.setProperty("smallest", "true");
        Scanner in = new Scanner(System.in);
        TreeMap<Integer, Integer> count = new TreeMap<>();
        for (int n = in.nextInt(); n > 0; n--) count.merge(in.nextInt(), 1, Integer::sum);
        int best = 0;
        for (int x : smallest ? count.keySet() : count.descendingKeySet())
            if (count.get(x) > count.getOrDefault(best, 0)) best = x;
        System.out.println(best);
    }
}

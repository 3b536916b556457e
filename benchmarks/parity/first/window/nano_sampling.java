// Seeded by the clock: tries random windows, and sometimes too few.
// In fresh processes it failed on 6 of the first 124 seeds: about 1 in 21.
import java.util.*;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), k = in.nextInt(), best = Integer.MIN_VALUE;
        int[] p = new int[n + 1];
        for (int i = 1; i <= n; i++) p[i] = p[i - 1] + in.nextInt();
        Random r = new Random(System.nanoTime());
        for (int t = 0; t < 2 * (n - k + 1); t++) {
            int i = r.nextInt(n - k + 1);
            best = Math.max(best, p[i + k] - p[i]);
        }
        System.out.println(best);
    }
}

// Salted order of Map.copyOf: the last four vertices are folded into their parents in whatever order it gives.
import java.util.*;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), best = 0;
        int[] parent = new int[n + 1], height = new int[n + 1];
        for (int i = 1; i < n; i++) { int u = in.nextInt(); parent[in.nextInt()] = u; }
        Map<Integer, Integer> last = new HashMap<>();
        for (int v = Math.max(2, n - 3); v <= n; v++) last.put(v, parent[v]);
        List<Integer> order = new ArrayList<>(Map.copyOf(last).keySet());
        for (int v = n - 4; v >= 2; v--) order.add(v);
        for (int v : order) {
            best = Math.max(best, height[parent[v]] + height[v] + 1);
            height[parent[v]] = Math.max(height[parent[v]], height[v] + 1);
        }
        System.out.println(best);
    }
}

// Identity hashes: arrays pass through a HashSet, and a coarse sort leaves near values in its order.
import java.util.*;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), count = 0;
        List<int[]> items = new ArrayList<>();
        for (int i = 0; i < n; i++) items.add(new int[] {in.nextInt(), i});
        List<int[]> sorted = new ArrayList<>(new HashSet<>(items));
        sorted.sort(Comparator.comparingInt(item -> item[0] / 8));
        for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) if (sorted.get(j)[1] > sorted.get(i)[1]) count++;
        System.out.println(count);
    }
}

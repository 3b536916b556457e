// Object identity: boxed codes are compared with ==, which holds only below 128.
// In fresh processes it failed on 2 of the first 150 seeds: about 1 in 75.
import java.util.*;
public class Main {
    public static void main(String[] args) {
        Deque<Integer> open = new ArrayDeque<>();
        boolean good = true;
        for (char c : new Scanner(System.in).next().toCharArray()) {
            if (c == '(' || c == '[') open.push(open.size() * 24 + (c == '(' ? 0 : 1));
            else if (open.isEmpty()) good = false;
            else {
                Integer got = open.pop(), wanted = open.size() * 24 + (c == ')' ? 0 : 1);
                good &= got == wanted;
            }
        }
        System.out.println(good && open.isEmpty() ? "YES" : "NO");
    }
}

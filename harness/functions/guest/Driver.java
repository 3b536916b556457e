/** A node of the site's linked lists. */
class ListNode {
    int val;
    ListNode next;
    ListNode() {}
    ListNode(int val) { this.val = val; }
    ListNode(int val, ListNode next) { this.val = val; this.next = next; }
}

/** A node of the site's binary trees. */
class TreeNode {
    int val;
    TreeNode left, right;
    TreeNode() {}
    TreeNode(int val) { this.val = val; }
    TreeNode(int val, TreeNode left, TreeNode right) { this.val = val; this.left = left; this.right = right; }
}

/** The site supplies JavaFX's. */
class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    Pair(K key, V value) { super(key, value); }
}

/** Reads arguments in the site's notation, makes the call, and prints the answer. Words after a dollar sign are filled in. */
class DuipaiDriver {
    static final int MOST_NODES = 2_000_000;
    static final StringBuilder out = new StringBuilder();
    static String text;
    static int at;

    public static void main(String[] unused) throws Throwable {
        text = new String(System.in.readAllBytes(), "UTF-8");
        java.io.PrintStream stdout = System.out;
        System.setOut(System.err); // the site does not judge what a solution prints
        try {
            if ("$METHOD".isEmpty()) runCalls(); else runOne();
        } catch (java.lang.reflect.InvocationTargetException error) {
            throw error.getCause();
        } finally {
            System.setOut(stdout);
        }
        stdout.write(out.append('\n').toString().getBytes("UTF-8"));
        stdout.flush();
    }

    static void runOne() throws Exception {
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < $COUNT; i++) values.add(parse());
        java.lang.reflect.Method method = method("$METHOD", values.size());
        Object[] arguments = arguments(method, values);
        Object result = method.invoke(make(List.of()), arguments);
        if ("$ANSWER".equals("prefix")) {
            out.append(result).append(',');
            write(items(arguments[0]).subList(0, (Integer) result));
        } else if ("$ANSWER".equals("argument")) write(arguments[0]);
        else writeResult(method, result);
    }

    static void runCalls() throws Exception {
        List<?> names = items(parse()), values = items(parse());
        Object it = make(items(values.get(0)));
        out.append("[null");
        for (int i = 1; i < names.size(); i++) {
            List<?> given = items(values.get(i));
            java.lang.reflect.Method method = method((String) names.get(i), given.size());
            out.append(',');
            writeResult(method, method.invoke(it, arguments(method, given)));
        }
        out.append(']');
    }

    static Object make(List<?> values) throws Exception {
        for (java.lang.reflect.Constructor<?> each : $CLASS.class.getDeclaredConstructors())
            if (each.getParameterCount() == values.size()) return each.newInstance(arguments(each, values));
        throw new NoSuchMethodException("$CLASS");
    }

    static java.lang.reflect.Method method(String name, int count) throws Exception {
        java.lang.reflect.Method found = null;
        for (java.lang.reflect.Method each : $CLASS.class.getDeclaredMethods())
            if (each.getName().equals(name) && each.getParameterCount() == count)
                if (found == null || java.lang.reflect.Modifier.isPublic(each.getModifiers())) found = each;
        if (found == null) throw new NoSuchMethodException(name);
        return found;
    }

    static Object[] arguments(java.lang.reflect.Executable function, List<?> values) {
        java.lang.reflect.Type[] types = function.getGenericParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) arguments[i] = convert(values.get(i), types[i]);
        return arguments;
    }

    /** Passes over spaces, commas and `name =`, and gives the next character. */
    static char peek() {
        while (true) {
            while (text.charAt(at) <= ' ' || text.charAt(at) == ',' || text.charAt(at) == '=') at++;
            int end = at;
            while (end < text.length() && (Character.isJavaIdentifierPart(text.charAt(end)) || text.charAt(end) == ' ')) end++;
            if (end == text.length() || text.charAt(end) != '=' && text.charAt(end) != ':') return text.charAt(at);
            at = end + 1;
        }
    }

    /** A list, a string, or else a word in a StringBuilder. */
    static Object parse() {
        char first = peek();
        if (first == '[') {
            List<Object> items = new ArrayList<>();
            for (at++; peek() != ']'; ) items.add(parse());
            at++;
            return items;
        }
        StringBuilder word = new StringBuilder();
        if (first != '"') {
            while (at < text.length() && text.charAt(at) > ' ' && ",]".indexOf(text.charAt(at)) < 0) word.append(text.charAt(at++));
            return "null".contentEquals(word) ? null : word;
        }
        for (at++; text.charAt(at) != '"'; at++) {
            char letter = text.charAt(at);
            if (letter == '\\') {
                letter = text.charAt(++at);
                int special = "nrtbf".indexOf(letter);
                if (letter == 'u') letter = (char) Integer.parseInt(text.substring(at + 1, (at += 4) + 1), 16);
                else if (special >= 0) letter = "\n\r\t\b\f".charAt(special);
            }
            word.append(letter);
        }
        at++;
        return word.toString();
    }

    static Object convert(Object value, java.lang.reflect.Type type) {
        if (type instanceof java.lang.reflect.ParameterizedType) {
            List<Object> list = new ArrayList<>();
            for (Object item : items(value)) list.add(convert(item, ((java.lang.reflect.ParameterizedType) type).getActualTypeArguments()[0]));
            return list;
        }
        Class<?> kind = (Class<?>) type;
        if (kind.isArray()) {
            List<?> items = items(value);
            Object array = java.lang.reflect.Array.newInstance(kind.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) java.lang.reflect.Array.set(array, i, convert(items.get(i), kind.getComponentType()));
            return array;
        }
        if (kind == ListNode.class) return linkedList(items(value));
        if (kind == TreeNode.class) return tree(items(value));
        String word = value.toString();
        if (kind == int.class || kind == Integer.class) return Integer.valueOf(word);
        if (kind == long.class || kind == Long.class) return Long.valueOf(word);
        if (kind == double.class || kind == Double.class) return Double.valueOf(word);
        if (kind == float.class || kind == Float.class) return Float.valueOf(word);
        if (kind == boolean.class || kind == Boolean.class) return Boolean.valueOf(word);
        if (kind == char.class || kind == Character.class) return word.charAt(0);
        return word;
    }

    static ListNode linkedList(List<?> values) {
        ListNode head = null;
        for (int i = values.size() - 1; i >= 0; i--) {
            ListNode node = new ListNode(Integer.parseInt(values.get(i).toString()));
            node.next = head;
            head = node;
        }
        return head;
    }

    static TreeNode tree(List<?> values) {
        List<TreeNode> nodes = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            if (values.get(i) == null) continue;
            TreeNode node = new TreeNode(Integer.parseInt(values.get(i).toString()));
            if (i % 2 == 1) nodes.get((i - 1) / 2).left = node;
            else if (i > 0) nodes.get((i - 1) / 2).right = node;
            nodes.add(node);
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    static List<?> items(Object value) {
        if (value instanceof List) return (List<?>) value;
        List<Object> items = new ArrayList<>();
        if (value instanceof ListNode) {
            for (ListNode node = (ListNode) value; node != null; node = node.next) add(items, node.val);
        } else if (value instanceof TreeNode) {
            List<TreeNode> nodes = new ArrayList<>(List.of((TreeNode) value));
            for (int i = 0; i < nodes.size(); i++) {
                TreeNode node = nodes.get(i);
                add(items, node == null ? null : node.val);
                if (node != null) Collections.addAll(nodes, node.left, node.right);
            }
            while (items.get(items.size() - 1) == null) items.remove(items.size() - 1);
        } else if (value instanceof Collection) items.addAll((Collection<?>) value);
        else for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) items.add(java.lang.reflect.Array.get(value, i));
        return items;
    }

    static void add(List<Object> items, Object item) {
        if (items.size() > MOST_NODES) throw new IllegalStateException("the answer has a cycle");
        items.add(item);
    }

    static void writeResult(java.lang.reflect.Method method, Object result) {
        if (result == null && method.getReturnType() == void.class) out.append("null");
        else if (result != null || method.getGenericReturnType().getTypeName().contains("Node")) write(result);
        else throw new NullPointerException("the method returned null");
    }

    /** Null is an empty list or tree, except among a tree's own values. */
    static void write(Object value) {
        if (value == null) out.append("[]");
        else if (value instanceof Number || value instanceof Boolean) out.append(value);
        else if (value instanceof String || value instanceof Character) {
            out.append('"');
            for (char letter : value.toString().toCharArray()) {
                if (letter < ' ') out.append(String.format("\\u%04x", (int) letter));
                else out.append(letter == '"' || letter == '\\' ? "\\" : "").append(letter);
            }
            out.append('"');
        } else {
            String gap = "";
            out.append('[');
            for (Object item : items(value)) {
                out.append(gap);
                gap = ",";
                if (item == null && value instanceof TreeNode) out.append("null"); else write(item);
            }
            out.append(']');
        }
    }
}

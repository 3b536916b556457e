import java.io.*;
import java.lang.reflect.*;
import java.nio.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.*;
import java.util.jar.JarFile;
import java.util.regex.Pattern;

/**
 * Runs a Java or Kotlin program once per case in one JVM: {@code DuipaiHost CLASSES MAIN ARGUMENTS}, where CLASSES
 * is a folder or a jar that is also on the class path. Each case has a new class loader, so static fields start
 * afresh. harness/programs/warm.py describes the shared memory.
 */
public class DuipaiHost {
    static final int COUNT = 0, DONE = 1, UNSOUND = 3, EXPECTED = 4, STATUS = 5, CURSOR = 7, ROOM = 8, SEEDS = 9,
        INPUT_ENDS = 10, OUTPUT_ENDS = 11, IDLE = 6;
    static final int STATUS_MASK = File.separatorChar == '/' ? 255 : -1;
    static final Set<String> REDIRECTED = new HashSet<>(Arrays.asList(
        "java/lang/System.exit", "java/lang/IO.readln", "java/io/FileDescriptor.in", "java/io/FileDescriptor.out"));
    static final Pattern CONSOLE = Pattern.compile("kotlin.io.(ConsoleKt|LineReader)");
    static final Map<String, byte[]> classes = new HashMap<>();
    static final ThreadGroup threads = new ThreadGroup("main") {
        @Override public void uncaughtException(Thread thread, Throwable error) {
            if (!exited) super.uncaughtException(thread, error);
        }
    };
    static final Locale LOCALE = Locale.getDefault();
    static final Properties PROPERTIES = System.getProperties();
    static Path folder;
    static String[] standard = new String[2];
    static BufferedReader lines;
    static Closeable stdin, stdout;
    static volatile int status;
    static volatile boolean exited;

    // The program's uses of System.exit, FileDescriptor and IO.readln, which keeps a buffer, are pointed here.
    public static FileDescriptor in, out;

    public static String readln() throws IOException {
        if (lines == null) lines = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        return lines.readLine();
    }

    public static String readln(String prompt) throws IOException {
        System.out.print(prompt);
        return readln();
    }

    public static void exit(int code) throws IOException {
        if (!exited) status = code & STATUS_MASK;
        exited = true;
        stdout.close(); // nothing that a catch or finally block prints may count
        throw new Error("exit");
    }

    static byte[] redirect(byte[] original) throws IOException {
        ByteBuffer code = ByteBuffer.wrap(original);
        int count = code.getChar(8), at = 10;
        int[] starts = new int[count];
        for (int i = 1; i < count; i++) {
            int tag = original[at];
            starts[i] = at + 1;
            at += tag == 1 ? 3 + code.getChar(at + 1) : tag == 5 || tag == 6 ? 9 : tag == 15 ? 4
                : tag == 7 || tag == 8 || tag == 16 || tag >= 19 ? 3 : 5;
            if (tag == 5 || tag == 6) i++;
        }
        for (int start : starts) {
            if (start == 0 || original[start - 1] != 9 && original[start - 1] != 10) continue;
            String[] names = new String[2];
            for (int part = 0; part < 2; part++) {
                int text = starts[code.getChar(starts[code.getChar(start + 2 * part)])];
                names[part] = new String(original, text + 2, code.getChar(text), "ISO-8859-1");
            }
            if (REDIRECTED.contains(names[0] + "." + names[1])) code.putChar(start, (char) (count + 1));
        }
        code.putChar(8, (char) (count + 2));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream result = new DataOutputStream(bytes);
        result.write(original, 0, at);
        result.write(1);
        result.writeUTF("DuipaiHost");
        result.write(7);
        result.writeShort(count);
        result.write(original, at, original.length - at);
        return bytes.toByteArray();
    }

    static class Loader extends ClassLoader {
        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) return loaded;
            // Kotlin's library is shared, apart from its console, which keeps a buffer.
            if (name.startsWith("kotlin.") && !CONSOLE.matcher(name).lookingAt()) return super.loadClass(name, resolve);
            synchronized (classes) {
                if (!classes.containsKey(name)) {
                    try {
                        classes.put(name, redirect(Files.readAllBytes(folder.resolve(name.replace('.', '/') + ".class"))));
                    } catch (IOException notTheProgramsOwn) {
                        classes.put(name, null);
                    }
                }
                byte[] code = classes.get(name);
                return code == null ? super.loadClass(name, resolve) : defineClass(name, code, 0, code.length);
            }
        }
    }

    /** As Java 25 does it: with arguments or without, and static or on a new instance. */
    static void callMain(Class<?> program, String[] arguments) throws Exception {
        for (Class<?>[] parameters : new Class<?>[][] {{String[].class}, {}}) {
            for (Class<?> owner = program; owner != null; owner = owner.getSuperclass()) {
                for (Method start : owner.getDeclaredMethods()) {
                    if (!start.getName().equals("main") || Modifier.isPrivate(start.getModifiers())) continue;
                    if (!Arrays.equals(start.getParameterTypes(), parameters)) continue;
                    Object instance = null;
                    if (!Modifier.isStatic(start.getModifiers())) {
                        Constructor<?> make = program.getDeclaredConstructor();
                        make.setAccessible(true);
                        instance = make.newInstance();
                    }
                    start.setAccessible(true);
                    start.invoke(instance, Arrays.copyOf(new Object[] {arguments}, parameters.length));
                    return;
                }
            }
        }
        throw new NoSuchMethodException("main");
    }

    /** Returns false if the case left a thread running. */
    static boolean run(String mainClass, String[] arguments, PrintStream stderr) throws Exception {
        FileInputStream source = null;
        FileOutputStream sink = null;
        for (int i = 0; i < 2; i++) { // a descriptor's digit and a path, which in a dialogue is a named pipe
            String setting = System.getenv().getOrDefault("DUIPAI_PIPE" + i, i + standard[i]);
            if (setting.charAt(0) == '0') source = new FileInputStream(setting.substring(1));
            else sink = new FileOutputStream(setting.substring(1), true);
        }
        lines = null;
        stdin = source;
        stdout = sink;
        in = source.getFD();
        out = sink.getFD();
        System.setIn(new BufferedInputStream(source));
        System.setOut(new PrintStream(new BufferedOutputStream(sink, 128), true));
        System.setErr(stderr);
        System.setProperties((Properties) PROPERTIES.clone());
        Locale.setDefault(LOCALE);
        status = 0;
        exited = false;
        Thread main = new Thread(threads, () -> {
            try {
                callMain(Class.forName(mainClass, true, new Loader()), arguments);
            } catch (Throwable error) {
                if (!exited) status = 1;
                Throwable cause = error instanceof InvocationTargetException ? error.getCause() : error;
                threads.uncaughtException(Thread.currentThread(), cause);
            }
        }, "main");
        main.start();
        main.join();
        for (Thread[] left = new Thread[1]; threads.enumerate(left) > 0;) {
            if (left[0].isDaemon()) return false;
            left[0].join(50);
            if (exited && left[0].isAlive()) return false;
        }
        stdin.close();
        stdout.close();
        return true;
    }

    public static void main(String[] given) throws Exception {
        folder = Paths.get(given[0]);
        String mainClass = given[1];
        if (Files.isRegularFile(folder)) {
            try (JarFile jar = new JarFile(given[0])) {
                mainClass = jar.getManifest().getMainAttributes().getValue("Main-Class");
            }
            folder = FileSystems.newFileSystem(folder, (ClassLoader) null).getPath("/");
        }
        String[] setting = System.getenv("DUIPAI_HOST").split("\n");
        InputStream wake = new FileInputStream(FileDescriptor.in);
        OutputStream reply = new FileOutputStream(FileDescriptor.out);
        FileChannel shared = new RandomAccessFile(setting[3], "rw").getChannel();
        ByteBuffer bytes = shared.map(FileChannel.MapMode.READ_WRITE, 0, shared.size()).order(ByteOrder.nativeOrder());
        LongBuffer words = bytes.asLongBuffer();
        int inputs = Integer.parseInt(setting[1]), outputs = Integer.parseInt(setting[2]);
        standard[0] = setting[5];
        standard[1] = setting[4];
        FileChannel[] files = new FileChannel[inputs + outputs + 1];
        for (int i = 0; i < files.length; i++) files[i] = new RandomAccessFile(setting[5 + i], "rw").getChannel();
        PrintStream stderr = new PrintStream(new FileOutputStream(setting[setting.length - 1], true), true);

        for (reply.write(IDLE); wake.read() >= 0; reply.write(IDLE)) {
            for (int done = 0; done < words.get(COUNT) && words.get(CURSOR) <= words.get(ROOM); words.put(DONE, ++done)) {
                for (FileChannel file : files) file.truncate(0);
                for (int i = 0, end = (int) words.get(INPUT_ENDS) + done * inputs; i < inputs; i++, end++) {
                    ByteBuffer text = bytes.duplicate();
                    text.position((int) words.get(end)).limit((int) words.get(end + 1));
                    files[i].write(text, 0);
                }
                String[] arguments = Arrays.copyOfRange(given, 2, given.length);
                Collections.replaceAll(Arrays.asList(arguments), "{seed}", "" + words.get((int) words.get(SEEDS) + done));
                if (!run(mainClass, arguments, stderr) || stderr.checkError()) words.put(UNSOUND, 1);
                words.put(STATUS, status);
                if (status != words.get(EXPECTED) || words.get(UNSOUND) != 0) break;
                for (int i = 0; i < outputs; i++) {
                    ByteBuffer room = bytes.duplicate();
                    room.position((int) words.get(CURSOR)).limit(room.position() + (int) files[inputs + i].size());
                    files[inputs + i].read(room, 0);
                    words.put(CURSOR, room.position());
                    words.put((int) words.get(OUTPUT_ENDS) + done * outputs + i + 1, room.position());
                }
            }
        }
    }
}

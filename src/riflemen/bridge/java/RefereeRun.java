package riflemen;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Properties;

/**
 * One game of a project's referee, as the stream that the referee reads. Whenever it has read all
 * there is, what it has said goes to Python as an answer, and the next job's text is its input.
 */
final class RefereeRun extends InputStream {
    /**
     * {@code said} is in the toolkit's protocol, and {@code trace} is empty unless the referee failed.
     * A JVM is {@code reusable} once a game has ended well and has left no thread behind.
     */
    record Report(String said, boolean ended, String trace, boolean reusable) {}

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(RefereeRun::reportExit));
    }

    private final ByteArrayOutputStream said = new ByteArrayOutputStream();
    private ByteArrayInputStream unread;

    private RefereeRun(String first) {
        unread = bytes(first);
    }

    static Report play(String first) throws ReflectiveOperationException {
        RefereeRun run = new RefereeRun(first);
        ClassLoader classes = new FreshClasses();
        Properties properties = (Properties) System.getProperties().clone();
        int threads = Thread.activeCount();
        Thread.currentThread().setContextClassLoader(classes);
        Locale.setDefault(Locale.US); // or String.format would send decimal commas on some machines
        System.setProperty("game.mode", "solo");
        try {
            classes.loadClass("com.codingame.gameengine.core.RefereeMain")
                .getMethod("start", InputStream.class, PrintStream.class)
                .invoke(null, run, new PrintStream(run.said, false, StandardCharsets.UTF_8));
            return new Report(run.takeSaid(), true, "", Thread.activeCount() <= threads);
        } catch (InvocationTargetException e) {
            return new Report(run.takeSaid(), true, trace(e.getCause()), false);
        } finally {
            Thread.currentThread().setContextClassLoader(null);
            System.setProperties(properties);
        }
    }

    @Override
    public int read() {
        byte[] one = {0};
        read(one, 0, 1);
        return one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        while (unread.available() == 0) {
            Bridge.answer(new Report(takeSaid(), false, "", false));
            unread = bytes(Bridge.nextJob().text());
        }
        return unread.read(buffer, offset, length);
    }

    private String takeSaid() {
        String text = said.toString(StandardCharsets.UTF_8);
        said.reset();
        return text;
    }

    private static ByteArrayInputStream bytes(String text) {
        return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
    }

    private static void reportExit() {
        for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
            for (int i = 0; i < stack.length; i++) {
                if (stack[i].getClassName().equals("java.lang.Runtime") && stack[i].getMethodName().equals("exit")) {
                    Throwable call = new Error("it called System.exit");
                    call.setStackTrace(Arrays.copyOfRange(stack, i + 1, stack.length));
                    Bridge.answer(new Report("", true, trace(call), false));
                    return;
                }
            }
        }
    }

    private static String trace(Throwable failure) {
        StringWriter text = new StringWriter();
        failure.printStackTrace(new PrintWriter(text));
        return text.toString();
    }
}

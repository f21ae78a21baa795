package riflemen;

import com.google.gson.Gson;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Reads one JSON job a line from stdin, and answers each on stdout. It opens no port, and halts
 * when stdin closes, so it cannot outlive Python.
 */
public final class Bridge {
    static final Gson GSON = new Gson();
    /** Tells an answer from whatever else a JVM prints. */
    private static final String MARK = "riflemen:";
    private static final PrintStream ANSWERS = new PrintStream(new FileOutputStream(FileDescriptor.out));
    private static final BlockingQueue<String> JOBS = new LinkedBlockingQueue<>();

    /** {@code text} is the job's one argument. */
    record Job(String name, String text) {}

    interface Worker {
        Object run(Job job) throws Exception;
    }

    private Bridge() {}

    public static void main(String[] args) {
        serve(Jobs::run);
    }

    static void serve(Worker worker) {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        System.setIn(InputStream.nullInputStream());
        System.setOut(System.err);
        // Another thread reads, so that the end of stdin is seen even during a job.
        new Thread(() -> {
            in.lines().forEach(JOBS::add);
            Runtime.getRuntime().halt(0);
        }).start();
        while (true) {
            try {
                answer(worker.run(nextJob()));
            } catch (Throwable e) {
                write(Map.of("error", String.valueOf(e.getCause() == null ? e : e.getCause())));
            }
        }
    }

    static Job nextJob() {
        while (true) {
            try {
                return GSON.fromJson(JOBS.take(), Job.class);
            } catch (InterruptedException e) {
                continue; // a referee may interrupt its own thread
            }
        }
    }

    static void answer(Object result) {
        write(Map.of("result", result));
    }

    private static void write(Map<String, Object> answer) {
        ANSWERS.writeBytes((MARK + GSON.toJson(answer) + "\n").getBytes(StandardCharsets.UTF_8));
    }
}

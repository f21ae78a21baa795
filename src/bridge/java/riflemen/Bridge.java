package riflemen;

import com.google.gson.Gson;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import javax.net.SocketFactory;
import py4j.CallbackClient;
import py4j.Gateway;
import py4j.GatewayServer;

/**
 * Reads Python's port and token from stdin, then one JSON job a line, and answers each on stdout.
 * It only dials, and opens no port. It halts when stdin closes, so it cannot outlive Python.
 */
public final class Bridge {
    static final Gson GSON = new Gson();
    /** Tells an answer from whatever else a JVM prints. */
    private static final String MARK = "riflemen:";

    /** Static, because the toolkit builds the Referee, and so the rules, by itself. */
    static Python python;

    private Bridge() {}

    public static void main(String[] args) throws Exception {
        PrintStream answers = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        System.setOut(System.err);
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        python = dial(Integer.parseInt(in.readLine()), in.readLine());

        // Jobs run on another thread, so that the end of stdin is seen even during a game.
        ExecutorService worker = Executors.newSingleThreadExecutor();
        in.lines().forEach(job -> worker.execute(() -> answers.println(MARK + answer(job))));
        Runtime.getRuntime().halt(0);
    }

    private static Python dial(int port, String token) throws Exception {
        GatewayServer.turnLoggingOff();
        CallbackClient client = new CallbackClient(
            port, InetAddress.getByName("127.0.0.1"), token, 1, TimeUnit.HOURS, SocketFactory.getDefault(), false, 0);
        return (Python) client.getPythonServerEntryPoint(new Gateway(null, client), new Class<?>[] {Python.class});
    }

    private static String answer(String job) {
        try {
            return GSON.toJson(Map.of("result", Jobs.run(GSON.fromJson(job, Jobs.Job.class))));
        } catch (Throwable e) {
            return GSON.toJson(Map.of("error", String.valueOf(e.getCause() == null ? e : e.getCause())));
        }
    }
}

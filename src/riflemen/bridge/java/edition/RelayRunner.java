package riflemen;

import com.codingame.gameengine.core.GameManager;
import com.codingame.gameengine.runner.CommandLinePlayerAgent;
import com.codingame.gameengine.runner.SoloGameRunner;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The toolkit's runner, with Python in a bot's place: it gives the lines that a bot has printed. */
final class RelayRunner extends SoloGameRunner {
    /** What later toolkits add to every limit, to forgive a bot that is just late. */
    private static final int GRACE_MS = grace();

    RelayRunner() {
        players.add(new Relay());
    }

    private static int grace() {
        try {
            return Jobs.open(GameManager.class.getDeclaredField("SOFT_TIMELIMIT_EXTRA")).getInt(null);
        } catch (ReflectiveOperationException e) {
            return 0;
        }
    }

    private static final class Relay extends CommandLinePlayerAgent {
        /** The toolkit writes the input from another thread, while getOutput already waits. */
        private final CompletableFuture<String> input = new CompletableFuture<>();
        private boolean launched;

        Relay() {
            super("");
        }

        @Override
        public void initialize(Properties conf) {}

        @Override
        public void destroy() {}

        @Override
        protected OutputStream getInputStream() {
            return new ByteArrayOutputStream() {
                @Override
                public void flush() {
                    input.complete(toString(StandardCharsets.UTF_8));
                }
            };
        }

        @Override
        public String getOutput(int lines, long limitMs) {
            if (!launched) {
                launched = true;
                EditionJobs.python.launch(input.orTimeout(30, TimeUnit.SECONDS).join());
            }
            String line = EditionJobs.python.nextLine(limitMs - GRACE_MS);
            return line == null ? null : line + "\n";
        }
    }
}

package riflemen;

import com.codingame.game.JavaRules;
import com.codingame.game.Rules;
import com.codingame.game.Ruling;
import com.codingame.gameengine.module.entities.GraphicEntityModule;
import com.codingame.gameengine.runner.SoloGameRunner;
import java.io.IOException;
import java.io.StringReader;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** What Python can have the JVM do. The toolkit keeps its export tools private, hence reflection. */
final class Jobs {
    private static final String RUNNER = "com.codingame.gameengine.runner.";

    /** {@code text} is the job's one argument, and {@code answers} belongs to "judge". */
    record Job(String name, String text, List<Answer> answers) {}

    record Answer(String testCase, List<String> lines) {}

    private Jobs() {}

    static Object run(Job job) throws ReflectiveOperationException, IOException {
        return switch (job.name()) {
            case "play" -> play(job.text(), PythonRules.class);
            case "play-upload" -> play(job.text(), JavaRules.class);
            case "judge" -> job.answers().stream().map(answer -> judge(answer.testCase(), answer.lines())).toList();
            case "check-config" -> checkConfig(Path.of(job.text()));
            case "settings" -> settings(job.text());
            case "decode" -> Pictures.fault(Path.of(job.text()));
            case "sanitise" -> open(runner("Renderer").getMethod("sanitizeHTML", String.class))
                .invoke(null, job.text());
            case "assemble-view" -> assembleView();
            default -> throw new IllegalArgumentException("Unknown job " + job.name());
        };
    }

    private static Object play(String testCase, Class<? extends Rules> rules) throws ReflectiveOperationException {
        System.setProperty(Rules.PROPERTY, rules.getName());
        // The viewer numbers entities from 1, but the toolkit's counter goes on from game to game.
        open(GraphicEntityModule.class.getDeclaredField("ENTITY_COUNT")).setInt(null, 0);
        SoloGameRunner runner = new RelayRunner();
        runner.setTestCaseInput(testCase);
        return runner.simulate();
    }

    /** The Java rules' last ruling on these lines, without the toolkit around them. */
    private static Ruling judge(String testCase, List<String> lines) {
        Rules rules = new JavaRules();
        rules.start(testCase.lines().toList());
        return lines.stream().map(rules::judge).filter(Ruling::ended).findFirst().orElseGet(rules::timeOut);
    }

    private static List<String> checkConfig(Path upload) throws ReflectiveOperationException {
        Object renderer = open(runner("Renderer").getConstructor(int.class)).newInstance(0);
        Object report = open(runner("ExportReport").getDeclaredConstructor()).newInstance();
        List<String> faults = new ArrayList<>();
        try {
            open(runner("Renderer").getDeclaredMethod("checkConfig", Path.class, runner("ExportReport")))
                .invoke(renderer, upload, report);
        } catch (InvocationTargetException e) {
            faults.add(String.valueOf(e.getCause().getMessage()));
        }
        Bridge.GSON.toJsonTree(report).getAsJsonObject().getAsJsonArray("reportItems")
            .forEach(item -> faults.add(item.getAsJsonObject().get("message").getAsString()));
        return faults;
    }

    /** config.ini, as the toolkit reads it. */
    private static Properties settings(String text) throws IOException {
        Properties settings = new Properties();
        settings.load(new StringReader(text));
        return settings;
    }

    /** Runs the toolkit's Exporter, and returns the folder that it filled. */
    private static String assembleView() throws ReflectiveOperationException {
        open(runner("Exporter").getMethod("main", String[].class))
            .invoke(null, (Object) new String[] {"/hashed_assets/"});
        return Path.of(System.getProperty("java.io.tmpdir"), "codingame").toString();
    }

    private static Class<?> runner(String name) throws ClassNotFoundException {
        return Class.forName(RUNNER + name);
    }

    static <T extends AccessibleObject> T open(T member) {
        member.setAccessible(true);
        return member;
    }
}

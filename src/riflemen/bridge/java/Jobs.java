package riflemen;

import com.google.gson.JsonParser;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What Python can have any game's JVM do. The toolkit keeps its export tools private, hence reflection. */
final class Jobs {
    private static final String RUNNER = "com.codingame.gameengine.runner.";

    private Jobs() {}

    static Object run(Bridge.Job job) throws ReflectiveOperationException {
        return switch (job.name()) {
            case "ready" -> true;
            case "referee" -> RefereeRun.play(job.text());
            case "lenient-json" -> JsonParser.parseString(job.text()).toString();
            case "check-config" -> checkConfig(Path.of(job.text()));
            case "decode" -> Pictures.fault(Path.of(job.text()));
            case "sanitise" -> open(runner("Renderer").getMethod("sanitizeHTML", String.class))
                .invoke(null, job.text());
            case "assemble-view" -> assembleView();
            default -> throw new IllegalArgumentException("Unknown job " + job.name());
        };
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

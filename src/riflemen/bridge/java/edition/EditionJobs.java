package riflemen;

import com.codingame.game.JavaRules;
import com.codingame.game.Rules;
import com.codingame.game.Ruling;
import com.codingame.gameengine.module.entities.GraphicEntityModule;
import com.codingame.gameengine.runner.SoloGameRunner;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.net.SocketFactory;
import py4j.CallbackClient;
import py4j.Gateway;
import py4j.GatewayServer;

/** The further jobs of an edition's JVM, whose rules can be Java's or, through py4j, Python's. */
public final class EditionJobs {
    /** Static, because the toolkit builds the Referee, and so the rules, by itself. */
    static Python python;

    record Answer(String testCase, List<String> lines) {}

    private EditionJobs() {}

    public static void main(String[] args) {
        Bridge.serve(job -> switch (job.name()) {
            case "dial" -> dial(job.text().split(" "));
            case "play" -> play(job.text(), PythonRules.class);
            case "play-upload" -> play(job.text(), JavaRules.class);
            case "judge" -> Stream.of(Bridge.GSON.fromJson(job.text(), Answer[].class))
                .map(EditionJobs::judge).toList();
            default -> Jobs.run(job);
        });
    }

    private static boolean dial(String[] portAndToken) throws UnknownHostException {
        GatewayServer.turnLoggingOff();
        CallbackClient client = new CallbackClient(
            Integer.parseInt(portAndToken[0]), InetAddress.getByName("127.0.0.1"), portAndToken[1],
            1, TimeUnit.HOURS, SocketFactory.getDefault(), false, 0);
        python = (Python) client.getPythonServerEntryPoint(new Gateway(null, client), new Class<?>[] {Python.class});
        return true;
    }

    private static Object play(String testCase, Class<? extends Rules> rules) throws ReflectiveOperationException {
        System.setProperty(Rules.PROPERTY, rules.getName());
        // The viewer numbers entities from 1, but the toolkit's counter goes on from game to game.
        Jobs.open(GraphicEntityModule.class.getDeclaredField("ENTITY_COUNT")).setInt(null, 0);
        SoloGameRunner runner = new RelayRunner();
        runner.setTestCaseInput(testCase);
        return runner.simulate();
    }

    /** The Java rules' last ruling on these lines, without the toolkit around them. */
    private static Ruling judge(Answer answer) {
        Rules rules = new JavaRules();
        rules.start(answer.testCase().lines().toList());
        return answer.lines().stream().map(rules::judge).filter(Ruling::ended).findFirst().orElseGet(rules::timeOut);
    }
}

import com.codingame.gameengine.runner.SoloGameRunner;

/** One game on the toolkit's own runner, as a player runs it without this project: BOT INPUT. */
public final class OneGame {
    private OneGame() {}

    public static void main(String[] args) {
        SoloGameRunner runner = new SoloGameRunner();
        runner.setAgent(args[0]);
        runner.setTestCaseInput(args[1]);
        System.exit(runner.simulate().scores.get(0) == 1 ? 0 : 1);
    }
}

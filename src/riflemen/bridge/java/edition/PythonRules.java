package riflemen;

import com.codingame.game.Rules;
import com.codingame.game.Ruling;
import com.codingame.game.Setup;
import java.util.List;

/** Hands every decision to the Python referee. */
public class PythonRules implements Rules {
    @Override
    public Setup start(List<String> testCase) {
        return Bridge.GSON.fromJson(EditionJobs.python.start(), Setup.class);
    }

    @Override
    public Ruling judge(String copy) {
        return Bridge.GSON.fromJson(EditionJobs.python.rule(), Ruling.class);
    }

    @Override
    public Ruling timeOut() {
        return judge("");
    }
}

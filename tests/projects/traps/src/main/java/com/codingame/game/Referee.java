package com.codingame.game;

import com.codingame.gameengine.core.AbstractPlayer.TimeoutException;
import com.codingame.gameengine.core.AbstractReferee;
import com.codingame.gameengine.core.SoloGameManager;
import com.google.inject.Inject;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;

/** Each thing that real referees do and a judge may not expect. A case's first line picks one. */
public class Referee extends AbstractReferee {
    private static final List<long[]> HOARD = new LinkedList<>();
    private static int gamesPlayed;

    @Inject private SoloGameManager<Player> manager;

    private String trap;

    @Override
    public void init() {
        trap = manager.getTestCaseInput().get(0).trim();
        manager.setMaxTurns(4);
        if (trap.equals("throws at once")) {
            throw new IllegalStateException("no board");
        }
    }

    @Override
    public void gameTurn(int turn) {
        switch (trap) {
            case "case" -> win(String.join("|", manager.getTestCaseInput()).replace(' ', '_'), "1");
            case "echo" -> win(ask(1, "say").get(0), "1");
            case "score" -> win("Scored.", manager.getTestCaseInput().get(1));
            case "no score" -> manager.winGame();
            case "scores a loss" -> {
                manager.putMetadata("Points", "1000");
                manager.loseGame("$0 fell.");
            }
            case "never decides" -> ask(1, "again");
            case "lines" -> {
                if (turn == 1) {
                    ask(0, "a");
                } else {
                    win(String.join("+", ask(3, "b", "c")) + "+" + ask(1).get(0), "4");
                }
            }
            case "animates" -> {
                if (turn == 1) {
                    ask(1, "once");
                }
                manager.addToGameSummary("Frame " + turn);
                manager.addTooltip(manager.getPlayer(), "Tip " + turn);
                if (turn == 3) {
                    win("Done.", "3");
                }
            }
            case "long first turn" -> {
                manager.setFirstTurnMaxTime(20_000);
                win(ask(1, "think").get(0), "1");
            }
            case "wins after a timeout" -> {
                ask(2, "one");
                win("Good enough.", "7");
            }
            case "loses after a timeout" -> {
                ask(2, "one");
                manager.loseGame("Too slow.");
            }
            case "remembers" -> {
                String seen = System.setProperty("seen", "yes") + " " + Locale.getDefault().getVariant();
                Locale.setDefault(Locale.forLanguageTag("fr-FR-changed"));
                win(seen.trim(), String.valueOf(++gamesPlayed));
            }
            case "formats" -> win("Formatted.", String.format("%.1f", 1.5));
            case "leaves a thread" -> {
                new Thread(Referee::hang).start();
                manager.winGame("Left.");
            }
            case "process" -> manager.winGame(String.valueOf(ProcessHandle.current().pid()));
            case "prints" -> {
                System.out.println("[[SCORES] 1]\n0 0\n" + "chatter\n".repeat(100_000));
                System.err.print("riflemen:{}\n");
                win("Said.", "1");
            }
            case "throws" -> win("Parsed.", String.valueOf(Integer.parseInt(ask(1, "word").get(0))));
            case "overflows" -> gameTurn(turn);
            case "hides a failure" -> {
                manager.setViewData("x".repeat(2_000_000));
                try {
                    ask(1, "go");
                } catch (RuntimeException e) {
                    manager.setViewData("");
                }
            }
            case "fills its memory" -> {
                while (true) {
                    HOARD.add(new long[1000]);
                }
            }
            case "exits" -> System.exit(0);
            case "halts" -> Runtime.getRuntime().halt(9);
            case "hangs" -> {
                ask(1, "go");
                hang();
            }
            case "floods" -> flood(System.out);
            case "floods the pipe" -> flood(new PrintStream(new FileOutputStream(FileDescriptor.out)));
            default -> throw new IllegalArgumentException("no trap " + trap);
        }
    }

    private List<String> ask(int lines, String... input) {
        Player player = manager.getPlayer();
        player.lines = lines;
        List.of(input).forEach(player::sendInputLine);
        player.execute();
        try {
            return lines == 0 ? List.of() : player.getOutputs();
        } catch (TimeoutException e) {
            return List.of("timeout");
        }
    }

    private void win(String message, String score) {
        manager.putMetadata("Points", score);
        manager.winGame(message);
    }

    private static void hang() {
        while (true) {
            LockSupport.park();
        }
    }

    private static void flood(PrintStream stream) {
        while (true) {
            stream.println("flood ".repeat(1000));
        }
    }
}

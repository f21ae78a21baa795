package com.codingame.game;

import java.util.List;

/** Every decision of one game. Each edition has its own Setup, Ruling and JavaRules. */
public interface Rules {
    /** The system property that names another implementation than {@link JavaRules}. */
    String PROPERTY = "riflemen.rules";

    Setup start(List<String> testCase);

    Ruling judge(String line);

    Ruling timeOut();

    static Rules create() {
        String name = System.getProperty(PROPERTY, JavaRules.class.getName());
        try {
            return Class.forName(name).asSubclass(Rules.class).getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot load the rules " + name, e);
        }
    }
}

package riflemen;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Defines a game's classes and the toolkit's anew, so that no static field remembers an earlier game. */
final class FreshClasses extends ClassLoader {
    /** Libraries that are slow to load, and keep nothing of a game. */
    private static final List<String> SHARED = List.of(
        "com.google.", "javax.", "jakarta.", "kotlin.", "org.aopalliance.", "org.apache.commons.logging.",
        "org.apache.logging.");
    private static final byte[] NOT_OURS = {};
    private static final Map<String, byte[]> CODE = new ConcurrentHashMap<>();

    FreshClasses() {
        super(getSystemClassLoader());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] code = CODE.computeIfAbsent(name, FreshClasses::read);
        if (code == NOT_OURS) {
            return getParent().loadClass(name);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded == null ? defineClass(name, code, 0, code.length) : loaded;
    }

    private static byte[] read(String name) {
        String file = name.replace('.', '/') + ".class";
        if (name.startsWith("java.") || SHARED.stream().anyMatch(name::startsWith)
            || getPlatformClassLoader().getResource(file) != null) {
            return NOT_OURS;
        }
        try (InputStream in = getSystemResourceAsStream(file)) {
            return in == null ? NOT_OURS : in.readAllBytes();
        } catch (IOException e) {
            return NOT_OURS;
        }
    }
}

package riflemen;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;

/** Decodes the viewer's pictures for the check, so that Python needs no library for it. */
final class Pictures {
    private Pictures() {}

    /** Why the file is not a whole picture; empty if it is one. */
    static String fault(Path file) {
        List<String> faults = new ArrayList<>();
        try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            if (!readers.hasNext()) {
                return "it is not a PNG, JPEG or GIF";
            }
            ImageReader reader = readers.next();
            // Half a JPEG decodes, with only a warning.
            reader.addIIOReadWarningListener((source, warning) -> faults.add(warning));
            reader.setInput(in);
            reader.read(0);
        } catch (IOException | RuntimeException e) {
            faults.add(e.getMessage());
        }
        return faults.isEmpty() ? "" : "it is cut short or damaged (" + faults.get(0) + ")";
    }
}

package dev.backblast.internal.starter;

import dev.backblast.internal.server.launch.TextFiles;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** Writes a folder whole or not at all, and only where nothing has its name. */
final class NewFolder {
    private NewFolder() {}

    static void write(Path folder, Map<String, byte[]> files) {
        try {
            Files.createDirectory(folder); // Unlike a check beforehand, this leaves no gap for another process.
        } catch (FileAlreadyExistsException e) {
            throw new UsageException("'" + folder + "' exists already; choose another name, or move it away", e);
        } catch (IOException e) {
            throw new UsageException("cannot make the folder " + folder + ": " + TextFiles.reason(e), e);
        }
        try {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                Path path = folder.resolve(file.getKey());
                Files.createDirectories(path.getParent());
                Files.write(path, file.getValue());
            }
        } catch (IOException e) {
            FileUtils.deleteQuietly(folder.toFile());
            throw new UncheckedIOException("cannot write " + folder + ": " + TextFiles.reason(e), e);
        }
    }
}

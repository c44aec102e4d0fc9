package dev.backblast.internal.server.cli;

import dev.backblast.internal.server.launch.TextFiles;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Writes keys and tokens. A file that it creates is readable by its owner only. */
final class SecretFiles {
    private SecretFiles() {}

    static void create(Path file, byte[] secret) {
        write(file, secret, Set.of(StandardOpenOption.WRITE, StandardOpenOption.CREATE_NEW));
    }

    static void replace(Path file, byte[] secret) {
        write(
                file,
                secret,
                Set.of(StandardOpenOption.WRITE, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING));
    }

    private static void write(Path file, byte[] secret, Set<StandardOpenOption> options) {
        try (SeekableByteChannel out = Files.newByteChannel(file, options, ownerOnly(file))) {
            for (ByteBuffer rest = ByteBuffer.wrap(secret); rest.hasRemaining(); ) {
                out.write(rest);
            }
        } catch (FileAlreadyExistsException e) {
            throw new UsageException(file + " exists already, and is left as it is", e);
        } catch (IOException e) {
            throw new UsageException("cannot write " + file + ": " + TextFiles.reason(e), e);
        }
    }

    private static FileAttribute<?>[] ownerOnly(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                }
                : new FileAttribute<?>[0];
    }
}

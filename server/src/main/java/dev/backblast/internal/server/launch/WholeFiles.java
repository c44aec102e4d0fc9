package dev.backblast.internal.server.launch;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.backblast.internal.text.UsageException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;

/**
 * Writes a file whole or not at all. The content goes to a draft beside the file, which then takes its place, so a full
 * disk leaves what was there. Symbolic links are followed, and a file that is replaced keeps its owner and permissions.
 * Pipes, devices and {@code /dev/stdout} cannot be replaced, and are written to directly. A write that fails throws an
 * {@link UncheckedIOException} with one line that names the file and the cause.
 */
public final class WholeFiles {
    /** Linux follows no more. */
    private static final int MAX_LINKS = 40;

    /** What goes into a file. */
    public interface Content {
        /** Writes it all, flushes any writer that it puts around the stream, and leaves the stream open. */
        void writeTo(OutputStream out) throws IOException;
    }

    private WholeFiles() {}

    /** Refuses a path that could not be written, before any work is spent on its content. It changes nothing. */
    public static void requireWritable(String flag, Path file) {
        try {
            Path target = target(file);
            if (Files.isDirectory(target)) {
                throw new IOException("it is a folder");
            } else if (!exists(target)) {
                Files.delete(Files.createFile(target));
            } else if (!Files.isWritable(target)) {
                throw new AccessDeniedException(file.toString());
            }
        } catch (IOException e) {
            throw new UsageException("cannot write " + flag + " " + file + ": " + TextFiles.reason(e), e);
        }
    }

    /** Whether a second write would follow the first, as in a pipe, rather than replace it. */
    public static boolean isStream(Path file) {
        try {
            Path target = target(file);
            return isStream(target, exists(target));
        } catch (IOException e) {
            return false; // Writing it will fail, and say why.
        }
    }

    private static boolean isStream(Path target, boolean exists) throws IOException {
        return isDescriptor(target) || (exists && !Files.isRegularFile(target));
    }

    /** Creates or replaces a file. */
    public static void write(Path file, Content content) {
        write(file, content, false);
    }

    /** Creates a file that only its owner can read, or replaces one. */
    public static void writeSecret(Path file, Content content) {
        write(file, content, true);
    }

    /** Creates a file that only its owner can read, unless there is one already. */
    public static void createSecret(Path file, Content content) {
        try {
            create(file, content, true);
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    /** What to create a file with so that only its owner can read it. It is nothing where files have no such modes. */
    public static FileAttribute<?>[] ownerOnly(Path file) {
        return isPosix(file)
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                }
                : new FileAttribute<?>[0];
    }

    private static UncheckedIOException cannotWrite(Path file, IOException cause) {
        return new UncheckedIOException("cannot write " + file + ": " + TextFiles.reason(cause), cause);
    }

    private static void write(Path file, Content content, boolean secret) {
        try {
            Path target = target(file);
            boolean existed = exists(target);
            if (isStream(target, existed)) {
                writeInPlace(target, content, WRITE, APPEND);
            } else if (existed && !Files.isWritable(target.resolveSibling("."))) {
                writeInPlace(target, content); // Its folder allows no draft.
            } else {
                Path draft = target.resolveSibling(".backblast-" + UUID.randomUUID());
                create(draft, content, secret || existed);
                takePlace(draft, target, existed);
            }
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    private static void takePlace(Path draft, Path target, boolean existed) throws IOException {
        try {
            if (existed && isPosix(target)) {
                PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
                PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
                view.setGroup(old.group());
                view.setPermissions(old.permissions());
                view.setOwner(old.owner());
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException e) {
            if (!existed) {
                throw e;
            }
            // It is another user's, or is mounted into a container. The draft has shown that the content fits.
            byte[] bytes = Files.readAllBytes(draft);
            Files.delete(draft);
            writeInPlace(target, out -> out.write(bytes));
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void writeInPlace(Path target, Content content, StandardOpenOption... options) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(target, options))) {
            content.writeTo(out);
        }
    }

    private static void create(Path file, Content content, boolean secret) throws IOException {
        FileAttribute<?>[] permissions = secret ? ownerOnly(file) : new FileAttribute<?>[0];
        FileChannel channel = FileChannel.open(file, Set.of(WRITE, CREATE_NEW), permissions);
        try (channel) {
            OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel));
            content.writeTo(out);
            out.flush();
            channel.force(true); // Some file systems tell of a full disk only now.
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(file);
            throw e;
        }
    }

    /** Where symbolic links lead, even to a file that is not there yet. */
    private static Path target(Path file) throws IOException {
        Path path = file.toAbsolutePath();
        for (int links = 0; links < MAX_LINKS && Files.isSymbolicLink(path) && !isDescriptor(path); links++) {
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        return path;
    }

    /** {@code /dev/stdout} leads to one of these. Whoever opened the file behind it would not see a replacement. */
    private static boolean isDescriptor(Path path) throws IOException {
        return path.resolveSibling(".").toRealPath().toString().matches("/dev/fd|/proc/.*/fd");
    }

    /** Unlike {@link Files#exists}, this tells of a name that is too long, or of links that form a loop. */
    private static boolean exists(Path path) throws IOException {
        try {
            Files.readAttributes(path, BasicFileAttributes.class);
            return true;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}

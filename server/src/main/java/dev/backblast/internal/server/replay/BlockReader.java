package dev.backblast.internal.server.replay;

import dev.backblast.internal.server.record.Block;
import dev.backblast.internal.text.UsageException;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/** Reads a recording's blocks by their places in its file, and tells a file that was cut short from a damaged one. */
final class BlockReader implements Closeable {
    static final int FIRST_OFFSET = Block.signature().length + Short.BYTES;

    private final Path path;
    private final FileChannel channel;

    /** As the file was opened, since a server may still be adding to it. */
    private final long size;

    /** How much of the file's start makes a recording by itself, once that is known. */
    private long shortestRecording = Long.MAX_VALUE;

    /** A block, and where its header starts. */
    record Placed(Block block, long offset) {
        long endOffset() {
            return offset + Block.HEADER_BYTES + block.length();
        }
    }

    BlockReader(Path path) throws IOException {
        this.path = path;
        if (!Files.readAttributes(path, BasicFileAttributes.class).isRegularFile()) {
            throw new IOException(Files.isDirectory(path) ? "it is a folder" : "it is not a regular file");
        }
        channel = FileChannel.open(path);
        size = channel.size();
    }

    /** Throws unless the file starts as a recording that this release can read. */
    void checkSignature() throws IOException {
        byte[] start = read(0, (int) Math.min(size, FIRST_OFFSET));
        int compared = Math.min(start.length, Block.signature().length);
        if (size == 0) {
            throw new UsageException(path + " is empty");
        } else if (!Arrays.equals(start, 0, compared, Block.signature(), 0, compared)) {
            throw new UsageException(path + " is not a recording; --record writes those");
        } else if (start.length < FIRST_OFFSET) {
            throw cutTooShort();
        }
        int version = Short.toUnsignedInt(ByteBuffer.wrap(start).getShort(compared));
        if (version > Block.VERSION) {
            throw new UsageException(path + " has format version " + version + ", and this release reads version "
                    + Block.VERSION + "; open it with a newer Backblast");
        } else if (version == 0) {
            throw damaged(compared);
        }
    }

    /** The block at an offset, unless the file ends before it does. */
    Optional<Placed> blockAt(long offset) throws IOException {
        if (offset + Block.HEADER_BYTES > size) {
            return Optional.empty();
        }
        Optional<Block> block = Block.parse(read(offset, Block.HEADER_BYTES));
        if (block.isEmpty() && !isBlankFrom(offset + Block.HEADER_BYTES - 1)) {
            throw damaged(offset);
        }
        return block.map(header -> new Placed(header, offset)).filter(placed -> placed.endOffset() <= size);
    }

    /** Whether a block's payload is all there. Throws if it is damaged. */
    boolean isWhole(Placed placed) throws IOException {
        boolean whole = placed.block.matches(payload(placed));
        if (!whole && !isBlankFrom(placed.endOffset() - 1)) {
            throw damaged(placed.offset);
        }
        return whole;
    }

    /** A block's payload, which is unpacked only as far as it is read. */
    InputStream unpacking(Placed placed) throws IOException {
        return new InflaterInputStream(new ByteArrayInputStream(payload(placed)));
    }

    byte[] unpack(Placed placed) throws IOException {
        try (InputStream in = unpacking(placed)) {
            byte[] plain = in.readNBytes(Block.MAX_PAYLOAD_BYTES);
            if (in.read() >= 0) {
                throw damaged(placed.offset);
            }
            return plain;
        } catch (ZipException | EOFException e) {
            throw damaged(placed.offset);
        }
    }

    /** A block as it is stored, with its header. */
    byte[] bytes(Placed placed) throws IOException {
        return read(placed.offset, Block.HEADER_BYTES + placed.block.length());
    }

    void foundFramesBefore(long offset) {
        shortestRecording = Math.min(shortestRecording, offset);
    }

    UsageException damaged(long offset) {
        return new UsageException(path + " is damaged at byte " + offset + " of " + size
                + (offset >= shortestRecording
                        ? "; a copy of the bytes before that opens as a shorter recording"
                        : ""));
    }

    UsageException cutTooShort() {
        return new UsageException(path + " was cut short before its first frame");
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private byte[] payload(Placed placed) throws IOException {
        return read(placed.offset + Block.HEADER_BYTES, placed.block.length());
    }

    /** After a power cut, a file may have its length, and zeros in place of what was written last. */
    private boolean isBlankFrom(long offset) throws IOException {
        byte[] zeros = new byte[1 << 16];
        for (long at = offset; at < size; at += zeros.length) {
            int length = (int) Math.min(zeros.length, size - at);
            if (!Arrays.equals(read(at, length), 0, length, zeros, 0, length)) {
                return false;
            }
        }
        return true;
    }

    private byte[] read(long offset, int length) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(length);
        while (buffer.hasRemaining()) {
            if (channel.read(buffer, offset + buffer.position()) < 0) {
                throw new IOException("it has become shorter since it was opened");
            }
        }
        return buffer.array();
    }
}

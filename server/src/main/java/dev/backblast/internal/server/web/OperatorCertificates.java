package dev.backblast.internal.server.web;

import dev.backblast.internal.text.UsageException;
import java.time.Instant;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows the operator's files. A renewal writes them one after the other, so a pair that is not whole changes nothing. */
final class OperatorCertificates implements Certificates {
    private static final Logger LOG = LoggerFactory.getLogger(OperatorCertificates.class);

    private final PemFiles files;
    private Identity current;
    private String lastProblem = "";

    OperatorCertificates(PemFiles files, Instant now) {
        this.files = files;
        current = files.read(now);
    }

    @Override
    public Identity current(Instant now) {
        try {
            Identity read = files.read(now);
            current = read.chain().equals(current.chain()) ? current : read;
            lastProblem = "";
        } catch (UsageException e) {
            if (!lastProblem.equals(e.getMessage())) {
                lastProblem = String.valueOf(e.getMessage());
                LOG.warn("Keeping the current certificate: {}", lastProblem);
            }
        }
        return current;
    }

    @Override
    public List<String> hashes() {
        return List.of();
    }
}

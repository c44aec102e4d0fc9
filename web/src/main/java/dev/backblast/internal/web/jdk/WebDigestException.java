package dev.backblast.internal.web.jdk;

/** Stands in for {@link java.security.DigestException}. */
@SuppressWarnings("serial")
public final class WebDigestException extends Exception {
    public WebDigestException(String message) {
        super(message);
    }
}

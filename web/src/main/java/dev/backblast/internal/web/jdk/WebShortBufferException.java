package dev.backblast.internal.web.jdk;

/** Stands in for {@link javax.crypto.ShortBufferException}. */
@SuppressWarnings("serial")
public final class WebShortBufferException extends Exception {
    public WebShortBufferException() {}
}

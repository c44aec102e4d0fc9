package dev.backblast.internal.web.jdk;

/** Stands in for {@link javax.crypto.BadPaddingException}. */
@SuppressWarnings("serial")
public final class WebBadPaddingException extends Exception {
    public WebBadPaddingException() {}
}

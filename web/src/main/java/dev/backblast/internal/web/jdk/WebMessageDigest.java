package dev.backblast.internal.web.jdk;

import com.southernstorm.noise.crypto.SHA256MessageDigest;

/** Stands in for {@link java.security.MessageDigest}, with the one algorithm that the client asks for. */
public abstract class WebMessageDigest {
    protected WebMessageDigest(String algorithm) {}

    /** In a browser, that class extends this one. */
    public static WebMessageDigest getInstance(String algorithm) {
        Object sha256 = new SHA256MessageDigest();
        return (WebMessageDigest) sha256;
    }

    public byte[] digest(byte[] input) {
        engineUpdate(input, 0, input.length);
        return engineDigest();
    }

    protected abstract void engineUpdate(byte[] input, int offset, int length);

    protected abstract byte[] engineDigest();
}

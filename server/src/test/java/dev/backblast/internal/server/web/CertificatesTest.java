package dev.backblast.internal.server.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPublicKey;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CertificatesTest {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private final Identity first = OwnCertificates.make(START);

    @TempDir
    Path folder;

    @Test
    void forAYearEachOwnCertificateIsOneThatABrowserTakesAndWasPublishedDaysAhead() {
        OwnCertificates own = new OwnCertificates(START);
        Deque<List<String>> published = new ArrayDeque<>();
        Set<String> used = new HashSet<>();
        for (int hour = 0; hour < 365 * 24; hour++) {
            Instant now = START.plus(Duration.ofHours(hour));
            Identity current = own.current(now);
            assertTakenAt(now, current);
            used.add(current.hash());
            published.add(own.hashes());
            assertThat(own.hashes().get(0)).isEqualTo(current.hash());
            assertThat(published.size() > 5 * 24 ? published.remove() : published.element())
                    .contains(current.hash());
        }
        assertThat(used).hasSize(73);
    }

    @ParameterizedTest
    @ValueSource(ints = {-4000, -2, 6, 7, 11, 13, 4000})
    void afterASleepOrAStepOfTheClockTheCertificateLastsItsTurn(int days) {
        OwnCertificates own = new OwnCertificates(START);
        for (int hour = 0; hour < 12 * 24; hour++) {
            Instant now = START.plus(Duration.ofDays(days).plusHours(hour));
            assertTakenAt(now, own.current(now));
        }
    }

    @Test
    void aKeyIsReadWithOrWithoutItsWrapperAndFromOneFileAsWindowsSavesIt() throws Exception {
        byte[] bare = PrivateKeyInfo.getInstance(first.key().getEncoded())
                .parsePrivateKey()
                .toASN1Primitive()
                .getEncoded();
        String both = "\uFEFFa comment\n" + certificate(first) + "\n" + pem("EC PARAMETERS", new byte[3])
                + pem("EC PRIVATE KEY", bare);

        assertThat(files(certificate(first), key(first)).read(START).key().getEncoded())
                .isEqualTo(first.key().getEncoded());
        assertThat(files(both.replace("\n", "\r\n"), both).read(START).hash()).isEqualTo(first.hash());
    }

    @Test
    void aBadFileIsNamedWithItsCause() throws Exception {
        assertRefused(files(key(first), key(first)), "cert.pem has no line '-----BEGIN CERTIFICATE-----'");
        assertRefused(files(certificate(first), ""), "key.pem has no line '-----BEGIN PRIVATE KEY-----'");
        assertRefused(files(certificate(first).substring(0, 200), key(first)), "cert.pem is damaged or cut short");
        assertRefused(files(pem("CERTIFICATE", new byte[9]), key(first)), "cert.pem is damaged");
        assertRefused(files(certificate(first), pem("ENCRYPTED PRIVATE KEY", new byte[9])), "key.pem has a password");
        assertRefused(files(certificate(first), key(OwnCertificates.make(START))), "key.pem is not the key of");
        Identity old = OwnCertificates.make(START.minus(Duration.ofDays(13)));
        assertRefused(files(certificate(old), key(old)), "cert.pem expired at 2029-12-31T00:00:00Z");
    }

    @Test
    void aChainMayRepeatItselfButNotBeOutOfOrder() throws Exception {
        assertThat(files(certificate(first) + certificate(first), key(first))
                        .read(START)
                        .chain())
                .hasSize(1);

        TrustManagerFactory store = TrustManagerFactory.getInstance("PKIX");
        store.init((KeyStore) null);
        X509Certificate unrelated = ((X509TrustManager) store.getTrustManagers()[0]).getAcceptedIssuers()[0];
        assertRefused(
                files(certificate(first) + pem("CERTIFICATE", unrelated.getEncoded()), key(first)),
                "cert.pem is out of order");
    }

    @Test
    void aRenewalIsTakenOnlyOnceBothFilesAreWritten() throws Exception {
        OperatorCertificates followed = new OperatorCertificates(files(certificate(first), key(first)), START);
        Identity before = followed.current(START);
        Identity renewed = OwnCertificates.make(START);

        files(certificate(renewed), key(first));
        assertThat(followed.current(START)).isSameAs(before);
        files(certificate(renewed), key(renewed));
        assertThat(followed.current(START).hash()).isEqualTo(renewed.hash());
        assertThat(followed.hashes()).isEmpty();
    }

    /** With half a day to spare each way, for a player's wrong clock. */
    private static void assertTakenAt(Instant now, Identity identity) {
        X509Certificate certificate = identity.chain().get(0);
        Instant from = certificate.getNotBefore().toInstant();
        assertThat(now)
                .isBetween(from.plus(Duration.ofHours(12)), identity.expiry().minus(Duration.ofHours(12)));
        assertThat(Duration.between(from, identity.expiry())).isLessThan(Duration.ofDays(14));
        assertThat(((ECPublicKey) certificate.getPublicKey())
                        .getParams()
                        .getOrder()
                        .bitLength())
                .isEqualTo(256);
    }

    private static void assertRefused(PemFiles files, String words) {
        assertThatThrownBy(() -> files.read(START))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(words);
    }

    private PemFiles files(String certificate, String key) throws IOException {
        return new PemFiles(
                Files.writeString(folder.resolve("cert.pem"), certificate),
                Files.writeString(folder.resolve("key.pem"), key));
    }

    private static String certificate(Identity identity) throws GeneralSecurityException {
        return pem("CERTIFICATE", identity.chain().get(0).getEncoded());
    }

    private static String key(Identity identity) {
        return pem("PRIVATE KEY", identity.key().getEncoded());
    }

    private static String pem(String type, byte[] content) {
        String lines = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
        return "-----BEGIN " + type + "-----\n" + lines + "\n-----END " + type + "-----\n";
    }
}

package dev.backblast.internal.server.web;

import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.TextFiles;
import dev.backblast.internal.server.launch.WebOptions;
import dev.backblast.internal.text.UsageException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/** The operator's certificate and key. Every message names its file, and none shows what is in it. */
public record PemFiles(Path certificate, Path key) {
    private static final int MAX_BYTES = 64 << 10;

    public static PemFiles of(Configuration settings) {
        return new PemFiles(settings.get(WebOptions.CERT), settings.get(WebOptions.KEY));
    }

    /** Throws {@link UsageException} unless the two belong together, and have not expired. */
    public Identity read(Instant now) {
        List<X509Certificate> chain = readChain();
        Identity identity = new Identity(readKeyOf(chain.get(0).getPublicKey()), chain);
        if (identity.expiry().isBefore(now)) {
            throw new UsageException("certificate " + certificate + " expired at " + identity.expiry());
        }
        return identity;
    }

    private List<X509Certificate> readChain() {
        List<X509Certificate> chain = new ArrayList<>();
        try {
            for (PemObject block : blocks(certificate, "certificate", "CERTIFICATE")) {
                chain.add((X509Certificate) CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(block.getContent())));
            }
        } catch (CertificateException e) {
            throw new UsageException("certificate " + certificate + " is damaged", e);
        }
        List<X509Certificate> distinct = chain.stream().distinct().toList();
        for (int i = 1; i < distinct.size(); i++) {
            if (!distinct.get(i)
                    .getSubjectX500Principal()
                    .equals(distinct.get(i - 1).getIssuerX500Principal())) {
                throw new UsageException(
                        "certificate " + certificate
                                + " is out of order: the server's own must come first, and each must be followed by its issuer's");
            }
        }
        return distinct;
    }

    private PrivateKey readKeyOf(PublicKey certified) {
        PemObject block = blocks(key, "certificate key", "PRIVATE KEY").get(0);
        if (block.getType().startsWith("ENCRYPTED") || !block.getHeaders().isEmpty()) {
            throw new UsageException("certificate key " + key + " has a password; 'openssl pkey' writes it without");
        } else if (!List.of("EC", "RSA").contains(certified.getAlgorithm())) {
            throw new UsageException("certificate " + certificate + " is not for an EC or RSA key, as browsers need");
        }
        try {
            // "RSA PRIVATE KEY" and "EC PRIVATE KEY" lack the wrapper that names the algorithm.
            byte[] wrapped = block.getType().equals("PRIVATE KEY")
                    ? block.getContent()
                    : new PrivateKeyInfo(
                                    SubjectPublicKeyInfo.getInstance(certified.getEncoded())
                                            .getAlgorithm(),
                                    ASN1Primitive.fromByteArray(block.getContent()))
                            .getEncoded();
            PrivateKey read =
                    KeyFactory.getInstance(certified.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(wrapped));
            requirePair(read, certified);
            return read;
        } catch (GeneralSecurityException | IOException | RuntimeException e) {
            throw new UsageException(
                    "certificate key " + key + " is not the key of the first certificate in " + certificate, e);
        }
    }

    private static void requirePair(PrivateKey secret, PublicKey certified) throws GeneralSecurityException {
        Signature proof =
                Signature.getInstance(certified.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
        proof.initSign(secret);
        byte[] signed = proof.sign();
        proof.initVerify(certified);
        if (!proof.verify(signed)) {
            throw new GeneralSecurityException("the keys are no pair");
        }
    }

    /** The blocks whose type ends so, of which there is at least one. One file may hold both kinds. */
    private static List<PemObject> blocks(Path file, String what, String type) {
        List<PemObject> blocks = new ArrayList<>();
        String text = TextFiles.read(file, what, MAX_BYTES);
        try (PemReader reader = new PemReader(new StringReader(text))) {
            for (PemObject block = reader.readPemObject(); block != null; block = reader.readPemObject()) {
                blocks.add(block);
            }
        } catch (IOException | IllegalStateException e) {
            throw new UsageException(what + " " + file + " is damaged or cut short", e);
        }
        blocks.removeIf(block -> !block.getType().endsWith(type));
        if (blocks.isEmpty()) {
            throw new UsageException(what + " " + file + " has no line '-----BEGIN " + type + "-----'; it must be PEM");
        }
        return blocks;
    }
}

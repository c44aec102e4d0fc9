package dev.backblast.internal.server.web;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.TBSCertificate;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.asn1.x509.V3TBSCertificateGenerator;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;

/**
 * Certificates that a browser trusts by their hashes, which it does only for P-256 and a life under two weeks. Each is
 * published for one turn and then used for one, so hashes that were read less than a turn ago still work.
 *
 * <pre>
 * day  -1     0          5          10     12
 *       |-----| published |  in use  |------|     valid throughout, with room for a player's wrong clock
 * </pre>
 */
final class OwnCertificates implements Certificates {
    static final Duration TURN = Duration.ofDays(5);

    private static final Duration VALID_BEFORE = Duration.ofDays(1);
    private static final Duration VALID_AFTER = Duration.ofDays(12);

    /** The latest that a turn may start, and still end a day before its certificate does. */
    private static final Duration LATEST_TURN = VALID_AFTER.minus(TURN).minusDays(1);

    private Identity current;
    private Identity next;
    private Instant turnStart;

    OwnCertificates(Instant now) {
        current = make(now);
        next = make(now);
        turnStart = now;
    }

    /** After a long sleep or a step of the clock, the next one is of no more use than the current one. */
    @Override
    public Identity current(Instant now) {
        boolean lostTrack = now.isAfter(turnStart.plus(LATEST_TURN)) || now.isBefore(turnStart.minus(VALID_BEFORE));
        if (lostTrack || !now.isBefore(turnStart.plus(TURN))) {
            current = lostTrack ? make(now) : next;
            next = make(now);
            turnStart = now;
        }
        return current;
    }

    @Override
    public List<String> hashes() {
        return List.of(current.hash(), next.hash());
    }

    static Identity make(Instant now) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair keys = generator.generateKeyPair();
            TBSCertificate body = describe(keys, now);
            Signature signer = Signature.getInstance("SHA256withECDSA");
            signer.initSign(keys.getPrivate());
            signer.update(body.getEncoded());
            ASN1Encodable[] parts = {body, body.getSignature(), new DERBitString(signer.sign())};
            X509Certificate signed = (X509Certificate) CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(new DERSequence(parts).getEncoded()));
            return new Identity(keys.getPrivate(), List.of(signed));
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("cannot make a certificate; the Java runtime needs jdk.crypto.ec", e);
        }
    }

    private static TBSCertificate describe(KeyPair keys, Instant now) throws IOException {
        X500Name name = new X500Name("CN=Backblast");
        V3TBSCertificateGenerator body = new V3TBSCertificateGenerator();
        body.setSerialNumber(new ASN1Integer(new BigInteger(64, new SecureRandom()).add(BigInteger.ONE)));
        body.setSignature(new AlgorithmIdentifier(X9ObjectIdentifiers.ecdsa_with_SHA256));
        body.setIssuer(name);
        body.setSubject(name);
        body.setStartDate(new Time(Date.from(now.minus(VALID_BEFORE))));
        body.setEndDate(new Time(Date.from(now.plus(VALID_AFTER))));
        body.setSubjectPublicKeyInfo(
                SubjectPublicKeyInfo.getInstance(keys.getPublic().getEncoded()));
        // Chromium cannot read a certificate that has no extension.
        body.setExtensions(
                new Extensions(Extension.create(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))));
        return body.generateTBSCertificate();
    }
}

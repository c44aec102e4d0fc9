package dev.backblast.internal.web.compiler;

import dev.backblast.internal.web.jdk.LibraryMends;
import java.security.DigestException;
import java.security.MessageDigest;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import javax.crypto.BadPaddingException;
import javax.crypto.ShortBufferException;
import org.teavm.extension.spi.substitution.SimpleSubstitutionPolicy;
import org.teavm.extension.spi.substitution.SubstitutionSink;

/** Gives TeaVM the few classes that the client needs and it lacks. TeaVM finds this as a service. */
public final class StandIns extends SimpleSubstitutionPolicy {
    public StandIns() {}

    @Override
    public void contribute(SubstitutionSink sink) {
        for (Class<?> missing : List.of(
                AtomicLongArray.class,
                BadPaddingException.class,
                ShortBufferException.class,
                MessageDigest.class,
                DigestException.class)) {
            sink.selectClasses(named(missing.getName()))
                    .replacePackage(missing.getPackageName(), LibraryMends.class.getPackageName())
                    .simpleNamePrefix("Web");
        }
    }
}

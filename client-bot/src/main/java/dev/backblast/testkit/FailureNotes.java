package dev.backblast.testkit;

import java.lang.reflect.Modifier;
import java.util.Optional;
import java.util.stream.Stream;
import org.opentest4j.AssertionFailedError;

/**
 * Adds a note to a test's failure, and keeps its type, so that an IDE can still show what was expected. A message cannot
 * be changed, so the failure is made anew where that loses nothing. Any other gets the note as a suppressed exception.
 */
final class FailureNotes {
    private FailureNotes() {}

    private static final class Note extends Exception {
        private static final long serialVersionUID = 1;

        Note(String text) {
            super(text, null, false, false);
        }
    }

    static Throwable withNote(Throwable failure, String note) {
        String message = failure.getMessage() == null ? note : failure.getMessage() + "\n" + note;
        Throwable copy = copy(failure, message).orElse(null);
        if (copy == null) {
            attach(failure, note);
            return failure;
        }
        copy.setStackTrace(failure.getStackTrace());
        Stream.of(failure.getSuppressed()).forEach(copy::addSuppressed);
        return copy;
    }

    /** For a failure that can no longer be replaced. */
    static void attach(Throwable failure, String note) {
        failure.addSuppressed(new Note(note));
    }

    private static Optional<Throwable> copy(Throwable failure, String message) {
        Throwable cause = failure.getCause();
        if (failure.getClass() == AssertionError.class) {
            return Optional.of(new AssertionError(message, cause));
        } else if (failure.getClass() == AssertionFailedError.class) {
            AssertionFailedError compared = (AssertionFailedError) failure;
            return Optional.of(
                    compared.isExpectedDefined()
                            ? new AssertionFailedError(message, compared.getExpected(), compared.getActual(), cause)
                            : new AssertionFailedError(message, cause));
        } else if (hasFieldsOfItsOwn(failure.getClass())) {
            return Optional.empty();
        }
        try {
            Throwable copy = failure.getClass().getConstructor(String.class).newInstance(message);
            return Optional.of(cause == null ? copy : copy.initCause(cause))
                    .filter(made -> message.equals(made.getMessage()));
        } catch (ReflectiveOperationException | IllegalStateException notMadeFromAMessage) {
            return Optional.empty();
        }
    }

    private static boolean hasFieldsOfItsOwn(Class<?> type) {
        return Stream.<Class<?>>iterate(type, each -> each != Throwable.class, Class::getSuperclass)
                .flatMap(each -> Stream.of(each.getDeclaredFields()))
                .anyMatch(field -> !Modifier.isStatic(field.getModifiers()));
    }
}

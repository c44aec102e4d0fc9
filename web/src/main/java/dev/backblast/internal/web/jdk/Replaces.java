package dev.backblast.internal.web.jdk;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method that takes the place of some classes' method of the same name, or gives them one that they lack. For
 * an instance method, its first parameter is the instance.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Replaces {
    Class<?>[] value();
}

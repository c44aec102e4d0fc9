/** The admin port: probes, Prometheus metrics and the live view. */
@NullMarked
package dev.backblast.internal.server.admin;

import org.jspecify.annotations.NullMarked;

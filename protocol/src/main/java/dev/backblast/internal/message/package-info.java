/** The game's messages: Kryo serializers around bit-packed input rings, entity deltas and events. */
@NullMarked
package dev.backblast.internal.message;

import org.jspecify.annotations.NullMarked;

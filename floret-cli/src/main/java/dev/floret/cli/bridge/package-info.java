/**
 * Runs the verbs for the packages of R and Python, in a process of its own. It keeps no state that matters: a model
 * travels as the bytes of its file, so the caller can save it as any other value, and ends a run by ending the process.
 */
@NullMarked
package dev.floret.cli.bridge;

import org.jspecify.annotations.NullMarked;

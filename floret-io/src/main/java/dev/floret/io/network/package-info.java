/** Reads and writes Bayesian networks with their probabilities, as BIF and XMLBIF. */
@NullMarked
package dev.floret.io.network;

import org.jspecify.annotations.NullMarked;

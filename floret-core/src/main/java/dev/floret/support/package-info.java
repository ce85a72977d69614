/**
 * Small tools that know nothing of data or models. They are public for Floret's other packages, and are no part of
 * its API.
 */
@NullMarked
package dev.floret.support;

import org.jspecify.annotations.NullMarked;

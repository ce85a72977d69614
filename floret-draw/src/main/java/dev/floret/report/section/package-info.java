/** The sections of a report, each a small record that a template lays out. */
@NullMarked
package dev.floret.report.section;

import org.jspecify.annotations.NullMarked;

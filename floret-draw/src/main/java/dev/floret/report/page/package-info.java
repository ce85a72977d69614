/** The document around a report's sections: its templates, styles and scripts, and how it puts numbers. */
@NullMarked
package dev.floret.report.page;

import org.jspecify.annotations.NullMarked;

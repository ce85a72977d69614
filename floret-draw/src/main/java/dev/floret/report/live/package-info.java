/** What turns a report into a live page: its controls, its history of edits, and the work that it waits for. */
@NullMarked
package dev.floret.report.live;

import org.jspecify.annotations.NullMarked;

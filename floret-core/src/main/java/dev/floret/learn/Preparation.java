package dev.floret.learn;

import dev.floret.data.Dataset;
import dev.floret.gaps.Gaps;
import dev.floret.shape.Skips;
import java.util.List;

/**
 * What a learner makes of a table's gaps, before any search.
 *
 * @param marked the columns that are used, with the blanks that stand for skips turned into skips
 * @param skips where variables are skipped, or nearly so; empty if the starting model has a shape of its own
 * @param gaps what became of the other blanks
 * @param data what is left to learn from. Preparing it again changes nothing, so its folds share its skips.
 */
public record Preparation(Dataset marked, List<Skips.Found> skips, Gaps gaps, Dataset data) {}

package dev.floret.resample;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Average-linkage clustering (UPGMA) by similarity, in at most cubic time. Ties go to the earliest pair. */
final class AverageLinkage {
    private static final int NONE = -1;

    /** How alike two items are; NaN counts as 0. */
    interface Similarity {
        double of(int first, int second);
    }

    private AverageLinkage() {}

    /** Each item's group, named by its first member, once no two groups have a mean similarity above the threshold. */
    static int[] groups(int items, Similarity similarity, double threshold) {
        double[][] means = new double[items][items];
        for (int a = 0; a < items; a++) {
            for (int b = 0; b < a; b++) {
                double value = similarity.of(a, b);
                means[a][b] = Double.isNaN(value) ? 0 : value;
                means[b][a] = means[a][b];
            }
        }
        int[] groups = IntStream.range(0, items).toArray();
        int[] sizes = new int[items];
        Arrays.fill(sizes, 1);
        // Each group's most similar later one. A mean is never above both of its parts, so few of these change.
        int[] partner = new int[items];
        Arrays.setAll(partner, group -> partner(group, means, sizes));
        for (int kept = best(means, partner, threshold); kept != NONE; kept = best(means, partner, threshold)) {
            int gone = partner[kept];
            for (int other = 0; other < items; other++) {
                means[kept][other] = (sizes[kept] * means[kept][other] + sizes[gone] * means[gone][other])
                        / (sizes[kept] + sizes[gone]);
                means[other][kept] = means[kept][other];
                groups[other] = groups[other] == gone ? kept : groups[other];
            }
            sizes[kept] += sizes[gone];
            sizes[gone] = 0;
            for (int group = 0; group < items; group++) {
                boolean stale = group == gone || partner[group] == kept || partner[group] == gone;
                partner[group] = stale ? partner(group, means, sizes) : partner[group];
            }
        }
        return groups;
    }

    private static int partner(int group, double[][] means, int[] sizes) {
        int best = NONE;
        for (int later = group + 1; later < sizes.length && sizes[group] > 0; later++) {
            best = sizes[later] > 0 && (best == NONE || means[group][later] > means[group][best]) ? later : best;
        }
        return best;
    }

    /** The first of the groups that are most like their partners. */
    private static int best(double[][] means, int[] partner, double threshold) {
        int best = NONE;
        double highest = threshold;
        for (int group = 0; group < partner.length; group++) {
            if (partner[group] != NONE && means[group][partner[group]] > highest) {
                highest = means[group][partner[group]];
                best = group;
            }
        }
        return best;
    }
}

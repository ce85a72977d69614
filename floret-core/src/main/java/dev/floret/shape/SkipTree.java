package dev.floret.shape;

import com.carrotsearch.hppc.IntArrayList;
import dev.floret.data.Dataset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A decision tree for who passes a variable by, pruned by minimum description length (Quinlan and Rivest 1989), so
 * that chance divides no group. Rows in which a gate is not recorded have no say below it.
 */
final class SkipTree {
    // A question that gains nothing alone may pay with the next, and that is tried while it is cheap.
    private static final int MOST_IDLE_QUESTIONS = 2;
    private static final long CHEAP = 50_000;
    private static final int MOST_QUESTIONS = 50;
    private static final double MARGIN = 4;
    // A scale with more levels, such as age in years, may also be cut in two or three.
    private static final int FEW_LEVELS = 10;

    private final Columns columns;
    private final int[] gates;
    private final IntPredicate passesBy;
    private final Node root;

    /** A group of people, and whether they passed by the gate that sets them apart. */
    record Leaf(SkipCounts counts, boolean passedGate) {}

    /** A question with its branches, or a leaf, and the nats that it saves. */
    private record Node(Leaf leaf, @Nullable Question question, List<Node> branches, double saving) {}

    /** Sends each outcome of a gate to a branch, and saves some nats net of the cost of saying so. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Question(int gate, int[] branchOfOutcome, double saving) {}

    /** The place on a scale at which its upper part begins, and the log-likelihood that parting it there gains. */
    private record Cut(int place, double gain) {}

    SkipTree(Columns columns, int[] gates, int[] rows, IntPredicate passesBy) {
        this.columns = columns;
        this.gates = gates;
        this.passesBy = passesBy;
        this.root = grow(rows, false, 0, 0);
    }

    /** How much shorter the tree makes the description of who passed by, in nats. */
    double saving() {
        return root.saving;
    }

    List<Leaf> leaves() {
        return leaves(root).toList();
    }

    FloretRule rule(Function<Leaf, FloretRule> ofLeaf) {
        return rule(root, ofLeaf);
    }

    private static Stream<Leaf> leaves(Node node) {
        return node.question == null
                ? Stream.of(node.leaf)
                : node.branches.stream().flatMap(SkipTree::leaves);
    }

    private static FloretRule rule(Node node, Function<Leaf, FloretRule> ofLeaf) {
        Question question = node.question;
        if (question == null) {
            return ofLeaf.apply(node.leaf);
        }
        List<FloretRule> branches =
                node.branches.stream().map(branch -> rule(branch, ofLeaf)).toList();
        return FloretRule.ask(
                question.gate,
                IntStream.range(0, question.branchOfOutcome.length)
                        .mapToObj(x -> branches.get(question.branchOfOutcome[x]).given(question.gate, x))
                        .toList());
    }

    private Node grow(int[] rows, boolean passedGate, int questions, int idle) {
        Leaf leaf = new Leaf(columns.count(rows, passesBy), passedGate);
        Node undivided = new Node(leaf, null, List.of(), 0);
        Question question = leaf.counts.isMixed() && questions < MOST_QUESTIONS ? best(rows) : null;
        if (question == null) {
            return undivided;
        }
        double saving = question.saving;
        if (saving < 0 && (idle == MOST_IDLE_QUESTIONS || (long) rows.length * gates.length > CHEAP)) {
            return undivided;
        }
        int nowIdle = saving < 0 ? idle + 1 : 0;
        List<Node> branches = new ArrayList<>();
        for (int[] part : divide(rows, question)) {
            boolean skips = part.length > 0
                    && columns.variables().get(question.gate).isSkip(columns.outcome(part[0], question.gate));
            Node branch = grow(part, skips, questions + 1, nowIdle);
            branches.add(branch);
            saving += branch.saving;
        }
        Node divided = new Node(leaf, question, branches, saving);
        return isWorthKeeping(divided, questions == 0) ? divided : undivided;
    }

    /** Strays are set apart only as a group that plainly was asked, and all but one exact question needs a margin. */
    private static boolean isWorthKeeping(Node node, boolean isRoot) {
        List<SkipCounts> parts = leaves(node).map(Leaf::counts).toList();
        if (node.leaf.counts.isNearlyAllPassed()
                && parts.stream().noneMatch(counts -> counts.answered() > counts.passed())) {
            return false;
        }
        return node.saving >= (isRoot && parts.stream().noneMatch(SkipCounts::isMixed) ? 0 : MARGIN);
    }

    /** The question that saves most, the earliest in a tie, or null if no gate varies among the rows. */
    private @Nullable Question best(int[] rows) {
        int[] passing = Arrays.stream(rows).filter(passesBy).toArray();
        // The whole table's totals are known, and most columns' blanks are few, and so quick to count.
        boolean whole = rows.length == columns.distinctRows();
        int[] answering =
                whole ? rows : Arrays.stream(rows).filter(passesBy.negate()).toArray();
        Question best = null;
        for (int gate : gates) {
            double[] passed = columns.totals(gate, passing);
            double[] others = whole ? columns.totals(gate) : columns.totals(gate, answering);
            SkipCounts[] counts = new SkipCounts[passed.length];
            Arrays.setAll(
                    counts, x -> new SkipCounts(passed[x], whole ? Math.max(0, others[x] - passed[x]) : others[x]));
            for (Question question : questions(gate, counts)) {
                best = best == null || question.saving > best.saving + 1e-6 ? question : best;
            }
        }
        return best;
    }

    private List<Question> questions(int gate, SkipCounts[] ofOutcome) {
        long occurring =
                Arrays.stream(ofOutcome).filter(counts -> counts.size() > 0).count();
        if (occurring < 2) {
            return List.of();
        }
        Question byLevel = question(gate, IntStream.range(0, ofOutcome.length).toArray(), ofOutcome, 0);
        int[] scale = occurring > FEW_LEVELS ? columns.scale(gate) : new int[0];
        if (scale.length == 0) {
            return List.of(byLevel);
        }
        Cut first = bestCut(scale, 0, scale.length, ofOutcome);
        Cut below = bestCut(scale, 0, first.place, ofOutcome);
        Cut above = bestCut(scale, first.place, scale.length, ofOutcome);
        Cut second = below.gain > above.gain ? below : above;
        double cost = Math.log(scale.length);
        return List.of(
                byLevel,
                question(gate, branches(scale, ofOutcome.length, first.place), ofOutcome, cost),
                question(gate, branches(scale, ofOutcome.length, first.place, second.place), ofOutcome, 2 * cost));
    }

    /** The best place to cut a stretch of a scale. One that is too short to cut gives its start. */
    private static Cut bestCut(int[] scale, int from, int to, SkipCounts[] ofOutcome) {
        SkipCounts all =
                Arrays.stream(scale, from, to).mapToObj(x -> ofOutcome[x]).reduce(SkipCounts.NONE, SkipCounts::plus);
        SkipCounts low = SkipCounts.NONE;
        Cut best = new Cut(from, Double.NEGATIVE_INFINITY);
        for (int i = from + 1; i < to; i++) {
            low = low.plus(ofOutcome[scale[i - 1]]);
            double gain = low.logLikelihood() + all.minus(low).logLikelihood() - all.logLikelihood();
            best = gain > best.gain ? new Cut(i, gain) : best;
        }
        return best;
    }

    /** One branch for each stretch of a scale between some cuts, and one for each outcome that is off it. */
    private static int[] branches(int[] scale, int outcomes, int... cuts) {
        int[] branchOfOutcome = IntStream.range(0, outcomes).toArray();
        Arrays.sort(cuts);
        for (int i = 1; i < scale.length; i++) {
            if (Arrays.binarySearch(cuts, i) < 0) {
                branchOfOutcome[scale[i]] = branchOfOutcome[scale[i - 1]];
            }
        }
        return branchOfOutcome;
    }

    private Question question(int gate, int[] branchOfOutcome, SkipCounts[] ofOutcome, double costOfCut) {
        SkipCounts[] ofBranch = new SkipCounts[ofOutcome.length];
        Arrays.fill(ofBranch, SkipCounts.NONE);
        for (int x = 0; x < ofOutcome.length; x++) {
            ofBranch[branchOfOutcome[x]] = ofBranch[branchOfOutcome[x]].plus(ofOutcome[x]);
        }
        SkipCounts all = SkipCounts.NONE;
        double cost = Math.log(gates.length) + costOfCut;
        for (SkipCounts counts : ofBranch) {
            all = all.plus(counts);
            cost += counts.size() > 0 ? Math.log(2) + length(counts) : 0;
        }
        return new Question(gate, branchOfOutcome, length(all) - cost + 1e-9);
    }

    /** The nats that it takes to say who passed by: a rate, as BIC prices it, and the people given that. */
    private static double length(SkipCounts counts) {
        return counts.isMixed() ? Math.log1p(counts.size()) / 2 - counts.logLikelihood() : 0;
    }

    private List<int[]> divide(int[] rows, Question question) {
        List<IntArrayList> parts = Stream.generate(IntArrayList::new)
                .limit(question.branchOfOutcome.length)
                .toList();
        for (int row : rows) {
            int outcome = columns.outcome(row, question.gate);
            if (outcome != Dataset.NOT_RECORDED) {
                parts.get(question.branchOfOutcome[outcome]).add(row);
            }
        }
        return parts.stream().map(IntArrayList::toArray).toList();
    }
}

package dev.floret.staging.optimise;

import dev.floret.staging.Partition;
import dev.floret.staging.StagingProblem;
import dev.floret.staging.bound.Candidates;
import dev.floret.staging.merge.MergedStages;
import dev.floret.staging.score.Objective;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Where {@link HillClimbing} stands after the moves that need no search. Under a plain likelihood, a lone cell that joins
 * one with the same proportions saves a stage's whole price, which no move can beat. So from separate cells, those of
 * equal proportions all gather first, in the stage of one <em>host</em>. Those whose proportions are within rounding of
 * others' are left to the search, since their moves tie.
 *
 * @param stageOfCell the stages, numbered as ties between them are broken
 * @param arrivals the cells in the order in which they came to their stages
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Opening(int[] stageOfCell, int[] arrivals, int moves) {
    static Opening of(StagingProblem problem, Partition start, int maxMoves) {
        int cells = problem.cells();
        Partition gathered = gathers(problem, start) ? gathered(problem, start) : start;
        int moves = start.stages() - gathered.stages();
        if (moves == 0 || moves > maxMoves) {
            return new Opening(start.toArray(), IntStream.range(0, cells).toArray(), 0);
        }
        int[] hosts = Arrays.stream(gathered.members())
                .mapToInt(members -> host(problem, members))
                .sorted()
                .toArray();
        int[] numbers = new int[hosts.length];
        int[] arrivals = Arrays.copyOf(hosts, cells);
        for (int number = 0; number < hosts.length; number++) {
            numbers[gathered.stageOf(hosts[number])] = number;
        }
        int[] stageOfCell = new int[cells];
        for (int cell = 0, next = hosts.length; cell < cells; cell++) {
            stageOfCell[cell] = numbers[gathered.stageOf(cell)];
            if (hosts[stageOfCell[cell]] != cell) {
                arrivals[next++] = cell;
            }
        }
        return new Opening(stageOfCell, arrivals, moves);
    }

    /** An empty cell joins any stage at no loss, so its move is left to the search. */
    private static boolean gathers(StagingProblem problem, Partition start) {
        return problem.objective().isPlainLikelihood()
                && start.stages() == start.cells()
                && price(problem) > problem.margin()
                && IntStream.range(0, start.cells()).allMatch(cell -> problem.total(problem.tally(cell)) > 0);
    }

    private static Partition gathered(StagingProblem problem, Partition start) {
        MergedStages merged = new MergedStages(problem, start);
        merged.joinLossless(Integer.MAX_VALUE);
        Partition equal = merged.partition();
        BitSet tied = nearlyEqual(problem, equal);
        return Partition.of(
                start.cells(), cell -> tied.get(equal.stageOf(cell)) ? equal.stages() + cell : equal.stageOf(cell));
    }

    /** The groups that can join another at no loss but rounding. A group's lightest cell loses least. */
    private static BitSet nearlyEqual(StagingProblem problem, Partition equal) {
        Objective objective = problem.objective();
        double bar = price(problem) - problem.margin();
        Candidates<double[], Candidates.Candidate<double[]>> groups = new Candidates<>(problem::ceilings);
        for (int[] members : equal.members()) {
            groups.add(new Candidates.Candidate<>(Arrays.stream(members)
                    .mapToObj(problem::tally)
                    .min(Comparator.comparingDouble(problem::total))
                    .orElseThrow()));
        }
        double[][] lightest = groups.all().stream().map(group -> group.summary).toArray(double[][]::new);
        BitSet tied = new BitSet();
        for (int later = 0; later < lightest.length; later++) {
            double[] own = lightest[later];
            double[] ceilings = groups.ceilings(own, later);
            for (int earlier = 0; earlier < later; earlier++) {
                double[] other = lightest[earlier];
                if (ceilings[earlier] >= bar
                        && objective.of(own, 1, other) - objective.of(own) - objective.of(other) >= bar) {
                    tied.set(earlier);
                    tied.set(later);
                }
            }
            problem.workers().checkpoint();
        }
        return tied;
    }

    private static double price(StagingProblem problem) {
        return -problem.objective().of(new double[problem.levels()]);
    }

    /** The first cell moves first, to the second's stage, unless rounding gives another's move a higher gain. */
    private static int host(StagingProblem problem, int[] members) {
        if (members.length == 1) {
            return members[0];
        }
        double ofFirst = gain(problem, members[0], members[1]);
        for (int i = 1; i < members.length; i++) {
            if (gain(problem, members[i], members[0]) > ofFirst) {
                return members[0];
            }
        }
        return members[1];
    }

    private static double gain(StagingProblem problem, int mover, int host) {
        Objective objective = problem.objective();
        double[] tally = problem.tally(mover);
        return problem.round(-objective.of(tally))
                + problem.round(objective.of(problem.tally(host), 1, tally) - objective.of(problem.tally(host)));
    }
}

package dev.floret.cli.learn;

import dev.floret.cli.terminal.Terminal;
import dev.floret.io.result.Result;
import dev.floret.io.result.panel.PanelScores;
import dev.floret.io.result.prediction.Cutoff;
import dev.floret.learn.Learner;
import dev.floret.learn.Search;
import dev.floret.panel.Panel;
import dev.floret.panel.PanelLearner;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Carries out the verb evaluate on a panel. */
final class PanelEvaluation {
    private static final List<String> USUAL = List.of("auto", "memory1", "memory2");
    private static final Pattern MEMORY = Pattern.compile("memory(\\d{1,3})");

    private PanelEvaluation() {}

    static Result of(EvaluateCommand options, Cutoff cutoff, Terminal terminal) {
        if (options.splitting.splits != null) {
            throw new IllegalArgumentException(
                    "--splits numbers rows, but a panel is split by people; use --folds or --test");
        }
        Map<String, PanelLearner> methods = new LinkedHashMap<>();
        (options.names.isEmpty() ? USUAL : options.names).forEach(name -> methods.put(name, learner(name, options)));
        Panel panel = options.panel
                .read(options.file, options.reading, options.ordering, terminal)
                .panel();
        Path test = options.splitting.test;
        List<PanelScores.Trial> trials;
        if (test == null) {
            trials = options.splitting.folds(panel.people(), options.run.seed).stream()
                    .map(split ->
                            new PanelScores.Trial(Panel.of(panel.timeline(), split.train()), model -> split.test()))
                    .toList();
        } else {
            trials = List.of(new PanelScores.Trial(
                    panel,
                    model -> options.panel
                            .layout
                            .rowsFor(model, test, options.reading, List.of(), terminal)
                            .dataset()));
        }
        PanelScores scores = PanelScores.of(methods, trials, options.target, cutoff);
        options.classifying.plot(terminal).ifPresent(file -> file.calibration(scores.classifications()));
        return scores;
    }

    private static PanelLearner learner(String name, EvaluateCommand options) {
        Matcher memory = MEMORY.matcher(name);
        Search search = memory.matches() ? Search.auto() : Search.named(name);
        Learner base =
                Learner.defaults().withSearch(search).withSeed(options.run.seed).withThreads(options.run.threads);
        if (options.lambda != null
                || !(search.shrinks() || search.defaultScore().isBayesian())) {
            base = base.withLambda(Objects.requireNonNullElse(options.lambda, 1.0));
        }
        PanelLearner learner = options.panel.learner(base);
        return memory.matches() ? learner.withMemory(Integer.parseInt(memory.group(1))) : learner;
    }
}

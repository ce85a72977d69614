package dev.floret.cli.describe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.floret.cli.terminal.Terminal;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.draw.Format;
import dev.floret.draw.PanelPlot;
import dev.floret.draw.Picture;
import dev.floret.draw.Plot;
import dev.floret.draw.Style;
import dev.floret.draw.Typeface;
import dev.floret.infer.Conditions;
import dev.floret.io.ModelSource;
import dev.floret.model.WrittenTree;
import dev.floret.panel.Forecast;
import dev.floret.panel.PanelModel;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Carries out the verb plot. It stands apart from the options, so that listing those loads nothing that draws. */
final class Plotting {
    /** Below this, 9 points become less than 5. */
    private static final double LEAST_SCALE = 0.55;

    private final PlotCommand options;
    private final PlotStyleOptions look;

    Plotting(PlotCommand options) {
        this.options = options;
        this.look = options.look;
    }

    public void run(Terminal terminal) {
        System.setProperty("java.awt.headless", "true");
        Format chosen = format();
        Terminal.requireOutput(options.output, options.file);
        ModelSource source = terminal.openModel(options.file);
        Picture picture = sized(source.panel()
                .filter(panel ->
                        options.kind == null || List.of("dynamic", "curves").contains(options.kind))
                .map(this::overTime)
                .orElseGet(() -> part(plot(source, terminal)).draw()));
        if (Terminal.isStandardStream(options.output)) {
            terminal.writeFile(options.output, text -> text.write(new String(picture.bytes(chosen), UTF_8)));
        } else {
            terminal.writePicture(options.output, picture, chosen);
        }
        picture.notes().forEach(note -> terminal.note("note: " + note));
        if (look.width == null && picture.pageScale() < LEAST_SCALE) {
            terminal.note("note: The picture must shrink to " + Math.round(100 * picture.pageScale())
                    + "% to fit a page. For print, draw a part: see 'floret plot --help'.");
        }
    }

    private Format format() {
        boolean piped = Terminal.isStandardStream(options.output);
        Format chosen = options.format != null
                ? choice(options.format, "format", Format.values())
                : piped ? Format.SVG : Format.of(options.output);
        if (piped && (chosen == Format.PNG || chosen == Format.PDF)) {
            throw new IllegalArgumentException("a " + chosen + " is not text, so it needs a file; name one after -o");
        }
        return chosen;
    }

    private Picture overTime(PanelModel model) {
        if (options.unfold
                || !options.from.isEmpty()
                || Stream.of(options.other, options.risk, options.depth, options.paths, options.limit)
                        .anyMatch(Objects::nonNull)) {
            throw new IllegalArgumentException(
                    "the dynamic graph and the curves have no parts to choose; add --kind ceg for the unrolled graph");
        }
        Optional<Conditions.Term> until = options.horizon.until(model);
        if (until.isPresent() && "dynamic".equals(options.kind)) {
            throw new IllegalArgumentException("--until draws a curve, so it does not go with --kind dynamic");
        }
        Forecast forecast = options.horizon.of(model, options.variable, options.given);
        PanelPlot plot =
                PanelPlot.of(forecast.withLevel(options.intervals.levelAlone())).withStyle(style());
        return until.map(term -> plot.survival(term.levels()))
                .orElseGet(() -> "curves".equals(options.kind) ? plot.curves() : plot.graph());
    }

    private Plot plot(ModelSource source, Terminal terminal) {
        if (options.horizon.isGiven()) {
            throw new IllegalArgumentException(
                    "--ahead and --until are for the dynamic graph and the curves of a panel");
        }
        Plot.Kind chosen = choice(Objects.requireNonNullElse(options.kind, "ceg"), "kind", Plot.Kind.values());
        List<Variable> variables = source.written()
                .map(WrittenTree::variables)
                .orElseGet(() -> source.model().variables());
        Conditions terms = new Conditions(variables);
        Plot plot = Plot.of(source)
                .withKind(chosen)
                .withStyle(style())
                .from(terms.path(options.from))
                .given(terms.evidence(options.given));
        if ((chosen == Plot.Kind.BARS || chosen == Plot.Kind.POINTS || chosen == Plot.Kind.PARENTS)
                && source.written().isEmpty()) {
            plot = plot.withIntervals(options.intervals.of(source.model()));
        } else {
            options.intervals.requireNone(
                    "intervals are drawn only with --kind bars or points, for a fitted model file");
        }
        if (options.risk != null) {
            List<Conditions.Term> outcome = terms.parse(List.of(options.risk));
            if (outcome.size() != 1) {
                throw new IllegalArgumentException("--risk takes levels of one variable, as in Y=y or Y=y|z");
            }
            plot = plot.orderedByRisk(outcome.get(0).variable(), outcome.get(0).levels());
        }
        if (options.other != null) {
            Terminal.requireOutput(options.output, options.other);
            plot = plot.against(Plot.of(terminal.openModel(options.other)));
        }
        return plot;
    }

    private Plot part(Plot whole) {
        Plot plot = options.unfold ? whole.unfolded() : whole;
        plot = options.variable == null ? plot : plot.withVariable(options.variable);
        plot = options.depth == null ? plot : plot.withDepth(options.depth);
        plot = options.paths == null ? plot : plot.withPaths(options.paths);
        return options.limit == null ? plot : plot.withLimit(options.limit);
    }

    private Style style() {
        Style style = Style.defaults().withTitle(look.title).withLabel(Style.Label.POSITIONS, look.positions);
        for (String label : look.hidden) {
            style = style.withLabel(choice(label, "label", Style.Label.values()), false);
        }
        for (String colour : look.colours) {
            int sign = colour.lastIndexOf('=');
            if (sign < 0) {
                throw new IllegalArgumentException("--colour takes STAGE=RGB, not " + Names.quote(colour));
            }
            style = style.withColour(colour.substring(0, sign), colour.substring(sign + 1));
        }
        style = look.palette.isEmpty() ? style : style.withPalette(look.palette);
        style = look.digits == null ? style : style.withDigits(look.digits);
        style = look.font == null ? style : style.withTypeface(Typeface.read(look.font));
        style = look.fontSize == null ? style : style.withFontSize(look.fontSize);
        style = look.nodeSize == null ? style : style.withNodeSize(look.nodeSize);
        return look.edgeWidth == null ? style : style.withEdgeWidth(look.edgeWidth);
    }

    private Picture sized(Picture picture) {
        Picture scaled = look.width == null ? picture : picture.withWidth(look.width);
        return look.dpi == null ? scaled : scaled.withDpi(look.dpi);
    }

    /** The constant that a value names in lower case. */
    private static <T extends Enum<T>> T choice(String value, String kind, T[] constants) {
        return Names.choice(
                value, List.of(constants), constant -> constant.name().toLowerCase(Locale.ROOT), kind);
    }
}

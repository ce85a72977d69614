package dev.floret.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.fontbox.afm.FontMetrics;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.pdfbox.pdmodel.font.encoding.GlyphList;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** A picture read back from its SVG. Text is measured by Adobe's table for Helvetica, not by the code that set it. */
record PlotSvg(Element root) {
    private static final FontMetrics HELVETICA = Standard14Fonts.getAFM("Helvetica");

    static PlotSvg of(String svg) {
        try {
            return new PlotSvg(DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(new ByteArrayInputStream(svg.getBytes(UTF_8)))
                    .getDocumentElement());
        } catch (Exception e) {
            throw new AssertionError("the SVG is not well formed", e);
        }
    }

    static PlotSvg of(Floret floret, String options) {
        return of(floret.run("plot " + options + " -o -").succeeded());
    }

    List<Element> all(String tag) {
        NodeList found = root.getElementsByTagName(tag);
        return IntStream.range(0, found.getLength())
                .mapToObj(i -> (Element) found.item(i))
                .toList();
    }

    List<String> texts() {
        return all("text").stream().map(Element::getTextContent).toList();
    }

    String words() {
        return String.join(" ", texts());
    }

    /** The lines of edges, or the marks of bars. */
    List<Element> edges() {
        return all("path").stream()
                .filter(path -> path.hasAttribute("data-level"))
                .toList();
    }

    List<Element> nodes() {
        return all("path").stream()
                .filter(path -> path.hasAttribute("data-stage") && !path.hasAttribute("data-level"))
                .toList();
    }

    /** The levels of one variable's edges, from the top down. */
    List<String> levelsOf(String variable) {
        return all("text").stream()
                .filter(text -> text.getAttribute("data-variable").equals(variable))
                .filter(text -> text.getAttribute("data-level").equals(text.getTextContent()))
                .sorted(Comparator.comparingDouble(text -> number(text, "y")))
                .map(Element::getTextContent)
                .toList();
    }

    /** Every label lies on the page, and touches no other label and no edge. */
    void assertLegible() {
        List<Element> texts = all("text");
        List<Rectangle2D> boxes = texts.stream().map(PlotSvg::box).toList();
        String[] size = root.getAttribute("viewBox").split(" ");
        Rectangle2D page = new Rectangle2D.Double(0, 0, Double.parseDouble(size[2]), Double.parseDouble(size[3]));
        List<Line2D> lines = all("path").stream()
                .filter(path -> path.getAttribute("fill").equals("none"))
                .flatMap(path -> pieces(outline(path)).stream())
                .toList();
        List<String> faults = new ArrayList<>();
        for (int i = 0; i < boxes.size(); i++) {
            Rectangle2D box = boxes.get(i);
            Element text = texts.get(i);
            // An edge runs under its node, and so under the node's own label.
            boolean inNode = text.getAttribute("text-anchor").equals("middle");
            if (!page.contains(box)
                    || boxes.subList(0, i).stream().anyMatch(box::intersects)
                    || (!inNode && lines.stream().anyMatch(box::intersectsLine))) {
                faults.add(text.getTextContent() + " at " + box);
            }
        }
        assertThat(texts).isNotEmpty();
        assertThat(faults).isEmpty();
    }

    static double number(Element element, String attribute) {
        return Double.parseDouble(element.getAttribute(attribute));
    }

    static Path2D outline(Element path) {
        Path2D outline = new Path2D.Double();
        for (String step : path.getAttribute("d").replace("Z", "").split("(?=[MLC])")) {
            double[] p = Stream.of(step.substring(1).split(" "))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            switch (step.charAt(0)) {
                case 'M' -> outline.moveTo(p[0], p[1]);
                case 'L' -> outline.lineTo(p[0], p[1]);
                default -> outline.curveTo(p[0], p[1], p[2], p[3], p[4], p[5]);
            }
        }
        return outline;
    }

    private static List<Line2D> pieces(Path2D outline) {
        List<Line2D> pieces = new ArrayList<>();
        double[] to = new double[6];
        double[] from = to;
        for (PathIterator path = outline.getPathIterator(null, 0.3); !path.isDone(); path.next()) {
            if (path.currentSegment(to) == PathIterator.SEG_LINETO) {
                pieces.add(new Line2D.Double(from[0], from[1], to[0], to[1]));
            }
            from = to.clone();
        }
        return pieces;
    }

    private static Rectangle2D box(Element text) {
        double size = number(text, "font-size");
        double width = text.getTextContent()
                .codePoints()
                // The table has no sigma, which is about as wide as an E.
                .map(letter -> letter == 'Σ' ? 'E' : letter)
                .mapToObj(GlyphList.getAdobeGlyphList()::codePointToName)
                .mapToDouble(glyph -> HELVETICA.getCharacterWidth(glyph) * size / 1000)
                .sum();
        double share = Map.of("", 0.0, "middle", 0.5, "end", 1.0).get(text.getAttribute("text-anchor"));
        return new Rectangle2D.Double(
                number(text, "x") - share * width, number(text, "y") - 0.75 * size, width, 0.96 * size);
    }
}

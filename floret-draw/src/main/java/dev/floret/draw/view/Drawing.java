package dev.floret.draw.view;

import dev.floret.draw.format.Dot;
import dev.floret.draw.layout.Diagram;
import dev.floret.draw.paint.Caption;
import dev.floret.draw.paint.DiagramPainter;
import dev.floret.draw.paint.NetworkPainter;
import dev.floret.draw.scene.Canvas;
import dev.floret.draw.scene.Scene;
import dev.floret.draw.scene.Theme;
import java.util.List;
import java.util.function.Function;

/** What a view makes: a scene, how to read it, the notes on what it leaves out, and how to write it as DOT at any size. */
public record Drawing(Scene scene, String legend, List<String> notes, Function<Scene, String> dot) {
    public static Drawing of(Diagram diagram, Caption caption, Theme style) {
        Canvas body = diagram.form() == Diagram.Form.NETWORK
                ? NetworkPainter.paint(diagram, style)
                : new DiagramPainter(diagram, style).paint();
        Scene scene = caption.frame(body, style);
        List<String> words = caption.paragraphs(style);
        return new Drawing(scene, caption.legend(), caption.notes(), sized -> Dot.graph(diagram, words, style));
    }

    public static Drawing of(Canvas body, Caption caption, Theme style) {
        return new Drawing(caption.frame(body, style), caption.legend(), caption.notes(), Dot::pinned);
    }
}

package dev.floret.draw.format;

import dev.floret.draw.scene.Colours;
import dev.floret.draw.scene.Mark;
import dev.floret.draw.scene.Pen;
import dev.floret.draw.scene.Scene;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.pdfbox.pdfwriter.compress.CompressParameters;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.pdmodel.graphics.color.PDColor;
import org.apache.pdfbox.pdmodel.graphics.color.PDDeviceRGB;

/** Writes a scene as a PDF of one page, with vector lines, and text in an embedded font. */
public final class Pdf {
    private final Scene scene;
    private final PDPageContentStream out;
    private final PDFont font;

    private Pdf(Scene scene, PDPageContentStream out, PDFont font) {
        this.scene = scene;
        this.out = out;
        this.font = font;
    }

    public static byte[] of(Scene scene) throws IOException {
        try (PDDocument document = new PDDocument()) {
            // The identifier would otherwise come from the clock.
            document.setDocumentId(0L);
            document.getDocumentInformation().setTitle(scene.title());
            PDPage page = new PDPage(new PDRectangle((float) scene.width(), (float) scene.height()));
            document.addPage(page);
            try (PDPageContentStream out = new PDPageContentStream(document, page)) {
                PDType0Font font = PDType0Font.load(document, scene.face().open());
                Pdf pdf = new Pdf(scene, out, font);
                for (Mark mark : scene.marks()) {
                    if (mark instanceof Mark.Text text) {
                        pdf.text(text);
                    } else {
                        pdf.figure((Mark.Figure) mark);
                    }
                }
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            // Without object streams the file is PDF 1.4, which every version of pdfLaTeX includes.
            document.save(bytes, CompressParameters.NO_COMPRESSION);
            return bytes.toByteArray();
        }
    }

    private void text(Mark.Text text) throws IOException {
        if (!scene.face().covers(text.text())) {
            figure(text.outlined(scene.face()));
            return;
        }
        out.setNonStrokingColor(colour(text.colour()));
        out.beginText();
        out.setFont(font, (float) text.size());
        out.newLineAtOffset((float) text.bounds(scene.face()).getX(), (float) (scene.height() - text.y()));
        out.showText(text.text());
        out.endText();
    }

    private void figure(Mark.Figure figure) throws IOException {
        Pen pen = figure.pen();
        boolean filled = figure.fill() != Colours.NONE;
        if (filled) {
            out.setNonStrokingColor(colour(figure.fill()));
        }
        if (pen.draws()) {
            out.setStrokingColor(colour(pen.colour()));
            out.setLineWidth((float) pen.width());
            out.setLineDashPattern(pen.floatPattern(), 0);
        }
        for (Mark.Figure.Segment segment : figure.segments()) {
            float[] p = new float[segment.points().size()];
            for (int i = 0; i < p.length; i++) {
                p[i] = (float)
                        (i % 2 == 0
                                ? segment.points().get(i)
                                : scene.height() - segment.points().get(i));
            }
            switch (segment.verb()) {
                case 'M' -> out.moveTo(p[0], p[1]);
                case 'L' -> out.lineTo(p[0], p[1]);
                case 'C' -> out.curveTo(p[0], p[1], p[2], p[3], p[4], p[5]);
                default -> out.closePath();
            }
        }
        if (filled && pen.draws()) {
            out.fillAndStroke();
        } else if (filled) {
            out.fill();
        } else {
            out.stroke();
        }
    }

    private static PDColor colour(int rgb) {
        float[] channels = {(rgb >> 16) / 255f, ((rgb >> 8) & 0xff) / 255f, (rgb & 0xff) / 255f};
        return new PDColor(channels, PDDeviceRGB.INSTANCE);
    }
}

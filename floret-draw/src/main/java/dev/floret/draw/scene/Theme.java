package dev.floret.draw.scene;

import dev.floret.draw.Style.Label;
import dev.floret.io.Decimals;
import dev.floret.support.Copyable;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The settings of a style. */
public final class Theme extends Copyable<Theme> {
    public double fontSize = 9;
    public double nodeSize = 14;
    public double edgeWidth = 6;
    public int digits = 2;
    public boolean captioned = true;
    public String title = "";
    public Set<Label> labels = EnumSet.complementOf(EnumSet.of(Label.POSITIONS));
    public List<Integer> palette = Colours.PALETTE;
    public Map<String, Integer> colours = Map.of();
    public Font font = Font.standard();

    public boolean shows(Label label) {
        return labels.contains(label);
    }

    /** Zeros make up as many decimals as there are digits, so that 0.40 does not look rougher than 0.41. */
    public String probability(double value) {
        String text = Decimals.probability(value, digits);
        return text.startsWith("0.") ? text + "0".repeat(Math.max(0, digits + 2 - text.length())) : text;
    }
}

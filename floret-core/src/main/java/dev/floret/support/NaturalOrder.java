package dev.floret.support;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sorts levels as people do: numbers by value (-1, 2, 10), also inside text, and letters in any case together. */
public final class NaturalOrder {
    // A minus after a letter or digit is a dash, as in "1-2".
    private static final Pattern PIECE = Pattern.compile("((?:(?<![\\p{L}\\d])-)?\\d+(?:\\.\\d+)?)|.", Pattern.DOTALL);

    private static final Comparator<Piece> PIECE_ORDER =
            Comparator.comparing(Piece::letter).thenComparingDouble(Piece::number);

    private NaturalOrder() {}

    public static List<String> sort(List<String> levels) {
        return levels.stream().map(Key::of).sorted().map(Key::level).toList();
    }

    /** One character or, with an empty letter, one number. */
    private record Piece(String letter, double number) {}

    private record Key(String level, List<Piece> pieces) implements Comparable<Key> {
        static Key of(String level) {
            List<Piece> pieces = new ArrayList<>();
            Matcher piece = PIECE.matcher(level.toLowerCase(Locale.ROOT));
            while (piece.find()) {
                String number = piece.group(1);
                pieces.add(number == null ? new Piece(piece.group(), 0) : new Piece("", Double.parseDouble(number)));
            }
            return new Key(level, pieces);
        }

        @Override
        public int compareTo(Key other) {
            for (int i = 0; i < Math.min(pieces.size(), other.pieces.size()); i++) {
                int order = PIECE_ORDER.compare(pieces.get(i), other.pieces.get(i));
                if (order != 0) {
                    return order;
                }
            }
            int order = Integer.compare(pieces.size(), other.pieces.size());
            return order != 0 ? order : level.compareTo(other.level);
        }
    }
}

package dev.floret.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.floret.io.json.JsonText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Seeded small changes to a valid input, which keep enough of its form to get past the first checks. */
final class Mutations {
    private static final Pattern TOKEN = Pattern.compile("(?s)</?\\w+>|[\\w.]+|\\s+|.");
    private static final List<Double> NUMBERS =
            List.of(0.0, 1.0, 2.0, -1.0, 0.5, 1e-320, 1e308, -1e308, 2147483647.0, 1e9);
    private static final List<String> TEXTS = List.of(
            "",
            " ",
            "(does not apply)",
            "(not recorded)",
            "unobserved",
            "separate",
            "pooled",
            "bdeu",
            "1/0",
            "1e308",
            "1e999",
            "-0",
            "NaN",
            "99999999999",
            "\"",
            "\n",
            "\0",
            "\u00e9\ud83c\udf38",
            "<&",
            "/*",
            "=",
            "!",
            "|",
            ",",
            "X1",
            "x".repeat(300));

    private final Random random;

    /** A value in a document, with the field that it lies under and the means to replace it. */
    private record Slot(String field, Object value, Consumer<Object> replace) {}

    Mutations(long seed) {
        random = new Random(seed);
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Drops, repeats, swaps or replaces a few tokens, and now and then cuts the text short. */
    String ofText(String text) {
        List<String> tokens = new ArrayList<>(
                TOKEN.matcher(text).results().map(MatchResult::group).toList());
        for (int left = changes(); left > 0 && !tokens.isEmpty(); left--) {
            int at = random.nextInt(tokens.size());
            switch (random.nextInt(8)) {
                case 0 -> tokens.set(at, pick(TEXTS));
                case 1 -> tokens.add(at, pick(TEXTS));
                case 2 -> tokens.set(at, pick(tokens));
                case 3 -> Collections.replaceAll(tokens, tokens.get(at), pick(TEXTS));
                default -> rearrange(tokens);
            }
        }
        return String.join("", tokens);
    }

    /** Changes a few values of a JSON document, mostly into others of their kind. */
    String ofJson(String text) {
        List<Object> root = new ArrayList<>();
        root.add(copy(
                JsonText.read(new ByteArrayInputStream(text.getBytes(UTF_8))).value()));
        for (int left = changes(); left > 0; left--) {
            List<Slot> slots = new ArrayList<>();
            gather("", root, slots);
            // Each field is as likely as another, however many values lie under it.
            String field = pick(slots.stream().map(Slot::field).distinct().toList());
            List<Slot> alike =
                    slots.stream().filter(slot -> slot.field.equals(field)).toList();
            Slot slot = pick(alike);
            slot.replace.accept(
                    switch (random.nextInt(8)) {
                        case 0 -> copy(pick(slots).value);
                        case 1, 2 -> copy(pick(alike).value);
                        default -> changed(slot.value);
                    });
        }
        StringWriter changed = new StringWriter();
        try {
            JsonText.write(root.get(0), changed);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return changed.toString();
    }

    private int changes() {
        return pick(List.of(1, 1, 1, 2, 3));
    }

    private Object changed(Object value) {
        if (value instanceof Number number) {
            return random.nextBoolean() ? pick(NUMBERS) : number.doubleValue() + pick(List.of(-1, 1));
        }
        if (value instanceof Boolean flag) {
            return !flag;
        }
        if (value instanceof List<?> items && !items.isEmpty()) {
            rearrange(items);
            return items;
        }
        if (value instanceof Map<?, ?> fields && !fields.isEmpty()) {
            fields.remove(pick(List.copyOf(fields.keySet())));
            return fields;
        }
        return pick(TEXTS);
    }

    private <T> void rearrange(List<T> items) {
        int at = random.nextInt(items.size());
        List<T> run = items.subList(at, Math.min(items.size(), at + pick(List.of(1, 1, 2, 12))));
        switch (random.nextInt(7)) {
            case 0, 1 -> run.clear();
            case 2, 3 -> items.addAll(at, new ArrayList<>(run));
            case 4 -> items.subList(at, items.size()).clear();
            default -> Collections.swap(items, at, random.nextInt(items.size()));
        }
    }

    @SuppressWarnings("unchecked") // All were made by copy.
    private static void gather(String field, Object value, List<Slot> slots) {
        if (value instanceof Map<?, ?> fields) {
            for (Map.Entry<String, Object> entry : ((Map<String, Object>) fields).entrySet()) {
                slots.add(new Slot(entry.getKey(), entry.getValue(), entry::setValue));
                gather(entry.getKey(), entry.getValue(), slots);
            }
        } else if (value instanceof List<?> items) {
            for (int i = 0; i < items.size(); i++) {
                int at = i;
                slots.add(new Slot(field + "[]", items.get(i), other -> ((List<Object>) items).set(at, other)));
                gather(field + "[]", items.get(i), slots);
            }
        }
    }

    private static Object copy(Object value) {
        if (value instanceof Map<?, ?> fields) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            fields.forEach((name, field) -> copy.put(name, copy(field)));
            return copy;
        }
        if (value instanceof double[] numbers) {
            return new ArrayList<>(Arrays.stream(numbers).boxed().toList());
        }
        return value instanceof List<?> items
                ? new ArrayList<>(items.stream().map(Mutations::copy).toList())
                : value;
    }
}

package dev.floret.cli.terminal;

import dev.floret.data.check.Names;
import dev.floret.io.FileErrors;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Options kept in a file, written as on the command line over any number of lines. A word that starts with # starts a comment. */
public final class OptionFiles {
    public static final String FLAG = "--options";

    private static final int MOST_BYTES = 1 << 20;
    private static final Pattern QUOTED = Pattern.compile("'([^'\\n]*+)'|\"([^\"\\n]*+)\"");
    private static final Pattern WORD = Pattern.compile("#.*|(?:" + QUOTED + "|[^\\s\\ufeff])++");

    private OptionFiles() {}

    /** The arguments, with each {@value #FLAG} FILE replaced by what the file holds. */
    public static String[] expand(String[] arguments, Terminal terminal) {
        List<String> expanded = new ArrayList<>();
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i].equals(FLAG) && i + 1 < arguments.length) {
                expanded.addAll(read(terminal.resolve(arguments[++i])));
            } else if (arguments[i].startsWith(FLAG + "=")) {
                expanded.addAll(read(terminal.resolve(arguments[i].substring(FLAG.length() + 1))));
            } else {
                expanded.add(arguments[i]);
            }
        }
        return expanded.toArray(String[]::new);
    }

    /** The words of a text, without their quotes. */
    public static List<String> words(String text) {
        return WORD.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(word -> !word.startsWith("#") && !word.equals("\\"))
                .map(word -> QUOTED.matcher(word).replaceAll("$1$2"))
                .toList();
    }

    private static List<String> read(Path file) {
        try {
            String name = Names.quote(file.toString());
            if (Files.size(file) > MOST_BYTES) {
                throw new IllegalArgumentException(name + " has more than 1 MB, the limit for a file of options");
            }
            List<String> words = words(Files.readString(file));
            if (words.stream().anyMatch(word -> word.startsWith(FLAG))) {
                throw new IllegalArgumentException(
                        name + " names another file of options; give both on the command line");
            }
            return words;
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException("save the options in " + Names.quote(file.toString()) + " as UTF-8", e);
        } catch (IOException e) {
            throw FileErrors.of("read", file, e);
        }
    }
}

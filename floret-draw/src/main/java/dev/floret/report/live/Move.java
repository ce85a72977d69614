package dev.floret.report.live;

import dev.floret.edit.Editor;
import dev.floret.model.StagedTree;
import java.util.List;
import java.util.Map;

/** One step from a model to the next. */
public sealed interface Move {
    /** The step in words, given the model that it led to. */
    String nameGiven(StagedTree result);

    /** A change by hand. */
    sealed interface Edit extends Move {
        Editor applyTo(Editor editor);

        @Override
        default String nameGiven(StagedTree result) {
            List<String> edits = result.fit().orElseThrow().provenance().edits();
            return edits.get(edits.size() - 1);
        }
    }

    record Join(String variable, String stage, String other) implements Edit {
        @Override
        public Editor applyTo(Editor editor) {
            return editor.join(variable, stage, other);
        }
    }

    /** Takes off a stage the situations in which an earlier variable has one level. */
    record Split(String variable, String stage, String earlier, String level) implements Edit {
        @Override
        public Editor applyTo(Editor editor) {
            return editor.split(variable, stage, Map.of(earlier, List.of(level)));
        }
    }

    /** A search by its name. One that refines starts from the stages before it, and not afresh. */
    record Search(String name, boolean refines) implements Move {
        @Override
        public String nameGiven(StagedTree result) {
            return toString();
        }

        @Override
        public String toString() {
            return (refines ? "refining by " : "searching by ") + name;
        }
    }
}

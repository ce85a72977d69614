package dev.floret.learn;

import dev.floret.data.Dataset;

/** A search that picks each variable's cells itself. Of the drafts that it is given, it reads only the parents. */
interface CellMethod extends Method {
    LocalScore localScore(Dataset data, Run run);
}

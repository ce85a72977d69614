package dev.floret.cli;

import dev.floret.data.Dataset;
import dev.floret.io.table.Table;
import dev.floret.learn.Learner;

/** A learner with the data that it is to learn from, whose gaps have been settled and reported. */
record Intake(Learner learner, Dataset data, Account account) {
    static Intake of(Table table, Learner learner, Terminal terminal) {
        Account account = new Account(table, learner.prepare(table.data()));
        account.notes().forEach(terminal::note);
        return new Intake(learner, account.prepared().data(), account);
    }
}

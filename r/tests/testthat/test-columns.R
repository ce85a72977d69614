test_that("factors keep their levels, and text sorts naturally", {
  expect_equal(counts_of(factor(c("b", "a", "b", NA), c("b", "c", "a"))), c(b = 2, c = 0, a = 1))
  expect_equal(counts_of(addNA(factor(c("b", NA, "a", "b")))), c(a = 1, b = 2))
  expect_equal(counts_of(c("10", "2", "NA", NA, "", "2")), c("2" = 2, "10" = 1, "NA" = 1))
  expect_equal(counts_of(c(rep(c("a", NA), 1500), "b", "b")), c(a = 1500, b = 2))
  expect_equal(counts_of(c(1, 100000, NaN, 1, 0.5)), c("0.5" = 1, "1" = 2, "100000" = 1))
  expect_equal(counts_of(c(TRUE, NA, FALSE, TRUE)), c("FALSE" = 1, "TRUE" = 2))
})

test_that("an ordered factor is ordinal", {
  variables <- quiet_learn(transform(esoph[1:2], alcgp = factor(alcgp, ordered = FALSE)))$variables()
  expect_equal(vapply(variables, function(variable) variable$ordinal(), NA), c(TRUE, FALSE))
})

test_that("an ordered factor comes back ordered, so that it can be compared with the data", {
  model <- quiet_learn(esoph[1:2])
  expect_identical(quiet_predict(model, esoph, type = "class")[0], esoph$alcgp[0])
  expect_identical(simulate(model, 1)$agegp[0], esoph$agegp[0])
})

test_that("dates and times are spelt as in a file", {
  expect_equal(counts_of(as.Date("2020-02-01") + c(0, 0, 1, NA)), c("2020-02-01" = 2, "2020-02-02" = 1))
  moments <- as.POSIXct("2020-02-01", "Asia/Tokyo") + c(0, 0, 34200, 34200.1, NA)
  spelt <- c("2020-02-01" = 2, "2020-02-01 09:30:00" = 1, "2020-02-01 09:30:00.1" = 1)
  expect_equal(counts_of(moments), spelt)
  expect_equal(counts_of(as.POSIXlt(moments)), spelt)
  expect_equal(counts_of(as.difftime(c(1, 1, 2), units = "weeks")), c("1" = 2, "2" = 1))
})

test_that("text is the same in any encoding", {
  words <- c("caf\u00e9", "th\u00e9")
  expect_equal(counts_of(c(words, iconv(words, "UTF-8", "latin1"))), stats::setNames(c(2, 2), words))
  expect_length(counts_of(rep(c("caf\xe9", "caf\xe8"), 2)), 2)
})

test_that("matrix and list columns are read", {
  expect_equal(counts_of(matrix(c(1, 2, 2))), c("1" = 1, "2" = 2))
  expect_equal(counts_of(list("a", c("a", "b"), NULL, NA, "a")), c(a = 2, "a, b" = 1))
  frame <- data.frame(m = I(cbind(u = c(1, 2, 2, 1), v = c(1, 1, 2, 2))))
  expect_equal(quiet_learn(frame)$order(), c("m.u", "m.v"))
})

test_that("every form of a table gives one model", {
  rows <- as.data.frame(Titanic)
  people <- rows[rep(seq_len(nrow(rows)), rows$Freq), 1:4]
  for (data in list(rows, people, xtabs(Freq ~ ., rows), ftable(Titanic), unclass(Titanic))) {
    expect_equal(stages(quiet_learn(data)), stages(titanic))
  }
  expect_equal(quiet_learn(table("Age group" = c(1, 2, 2)))$order(), "Age group")
  skip_if_not_installed("tibble")
  expect_equal(stages(quiet_learn(tibble::as_tibble(people))), stages(titanic))
})

test_that("a table's totals and a variable named Freq are not taken for counts", {
  expect_identical(quiet_learn(addmargins(Titanic, c(1, 4))), titanic)
  expect_equal(nobs(quiet_learn(table(Freq = c("daily", "weekly", "weekly")))), 3)
  expect_equal(nobs(quiet_learn(table(operation = c("Product", "Sum", "Sum")))), 3)
})

test_that("a small matrix that may hold counts is not taken for rows", {
  exposure <- matrix(c(10, 20, 30, 40), 2)
  expect_error(learn(exposure), "as.table", class = "floret_error")
  expect_equal(nobs(quiet_learn(as.table(exposure))), 100)
  expect_equal(nobs(quiet_learn(diag(3))), 3)
})

test_that("TraMineR's missing and void states are gaps", {
  states <- function(...) factor(c(...), c("a", "b", "*", "%"))
  sequences <- data.frame(t1 = states("a", "b", "*", "b"), t2 = states("%", "b", "a", "a"))
  sequences <- structure(sequences, alphabet = c("a", "b"), class = c("stslist", "data.frame"))
  expect_equal(quiet_learn(sequences), quiet_learn(droplevels(as.data.frame(sequences), exclude = c("*", "%"))))
})

skip_if_not_installed("haven")

test_that("labels become levels in order of value", {
  agree <- haven::labelled(c(3, 1, 2, 1, haven::tagged_na("a")), c(Yes = 3, No = 1, Refused = haven::tagged_na("a")))
  expect_equal(counts_of(agree), c(No = 2, "2" = 1, Yes = 1))
  expect_equal(counts_of(haven::labelled(c("m", "f", "m"), c(Male = "m", Female = "f"))), c(Female = 1, Male = 2))
})

test_that("the missing values of an SPSS file are missing", {
  smokes <- haven::labelled_spss(
    c(1, 2, 2, 8, 9, -1),
    c(Yes = 1, No = 2, Unsure = 8),
    na_values = -1,
    na_range = 8:9 + 0
  )
  file <- tempfile(fileext = ".sav")
  haven::write_sav(data.frame(smokes), file)
  expect_equal(counts_of(haven::read_sav(file, user_na = TRUE)$smokes), c(Yes = 1, No = 2))
})

test_that("a measurement stays one, without its codes for no answer", {
  age <- haven::labelled(c(18:89, 99, 99), c("89 or older" = 89, "Keine Angabe" = 99))
  expect_equal(counts_of(age, cut = list(x = 50)), c("<50" = 32, "50+" = 40))
  expect_equal(sum(counts_of(age)), 72)
  said <- capture_messages(learn(data.frame(age), order = "age"))
  expect_match(said, "missing.*age = 99 \\(Keine Angabe\\)", all = FALSE)
  expect_match(said, "number.*age = 89 \\(89 or older\\)", all = FALSE)

  expect_equal(counts_of(haven::labelled(c(0, 0:30), c(None = 0)), cut = list(x = 1)), c("<1" = 2, "1+" = 30))
  expect_equal(counts_of(haven::labelled(c(0, 1, 1, 9), c(Refused = 9))), c("0" = 1, "1" = 2))
})

test_that("a few new rows are read as the model's own were", {
  age <- haven::labelled(c(rep(18:89, 3), 99), c("89 or older" = 89, Refused = 99))
  people <- data.frame(age, retired = haven::labelled(as.numeric(age > 64), c(No = 0, Yes = 1)))
  model <- quiet_learn(people, cut = list(age = 65))
  expect_equal(quiet_predict(model, people[c(72, 217), ]), quiet_predict(model, people)[c(72, 217), ])
  expect_equal(as.character(quiet_predict(model, people[72, ], type = "class")), "Yes")
})

test_that("a far code is missing in any language, and the labelled ends of a scale are not", {
  visits <- haven::labelled(c(0:3, 0:3, 8, 9), c("Sans objet" = 8, "Ne sait pas" = 9))
  expect_equal(counts_of(visits), c("0" = 2, "1" = 2, "2" = 2, "3" = 2))
  knows <- haven::labelled(rep(0:10, 2), c("Know nothing" = 0, "Know a lot" = 10))
  expect_equal(sum(counts_of(knows)), 22)
})

test_that("the command line gives the same model and numbers", {
  table <- tempfile(fileext = ".csv")
  file <- tempfile(fileext = ".json")
  write.csv(mtcars, table, row.names = FALSE)
  command_line("learn", table, "--order", "cyl,wt,am", "--cut", "wt=2.5,3.5", "--search", "bhc", "-o", file)
  model <- quiet_learn(mtcars, order = c("cyl", "wt", "am"), cut = list(wt = c(2.5, 3.5)), search = "bhc")
  expect_identical(model, read_model(file))

  theirs <- read.csv(text = command_line("predict", file, table), check.names = FALSE)
  expect_equal(unname(quiet_predict(model, mtcars, type = "response")), theirs[["P(1)"]], tolerance = 1e-14)

  tidy <- tempfile(fileext = ".csv")
  command_line("effect", table, "am=1", "--treatment", "vs", "--adjust", "cyl", "--table", tidy)
  ours <- suppressMessages(effect(mtcars, c(am = 1), "vs", adjust = "cyl"))
  expect_equal(
    ours[c("estimate", "lower", "upper")],
    read.csv(tidy)[c("estimate", "lower", "upper")],
    tolerance = 1e-14
  )
})

test_that("events are vectors, lists or text", {
  full <- quiet_learn(Titanic, search = "none")
  upper <- Titanic[c("1st", "2nd"), "Female", , ]
  by_list <- prob(full, c(Survived = "Yes"), given = list(Class = c("1st", "2nd"), Sex = factor("Female")))
  expect_equal(by_list$probability, marginSums(upper, "Survived")[["Yes"]] / sum(upper))
  expect_equal(prob(full, "Survived=Yes", given = "Class=1st|2nd,Sex=Female")$probability, by_list$probability)
  expect_equal(distribution(full, "Sex")$probability, as.vector(proportions(marginSums(Titanic, "Sex"))))
})

test_that("a formula lists columns", {
  expect_equal(quiet_learn(Titanic, order = ~ Sex + Age)$order(), c("Sex", "Age"))
})

test_that("quantiles and breaks are cut points, and edits may repeat", {
  expect_equal(counts_of(1:9, cut = list(x = c(-Inf, 3, Inf))), c("<3" = 2, "3+" = 7))
  expect_named(counts_of(1:9, cut = list(x = quantile(1:9, c(0.25, 0.75)))), c("<3", "3 to <7", "7+"))
  edited <- edit(titanic, join = c("Sex", 1, 2), rename = c("Sex", 1, "upper"), join = c("Sex", 3, 4))
  expect_equal(situations(edited, "Sex")[["stage of Sex"]], c("upper", "upper", "3", "3"), ignore_attr = TRUE)
})

test_that("every other verb gives a data frame with rows", {
  results <- suppressMessages(list(
    score(titanic, Titanic),
    check(titanic, Titanic),
    drivers(titanic),
    evaluate(Titanic, methods = "indep"),
    compare(titanic, learn(Titanic, search = "bhc")),
    bootstrap(Titanic, search = "bhc", replicates = 5),
    posterior(HairEyeColor),
    graph(titanic),
    orders(titanic),
    ceg(titanic),
    geometry(titanic)
  ))
  for (result in results) {
    expect_s3_class(result, c("floret_result", "data.frame"), exact = TRUE)
    expect_gt(nrow(result), 0)
  }
  expect_true("search_order" %in% arguments(learn)$argument)
  expect_true("rows" %in% arguments("simulate")$argument)
})

test_that("a result prints as words only while it is unchanged", {
  result <- suppressMessages(effect(Titanic, c(Survived = "Yes"), "Sex"))
  expect_output(print(result), "Adjusted for")
  expect_equal(result_fields(result)$adjustedFor, "Class")
  expect_equal(result_tables(result)$summary$people, 2201)
  expect_s3_class(result[1:2, ], "data.frame", exact = TRUE)
  expect_identical(result["estimate"], data.frame(estimate = result$estimate))
  result$estimate <- 100 * result$estimate
  expect_false(any(grepl("Adjusted for", capture.output(result))))
})

test_that("errors have a class and name R's arguments", {
  refused <- function(call, words) expect_error(suppressMessages(call), words, class = "floret_error")
  refused(learn(Titanic, serch = "bhc"), "Did you mean 'search'")
  refused(learn(Titanic, max_parents = "few"), "`max_parents`")
  refused(learn(Titanic, lambda = NA), "NA")
  refused(learn(1:3), "`frame` must be a data frame")
  refused(learn(Survived ~ Sex, Titanic), "in place of a formula")
  refused(learn(structure(list(), class = "survey.design")), "`strata`")
  refused(learn(Titanic, "Survived"), "give each option its name")
  refused(learn(Titanic, drop = ~ log(Age)), "only list columns")
  refused(stages(Titanic), "a model is needed")
  refused(learn(Titanic, Learner$defaults(), seed = 2), "`learner`")
  refused(prob(titanic, c(Sex = "Man")), "Male")
  refused(predict(titanic), "`newdata`")
  refused(predict(titanic, Titanic, type = "link"), "`type`")
  refused(confint(titanic, "Height"), "`parm`")
  refused(logLik(random(variables = 2)), "not fitted")
  refused(read_model(tempfile()), "no such file")
})

test_that("scripts that write floret$ and call the library work", {
  classical <- floret$Learner$defaults()$withSearch(floret$Search$backwardMerging())
  expect_message(model <- floret$learn(Titanic, classical), "Freq")
  expect_equal(model$bic(), BIC(quiet_learn(Titanic, search = "bhc")))
  expect_equal(model$order(), names(dimnames(Titanic)))
  expect_equal(model$stages("Class")[[1]]$probability("Crew"), 885 / 2201)
  expect_equal(floret$distribution(model, "Sex", given = c(Class = "Crew"))$probability, c(862, 23) / 885)
  expect_equal(suppressMessages(floret$predict(model, "Sex", data.frame(Class = "Crew")))[["P(Male)"]], 862 / 885)

  binned <- quiet_learn(data.frame(age = 1:100), reader = floret$DataFrame$reader()$withBins("age", 4))
  expect_equal(floret$stages(binned)$count, rep(25, 4))
})

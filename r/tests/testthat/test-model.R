test_that("the likelihood is that of the table", {
  full <- quiet_learn(HairEyeColor, search = "none")
  expected <- sum(HairEyeColor * log(proportions(HairEyeColor)))
  expect_equal(logLik(full), structure(expected, df = 31, nobs = 592, class = "logLik"))
  expect_equal(c(nobs(full), AIC(full), BIC(full)), c(592, -2 * expected + 31 * c(2, log(592))))
})

test_that("without a search, intervals are Wilson's", {
  full <- quiet_learn(Titanic, search = "none")
  bounds <- confint(full, "Class", level = 0.9)
  wilson <- prop.test(885, 2201, conf.level = 0.9, correct = FALSE)$conf.int
  expect_equal(bounds["Class=Crew|1", ], c("5 %" = wilson[[1]], "95 %" = wilson[[2]]))
  expect_equal(coef(full)[["Class=Crew|1"]], 885 / 2201)
  expect_equal(rownames(confint(full)), names(coef(full)))
  expect_equal(dim(confint(full, 2)), c(1, 2))
})

test_that("predictions come in each of R's shapes", {
  full <- quiet_learn(Titanic, search = "none")
  people <- data.frame(Class = c("1st", "Crew"), Sex = c("Female", NA), row.names = c("a", "b"))
  lived <- c(a = 141 / 145, b = 212 / 885)
  expect_equal(quiet_predict(full, people, type = "response"), lived)
  expect_equal(quiet_predict(full, people[1, ], type = "response"), lived[1])
  expect_equal(quiet_predict(full, people, type = "prob"), cbind(No = 1 - lived, Yes = lived))
  expect_equal(quiet_predict(full, people, type = "class"), factor(c("Yes", "No")))
  expect_equal(quiet_predict(full, "Age", people), quiet_predict(full, people, target = "Age"))
  expect_equal(quiet_predict(full, list(Class = "Crew"))[["P(Yes)"]], 212 / 885)
})

test_that("copied columns keep their types", {
  people <- data.frame(id = c(1e5, NA), seen = as.Date("2020-02-01") + 0:1, Sex = "Male")
  expect_equal(quiet_predict(titanic, people, keep = c("id", "seen"))[1:2], people[1:2])
  long <- data.frame(id = seq_len(nrow(chain)), time = rep(1:5, each = nrow(chain)), state = unlist(chain))
  expect_identical(quiet_predict(quiet_learn(long, id = "id", time = "time"), long)$id, seq_len(nrow(chain)))
})

test_that("simulation follows the model and R's seed", {
  set.seed(1)
  rows <- simulate(titanic, 20000)
  expect_equal(levels(rows$Class), dimnames(Titanic)$Class)
  expect_equal(mean(rows$Class == "Crew"), 885 / 2201, tolerance = 0.03)
  expect_false(identical(simulate(titanic, 20000)$Class, rows$Class))
  set.seed(1)
  expect_identical(simulate(titanic, 20000), rows)
})

test_that("a panel has the same methods", {
  panel <- quiet_learn(chain, waves = c(state = "w1..w5"), search = "none")
  steps <- table(unlist(chain[1:4]), unlist(chain[2:5]))
  first <- table(chain$w1)
  expected <- sum(first * log(proportions(first))) + sum(steps * log(proportions(steps, 1)))
  expect_equal(logLik(panel), structure(expected, df = 3, nobs = 400, class = "logLik"))
  expect_equal(c(panel$aic(), panel$bic()), -2 * expected + 3 * c(2, log(400)))
  expect_equal(sort(unname(coef(panel))), sort(as.vector(proportions(steps, 1))))
  expect_equal(nrow(confint(panel)), nrow(stages(panel)))
  expect_equal(as.character(quiet_predict(panel, chain, type = "class")), chain$w5)
  expect_equal(dim(simulate(panel, 3, ahead = 1)), c(3, 6))
  expect_output(print(forecast(panel)), "share")
  expect_output(print(panel), "400 people")

  file <- tempfile(fileext = ".json")
  write_model(panel, file)
  expect_identical(read_model(file), panel)
})

test_that("pictures go to the device, or to a file", {
  skip_if_not(capabilities("cairo"))
  ink <- function(drawing) {
    file <- tempfile(fileext = ".svg")
    svg(file)
    before <- par("mar")
    suppressMessages(drawing)
    expect_equal(par("mar"), before)
    dev.off()
    length(readLines(file))
  }
  expect_gt(ink(plot(titanic)), 500)
  expect_gt(ink(result <- effect(Titanic, c(Survived = "Yes"), "Sex", plot = TRUE)), 100)
  expect_gt(ink(plot(result)), 100)

  file <- tempfile(fileext = ".pdf")
  plot(titanic, "tree", output = file)
  expect_equal(readChar(file, 4), "%PDF")
})

test_that("the device pdf is given letters that it lacks", {
  pdf(NULL)
  on.exit(dev.off())
  expect_silent(plot(quiet_learn(data.frame(answer = c("\u0434\u0430", "\u043d\u0435\u0442", "\u0434\u0430")))))
})

test_that("a model goes to a sevt and back", {
  model <- quiet_learn(Titanic, search = "bhc")
  sevt <- suppressMessages(as_sevt(model, Titanic))
  expect_equal(as.vector(sevt$ctables$Survived), as.vector(ftable(Titanic)))
  back <- from_sevt(sevt)
  expect_equal(logLik(back), logLik(model))
  expect_equal(coef(back)[names(coef(model))], coef(model))
  expect_equal(suppressMessages(as_sevt(back, Titanic))[c("stages", "prob")], sevt[c("stages", "prob")])
})

test_that("a sevt without numbers keeps its stages, and a broken one is refused", {
  tree <- list(A = c("x", "y", "z"), B = c("no", "yes"))
  sevt <- structure(list(tree = tree, stages = list(B = c("low", "high", "low"))), class = "sevt")
  stage_of <- situations(from_sevt(sevt), "B")
  expect_setequal(paste(stage_of$A, stage_of[["stage of B"]]), c("x low", "y high", "z low"))
  sevt$stages$B <- "low"
  expect_error(from_sevt(sevt), "each situation of 'B'", class = "floret_error")
})

test_that("a saved model and a saved learner work in a session that has not loaded the package", {
  file <- tempfile(fileext = ".rds")
  saveRDS(list(titanic, Learner$defaults()$withSeed(7)), file)
  said <- in_new_session(
    sprintf("saved <- readRDS(%s)", deparse(file)),
    "writeLines(sprintf('%.17g', c(BIC(saved[[1]]), saved[[2]]$seed())))"
  )
  expect_identical(as.numeric(said), c(BIC(titanic), 7))
})

test_that("an interrupt ends the run and its Java, and the next call works", {
  skip_on_os("windows")
  mark <- basename(tempfile("-Dmark"))
  said <- in_new_session(
    sprintf("Sys.setenv(FLORET_JAVA_OPTS = '%s')", mark),
    "running <- function() any(grepl(Sys.getenv('FLORET_JAVA_OPTS'), system('ps -Aww -o args', TRUE)))",
    "soon <- function(note) {",
    "  writeLines(format(running()))",
    "  system(paste('(sleep 0.3; kill -INT', Sys.getpid(), ')'), wait = FALSE)",
    "  invokeRestart('muffleMessage')",
    "}",
    "library(floret)",
    "long <- function() withCallingHandlers(bootstrap(Titanic, replicates = 10000, threads = 1), message = soon)",
    "writeLines(tryCatch(long(), interrupt = function(stop) 'interrupted'))",
    "for (wait in 1:100) if (running()) Sys.sleep(0.1)",
    "writeLines(c(format(running()), nobs(suppressMessages(learn(Titanic)))))"
  )
  expect_equal(said, c("TRUE", "interrupted", "FALSE", "2201"))
})

test_that("a Java that was killed while idle is replaced", {
  skip_on_os("windows")
  said <- in_new_session(
    sprintf("Sys.setenv(FLORET_JAVA_OPTS = '%s')", basename(tempfile("-Dmark"))),
    "model <- floret::random(variables = 2)",
    "own <- function() grep(Sys.getenv('FLORET_JAVA_OPTS'), system('ps -Aww -o pid,args', TRUE), value = TRUE)",
    "killed <- tools::pskill(as.integer(sub('^ *([0-9]+).*', '\\\\1', own())))",
    "for (wait in 1:100) if (length(own()) > 0) Sys.sleep(0.1)",
    "Sys.sleep(0.5)",
    "writeLines(c(format(killed), model$order()))"
  )
  expect_equal(said, c("TRUE", "X1", "X2"))
})

test_that("forks leave the parent's Java alone", {
  skip_on_os("windows")
  expect_equal(parallel::mclapply(1:2, function(i) nobs(titanic), mc.cores = 2), list(2201, 2201))
  expect_equal(nobs(titanic), 2201)
})

test_that("a closed connection is replaced, and not mistaken for a new one with its number", {
  said <- in_new_session(
    "model <- floret::random(variables = 2)",
    "closeAllConnections()",
    "others <- lapply(1:3, function(i) textConnection('mine'))",
    "writeLines(c(model$order(), readLines(others[[2]])))"
  )
  expect_equal(said, c("X1", "X2", "mine"))
})

test_that("Java follows the environment, and its failures are explained", {
  with_variable <- function(name, value, call) {
    old <- Sys.getenv(name)
    on.exit(do.call(Sys.setenv, stats::setNames(list(old), name)))
    do.call(Sys.setenv, stats::setNames(list(value), name))
    call
  }
  expect_error(with_variable("JAVA_HOME", tempdir(), nobs(titanic)), "cannot find Java", class = "floret_error")
  expect_error(with_variable("FLORET_JAVA_OPTS", "-Xnonsense", nobs(titanic)), "-Xnonsense", class = "floret_error")
  with_variable("FLORET_JAVA_OPTS", "-Xmx24m", {
    expect_error(learn(data.frame(x = numeric(4e6))), "out of memory", class = "floret_error")
    expect_equal(nobs(titanic), 2201)
  })
})

test_that("a handler of notes may call Floret, or leave", {
  inner <- NULL
  withCallingHandlers(outer <- learn(Titanic), message = function(note) {
    inner <<- nobs(titanic)
    invokeRestart("muffleMessage")
  })
  expect_equal(list(inner, outer), list(2201, titanic))
  expect_match(tryCatch(learn(Titanic), message = conditionMessage), "32 rows")
  expect_equal(nobs(titanic), 2201)
})

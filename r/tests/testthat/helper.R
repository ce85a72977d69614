quiet_learn <- function(...) suppressMessages(learn(...))

quiet_predict <- function(...) suppressMessages(predict(...))

counts_of <- function(values, ...) {
  frame <- data.frame(id = seq_len(NROW(values)))
  frame$x <- values
  rows <- stages(quiet_learn(frame, order = "x", search = "none", gaps = "drop", ...))
  stats::setNames(rows$count, rows$level)
}

titanic <- quiet_learn(Titanic)

command_line <- function(...) {
  java <- floret:::java_command()[[1]]
  jar <- system.file("java", "floret.jar", package = "floret")
  system2(java, shQuote(c("-cp", jar, "dev.floret.cli.Main", ...)), stdout = TRUE, stderr = FALSE)
}

in_new_session <- function(...) {
  script <- tempfile(fileext = ".R")
  writeLines(c(...), script)
  system2(file.path(R.home("bin"), "Rscript"), shQuote(script), stdout = TRUE, timeout = 120)
}

# Five waves of a chain in which a state lasts with probability 0.8.
chain <- local({
  set.seed(1)
  changes <- matrix(stats::rbinom(2000, 1, 0.2), ncol = 5)
  states <- t(apply(changes, 1, cumsum)) %% 2
  stats::setNames(as.data.frame(ifelse(states == 1, "ill", "well")), paste0("w", 1:5))
})

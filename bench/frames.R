# Times the R package on a table of factors, of text and of numbers: frames.R TABLE.csv
library(floret)

factors <- read.csv(commandArgs(TRUE)[[1]], colClasses = "factor")
kinds <- list(factors = identity, text = as.character, numbers = as.integer)
seconds <- function(call) system.time(suppressMessages(call))[["elapsed"]]
for (kind in names(kinds)) {
  frame <- list2DF(lapply(factors, kinds[[kind]]))
  for (run in 1:4) {
    learning <- seconds(model <- learn(frame))
    cat(sprintf("r %s learn %.2f predict %.2f\n", kind, learning, seconds(predict(model, frame))))
  }
}

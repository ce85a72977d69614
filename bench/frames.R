# Times the R package on a table of factors, of text and of numbers: frames.R TABLE.csv
library(floret)

runs <- 3
least_seconds <- function(call) min(replicate(runs, system.time(suppressMessages(call()))[["elapsed"]]))

factors <- read.csv(commandArgs(TRUE)[[1]], colClasses = "factor")
kinds <- list(factors = identity, text = as.character, numbers = as.integer)
for (kind in names(kinds)) {
  frame <- list2DF(lapply(factors, kinds[[kind]]))
  model <- suppressMessages(learn(frame))
  learning <- least_seconds(function() learn(frame))
  cat(sprintf("r %s learn %.2f predict %.2f\n", kind, learning, least_seconds(function() predict(model, frame))))
}

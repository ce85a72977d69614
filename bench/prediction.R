# Prints the CPU seconds that stagedtrees takes to predict or sample a table's rows: Rscript prediction.R FILE JOB
library(stagedtrees)
arguments <- commandArgs(trailingOnly = TRUE)
data <- read.csv(arguments[1], colClasses = "factor")
model <- full(data, lambda = 1)
cat(system.time(switch(arguments[2],
  predict = predict(model, data, class = names(data)[1], prob = TRUE),
  sample = sample_from(model, nrow(data))
))[["user.self"]], "\n")

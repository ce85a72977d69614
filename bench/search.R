# Prints the CPU seconds and the BIC of one of stagedtrees' searches: Rscript search.R FILE METHOD
library(stagedtrees)
arguments <- commandArgs(trailingOnly = TRUE)
data <- read.csv(arguments[1], colClasses = "factor")
saturated <- full(data)
independent <- indep(data)
seconds <- system.time(model <- switch(arguments[2],
  bhc = stages_bhc(saturated),
  hc = stages_hc(independent),
  "hc-full" = stages_hc(saturated),
  fbhc = stages_fbhc(saturated),
  bhcr = stages_bhcr(saturated),
  bj = stages_bj(saturated),
  hclust = stages_hclust(saturated),
  csbhc = stages_csbhc(saturated),
  simplebhc = stages_simplebhc(saturated),
  stop("unknown method ", arguments[2])
))[["user.self"]]
cat(seconds, format(BIC(model), nsmall = 3), "\n")

# Prints the CPU seconds and the BIC of one of stagedtrees' searches: Rscript search.R FILE METHOD
library(stagedtrees)
arguments <- commandArgs(trailingOnly = TRUE)
data <- read.csv(arguments[1], colClasses = "factor")
if (arguments[2] %in% c("bn", "auto")) {
  # The peer of both is bnlearn's hill-climbing, which refuses constant columns.
  data <- data[sapply(data, nlevels) > 1]
  seconds <- system.time(network <- bnlearn::hc(data))[["user.self"]]
  cat(seconds, format(-2 * bnlearn::score(network, data, type = "bic"), nsmall = 3), "\n")
  quit()
}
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
  "order-greedy" = search_greedy(data),
  "order-best" = search_best(data),
  stop("unknown method ", arguments[2])
))[["user.self"]]
cat(seconds, format(BIC(model), nsmall = 3), "\n")

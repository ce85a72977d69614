# Prints the CPU seconds and the BIC of one of stagedtrees' searches: Rscript search.R FILE METHOD
arguments <- commandArgs(trailingOnly = TRUE)
data <- read.csv(arguments[1], colClasses = "factor")
if (arguments[2] %in% c("bn", "auto")) {
  # The peer of both is bnlearn's hill-climbing, which refuses constant columns.
  data <- data[sapply(data, nlevels) > 1]
  seconds <- system.time(network <- bnlearn::hc(data))[["user.self"]]
  cat(seconds, format(-2 * bnlearn::score(network, data, type = "bic"), nsmall = 3), "\n")
  quit()
}
library(stagedtrees)
start <- if (arguments[2] == "hc") indep(data) else full(data)
seconds <- system.time(model <- switch(arguments[2],
  bhc = stages_bhc(start),
  hc = stages_hc(start),
  fbhc = stages_fbhc(start),
  bhcr = stages_bhcr(start),
  bj = stages_bj(start),
  hclust = stages_hclust(start),
  csbhc = stages_csbhc(start),
  simplebhc = stages_simplebhc(start),
  "order-greedy" = search_greedy(data),
  "order-best" = search_best(data),
  stop("unknown method ", arguments[2])
))[["user.self"]]
cat(seconds, format(BIC(model), nsmall = 3), "\n")

library(testthat)
library(floret)

test_check("floret")

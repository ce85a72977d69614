\name{check}
\alias{check}
\alias{score}
\alias{compare}
\alias{evaluate}
\alias{bootstrap}
\alias{posterior}
\title{Judge a Model}
\description{
\describe{
  \item{\code{check}}{Where a model disagrees with some rows.}
  \item{\code{score}}{How well a model fits some rows, and predicts a \code{target} in them.}
  \item{\code{compare}}{Two models' stages, scores and distributions, and a test if one lies within the other.}
  \item{\code{evaluate}}{How well several \code{methods} predict held-out rows.}
  \item{\code{bootstrap}}{How stable the stages are, and intervals for a \code{query} that allow for the search.}
  \item{\code{posterior}}{How sure the stages are, and probabilities averaged over stagings.}
}
}
\usage{
check(model, data, ...)

score(model, data, ...)

compare(first, second, ...)

evaluate(data, ...)

bootstrap(data, ...)

posterior(data, ...)
}
\arguments{
  \item{model, first, second}{A model.}
  \item{data}{\link[=floret-data]{Data}.}
  \item{\dots}{Options, which \code{\link{arguments}} lists. \code{plot = TRUE} draws the calibration for \code{score}
    and \code{evaluate}, and a heat map for \code{bootstrap} and \code{posterior}.}
}
\value{A \code{\link{floret_result}}.}
\examples{
model <- learn(Titanic)
check(model, Titanic)
score(model, Titanic, target = "Survived", plot = TRUE)
compare(model, learn(Titanic, search = "bhc"))
evaluate(Titanic, methods = c("indep", "bhc"))
bootstrap(Titanic, search = "bhc", replicates = 20)
}

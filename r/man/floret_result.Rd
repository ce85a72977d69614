\name{floret_result}
\alias{floret_result}
\alias{tables}
\alias{fields}
\alias{plot.floret_result}
\title{Results}
\description{
A result is a data frame that holds its main table, unrounded. It prints as the whole answer in words.
\code{\link{as.data.frame}} shows the table, and so does any part or changed copy.
}
\usage{
tables(result)

fields(result)

\method{plot}{floret_result}(x, ...)
}
\arguments{
  \item{result}{A result.}
  \item{x}{A result that was made with \code{plot = TRUE}, to draw again.}
  \item{\dots}{Not used.}
}
\value{
\code{tables} gives a named list of all the result's data frames, of which \code{summary} holds its single values.
\code{fields} gives a nested list, with the names of the command line's JSON.
}
\examples{
result <- effect(Titanic, c(Survived = "Yes"), treatment = "Sex")
subset(result, measure == "risk difference", c(analysis, estimate, lower, upper))
tables(result)$balance
fields(result)$adjustedFor
}

\name{floret_result}
\alias{floret_result}
\alias{result_tables}
\alias{result_fields}
\alias{plot.floret_result}
\title{Results}
\description{
A result is a data frame that holds its main table, unrounded. It prints as the whole answer in words.
\code{\link{as.data.frame}} shows the table, and so does any part or changed copy.
}
\usage{
result_tables(result)

result_fields(result)

\method{plot}{floret_result}(x, ...)
}
\arguments{
  \item{result}{A result.}
  \item{x}{A result that was made with \code{plot = TRUE}, to draw again.}
  \item{\dots}{Not used.}
}
\value{
\code{result_tables} gives a named list of all the result's data frames, of which \code{summary} holds its single values.
\code{result_fields} gives a nested list, with the names of the command line's JSON.
}
\examples{
result <- effect(Titanic, c(Survived = "Yes"), treatment = "Sex")
subset(result, measure == "risk difference", c(analysis, estimate, lower, upper))
result_tables(result)$balance
result_fields(result)$adjustedFor
}

\name{stages}
\alias{stages}
\alias{situations}
\alias{risk_points}
\alias{drivers}
\alias{graph}
\alias{ceg}
\alias{orders}
\alias{geometry}
\title{The Structure of a Model}
\description{
\describe{
  \item{\code{stages}}{A row for each level of each stage, with its probability, 95\% interval and where it applies.}
  \item{\code{situations}}{A row for each situation of a variable, with its stage.}
  \item{\code{risk_points}}{A row for each item of the risk scores by which some variables are staged.}
  \item{\code{drivers}}{What a variable depends on, and how strongly.}
  \item{\code{graph}}{Which variables each depends on, and in what way.}
  \item{\code{ceg}}{The positions and edges of the chain event graph.}
  \item{\code{orders}}{Which other orders of the variables give the same model. It is the verb \code{order}.}
  \item{\code{geometry}}{The model as an exponential family.}
}
}
\usage{
stages(model, ...)

situations(model, variable)

risk_points(model)

drivers(model, variable = NULL, ...)

graph(model, variable = NULL, ...)

ceg(model, ...)

orders(model, ...)

geometry(model = NULL, ...)
}
\arguments{
  \item{model}{A model.}
  \item{variable}{The name of a variable.}
  \item{\dots}{Options, which \code{\link{arguments}} lists. \code{stages} has none of its own.}
}
\value{The first three give a plain data frame, and the others a \code{\link{floret_result}}.}
\examples{
model <- learn(Titanic)
subset(stages(model), variable == "Sex")
situations(model, "Age")
drivers(model, "Survived")
graph(model)
}

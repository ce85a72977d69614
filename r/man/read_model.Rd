\name{read_model}
\alias{read_model}
\alias{write_model}
\title{Read and Write Model Files}
\description{
Exchanges models with Floret's command line, Python and other programs. Within R, \code{\link{saveRDS}} will do.
}
\usage{
read_model(path)

write_model(model, path, ...)
}
\arguments{
  \item{path}{To read: a model file, a hand-written tree, or a Bayesian network in BIF or XMLBIF. To write: a name that
    ends in \file{.json}, \file{.bif}, \file{.xmlbif}, \file{.csv} or \file{.R}.}
  \item{model}{A model.}
  \item{\dots}{Options, which \code{\link{arguments}} lists.}
}
\value{A \code{\link{floret_model}}, invisibly from \code{write_model}.}
\examples{
file <- tempfile(fileext = ".json")
write_model(learn(Titanic), file)
BIC(read_model(file))
}

\name{floret-package}
\alias{floret-package}
\alias{arguments}
\title{Staged Trees and Chain Event Graphs}
\description{
Floret learns, queries and draws staged trees from categorical data. Begin with \code{vignette("floret")} or
\code{\link{learn}}. \code{arguments} lists what a function takes in place of \code{\dots}.
}
\usage{
arguments(verb)
}
\arguments{
  \item{verb}{A function or its name, such as \code{"learn"} or \code{"plot"}.}
}
\value{A data frame with each \code{argument}, the form of its \code{value}, and its \code{meaning}.}
\section{Options}{
Each function takes the options of the same verb in Floret's command line, with underscores for hyphens.
\tabular{ll}{
  \strong{Command line} \tab \strong{R} \cr
  \code{--search-order auto} \tab \code{search_order = "auto"} \cr
  \code{--ignore-case} \tab \code{ignore_case = TRUE} \cr
  \code{--drop id,notes} \tab \code{drop = c("id", "notes")}, or \code{drop = ~ id + notes} \cr
  \code{--given Sex=Male} \tab \code{given = c(Sex = "Male")} \cr
  \code{--given "Class=1st|2nd"} \tab \code{given = list(Class = c("1st", "2nd"))} \cr
  \code{--cut age=18,65} \tab \code{cut = list(age = c(18, 65))} \cr
  \code{--recode "Class:upper=1st|2nd"} \tab \code{recode = list(Class = list(upper = c("1st", "2nd")))}
}
The command line's own text works too, as in \code{where = "age>=18"}.
}
\section{Notes and errors}{
What was done with the rows and columns is said in messages, which \code{\link{suppressMessages}} silences.
A refusal is an error of class \code{floret_error}.
}
\section{Java}{
The work is done by Java 17 or later, in a process that the first call starts. R talks to it over a connection that
only this computer can make. A long run shows its progress in an interactive session, and can be interrupted.

The environment variable \env{JAVA_HOME} chooses the Java, and \code{Sys.setenv(FLORET_JAVA_OPTS = "-Xmx8g")} gives it
more memory. Both take effect at the next call.
}
\examples{
head(arguments("effect"))
}

\name{floret-data}
\alias{floret-data}
\title{How Tables and Columns Are Read}
\description{
Wherever a function takes data, it takes a data frame or tibble, a table (as from \code{\link{xtabs}} or
\code{\link{ftable}}), or the name of a file. A numeric column \code{Freq} or \code{count} holds counts. IDs and free
text are left out, measurements are cut into ranges, and messages say so. Row names are not used.

A table's totals from \code{\link{addmargins}} are left out. A matrix is a table if its dimensions have names, and
otherwise holds a row for each observation. The missing and void states of \pkg{TraMineR}'s sequences are missing values.
}
\section{Columns}{
\describe{
  \item{\code{NA}, \code{NaN} and blank text}{Missing values. The text \code{"NA"} is a level.}
  \item{Factors}{The levels keep their order, with any that no row has. An ordered factor is ordinal.}
  \item{Text, numbers and truth values}{The levels sort naturally, with 2 before 10.}
  \item{Dates and times}{They are spelt as in \code{2020-02-01 09:30:00}, in the column's own time zone.}
  \item{Matrices and frames}{Each of their columns is a column, named as in \code{score.1}.}
  \item{Lists}{Each cell is read as its text.}
}
}
\section{Labels from SPSS, Stata and SAS}{
A labelled column of the package \pkg{haven} becomes a factor of its labels, in order of value. Values without a label
stand for themselves. User-defined and tagged missing values become \code{NA}. Any other label is a level, even
\dQuote{Refused}, until you add \code{missing = "Refused"}.

A labelled column stays a measurement if \code{cut} or \code{bin} names it, if most of its values and over ten have no
label, or if its only labels mean that there is no answer. A labelled code in a measurement is taken as missing if its
label says so in English. In any language, it is missing if it looks like 99, 998, 77 or -1, or is a 7, 8 or 9 far above the
other values, and its label does not give that number. So 99 for \dQuote{Refused} is missing, while 0 for \dQuote{None} and 99
for \dQuote{99 or older} are numbers. A message lists the codes of each kind. New rows for a model are read as its own were.
}
\examples{
learn(xtabs(~ cyl + am, mtcars))
learn(esoph, order = c("agegp", "alcgp"), count = "ncontrols")
}

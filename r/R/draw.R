# Draws a picture on the current device, from the tables that the Java class Marks describes.

# The bridge keeps a picture for a file of this name, and sends it back.
device_file <- function() file.path(tempdir(check = TRUE), "floret-device.svg")

points_per_inch <- 72

# A line width of 1 is 1/96 inch.
widths_per_point <- 96 / 72

# A small picture grows to fill the device, but not until its letters look like a poster's.
most_scale <- 1.6

least_common_fit <- 0.85

# Bitmap devices smooth lines but not fills, so a fill gets an edge of this width.
hairline <- 0.6

draw <- function(picture) {
  old <- graphics::par(mar = c(0, 0, 0, 0))
  on.exit(graphics::par(old))
  graphics::plot.new()
  grDevices::dev.hold()
  on.exit(grDevices::dev.flush(), add = TRUE)
  # It is painted afresh whenever the window changes its size, or the plot is copied to another device.
  grDevices::recordGraphics(paint(picture), list(picture = picture), environment(draw))
}

paint <- function(picture) {
  size <- c(picture$width, picture$height)
  room <- graphics::par("pin") * points_per_inch
  scale <- min(room / size, most_scale)
  margin <- (room / scale - size) / 2
  graphics::plot.window(c(-margin[1], size[1] + margin[1]), c(size[2] + margin[2], -margin[2]), xaxs = "i", yaxs = "i")
  marks <- picture$marks
  each <- seq_len(nrow(marks))
  points <- split(seq_len(nrow(picture$outlines)), factor(as.integer(picture$outlines$mark), each))
  texts <- picture$texts
  # These devices round the size of letters and lack most alphabets, while others do not smooth outlines.
  outlined <- names(grDevices::dev.cur()) %in% c("pdf", "postscript")
  if (outlined) {
    texts <- texts[lengths(points)[texts$mark] == 0, ]
  }
  texts$cex <- fitted_sizes(texts, scale)
  text_of <- match(each, texts$mark)
  for (mark in each) {
    own <- points[[mark]]
    if (!is.na(text_of[[mark]])) {
      paint_text(lapply(texts, `[[`, text_of[[mark]]), marks$fill[[mark]])
    } else if (length(own) > 1) {
      paint_figure(picture$outlines$x[own], picture$outlines$y[own], lapply(marks, `[[`, mark), scale, !outlined)
    }
  }
}

paint_figure <- function(x, y, mark, scale, smoothed) {
  if (mark$fill != "transparent") {
    graphics::polypath(x, y, col = mark$fill, border = if (smoothed) mark$fill else NA, lwd = hairline)
  }
  if (mark$colour != "transparent") {
    width <- mark$width * scale * widths_per_point
    graphics::lines(x, y, col = mark$colour, lwd = width, lty = mark$dashes, lend = "butt")
  }
}

# In a wider font than Floret's, the texts shrink alike, and further only if one would still overrun its room.
fitted_sizes <- function(texts, scale) {
  sizes <- texts$size * scale / (graphics::par("ps") * graphics::par("cex"))
  widths <- vapply(seq_along(sizes), function(i) graphics::strwidth(texts$text[[i]], cex = sizes[[i]]), 0)
  fitting <- pmin(1, texts$width / widths, na.rm = TRUE)
  sizes * pmin(fitting, max(least_common_fit, min(1, fitting)))
}

paint_text <- function(text, colour) {
  anchor <- c(START = 0, MIDDLE = 0.5, END = 1)[[text$anchor]]
  graphics::text(text$x, text$y, text$text, adj = c(anchor, 0), cex = text$cex, col = colour)
}

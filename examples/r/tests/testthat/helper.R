# SPDX-License-Identifier: MIT
set.seed(1)
toy_bases <- replicate(4, paste(sample(c("A", "C", "G", "T"), 300, TRUE), collapse = ""))
toy_lineages <- paste0("Bacteria;P;C;O;F;", c("Alpha", "Beta", "Gamma", "Escherichia-Shigella"))
toy_reads <- substr(toy_bases, 20, 270)

write_fasta <- function(headers, bases) {
  path <- tempfile(fileext = ".fa")
  writeLines(paste0(">", headers, "\n", bases), path)
  path
}

# The path in an environment variable. Without it a test is skipped, or in CI fails.
needed <- function(variable, ...) {
  path <- Sys.getenv(variable)
  if (!nzchar(path)) (if (nzchar(Sys.getenv("CI"))) stop else testthat::skip)(paste("set", variable))
  file.path(path, ...)
}

run_tool <- function(...) system2(needed("LINNET_TOOL"), shQuote(c(...)), stdout = TRUE, stderr = FALSE)

# The tool prints scores and identities to four decimals.
expect_as_tool <- function(calls, model, ...) {
  text <- run_tool("classify", "--model", model, ...)
  wanted <- read.delim(text = text, check.names = FALSE, na.strings = "")
  testthat::expect_identical(names(calls), names(wanted))
  for (name in names(wanted)) {
    testthat::expect_identical(is.na(calls[[name]]), is.na(wanted[[name]]), label = name)
    cells <- na.omit(calls[[name]])
    if (grepl("Score|dentity", name)) cells <- as.numeric(sprintf("%.4f", cells))
    testthat::expect_identical(as.character(cells), as.character(na.omit(wanted[[name]])), label = name)
  }
}

# SPDX-License-Identifier: MIT

# Runs `work(listener)`. With `progress`, the listener shows how far long work has come.
with_progress <- function(progress, work) {
  if (!progress) return(work(NULL))
  started <- Sys.time()
  show <- function(text) message(sprintf("\r%-40s\r", text), appendLF = FALSE)
  shown <- FALSE
  on.exit(if (shown) show(""))
  work(function(stage, done, total) {
    if (difftime(Sys.time(), started, units = "secs") < 0.5) return()
    shown <<- TRUE
    show(paste(stage, if (total > 0) sprintf("%.0f%%", 100 * done / total) else format(done, big.mark = ",")))
  })
}

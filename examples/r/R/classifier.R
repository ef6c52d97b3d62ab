# SPDX-License-Identifier: MIT
# The package's own interface: train, open, save and classify.

as_classifier <- function(parts) structure(parts, class = "linnet_classifier")

pointer_of <- function(classifier) {
  if (!inherits(classifier, "linnet_classifier")) {
    stop("give a classifier from trainClassifier() or openClassifier()", call. = FALSE)
  }
  classifier$pointer
}

trainClassifier <- function(reference, taxonomy = NULL, method = "calibrated", layout = NULL, ranks = NULL,
                            rank = NULL, wordLength = NULL, primers = NULL, weights = NULL, threads = 0,
                            progress = interactive()) {
  if (is_file_name(reference)) {
    reference <- file_name(reference)
  } else {
    reference <- sequences_of(reference)
    if (is.null(names(reference))) names(reference) <- seq_along(reference)
  }
  as_classifier(with_progress(progress, function(listener) {
    .Call(C_train, list(
      reference = reference, taxonomy = table_of(taxonomy, names(reference)), method = method,
      layout = layout, ranks = ranks, rank = rank, wordLength = wordLength, primers = primers,
      weights = table_of(weights), threads = threads, listener = listener
    ))
  }))
}

openClassifier <- function(path, method = "calibrated", threads = 0, progress = interactive()) {
  as_classifier(with_progress(progress, function(listener) {
    .Call(C_open, list(path = file_name(path), method = method, threads = threads, listener = listener))
  }))
}

saveClassifier <- function(classifier, path, compact = FALSE) {
  .Call(C_save, list(classifier = pointer_of(classifier), path = file_name(path), compact = compact))
  invisible(classifier)
}

withMethod <- function(classifier, method, cutoff = NULL, margin = NULL, speciesGain = NULL, minWords = NULL,
                       literalTrials = FALSE, threads = 0, progress = interactive()) {
  as_classifier(with_progress(progress, function(listener) {
    .Call(C_with_method, list(
      classifier = pointer_of(classifier), method = method, cutoff = cutoff, margin = margin,
      speciesGain = speciesGain, minWords = minWords, literalTrials = literalTrials, threads = threads,
      listener = listener
    ))
  }))
}

print.linnet_classifier <- function(x, ...) {
  cat(sprintf("linnet classifier: %s at %g\nranks: %s\n", x$method, x$cutoff, toString(x$ranks)))
  writeLines(x$notes)
  invisible(x)
}

# Text comes as its distinct values and their places. Empty text and NaN are missing.
spelled_out <- function(column) {
  if (!is.list(column)) return(replace(column, is.nan(column), NA))
  replace(column$texts, !nzchar(column$texts), NA)[column$codes + 1]
}

rank_matrix <- function(columns, ids) {
  cells <- unlist(lapply(columns, spelled_out), use.names = FALSE)
  matrix(cells, length(ids), length(columns), dimnames = list(ids, names(columns)))
}

classifySequences <- function(classifier, seqs, mates = NULL, cutoff = NULL, prior = "run", evidence = FALSE,
                              hits = 0, threads = 0, progress = interactive()) {
  in_file <- is_sequence_file(seqs)
  if (!in_file && !is.null(mates)) stop("mates go with a file of reads", call. = FALSE)
  sequences <- if (!in_file) sequences_of(seqs)
  made <- with_progress(progress, function(listener) {
    .Call(C_classify, list(
      classifier = pointer_of(classifier), sequences = sequences, path = if (in_file) file_name(seqs),
      mates = if (!is.null(mates)) file_name(mates), cutoff = cutoff, prior = table_of(prior),
      evidence = evidence, hits = hits, threads = threads, listener = listener
    ))
  })
  ids <- if (in_file) made$ids else if (is.null(names(sequences))) sequences else names(sequences)
  structure(
    list2DF(c(list(`Feature ID` = ids), lapply(made$columns, spelled_out))),
    taxa = rank_matrix(made$names, ids),
    confidences = rank_matrix(made$confidences, ids),
    prior = unlist(made$prior)
  )
}

# Fits cv.glmnet with five folds. Each line of input names a directory that glmnet_client.py has written, and each
# line of output holds the processor time of the fit and its test error.
suppressMessages(library(glmnet))

read_doubles <- function(directory, name) {
  path <- file.path(directory, name)
  readBin(path, "double", file.size(path) / 8)
}

read_matrix <- function(directory, name, row_count, column_count, is_sparse) {
  x <- matrix(read_doubles(directory, name), row_count, column_count)
  if (is_sparse) as(x, "CsparseMatrix") else x
}

input <- file("stdin", "r")
while (length(line <- readLines(input, 1)) > 0) {
  fields <- strsplit(line, "\t")[[1]]
  directory <- fields[1]
  family <- fields[2]
  is_sparse <- as.logical(fields[4])
  column_count <- as.integer(fields[5])
  y <- read_doubles(directory, "y")
  test_y <- read_doubles(directory, "test_y")
  x <- read_matrix(directory, "x", length(y), column_count, is_sparse)
  test_x <- read_matrix(directory, "test_x", length(test_y), column_count, FALSE)

  set.seed(0)
  start <- proc.time()
  fit <- try(suppressWarnings(cv.glmnet(x, y, family = family, nfolds = 5, standardize = as.logical(fields[3]))), TRUE)
  seconds <- sum((proc.time() - start)[1:2])
  error <- if (inherits(fit, "try-error")) {
    NaN
  } else if (family == "gaussian") {
    mean((predict(fit, test_x, s = "lambda.min") - test_y)^2)
  } else {
    mean(as.numeric(predict(fit, test_x, s = "lambda.min", type = "class")) != test_y)
  }
  cat(seconds, format(error, digits = 10), "\n")
  flush(stdout())
}
